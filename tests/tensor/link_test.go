package tensor

import (
	"bytes"
	"debug/elf"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/driver/toolchain"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
)

const (
	noTensors = "Print(1);"
	product   = "Print(Tensor<float>.Ones(2) @ Tensor<float>.Ones(2));"
	inBlock   = "gpu { " + product + " }"
)

func statement(text string) driver.Input {
	return driver.Input{Path: "one.mx", Text: []byte("Init method() { " + text + " }")}
}

func TestProgramsLinkOnlyWhatTheyUse(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][2]bool{noTensors: {false, false}, product: {true, false}, inBlock: {true, true}} {
		file, err := elf.Open(string(unfused.build(t, statement(text))))
		if err != nil {
			t.Fatal(err)
		}
		libraries, err := file.ImportedLibraries()
		if err := errors.Join(err, file.Close()); err != nil {
			t.Fatal(err)
		}
		all := strings.Join(libraries, " ")
		if got := [2]bool{strings.Contains(all, "openblas"), strings.Contains(all, "OpenCL")}; got != want {
			t.Errorf("%s links %s", text, all)
		}
	}
}

func TestProductEndsWhenAddressSpaceIsShort(t *testing.T) {
	t.Parallel()
	limited := program(testtool.Find(t, "prlimit"))
	got := limited.run(t, []string{"OPENBLAS_NUM_THREADS=1"}, "--as=140000000", string(unfused.build(t, statement(product))))
	got.wantError(t, "error: out of memory")
}

func TestMissingLibraryIsNamedWithItsPackage(t *testing.T) {
	t.Parallel()
	unfused.build(t, statement(inBlock)) // nothing else is missing
	for library, want := range map[string]string{"openblas": "libopenblas-dev", "OpenCL": "ocl-icd-opencl-dev"} {
		packages := morphs.Standard()
		for i := range packages {
			packages[i].FS = editedFS{packages[i].FS, `libs = ["` + library, `libs = ["absent`}
		}
		compiler := newCompiler(t, packages, unfused)
		m, err := compiler.Compile(t.Context(), statement(inBlock), driver.Options{})
		if err == nil {
			err = compiler.Build(t.Context(), m, "llvm", filepath.Join(t.TempDir(), "program"), driver.Options{})
		}
		if missing, ok := errors.AsType[*toolchain.MissingError](err); !ok || !strings.Contains(missing.Error(), want) {
			t.Errorf("without %s: got %v, want it to name %s", library, err, want)
		}
	}
}

// editedFS replaces some text in its files.
type editedFS struct {
	fs.FS
	from, to string
}

func (e editedFS) ReadFile(name string) ([]byte, error) {
	text, err := fs.ReadFile(e.FS, name)
	return bytes.ReplaceAll(text, []byte(e.from), []byte(e.to)), err
}

func TestInterpreterRefusesByName(t *testing.T) {
	compiler := newCompiler(t, morphs.Standard(), fused)
	for text, want := range map[string]string{product: "tensor", "gpu { }": "gpu"} {
		m, err := compiler.Compile(t.Context(), statement(text), driver.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if _, err = compiler.Run(t.Context(), m, driver.Interpreter, driver.Options{}, driver.Process{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a refusal that names %s", text, err, want)
		}
	}
}

package backend_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/backend/cpp"
	"github.com/morphc/morphc/backend/llvm"
	"github.com/morphc/morphc/driver/toolchain"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/text"
)

// native is one way to make a program of a module.
type native struct {
	name        string
	language    toolchain.Language
	cxx         string
	level       int
	codegenOnly bool
	debug       bool
	sanitize    bool
	plain       bool // without the flags that the toolchain adds for speed, as a user would compile it
}

const (
	gcc   = "g++"
	clang = "clang++-19"
)

var natives = []native{
	{name: "llvm-O0-g", cxx: clang, debug: true},
	{name: "llvm-O2", cxx: clang, level: 2},
	{name: "llc", cxx: clang, codegenOnly: true},
	{name: "clang-O2", language: toolchain.CPP, cxx: clang, level: 2},
	{name: "gcc-O2", language: toolchain.CPP, cxx: gcc, level: 2},
	{name: "clang-O0-sanitized", language: toolchain.CPP, cxx: clang, sanitize: true},
	{name: "gcc-O0-sanitized", language: toolchain.CPP, cxx: gcc, sanitize: true, debug: true},
	{name: "clang-O2-plain", language: toolchain.CPP, cxx: clang, level: 2, plain: true},
	{name: "gcc-O2-plain", language: toolchain.CPP, cxx: gcc, level: 2, plain: true},
}

var hosts = map[toolchain.Language]backend.EmitFunc{toolchain.LLVM: llvm.Emit, toolchain.CPP: cpp.Emit}

func onEach(t *testing.T, ways []native, test func(*testing.T, native)) {
	for _, n := range ways {
		t.Run(n.name, func(t *testing.T) {
			t.Parallel()
			test(t, n)
		})
	}
}

// build returns the path of m's program.
func (n native) build(t *testing.T, m *nir.Module) string {
	t.Helper()
	folder := t.TempDir()
	code, err := hosts[n.language](m, backend.Options{Debug: n.debug, Dir: folder, CPU: "native"})
	if err != nil {
		t.Fatal(err)
	}
	env := map[string]string{"PATH": os.Getenv("PATH"), "MORPHC_CXX": testtool.Find(t, n.cxx), "MORPHC_CXXFLAGS": "-Wall -Wextra -Werror"}
	if n.sanitize {
		env["MORPHC_CXXFLAGS"] += " -fsanitize=undefined,float-cast-overflow,address -fno-sanitize-recover=all"
	}
	job := toolchain.Job{
		Language: n.language, Code: code, Output: filepath.Join(folder, "program"),
		OptLevel: n.level, CodegenOnly: n.codegenOnly, Debug: n.debug,
		Bundles: []*toolchain.Bundle{{Name: "test", FS: os.DirFS("testdata"), Sources: []string{"runtime.cpp"}}},
	}
	if n.plain {
		job.Flags = []string{"-UNIR_FAST", "-ffinite-loops", "-fstrict-overflow"}
	} else if n.level > 0 {
		job.CPU = "native" // which may be able to fuse a multiplication and an addition
	}
	if n.language == toolchain.LLVM {
		verify(t, code)
	}
	err = toolchain.New(func(name string) string { return env[name] }).Build(t.Context(), job)
	if errors.As(err, new(*toolchain.MissingError)) {
		testtool.Missing(t, err.Error())
	} else if err != nil {
		t.Fatal(err)
	}
	return job.Output
}

// verify runs LLVM's verifier, which only warns of bad debug information.
func verify(t *testing.T, code []byte) {
	t.Helper()
	if said := opt(t, code, "-passes=verify", "-disable-output"); said != "" {
		t.Fatal(said)
	}
}

func opt(t *testing.T, code []byte, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testtool.Find(t, "opt-19"), args...)
	cmd.Stdin = bytes.NewReader(code)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("opt: %v\n%s", err, out)
	}
	return string(out)
}

func run(t *testing.T, program string, args ...string) (output string, status int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

// line is one line that a program must print.
type line struct{ text, about string }

func wantLines(t *testing.T, program string, want []line) {
	t.Helper()
	output, status := run(t, program)
	if status != 0 {
		t.Fatalf("status %d; the output ends:\n%s", status, output[max(0, len(output)-3000):])
	}
	got := strings.Fields(output)
	if len(got) != len(want) {
		t.Fatalf("got %d lines, want %d", len(got), len(want))
	}
	var wrong []string
	for i, w := range want {
		if got[i] != w.text {
			wrong = append(wrong, w.about+": got "+got[i]+", want "+w.text)
		}
	}
	if wrong != nil {
		t.Errorf("%d wrong results:\n%s", len(wrong), strings.Join(wrong[:min(20, len(wrong))], "\n"))
	}
}

func parse(tb testing.TB, src string) *nir.Module {
	tb.Helper()
	m, err := text.ParseString("test.nir", src)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func load(t *testing.T, name string) *nir.Module {
	t.Helper()
	src, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return parse(t, string(src))
}

func newMain(m *nir.Module) *nir.Builder {
	main := m.NewFunc("main", nir.Signature{})
	main.Linkage = nir.Exported
	return nir.NewBuilder(main)
}

func finish(tb testing.TB, b *nir.Builder) {
	tb.Helper()
	b.Return()
	if err := b.Finish(); err != nil {
		tb.Fatal(err)
	}
}

func compileObject(t *testing.T, job toolchain.Job) []byte {
	t.Helper()
	job.Output = filepath.Join(t.TempDir(), "program.o")
	if err := toolchain.New(os.Getenv).Object(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	object, err := os.ReadFile(job.Output)
	if err != nil {
		t.Fatal(err)
	}
	return object
}

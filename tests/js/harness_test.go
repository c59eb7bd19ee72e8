package js

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/google/go-cmp/cmp"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/driver/toolchain"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/morphs/js"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/source"
)

type outcome struct {
	Stdout, Stderr string
	Status         int
}

// A way is one way to build a program.
type way struct {
	name, host string
	options    driver.Options
}

// The quick ways leave out native optimization, which is most of the time of a build.
var (
	llvmOptimized = way{"llvm", "llvm", driver.Options{}}
	cppOptimized  = way{"cpp", "cpp", driver.Options{}}
	llvmPlain     = way{"llvm-O0", "llvm", driver.Options{Level: driver.O0}}
	llvmQuick     = way{"llvm-passes", "llvm", driver.Options{Level: driver.O0, Pipeline: "aggressive"}}
	cppQuick      = way{"cpp-passes", "cpp", driver.Options{Level: driver.O0, Pipeline: "aggressive"}}
)

// newCompiler has the packages that console programs need, and any more.
func newCompiler(t *testing.T, more ...sdk.Package) *driver.Compiler {
	t.Helper()
	compiler, err := driver.New(driver.Config{Packages: append([]sdk.Package{morphs.Standard()[0], js.Package()}, more...)})
	if err != nil {
		t.Fatal(err)
	}
	return compiler
}

func (w way) build(t *testing.T, path string, more ...sdk.Package) (executable string) {
	t.Helper()
	compiler := newCompiler(t, more...)
	m, err := compiler.Compile(t.Context(), driver.Input{Path: path}, w.options)
	if err != nil {
		t.Fatal(err)
	}
	executable = filepath.Join(t.TempDir(), "program")
	err = compiler.Build(t.Context(), m, w.host, executable, w.options)
	if missing, ok := errors.AsType[*toolchain.MissingError](err); ok {
		testtool.Missing(t, missing.Error())
	} else if err != nil {
		t.Fatal(err)
	}
	return executable
}

func run(t *testing.T, executable string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), executable, args...)
	cmd.Stdout, cmd.Stderr, cmd.Env = &stdout, &stderr, []string{}
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// folderOf writes files, given as pairs of name and text, and returns the path of the first.
func folderOf(t *testing.T, files ...string) string {
	t.Helper()
	folder := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		writeFile(t, filepath.Join(folder, files[i]), files[i+1])
	}
	return filepath.Join(folder, files[0])
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

var relativeImport = regexp.MustCompile(`(from|import) "(\.[^"]*?)(\.[jt]s)?";`)

// inNode runs a program with its types stripped. alone says that it imports nothing.
func inNode(t *testing.T, path string, alone bool, args ...string) outcome {
	t.Helper()
	node, from, to := testtool.Find(t, "node"), filepath.Dir(path), t.TempDir()
	asModule := func(name string) string {
		return filepath.Join(to, strings.TrimSuffix(name, filepath.Ext(name))+".mjs")
	}
	err := fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		isTyped := strings.HasSuffix(name, ".ts")
		if err != nil || !isTyped && !strings.HasSuffix(name, ".js") || alone && name != filepath.Base(path) {
			return err
		}
		text := readFile(t, filepath.Join(from, name))
		if isTyped {
			text = string(api.Transform(text, api.TransformOptions{Loader: api.LoaderTS}).Code)
		}
		writeFile(t, asModule(name), relativeImport.ReplaceAllString(text, `$1 "$2.mjs";`))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return run(t, node, append([]string{asModule(filepath.Base(path))}, args...)...)
}

func wantSame(t *testing.T, want, got outcome) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// rendered returns diagnostics as a user sees them.
func rendered(err error) string {
	diagnostics, ok := errors.AsType[*source.Diagnostics](err)
	if !ok {
		return fmt.Sprint(err)
	}
	var text strings.Builder
	_ = diagnostics.Render(&text, source.Plain)
	return text.String()
}

package tensor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/driver/toolchain"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/sdk"
)

// way is one way to build a program. Each compiler builds the runtime anew, so there are only two.
type way struct {
	name, host, cxx string
	level           driver.Level
}

var (
	fused      = way{"llvm-O2", "llvm", "clang++-19", driver.O2}
	unfused    = way{"llvm-O0", "llvm", "clang++-19", driver.O0}
	fusedCPP   = way{"g++-O2", "cpp", "g++", driver.O2}
	unfusedCPP = way{"clang++-O0", "cpp", "clang++-19", driver.O0}
	everyWay   = []way{fused, unfused, fusedCPP, unfusedCPP}
)

var (
	onCPU    = []string{"MORPH_GPU_FORCE_BACKEND=cpu"}
	onOpenCL = []string{"MORPH_GPU_FORCE_BACKEND=opencl", "MORPH_GPU_SCOPE_METRICS=1"}
)

func newCompiler(t *testing.T, packages []sdk.Package, w way) *driver.Compiler {
	t.Helper()
	getenv := func(name string) string {
		switch name {
		case "MORPHC_CXX":
			return w.cxx
		case "MORPHC_CXXFLAGS":
			return "-Wall -Wextra -Werror " + os.Getenv(name)
		}
		return os.Getenv(name)
	}
	compiler, err := driver.New(driver.Config{Packages: packages, Getenv: getenv})
	if err != nil {
		t.Fatal(err)
	}
	return compiler
}

// program is the path of an executable.
type program string

func (w way) build(t *testing.T, in driver.Input) program {
	t.Helper()
	testtool.Find(t, w.cxx)
	compiler := newCompiler(t, morphs.Standard(), w)
	options := driver.Options{Level: w.level, PassOptions: passes.Options{VerifyEach: true}}
	output := filepath.Join(t.TempDir(), "program")
	m, err := compiler.Compile(t.Context(), in, options)
	if err == nil {
		err = compiler.Build(t.Context(), m, w.host, output, options)
	}
	if missing, ok := errors.AsType[*toolchain.MissingError](err); ok {
		testtool.Missing(t, missing.Error())
	} else if err != nil {
		t.Fatal(err)
	}
	return program(output)
}

// eachWay builds a program in each way, and checks it in a test of its own.
func eachWay(t *testing.T, in driver.Input, ways []way, check func(*testing.T, way, program)) {
	for _, w := range ways {
		t.Run(filepath.Base(in.Path)+"/"+w.name, func(t *testing.T) {
			t.Parallel()
			check(t, w, w.build(t, in))
		})
	}
}

type outcome struct {
	stdout, stderr string
	status         int
}

func (p program) run(t *testing.T, env []string, args ...string) outcome {
	t.Helper()
	return p.feed(t, "", env, args...)
}

func (p program) feed(t *testing.T, stdin string, env []string, args ...string) outcome {
	t.Helper()
	if slices.Equal(env, onOpenCL) && !hasOpenCLDriver() {
		testtool.Missing(t, "an OpenCL driver, such as pocl-opencl-icd")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute) // only ends a hang
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, string(p), args...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = append(os.Environ(), env...), strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

var hasOpenCLDriver = sync.OnceValue(func() bool {
	drivers, _ := filepath.Glob("/etc/OpenCL/vendors/*.icd")
	return len(drivers) > 0
})

func (o outcome) wantOutput(t *testing.T, want string) {
	t.Helper()
	if diff := cmp.Diff(want, o.stdout); diff != "" || o.status != 0 {
		t.Errorf("status %d; output (-want +got):\n%s\n%s", o.status, diff, o.stderr)
	}
}

func (o outcome) wantError(t *testing.T, part string) {
	t.Helper()
	if o.status != 1 || !strings.Contains(o.stderr, part) {
		t.Errorf("got status %d and %q, want 1 and %q", o.status, o.stderr, part)
	}
}

func (o outcome) wantMetrics(t *testing.T, part string) {
	t.Helper()
	if o.status != 0 || !strings.Contains(o.stderr, part) {
		t.Errorf("got status %d and %q, want 0 and %q", o.status, o.stderr, part)
	}
}

// errorAt is how an uncaught error is reported.
func errorAt(path string, line int, message string) string {
	return fmt.Sprintf("%s:%d: error: %s\n", filepath.Base(path), line, message)
}

func load(t *testing.T, path string) driver.Input {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return driver.Input{Path: path, Text: text}
}

// comment is a comment of the form `// KIND NAME: TEXT`, or `// => TEXT`.
type comment struct {
	name, text string
	line       int
}

func comments(t *testing.T, in driver.Input, kind string) (found []comment) {
	t.Helper()
	pattern := regexp.MustCompile(`// ` + kind + `(?: (\w+):)? (.*)`)
	for i, line := range strings.Split(string(in.Text), "\n") {
		if m := pattern.FindStringSubmatch(line); m != nil {
			found = append(found, comment{m[1], m[2], i + 1})
		}
	}
	if len(found) == 0 {
		t.Fatalf("%s has no %q comment", in.Path, kind)
	}
	return found
}

func outputOf(t *testing.T, in driver.Input) string {
	t.Helper()
	var output strings.Builder
	for _, c := range comments(t, in, "=>") {
		output.WriteString(c.text + "\n")
	}
	return output.String()
}

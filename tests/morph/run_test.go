package morph

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
)

// The test binary is also the compiler, so that each program gets a process and a folder of its own.
const asCompiler = "MORPH_TEST_AS_COMPILER"

func TestMain(m *testing.M) {
	if os.Getenv(asCompiler) != "" {
		os.Exit(driver.Main(os.Args[1:], driver.Config{Packages: morphs.Standard()}))
	}
	os.Exit(m.Run())
}

// way is one way to run a program.
type way struct {
	name  string
	flags []string
	tool  string
	env   []string
}

const (
	strict   = "-Wall -Wextra -Werror"
	sanitize = strict + " -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
)

var (
	interpreted = []way{
		{name: "interp-O0", flags: []string{"--backend=interp", "-O0"}},
		{name: "interp-O2", flags: []string{"--backend=interp", "-O2", "--verify-each"}},
	}
	llvmO2 = way{"llvm-O2", []string{"--backend=llvm", "-O2"}, "clang-19", nil}
	native = []way{
		llvmO2,
		{"llvm-O0", []string{"--backend=llvm", "-O0"}, "clang-19", nil},
		{"g++-O0", []string{"--backend=cpp", "-O0"}, "g++", []string{"MORPHC_CXX=g++", "MORPHC_CXXFLAGS=" + strict}},
		{"clang++-O2", []string{"--backend=cpp", "-O2"}, "clang++-19", []string{"MORPHC_CXX=clang++-19", "MORPHC_CXXFLAGS=" + strict}},
	}
	// The collector must find every local on the real stack.
	sanitized = way{"sanitized", []string{"--backend=cpp", "-O0", "--pipeline=aggressive"}, "clang++-19",
		[]string{"MORPHC_CXX=clang++-19", "MORPHC_CXXFLAGS=" + sanitize, "ASAN_OPTIONS=detect_stack_use_after_return=0"}}
	everyWay = slices.Concat(interpreted, native, []way{sanitized})
)

type outcome struct {
	stdout, stderr string
	status         int
}

func morphc(t *testing.T, env []string, stdin string, args ...string) outcome {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute) // only ends a hang
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, self, args...)
	cmd.Dir, cmd.Env = t.TempDir(), slices.Concat(os.Environ(), env, []string{asCompiler + "=1"})
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 5*time.Second
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func runAll(t *testing.T, cases []testCase, ways []way) {
	t.Parallel()
	for _, c := range cases {
		for _, w := range ways {
			t.Run(c.name+"/"+w.name, func(t *testing.T) {
				t.Parallel()
				c.run(t, w)
			})
		}
	}
}

func (c testCase) run(t *testing.T, w way) {
	switch {
	case w.tool != "":
		testtool.Find(t, w.tool)
	case c.callsC:
		c.stdout, c.status, c.stderr = "", 1, "interpreter"
	}
	got := morphc(t, w.env, c.stdin, slices.Concat([]string{"run"}, w.flags, []string{c.path})...)
	if diff := cmp.Diff(c.stdout, got.stdout); diff != "" {
		t.Errorf("output (-want +got):\n%s", diff)
	}
	if got.status != c.status || !strings.Contains(firstError(got.stderr), c.stderr) {
		t.Errorf("got status %d, want %d and an error with %q; standard error:\n%s", got.status, c.status, c.stderr, got.stderr)
	}
	if slices.Contains(w.flags, "--backend=llvm") && !c.rejected {
		verifyLLVM(t, morphc(t, nil, "", "compile", "--emit=llvm", w.flags[1], c.path).stdout)
	}
}

func firstError(stderr string) string {
	for line := range strings.Lines(stderr) {
		if strings.Contains(line, "error:") || strings.Contains(line, "error[") {
			return line
		}
	}
	return ""
}

func verifyLLVM(t *testing.T, ir string) {
	t.Helper()
	opt := exec.Command(testtool.Find(t, "opt-19"), "-passes=verify", "-disable-output")
	opt.Stdin = strings.NewReader(ir)
	if out, err := opt.CombinedOutput(); err != nil || !strings.Contains(ir, "define ") {
		t.Errorf("LLVM does not accept the module (%v):\n%s", err, out)
	}
}

func TestConformance(t *testing.T) { runAll(t, loadCases(t, "conformance/*.mx"), everyWay) }

func TestRules(t *testing.T) { runAll(t, loadCases(t, "rules/*.mx"), everyWay) }

// These test the front end, which every host shares, so one host is enough.
func TestCombinations(t *testing.T) {
	runAll(t, loadCases(t, "combinations/*.mx"), append([]way{llvmO2}, interpreted...))
}

func TestErrorLines(t *testing.T) { runAll(t, loadCases(t, "lines/*.mx"), interpreted) }

func TestExamples(t *testing.T) { runAll(t, loadCases(t, "../../examples/*.mx"), everyWay) }

// The sanitizers would report exhausted stack and memory themselves.
func TestFailures(t *testing.T) {
	runAll(t, loadCases(t, "failures/*.mx"), slices.Concat(interpreted, native))
}

func TestLanguageReference(t *testing.T) {
	runAll(t, loadDocCases(t, "../../docs/language.md"), []way{interpreted[0], llvmO2})
}

func TestReadme(t *testing.T) { runAll(t, loadDocCases(t, "../../README.md"), interpreted) }

package components

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/driver/drivertest"
	"github.com/morphc/morphc/driver/toolchain"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/nir"
)

const root = "../.."

var morphc = drivertest.New(morphs.Standard()...)

// way is one way to build an app.
type way struct {
	name, host string
	level      driver.Level
	sanitized  bool
}

var (
	optimized = way{"llvm", "llvm", driver.O2, false}
	quick     = way{"llvm-O0", "llvm", driver.O0, false}
	// The sanitized runtime also has every feature, which must change no output.
	sanitized = way{"cpp-sanitized", "cpp", driver.O0, true}
)

const sanitizerFlags = "-O0 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"

var scratch string

// asMorphc, in the environment, makes this test program the compiler's command line.
const asMorphc = "COMPONENTS_TEST_AS_MORPHC"

func TestMain(m *testing.M) {
	if os.Getenv(asMorphc) != "" {
		os.Exit(driver.Main(os.Args[1:], driver.Config{Packages: morphs.Standard()}))
	}
	var err error
	if scratch, err = os.MkdirTemp("", "components"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

// leakingCollector stands in for the real one, whose objects the sanitizer could not tell apart.
var leakingCollector = sync.OnceValues(func() (string, error) {
	object := filepath.Join(scratch, "gc.o")
	return object, exec.Command("g++", "-c", "-fPIC", "-o", object, root+"/tests/outside/testdata/leaking_gc.cpp").Run()
})

// environment is that in which the compiler builds in some way.
func environment(t *testing.T, w way) func(string) string {
	t.Helper()
	env := map[string]string{"MORPHC_CXXFLAGS": "-Wall -Wextra -Werror"}
	if w.sanitized {
		testtool.Find(t, "g++")
		collector, err := leakingCollector()
		must(t, err)
		env["MORPHC_CXXFLAGS"], env["MORPHC_LDFLAGS"] = env["MORPHC_CXXFLAGS"]+" "+sanitizerFlags, collector
	}
	return func(name string) string { return strings.TrimSpace(env[name] + " " + os.Getenv(name)) }
}

func build(t *testing.T, entry string, w way) string {
	t.Helper()
	return buildWith(t, driver.Config{Packages: morphs.Standard(), Getenv: environment(t, w)}, entry, w)
}

func buildWith(t *testing.T, config driver.Config, entry string, w way) string {
	t.Helper()
	compiler, err := driver.New(config)
	must(t, err)
	options := driver.Options{Level: w.level}
	m, err := compiler.Compile(t.Context(), driver.Input{Path: entry}, options)
	must(t, err)
	for _, artifact := range m.Artifacts {
		if w.sanitized && artifact.Name == nir.DefinesArtifact {
			artifact.Value = everyFeature()
		}
	}
	program := filepath.Join(t.TempDir(), "app")
	err = compiler.Build(t.Context(), m, w.host, program, options)
	if missing, ok := errors.AsType[*toolchain.MissingError](err); ok {
		testtool.Missing(t, missing.Error())
	}
	must(t, err)
	return program
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	must(t, err)
	return string(text)
}

// folderOf writes files, given as names and texts in turn, and returns their folder.
func folderOf(t *testing.T, files ...string) string {
	t.Helper()
	folder := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		name := filepath.Join(folder, files[i])
		must(t, os.MkdirAll(filepath.Dir(name), 0o777))
		must(t, os.WriteFile(name, []byte(files[i+1]), 0o666))
	}
	return folder
}

// play runs a built app on a script, in the program's own folder.
func play(t *testing.T, program, script string) drivertest.Result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, "--headless", filepath.Join(folderOf(t, "script", script), "script"))
	cmd.Dir, cmd.Stdout, cmd.Stderr = filepath.Dir(program), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return drivertest.Result{Stdout: stdout.String(), Stderr: stderr.String(), Status: cmd.ProcessState.ExitCode()}
}

// output is play for a script that must succeed.
func output(t *testing.T, program, script string) string {
	t.Helper()
	got := play(t, program, script)
	if got.Status != 0 || got.Stderr != "" {
		t.Fatalf("status %d after\n%s\n%s", got.Status, got.Stdout[max(0, len(got.Stdout)-500):], got.Stderr)
	}
	return got.Stdout
}

// Package drivertest runs whole programs in the tests of a language or a package.
package drivertest

import (
	"errors"
	"strings"
	"testing"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/driver/toolchain"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/sdk"
)

// Compiler is the command line of a compiler made of some packages.
type Compiler struct{ packages []sdk.Package }

// New returns the compiler of those packages.
func New(packages ...sdk.Package) Compiler { return Compiler{packages} }

// Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	Status         int
}

// Command runs a command line, such as "check", "a.mx", within this process.
func (c Compiler) Command(stdin string, args ...string) Result {
	var stdout, stderr strings.Builder
	status := driver.Main(args, driver.Config{Packages: c.packages, Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr})
	return Result{stdout.String(), stderr.String(), status}
}

var levels = []struct {
	name string
	driver.Level
}{{"O0", driver.O0}, {"optimized", driver.DefaultLevel}}

// WantOnEveryBackend runs the program at path on each back end, at -O0 and with
// the default pipeline, and verifies the NIR after each pass. A back end whose
// tools are not installed is skipped, or fails if MORPHC_REQUIRE_TOOLS is set.
func (c Compiler) WantOnEveryBackend(t *testing.T, path string, want Result) {
	t.Helper()
	compiler, err := driver.New(driver.Config{Packages: c.packages})
	if err != nil {
		t.Fatal(err)
	}
	for _, backend := range compiler.Backends() {
		for _, level := range levels {
			t.Run(backend+"/"+level.name, func(t *testing.T) {
				options := driver.Options{Level: level.Level, PassOptions: passes.Options{VerifyEach: true}}
				m, err := compiler.Compile(t.Context(), driver.Input{Path: path}, options)
				if err != nil {
					t.Fatal(err)
				}
				var stdout, stderr strings.Builder
				status, err := compiler.Run(t.Context(), m, backend, options, driver.Process{Stdout: &stdout, Stderr: &stderr})
				if missing, ok := errors.AsType[*toolchain.MissingError](err); ok {
					testtool.Missing(t, missing.Error())
				}
				if got := (Result{stdout.String(), stderr.String(), status}); got != want || err != nil {
					t.Errorf("error: %v\n got %#v\nwant %#v", err, got, want)
				}
			})
		}
	}
}

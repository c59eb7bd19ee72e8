// Package nirsuite_test runs the programs in testdata, each a mistake that
// compilers are known to make: in the interpreter, through every pass and
// pipeline, and on both native hosts.
//
// A program's comments say what it must do:
//
//	// want 1 -0.0 true    it prints these, after what earlier lines want
//	// error: MESSAGE      it then stops with this message
//	// endless             it never ends; with an error, either will do
package nirsuite_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/text"
	"github.com/morphc/morphc/tests/fuzz"
)

const fileName = "case.nir"

var expectation = regexp.MustCompile(`// (want |error: |endless$)(.*)`)

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// load returns each program twice: as written, and with its inputs in plain sight of the passes.
func load(t *testing.T) (programs []fuzz.Program) {
	helpers := read(t, "testdata/lib/helpers.nir")
	paths, _ := filepath.Glob("testdata/*.nir")
	if len(paths) == 0 {
		t.Fatal("no programs")
	}
	for _, path := range paths {
		src, name := read(t, path), strings.TrimSuffix(filepath.Base(path), ".nir")
		m, err := text.ParseString(fileName, src+helpers)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		want := expected(t, src)
		programs = append(programs,
			fuzz.Program{Name: name, Module: m, Want: want},
			fuzz.Program{Name: name + "-constant", Module: reveal(m.Clone()), Want: want})
	}
	return programs
}

func reveal(m *nir.Module) *nir.Module {
	for in := range m.Func("main").Instrs() {
		if callee := in.Callee(); callee != nil && strings.HasPrefix(callee.Name(), "hide.") {
			in.ReplaceWith(in.Arg(0))
		}
	}
	return m
}

func expected(t *testing.T, src string) (outcomes []fuzz.Outcome) {
	var end fuzz.Outcome
	for i, line := range strings.Split(src, "\n") {
		switch match := expectation.FindStringSubmatch(line); {
		case match == nil:
		case match[1] == "endless":
			outcomes = append(outcomes, fuzz.Outcome{Endless: true})
		case match[1] == "want ":
			for _, word := range strings.Fields(match[2]) {
				end.Stdout += fmt.Sprintln(printedAs(t, word))
			}
		case match[0] == line:
			end.Status, end.Stderr = 1, fmt.Sprintf("error: %s\n", match[2])
		default:
			end.Status, end.Stderr = 1, fmt.Sprintf("%s:%d: error: %s\n", fileName, i+1, match[2])
		}
	}
	if end != (fuzz.Outcome{}) {
		outcomes = append(outcomes, end)
	}
	return outcomes
}

// printedAs returns the number that the helpers print for a value.
func printedAs(t *testing.T, word string) int64 {
	if n, isBool := map[string]int64{"false": 0, "true": 1}[word]; isBool {
		return n
	}
	if n, err := strconv.ParseInt(word, 10, 64); err == nil {
		return n
	}
	x, err := strconv.ParseFloat(word, 64)
	if err != nil {
		t.Fatal(err)
	}
	return int64(math.Float64bits(x))
}

func TestInterpreter(t *testing.T) {
	for _, p := range load(t) {
		if err := p.Matches(t.Context(), p.Module); err != nil {
			t.Errorf("%s: %v", p.Name, err)
		}
	}
}

func TestPasses(t *testing.T) {
	_, optimizer := fuzz.Standard(t)
	for i, p := range load(t) {
		if err := optimizer.Check(t.Context(), p, uint64(i)); err != nil {
			t.Errorf("%s: %v", p.Name, err)
		}
	}
}

func TestHosts(t *testing.T) {
	compiler, _ := fuzz.Standard(t)
	programs := load(t)
	for _, mode := range fuzz.Modes {
		t.Run(mode.String(), func(t *testing.T) {
			t.Parallel()
			for i, err := range fuzz.CheckNative(t, compiler, mode, programs) {
				if err != nil {
					t.Errorf("%s: %v", programs[i].Name, err)
				}
			}
		})
	}
}

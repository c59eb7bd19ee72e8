package fuzz

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/driver/toolchain"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/gen"
	"github.com/morphc/morphc/nir/text"
)

// Mode is one way from NIR to an executable.
type Mode struct {
	Host        string
	Optimize    bool         // whether our default pipeline runs
	Level       driver.Level // of the native compiler
	CodegenOnly bool
}

// Modes has, for each host, our optimizer and the native one each off and on.
var Modes = []Mode{
	{Host: "llvm", Level: driver.O0},
	{Host: "cpp", Level: driver.O0},
	{Host: "llvm", Level: driver.O2},
	{Host: "cpp", Level: driver.O2},
	{Host: "llvm", Level: driver.O2, Optimize: true},
	{Host: "cpp", Level: driver.O2, Optimize: true},
	{Host: "llvm", Level: driver.O2, Optimize: true, CodegenOnly: true},
	{Host: "cpp", Level: driver.O0, Optimize: true},
}

func (m Mode) String() string {
	name := m.Host + map[bool]string{false: "-plain", true: "-optimized"}[m.Optimize]
	switch {
	case m.CodegenOnly:
		return name + "-codegen"
	case m.Level == driver.O0:
		return name + "-O0"
	}
	return name + "-O2"
}

// Standard returns the compiler with the standard packages, and its passes.
func Standard(tb testing.TB) (*driver.Compiler, *Optimizer) {
	tb.Helper()
	compiler, err := driver.New(driver.Config{Packages: morphs.Standard()})
	if err != nil {
		tb.Fatal(err)
	}
	optimizer, err := NewOptimizer(compiler.Registry())
	if err != nil {
		tb.Fatal(err)
	}
	return compiler, optimizer
}

// CheckNative returns, for each program, what is wrong with its native
// run, or nil. All go into one executable, which spares most of the
// cost of compiling and linking; they must have their positions in one file.
func CheckNative(tb testing.TB, compiler *driver.Compiler, mode Mode, programs []Program) []error {
	tb.Helper()
	executable := filepath.Join(tb.TempDir(), "batch")
	err := build(tb.Context(), compiler, mode, programs, executable)
	if missing, ok := errors.AsType[*toolchain.MissingError](err); ok {
		testtool.Missing(tb, missing.What)
	}
	if err != nil {
		tb.Fatal(err)
	}
	verdicts := make([]error, len(programs))
	for i, p := range programs {
		verdicts[i] = p.checkRun(tb.Context(), executable, strconv.Itoa(i))
	}
	return verdicts
}

func build(ctx context.Context, compiler *driver.Compiler, mode Mode, programs []Program, executable string) error {
	var modules []*nir.Module
	for _, p := range programs {
		m := p.Module.Clone()
		if mode.Optimize {
			if _, err := compiler.Optimize(ctx, m, driver.Options{}); err != nil {
				return err
			}
		}
		modules = append(modules, m)
	}
	batch, err := Link(modules)
	if err != nil {
		return err
	}
	return compiler.Build(ctx, batch, mode.Host, executable, driver.Options{Level: mode.Level, CodegenOnly: mode.CodegenOnly})
}

// Link routes the operations of programs, and makes one of them all, which runs the one that its argument numbers.
func Link(programs []*nir.Module) (*nir.Module, error) {
	var texts []string
	for _, m := range programs {
		gen.Route(m)
		texts = append(texts, text.String(m))
	}
	batch, err := text.ParseString("batch.nir", linkTexts(programs[0].FileName(1), texts))
	if err != nil {
		return nil, err
	}
	for i := range programs {
		main := batch.Func(fmt.Sprintf("p%d.main", i))
		main.Linkage, main.Attrs = nir.Internal, main.Attrs|nir.NoInline
	}
	return batch, nil
}

//go:embed prelude.nir
var prelude string

var (
	preamble       = regexp.MustCompile(`(?m)^(nir|files|family|import func) .*\n`)
	stringOrSymbol = regexp.MustCompile(`"(\\.|[^"\\])*"|@[\w.$]+`)
)

// linkTexts gives each program's symbols a prefix, and adds a @main.
func linkTexts(file string, programs []string) string {
	var all, cases, calls strings.Builder
	fmt.Fprintf(&all, "files [%q]\n%s", file, prelude)
	for i, program := range programs {
		all.WriteString(stringOrSymbol.ReplaceAllStringFunc(preamble.ReplaceAllString(program, ""), func(word string) string {
			if word[0] == '"' || word == "@print" || word == "@input" || word == "@touch" {
				return word
			}
			return fmt.Sprintf("@p%d.%s", i, word[1:])
		}))
		fmt.Fprintf(&cases, "%d: run%[1]d, ", i)
		fmt.Fprintf(&calls, "run%d:\ncall @p%[1]d.main()\nret\n", i)
	}
	fmt.Fprintf(&all, `export func @main() {
		%%argument = call @morph_arg(0)
		%%number = call @atoi(%%argument)
		switch %%number, none [%s]
	none:
		trap abort
	%s}`, &cases, &calls)
	return all.String()
}

func (p Program) checkRun(ctx context.Context, executable, number string) error {
	// A slow machine can only hide a program that ends wrongly; it fails none.
	patience := time.Minute
	if slices.Contains(p.Want, Outcome{Endless: true}) {
		patience = 100 * time.Millisecond
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var stdout, stderr strings.Builder
	command := exec.CommandContext(ctx, executable, number)
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	if ctx.Err() != nil {
		return p.accept(Outcome{Endless: true})
	}
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return err
	}
	return p.accept(Outcome{Stdout: stdout.String(), Stderr: stderr.String(), Status: command.ProcessState.ExitCode()})
}

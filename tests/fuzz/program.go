// Package fuzz checks passes and native hosts against the interpreter.
//
// Its tests feed it generated programs: a few by default, and as many as the
// flags -programs and -native ask for.
package fuzz

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/gen"
	"github.com/morphc/morphc/nir/interp"
)

// maxSteps is far above what any program that ends needs here.
const maxSteps = 500_000

// Program is a module that starts at @main and imports only the functions of [gen.Host].
type Program struct {
	Name   string
	Module *nir.Module
	Want   []Outcome // any of these is right
}

// Outcome is all that can be seen of a run.
type Outcome struct {
	Stdout, Stderr string
	Status         int
	Endless        bool // it was stopped; the other fields are empty
}

func (o Outcome) String() string {
	if o.Endless {
		return "no end"
	}
	return fmt.Sprintf("%v, status %d %s", strings.Fields(o.Stdout), o.Status, strings.TrimSpace(o.Stderr))
}

// Record returns m as a program that must do what it does now in the interpreter.
// It is an error if that is undefined, or depends on the interpreter's limits.
func Record(ctx context.Context, name string, m *nir.Module) (Program, error) {
	want, err := interpret(ctx, m)
	if want.Endless || strings.Contains(want.Stderr, nir.StackOverflow.Message()) || strings.Contains(want.Stderr, nir.OutOfMemory.Message()) {
		err = errors.New("the program runs into a limit")
	}
	return Program{name, m, []Outcome{want}}, err
}

// interpret runs m with every check on. Undefined behaviour is an error.
func interpret(ctx context.Context, m *nir.Module) (Outcome, error) {
	var stdout, stderr strings.Builder
	machine, err := interp.New(m, interp.Config{
		Host: gen.Host(), Domain: gen.Domain(), Stdout: &stdout, Stderr: &stderr,
		MaxSteps: maxSteps, MaxMemory: 64 << 20, MaxStack: 1 << 20, CheckPromises: true,
	})
	if err != nil {
		return Outcome{}, err
	}
	status, err := machine.Run(ctx)
	if errors.Is(err, interp.ErrStepLimit) {
		return Outcome{Endless: true}, nil
	}
	return Outcome{Stdout: stdout.String(), Stderr: stderr.String(), Status: status}, err
}

// Matches returns nil if m verifies, and does in the interpreter what p must.
func (p Program) Matches(ctx context.Context, m *nir.Module) error {
	if err := nir.Verify(m); err != nil {
		return err
	}
	got, err := interpret(ctx, m)
	if err != nil {
		return err
	}
	return p.accept(got)
}

func (p Program) accept(got Outcome) error {
	if !slices.Contains(p.Want, got) {
		return fmt.Errorf("the program behaves differently\n got:  %v\nwant: %v", got, p.Want)
	}
	return nil
}

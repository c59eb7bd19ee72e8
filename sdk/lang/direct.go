package lang

import (
	"context"
	"fmt"
	"io"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/source"
)

// Direct is a [Language] that is one function from a file to NIR. It suits a
// front end that has no facts of its own to show.
type Direct struct {
	Name       string
	Extensions []string
	// Compile fills in the unit's module. It reports the faults of the program
	// to the unit; what it returns is a fault of its own, such as a builder's.
	Compile func(*Unit) error
}

// Unit is one compilation of a [Direct] language.
type Unit struct {
	*Env
	Context     context.Context
	File        *source.File
	Diagnostics *source.Diagnostics
	Module      *nir.Module
}

// Errorf rejects the program. The result lets the caller set a hint.
func (u *Unit) Errorf(code string, span source.Span, format string, args ...any) *source.Diagnostic {
	return u.Diagnostics.Errorf(code, span, format, args...)
}

// Pos returns the position for the code of a span, by which run-time errors, remarks and debuggers name it.
func (u *Unit) Pos(span source.Span) nir.Pos { return u.Module.PosAt(u.Files, span.Start) }

// Info implements [Language].
func (d Direct) Info() Info { return Info{Name: d.Name, Extensions: d.Extensions, CanExport: true} }

// Check implements [Language].
func (d Direct) Check(ctx context.Context, env *Env, entry *source.File, diags *source.Diagnostics) Program {
	p := &directProgram{language: d, env: env, entry: entry}
	if p.compile(ctx, diags); diags.HasErrors() {
		return nil
	}
	return p
}

type directProgram struct {
	language Direct
	env      *Env
	entry    *source.File
	module   *nir.Module // until Lower hands it over
	err      error
}

func (p *directProgram) compile(ctx context.Context, diags *source.Diagnostics) {
	u := &Unit{Env: p.env, Context: ctx, File: p.entry, Diagnostics: diags, Module: nir.NewModule()}
	p.err = p.language.Compile(u)
	p.module = u.Module
}

// Lower compiles again if it is asked again, which is rare, so that the first module needs no copy.
func (p *directProgram) Lower(ctx context.Context) (*nir.Module, error) {
	if p.module == nil {
		p.compile(ctx, source.NewDiagnostics(p.env.Files))
	}
	m := p.module
	p.module = nil
	return m, p.err
}

func (p *directProgram) Emit(kind string, _ io.Writer) error {
	return fmt.Errorf("the language %s has no %s to emit", p.language.Name, kind)
}

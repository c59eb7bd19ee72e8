// Package morphlang joins Morph's checker and its lowering into a language for the driver.
package morphlang

import (
	"context"
	"io"

	"github.com/morphc/morphc/frontend/morph/check"
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/internal/gcpace"
	lowering "github.com/morphc/morphc/lowering/morph"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/lang"
	"github.com/morphc/morphc/source"
)

// Language is Morph.
type Language struct{}

var _ lang.Interactive = Language{}

// Info claims .mx files.
func (Language) Info() lang.Info {
	return lang.Info{Name: "morph", Extensions: []string{".mx"}, Emits: []string{"facts"}, CanExport: true}
}

// stages returns the two halves. Lowering also evaluates the checker's constants.
func stages(env *lang.Env) (check.Config, *lowering.Lowerer) {
	lowerer := &lowering.Lowerer{Files: env.Files, Catalog: env.Catalog, Routes: env.Routes, Host: env.Host}
	return check.Config{Files: env.Files, Catalog: env.Catalog, Library: env.Library, Evaluator: lowerer, Export: env.Export}, lowerer
}

// Check checks a program and the modules that it imports.
func (Language) Check(_ context.Context, env *lang.Env, entry *source.File, diags *source.Diagnostics) lang.Program {
	defer gcpace.Seldom()()
	config, lowerer := stages(env)
	checked := check.Check(config, entry, diags)
	if checked == nil {
		return nil
	}
	return program{checked, lowerer}
}

type program struct {
	facts   *facts.Program
	lowerer *lowering.Lowerer
}

func (p program) Lower(ctx context.Context) (*nir.Module, error) {
	return p.lowerer.Lower(ctx, p.facts)
}

func (p program) Emit(_ string, w io.Writer) error { return facts.Dump(w, p.facts) }

func (p program) CTypes(function string) []string { return lowering.CTypes(p.facts, function) }

package js

import (
	"context"
	"io"

	"github.com/morphc/morphc/frontend/tsx"
	lowering "github.com/morphc/morphc/lowering/js"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/lang"
	"github.com/morphc/morphc/source"
)

// Language is TypeScript, of which JavaScript is a part.
type Language struct{}

// Info claims the extensions of both.
func (Language) Info() lang.Info {
	return lang.Info{Name: "tsx", Extensions: []string{".ts", ".tsx", ".mts", ".js", ".jsx", ".mjs"}, Emits: []string{"facts"}}
}

// Check reads a program and the modules that it imports.
func (Language) Check(_ context.Context, env *lang.Env, entry *source.File, diags *source.Diagnostics) lang.Program {
	facts := tsx.Load(tsx.Config{Files: env.Files, Library: env.Library}, entry, diags)
	if facts == nil {
		return nil
	}
	return program{facts, env}
}

type program struct {
	facts *tsx.Program
	env   *lang.Env
}

func (p program) Lower(ctx context.Context) (*nir.Module, error) {
	return lowering.Lower(ctx, lowering.Config{Files: p.env.Files, Routes: p.env.Routes, Library: p.env.Library}, p.facts)
}

func (p program) Emit(_ string, w io.Writer) error { return tsx.Dump(w, p.env.Files, p.facts) }

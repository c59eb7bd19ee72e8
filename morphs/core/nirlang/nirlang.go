// Package nirlang makes NIR's text form a language of the compiler.
package nirlang

import (
	"context"
	"fmt"
	"io"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/text"
	"github.com/morphc/morphc/sdk/lang"
	"github.com/morphc/morphc/source"
)

// Language reads .nir files.
type Language struct{}

// Info implements [lang.Language].
func (Language) Info() lang.Info { return lang.Info{Name: "nir", Extensions: []string{".nir"}} }

// Check parses and verifies a module.
func (Language) Check(_ context.Context, _ *lang.Env, entry *source.File, diags *source.Diagnostics) lang.Program {
	if m := text.Parse(entry, diags); m != nil {
		return program{m}
	}
	return nil
}

type program struct{ module *nir.Module }

// Lower returns a copy, since passes change the module that they are given.
func (p program) Lower(context.Context) (*nir.Module, error) { return p.module.Clone(), nil }

func (program) Emit(kind string, _ io.Writer) error {
	return fmt.Errorf("NIR text has no %s to emit", kind)
}

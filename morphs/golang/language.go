package golang

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"

	frontend "github.com/morphc/morphc/frontend/golang"
	lowering "github.com/morphc/morphc/lowering/golang"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/lang"
	"github.com/morphc/morphc/source"
)

// language joins the front end and the lowering for the driver.
type language struct{}

var _ lang.FolderLanguage = language{}

func (language) Info() lang.Info {
	return lang.Info{Name: "go", Extensions: []string{".go"}, Emits: []string{"facts"}}
}

func (language) ClaimsFolder(path string) bool {
	entries, _ := os.ReadDir(path)
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return strings.HasSuffix(e.Name(), ".go") })
}

func (language) Check(ctx context.Context, env *lang.Env, entry *source.File, diags *source.Diagnostics) lang.Program {
	return load(ctx, env, frontend.Config{Entry: entry}, diags)
}

func (language) CheckFolder(ctx context.Context, env *lang.Env, path string, diags *source.Diagnostics) lang.Program {
	return load(ctx, env, frontend.Config{Folder: path}, diags)
}

func load(ctx context.Context, env *lang.Env, config frontend.Config, diags *source.Diagnostics) lang.Program {
	config.Overlay, config.Target = env.Library[0], env.Target
	checked := frontend.Load(ctx, config, diags)
	if checked == nil {
		return nil
	}
	return program{checked}
}

type program struct{ facts *frontend.Program }

func (p program) Lower(ctx context.Context) (*nir.Module, error) { return lowering.Lower(ctx, p.facts) }

func (p program) Emit(_ string, w io.Writer) error { return p.facts.Dump(w) }

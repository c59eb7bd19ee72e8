package check

import (
	"slices"

	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// WholeLibrary checks all library code, which a program does only as far as it
// reaches. Generic types get int for each argument, and generic methods are left to their callers.
func WholeLibrary(cfg Config) (methods int, diags *source.Diagnostics) {
	c := newChecker(cfg, ".")
	diags = source.NewDiagnostics(cfg.Files)
	c.begin(diags)
	scopes := []map[string]*symbol{c.library.prelude, c.library.support}
	for _, files := range []map[string]libraryFile{c.library.modulePaths, c.library.memberPaths} {
		for name := range files {
			scopes = append(scopes, c.libraryModule(files, name).own)
		}
	}
	for i := 0; i < len(scopes); i++ {
		for _, sym := range scopes[i] {
			switch what := sym.what.(type) {
			case *typeDecl:
				var args []*types.Type
				cl := c.classOf(c.instantiate(what, append(args, slices.Repeat([]*types.Type{types.Int}, len(what.TypeParams))...), sym.span))
				c.memberNames(cl) // declares them all
				scopes = append(scopes, cl.members)
			case *methodSet:
				for _, m := range what.methods {
					if !m.isGeneric() {
						c.require(m, source.Span{})
						methods++
					}
				}
			}
		}
	}
	c.end()
	return methods, diags
}

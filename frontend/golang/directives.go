package golang

import (
	"go/ast"
	"go/types"
	"strings"
)

const (
	linknameDirective = "//go:linkname "
	embedDirective    = "//go:embed"
	noInlineDirective = "//go:noinline"
	ownDirective      = "//morphc:" // only in the runtime
)

// readDirectives acts on the comments of one file.
func (l *loader) readDirectives(u *unit, pkg *Package, file *ast.File) {
	if file.Comments == nil {
		return
	}
	for local, name := range linknames(file) {
		if member := pkg.Members[local]; member != nil {
			l.link(pkg, member, name)
		}
	}
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && decl.Doc != nil {
			l.readFuncDirectives(u, decl)
		}
	}
	l.readEmbeds(u, pkg, file)
}

func (l *loader) directivesFor(object types.Object) *Directives {
	if l.directives[object] == nil {
		l.directives[object] = new(Directives)
	}
	return l.directives[object]
}

func (l *loader) readFuncDirectives(u *unit, decl *ast.FuncDecl) {
	for _, comment := range decl.Doc.List {
		words := strings.Fields(comment.Text)
		if words[0] != noInlineDirective && (u.ImportPath != "runtime" || !strings.HasPrefix(words[0], ownDirective)) {
			continue
		}
		switch d := l.directivesFor(u.info.Defs[decl.Name]); strings.TrimPrefix(words[0], ownDirective) {
		case "native":
			d.Native = words[1:]
		case "noreturn":
			d.NoReturn, d.Cold, d.NoInline = true, true, true
		case "cold":
			d.Cold, d.NoInline = true, true
		default:
			d.NoInline = true
		}
	}
}

package web

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/internal/jsscan"
	"github.com/morphc/morphc/lowering/view"
)

// Astro runs the code of its fence at each render, apart from the exports, which it moves to module scope.

// statements returns the template's statements as Astro needs them. An export that uses a static
// binding would be moved out of its scope, so then all static code becomes exports too.
func (a *astro) statements() ([]view.Statement, error) {
	statics := map[string]bool{}
	for _, s := range a.ir.Statements {
		if static, ok := s.(*view.Static); ok {
			for _, name := range static.Bindings {
				statics[name] = true
			}
		}
	}
	moves := false
	for _, s := range a.ir.Statements {
		if export, ok := s.(*view.Export); ok && export.Specifier.Path == "" && usesAny(export.Code.Code, statics) {
			if words := (jsscan.Scanner{Text: export.Code.Code, At: len("export")}); words.Next().Opens('{') {
				return nil, a.refuse(export.Pos, "an export list that names a `static` binding")
			}
			moves = true
		}
	}
	if !moves {
		return a.ir.Statements, nil
	}
	var moved []view.Statement
	for _, s := range a.ir.Statements {
		static, ok := s.(*view.Static)
		if !ok {
			moved = append(moved, s)
			continue
		}
		exports, err := a.exported(static)
		if err != nil {
			return nil, err
		}
		moved = append(moved, exports...)
	}
	return moved, nil
}

// astroExports are the names that Astro exports itself, or acts on if a page does.
var astroExports = []string{"file", "url", "prerender", "partial", "getStaticPaths"}

// exported makes an export of each declaration in static code.
func (a *astro) exported(static *view.Static) (exports []view.Statement, err error) {
	const because = " in a template whose `export` uses a `static` binding"
	for _, name := range static.Bindings {
		if slices.Contains(astroExports, name) {
			return nil, a.refuse(static.Pos, "a `static` binding named `"+name+"`"+because)
		}
	}
	declarations, ok := jsscan.SplitDeclarations(static.Code.Code)
	if !ok {
		return nil, a.refuse(static.Pos, "`static` code that is no declaration"+because)
	}
	for _, code := range declarations {
		exports = append(exports, &view.Export{Code: view.Code{Code: "export " + code, Pos: static.Pos}})
	}
	return exports, nil
}

// usesAny reports whether code has one of the names, other than as a property or a key.
func usesAny(code string, names map[string]bool) (uses bool) {
	s := jsscan.Scanner{Text: code, Leaf: func(t jsscan.Token) {
		if t.Kind != jsscan.Word || !names[t.Text] || !t.Is(t.Text) {
			return
		}
		before := strings.TrimRight(code[:t.Start], " \t\n")
		isKey := strings.HasPrefix(code[t.End:], ":") && (strings.HasSuffix(before, "{") || strings.HasSuffix(before, ","))
		uses = uses || !isKey
	}}
	s.Rest()
	return uses
}

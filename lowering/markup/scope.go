package markup

import (
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	syntax "github.com/morphc/morphc/frontend/markup"
	"github.com/morphc/morphc/lowering/view"
)

// binding is what a name stands for.
type binding struct {
	scope int // how many scopes were open
	kind  view.TargetKind
	from  string // the specifier of an import
}

func (r *resolver) enter() { r.scopes = append(r.scopes, nil) }

func (r *resolver) leave() {
	last := len(r.scopes) - 1
	for _, name := range r.scopes[last] {
		r.names[name] = r.names[name][:len(r.names[name])-1]
	}
	r.scopes = r.scopes[:last]
}

// bind adds names to the current scope, and reports whether one hides another binding.
func (r *resolver) bind(bindings []syntax.Binding, as binding) (names []string, shadows bool) {
	as.scope = len(r.scopes)
	for _, b := range bindings {
		outer := r.names[b.Name]
		switch {
		case strings.HasPrefix(b.Name, "__mx"):
			r.errorf(b.Pos, "bad-binding", "names that begin with __mx are kept for generated code")
		case b.Name == "input" && as.scope <= 1:
			r.errorf(b.Pos, "bad-binding", "`input` is the template's argument, and cannot be bound again at top level")
		case len(outer) > 0 && outer[len(outer)-1].scope == as.scope:
			r.errorf(b.Pos, "bad-binding", "`%s` is already bound here", b.Name)
		}
		r.names[b.Name], r.ir.Bound[b.Name] = append(outer, as), true
		if as.scope > 0 {
			r.scopes[as.scope-1] = append(r.scopes[as.scope-1], b.Name)
		}
		names, shadows = append(names, b.Name), shadows || len(outer) > 0
	}
	return names, shadows
}

// enterParams opens a scope with a tag's params. The caller leaves it.
func (r *resolver) enterParams(tag *syntax.Tag) (params []view.Expr, names []string) {
	r.enter()
	for _, param := range tag.Params {
		bound, _ := r.bind(param.Bindings, binding{})
		params, names = append(params, expr(param.Expr)), append(names, bound...)
	}
	return params, names
}

// module lifts the statements into the IR.
func (r *resolver) module(statements []syntax.Statement) {
	for _, s := range statements {
		code := view.Code{Code: s.Code, Pos: s.Pos, End: s.End}
		specifier := view.Specifier{Path: s.Specifier, End: s.SpecifierEnd}
		var as binding
		if s.Kind == syntax.Import {
			as = binding{kind: view.Imported, from: s.Specifier}
		}
		names, _ := r.bind(s.Bindings, as)
		switch s.Kind {
		case syntax.Import:
			r.ir.Imports = append(r.ir.Imports, &view.Import{Code: code, Specifier: specifier, Bindings: names})
		case syntax.Export:
			r.ir.Statements = append(r.ir.Statements, &view.Export{Code: code, Specifier: specifier, Bindings: names})
		case syntax.Static:
			r.ir.Statements = append(r.ir.Statements, &view.Static{Code: code, Bindings: names})
		case syntax.Interface:
			if r.ir.Input != nil {
				r.errorf(s.Pos, "bad-binding", "the interface Input is already declared")
			}
			r.ir.Input = &view.InputInterface{Code: code}
		}
	}
}

// componentName is the file's base name in PascalCase, changed until it hides nothing that the code uses.
func (r *resolver) componentName(template *syntax.Template) string {
	base := filepath.Base(template.File.Name())
	var name string
	for word := range strings.FieldsFuncSeq(strings.TrimSuffix(base, filepath.Ext(base)), func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c)
	}) {
		first, size := utf8.DecodeRuneInString(word)
		name += string(unicode.ToUpper(first)) + word[size:]
	}
	if !isCapitalized(name) {
		name = "View" + name
	}
	for template.Capitals[name] {
		name += "View"
	}
	return name
}

func isCapitalized(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

package tsx

import (
	"math"
	"slices"
	"strings"

	"github.com/grafana/sobek/ast"
	"github.com/grafana/sobek/file"
)

var constants = map[string]any{"undefined": nil, "NaN": math.NaN(), "Infinity": math.Inf(1)}

// isPrimitive picks out the lowering's own operations and the symbols of the runtime.
func isPrimitive(name string) bool {
	return strings.HasPrefix(name, "__") || strings.HasPrefix(name, "morph_")
}

func (r *reader) identifier(id *ast.Identifier) Expr {
	name, at := id.Name.String(), r.at(id.Idx)
	if found, declared := r.scope.lookup(name); declared {
		return r.valueOf(found, name, at)
	}
	if value, isConstant := constants[name]; isConstant {
		return &Literal{at, value}
	}
	if b := r.globals.Export(name); b != nil {
		return r.use(b, at)
	}
	morph, jsx := r.libraryModule("morph"), r.libraryModule("morph/jsx")
	switch {
	case r.module.Library && isPrimitive(name):
		return &Primitive{at, name}
	case (name == jsxFactory || name == jsxFragment) && jsx != nil:
		return r.use(jsx.Export(strings.TrimPrefix(name, unseenLetter)), at)
	case name == jsxFactory:
		r.errorf("mx-js-syntax", at, "JSX is for components, and this is a console program")
	case name == jsxFragment: // the factory around it is refused
	case name == "arguments":
		r.errorf("mx-js-syntax", at, "'arguments' is not supported").Hint = "use a rest parameter: (...args)"
	case missingGlobals[name]:
		r.errorf("mx-js-global", at, "the global '%s' is not supported", name)
	case morph != nil && morph.Export(name) != nil:
		r.errorf("mx-no-morph-import", at, "'%s' is not imported", name).Hint = "add: import { " + name + " } from 'morph'"
	default:
		known := append(slices.Collect(r.scope.visible()), r.globals.ExportNames()...)
		r.errorf("mx-undefined", at, "'%s' is not defined", name).Hint = didYouMean(name, slices.Values(known))
	}
	return &Literal{At: at}
}

// isUnknown reports whether nothing, here or in Node, goes by that name.
func (r *reader) isUnknown(name string) bool {
	_, declared := r.scope.lookup(name)
	_, isConstant := constants[name]
	return !declared && !isConstant && !missingGlobals[name] && name != "arguments" && r.globals.Export(name) == nil
}

func (r *reader) valueOf(found meaning, name string, at At) Expr {
	switch {
	case found.binding != nil:
		return r.use(found.binding, at)
	case found.namespace != nil:
		r.errorf("mx-js-syntax", at, "a module's namespace can only be used to name one of its exports").Hint = "write " + name + ".name"
	case found.failure != nil:
		r.diags.Add(*found.failure)
	}
	return &Literal{At: at}
}

// throughNamespace resolves ns.name, where ns is from `import * as ns`.
func (r *reader) throughNamespace(expression ast.Expression) (found meaning, at At, ok bool) {
	var left ast.Expression
	var name string
	var idx file.Idx
	switch e := expression.(type) {
	case *ast.DotExpression:
		left, name, idx = e.Left, e.Identifier.Name.String(), e.Identifier.Idx
	case *ast.BracketExpression:
		text, isText := e.Member.(*ast.StringLiteral)
		if !isText {
			return found, at, false
		}
		left, name, idx = e.Left, wtf8(text.Value), text.Idx
	default:
		return found, at, false
	}
	if id, isName := left.(*ast.Identifier); isName {
		found, _ = r.scope.lookup(id.Name.String())
	} else if found, _, ok = r.throughNamespace(left); !ok {
		return found, at, false
	}
	if found.namespace == nil {
		return found, at, false
	}
	at = r.at(idx)
	return r.follow(export{name, &Import{Specifier: found.namespace.File.Name(), Module: found.namespace}}, at), at, true
}

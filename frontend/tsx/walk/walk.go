// Package walk visits and copies the trees of package tsx, for a lowering that turns one
// program into another.
package walk

import (
	"reflect"

	"github.com/morphc/morphc/frontend/tsx"
)

// Inspect calls visit for n and, unless that returns false, for what is in n. A hoisted function
// is in the node that has its scope.
func Inspect(n tsx.Node, visit func(tsx.Node) bool) {
	if n != nil && visit(n) {
		Children(n, func(child tsx.Node) { Inspect(child, visit) })
	}
}

// Children calls visit for each node that is directly in n.
func Children(n tsx.Node, visit func(tsx.Node)) {
	parts(reflect.ValueOf(n).Elem(), visit, func(scope *tsx.Scope) {
		for _, b := range scope.Bindings {
			if b.Function != nil {
				visit(b.Function)
			}
		}
	})
}

// Scopes calls visit for each scope that n has itself.
func Scopes(n tsx.Node, visit func(*tsx.Scope)) {
	parts(reflect.ValueOf(n).Elem(), func(tsx.Node) {}, visit)
}

// leadsBack reports whether a field refers to something outside its node.
func leadsBack(owner reflect.Type, field reflect.StructField) bool {
	return !field.IsExported() || owner == reflect.TypeFor[tsx.Function]() && field.Name == "Class"
}

func parts(v reflect.Value, node func(tsx.Node), scope func(*tsx.Scope)) {
	switch v.Kind() {
	case reflect.Slice:
		for i := range v.Len() {
			parts(v.Index(i), node, scope)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if !leadsBack(v.Type(), field) {
				parts(value, node, scope)
			}
		}
	case reflect.Interface, reflect.Pointer:
		if v.IsNil() {
			return
		}
		switch x := v.Interface().(type) {
		case *tsx.Binding, *tsx.Module:
		case *tsx.Scope:
			scope(x)
		case tsx.Node:
			node(x)
		default:
			parts(v.Elem(), node, scope)
		}
	}
}

// Targets calls visit for each name or member that a pattern, or a plain target, sets.
func Targets(pattern tsx.Expr, visit func(tsx.Expr)) {
	switch p := pattern.(type) {
	case nil:
	case *tsx.Default:
		Targets(p.Target, visit)
	case *tsx.ArrayPattern:
		for _, element := range p.Elements {
			Targets(element, visit)
		}
		Targets(p.Rest, visit)
	case *tsx.ObjectPattern:
		for _, property := range p.Properties {
			Targets(property.Value, visit)
		}
		Targets(p.Rest, visit)
	default:
		visit(p)
	}
}

// Target returns what a node declares, assigns or deletes, or nil.
func Target(n tsx.Node) tsx.Expr {
	switch n := n.(type) {
	case *tsx.Declare:
		return n.Target
	case *tsx.Assign:
		return n.Target
	case *tsx.Update:
		return n.Target
	case *tsx.ForEach:
		return n.Target
	case *tsx.Unary:
		if n.Op == "delete" {
			return n.Operand
		}
	}
	return nil
}

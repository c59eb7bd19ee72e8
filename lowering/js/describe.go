package js

import (
	"strings"

	"github.com/morphc/morphc/frontend/tsx"
)

// describe writes an expression as V8 does in the message of an error; "" if there is none.
func describe(expression tsx.Expr) string { return describeTo(expression, 8) }

func describeTo(expression tsx.Expr, depth int) string {
	const unnamed = "(intermediate value)"
	if depth == 0 {
		return unnamed
	}
	switch e := expression.(type) {
	case nil:
		return ""
	case *tsx.Name:
		return e.Binding.Name
	case *tsx.Literal:
		return e.String()
	case *tsx.Chain:
		return describeTo(e.Value, depth)
	case *tsx.Call:
		return describeTo(e.Callee, depth-1) + "(...)"
	case *tsx.Array:
		var items []string
		for _, item := range e.Items[:min(len(e.Items), depth)] {
			items = append(items, describeTo(item, depth/2))
		}
		return "[" + strings.Join(items, ",") + "]"
	case *tsx.Object:
		return "{" + strings.Repeat(unnamed, min(len(e.Properties), depth)) + "}"
	case *tsx.Member:
		object, dot := describeTo(e.Object, depth-1), ""
		if e.Super != nil {
			object = unnamed
		}
		if e.Optional {
			dot = "?."
		}
		if e.Key.Computed != nil {
			return object + dot + "[" + describeTo(e.Key.Computed, depth/2) + "]"
		}
		return object + strings.TrimSuffix(dot, ".") + "." + e.Key.Name
	}
	return unnamed
}

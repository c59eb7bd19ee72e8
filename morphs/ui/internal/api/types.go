package api

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/mx"
)

// The C++ types. Each starts with ::, since the app may have a module called std or morph.
const (
	number   = "double"
	boolean  = "bool"
	text     = "::std::string"
	anything = "::morph::Value"
)

func vectorOf(item string) string {
	if item == anything {
		return anything
	}
	return "::std::vector<" + item + ">"
}

// typeOfState goes by the type that was written, or else by the initial value.
func (h *header) typeOfState(s *mx.State) string {
	if len(s.Type) > 0 {
		return h.typeWritten(s.Type, nil)
	}
	return typeOfValue(s.Init)
}

// typeWritten follows aliases. via has those that led here.
func (h *header) typeWritten(t mx.Type, via []string) string {
	last := len(t) - 1
	switch {
	case last < 0:
		return anything
	case t[0] == "readonly" || t[0] == "|":
		return h.typeWritten(t[1:], via)
	case !slices.ContainsFunc(t, func(word string) bool { return word != "|" && !strings.ContainsAny(word[:1], `'"`) }):
		return text
	case slices.Contains(t, "|") || slices.Contains(t, "=>"):
		return anything
	case last >= 2 && t[last-1] == "[" && t[last] == "]":
		return vectorOf(h.typeWritten(t[:last-1], via))
	case last >= 3 && (t[0] == "Array" || t[0] == "ReadonlyArray") && t[1] == "<" && t[last] == ">":
		return vectorOf(h.typeWritten(t[2:last], via))
	case last > 0:
		return anything
	}
	if simple, known := map[string]string{"number": number, "boolean": boolean, "string": text}[t[0]]; known {
		return simple
	}
	if alias := h.declarations[t[0]]; len(alias) > 0 && alias[0] == "=" && !slices.Contains(via, t[0]) {
		return h.typeWritten(alias[1:], append(via, t[0]))
	}
	return anything
}

func typeOfValue(e tsx.Expr) string {
	switch e := e.(type) {
	case *tsx.Literal:
		switch e.Value.(type) {
		case float64:
			return number
		case bool:
			return boolean
		case string:
			return text
		}
	case *tsx.Template:
		return text
	case *tsx.Unary:
		if e.Op == "-" {
			return number
		}
	case *tsx.Name:
		if !e.Binding.Assigned {
			return typeOfValue(e.Binding.Value)
		}
	case *tsx.Array:
		var items []string
		for _, item := range e.Items {
			items = append(items, typeOfValue(item))
		}
		if items = slices.Compact(items); len(items) == 1 {
			return vectorOf(items[0])
		}
	}
	return anything
}

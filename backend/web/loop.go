package web

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/lowering/view"
)

// This file prints the heads of loops, for all hosts.

// rows writes the array of a loop's rows: items, entries or numbers.
func (p *printer) rows(s view.Source) {
	switch {
	case s.List != nil:
		p.wrapped("__mxList", *s.List)
	case s.Object != nil:
		p.wrapped("__mxEntries", *s.Object)
	default:
		p.put(p.helper("__mxRange"), "({ ")
		if s.From != nil {
			p.put("from: ")
			p.expr(*s.From)
			p.put(", ")
		}
		if s.Inclusive {
			p.put("to: ")
		} else {
			p.put("until: ")
		}
		p.expr(*s.Bound)
		if s.Step != nil {
			p.put(", step: ")
			p.expr(*s.Step)
		}
		p.put(" })")
	}
}

// mapHead writes the call of a method such as map on a loop's rows, up to the body of its function. The caller closes it.
func (p *printer) mapHead(loop view.Loop, method string) {
	p.rows(loop.Source)
	p.put(".", method, "((")
	switch {
	case loop.Source.Object != nil:
		p.bracketed(loop.Params)
	case takesJustTheRow(loop):
		p.list(loop.Params)
	default:
		p.put("__mxA, __mxB, __mxRows, ")
		p.bracketed(loop.Params)
		p.put(" = [", rowValues(loop.Source, "__mxA", "__mxB"), "]")
	}
	p.put(") => ")
}

// rowValues returns as many of two values as a row has.
func rowValues(s view.Source, first, second string) string {
	if s.Bound != nil {
		return first
	}
	return first + ", " + second
}

// takesJustTheRow reports whether a loop's params would not also get what else Array.map passes.
func takesJustTheRow(loop view.Loop) bool {
	count := len(loop.Params)
	return count == 0 || !strings.HasPrefix(loop.Params[count-1].Code, "...") && (count == 1 || count == 2 && loop.Source.Bound == nil)
}

func areNames(params []view.Expr) bool {
	return !slices.ContainsFunc(params, func(e view.Expr) bool { return !isIdentifier(e.Code) })
}

package web

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/lowering/view"
)

// This file prints the html host's branches, loops and <try>.

func (h *html) IfChain(n *view.IfChain) error {
	if len(n.Branches) > maxElseIfs {
		return h.switchChain(n)
	}
	h.begin(n)
	for i, branch := range n.Branches {
		if i > 0 {
			h.put(" else ")
		}
		h.ifHead(branch)
		h.open("{")
		if err := h.block(branch.Children); err != nil {
			return err
		}
	}
	return nil
}

func (h *html) switchChain(n *view.IfChain) error {
	h.begin(n)
	h.open("switch (true) {")
	defer h.close("}")
	for _, branch := range n.Branches {
		h.line()
		h.mark(branch.Pos)
		if branch.Cond == nil {
			h.open("default: {")
		} else {
			h.put("case !!(")
			h.expr(*branch.Cond)
			h.open("): {")
		}
		if err := h.block(branch.Children); err != nil {
			return err
		}
		h.put(" break;")
	}
	return nil
}

func (h *html) ForLoop(n *view.For) error {
	source, params := n.Source, n.Params
	rows := func() {
		if source.List == nil {
			h.rows(source)
			return
		}
		h.operand(*source.List)
		h.put(" || []")
	}
	// The head of a for-of is in the scope of its own variables, as in <for|node| of=node.children>.
	if mentions(source, n.Bindings) {
		name := h.temp("Rows")
		h.begin(n, "const ", name, " = ")
		rows()
		h.put(";")
		rows = func() { h.put(name) }
	}
	var index string
	if source.List != nil && (len(params) > 1 || !areNames(params)) {
		index = h.temp("Index")
		h.begin(n, "let ", index, " = 0;")
	}
	h.begin(n, "for (const ")
	direct := len(params) > 0 && takesJustTheRow(n.Loop) && areNames(params)
	switch {
	case source.Object != nil:
		h.bracketed(params)
	case direct:
		h.expr(params[0])
	default:
		h.put("__mxRow")
	}
	h.put(" of ")
	rows()
	h.open(") {")
	switch {
	case source.Object != nil:
	case !direct:
		h.bind(params, rowValues(source, "__mxRow", index+"++"))
	case len(params) == 2:
		h.bind(params[1:], index+"++")
	}
	return h.block(n.Children)
}

// bind declares params for a list of values.
func (h *html) bind(params []view.Expr, values string) {
	switch {
	case len(params) == 1 && areNames(params):
		h.line("const ")
		h.expr(params[0])
		h.put(" = ", values, ";")
	case len(params) > 0:
		h.line("const ")
		h.bracketed(params)
		h.put(" = [", values, "];")
	}
}

// mentions reports whether the head of a loop may use one of the names.
func mentions(s view.Source, names []string) bool {
	const few = 8 // past that, looking would cost more than in proportion
	return len(names) > few || slices.ContainsFunc([]*view.Expr{s.List, s.Object, s.From, s.Bound, s.Step}, func(e *view.Expr) bool {
		return e != nil && slices.ContainsFunc(names, func(name string) bool { return hasWord(e.Code, name) })
	})
}

func hasWord(code, word string) bool {
	for from := 0; ; {
		i := strings.Index(code[from:], word)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(word)
		if !isIdentifier(code[max(start-1, 0):start]) && !isIdentifier(code[end:min(end+1, len(code))]) {
			return true
		}
		from = end
	}
}

// try keeps the output so far, and goes back to it after a throw.
func (h *html) try(n *view.DelegatedTag, arms tryTag) error {
	if arms.placeholder != nil {
		return h.refuse(arms.placeholder.Pos, "`<@placeholder>`")
	}
	if arms.catch == nil {
		return h.nodes(n.Children, false)
	}
	before := h.temp("Before")
	h.begin(n, "const ", before, " = __mxOut;")
	h.line()
	h.open("try {")
	if err := h.block(n.Children); err != nil {
		return err
	}
	h.mark(arms.catch.Pos)
	h.open(" catch (__mxError) {")
	h.line("__mxOut = ", before, ";")
	catch := content(arms.catch)
	h.bind(catch.Params, "__mxError")
	return h.block(catch.Children)
}

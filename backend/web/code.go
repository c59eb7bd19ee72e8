package web

import (
	"strings"

	"github.com/morphc/morphc/lowering/view"
)

// This file prints text-only bodies, and keeps the data in a script or a style from becoming markup.
//
// Escaping the end tag is enough where a browser reads such a body as raw text. Under <svg> it reads
// tags there, and under <noscript> it looks for that element's end tag. We call those elements exposing.
// The body and the element can be in different templates, so each call under one goes through a guard,
// which escapes every "<" that could open a tag in the code that the call renders.

// joined writes the text and placeholders of a text-only body as one string.
func (p *printer) joined(parts []view.Node) {
	p.put("`")
	for _, part := range parts {
		p.mark(part.Start())
		switch n := part.(type) {
		case *view.Text:
			p.inTemplate(n.Value)
		case *view.Interpolation:
			p.put("${")
			p.wrapped("__mxText", n.Expr)
			p.put("}")
		}
	}
	p.put("`")
}

// comment writes an HTML comment as one string, which is escaped as a whole.
func (p *printer) comment(parts []view.Node) {
	p.put(p.helper("__mxComment"), "(")
	p.joined(parts)
	p.put(")")
}

// rawText writes the body of a script or a style as one string, which is escaped as a whole.
func (p *printer) rawText(n *view.Element) {
	if p.exposedBy != "" && hasData(n) {
		p.put(p.helper("__mxTagless"), `("`, n.Name, `", `)
		defer p.put(")")
	}
	if n.Name == "script" {
		p.put(p.helper("__mxScript"), "(")
	} else {
		p.put(p.helper("__mxSheet"), "(")
	}
	p.joined(n.Children)
	p.put(")")
}

// mayBeExposed reports whether an element is code with data, which only another template can expose.
func (p *printer) mayBeExposed(n *view.Element) bool {
	return n.RawText && p.exposedBy == "" && hasData(n)
}

// enter notes that what follows is under n. Its result is for [printer.leave].
func (p *printer) enter(n *view.Element) (outer string) {
	outer = p.exposedBy
	switch name := strings.ToLower(n.Name); {
	case outer == "svg" && name == "foreignobject": // its children are HTML again
		p.exposedBy = ""
	case (outer == "" || outer == "svg") && p.library.exposing[name] != "":
		p.exposedBy = name
	}
	return outer
}

func (p *printer) leave(outer string) { p.exposedBy = outer }

package web

import "github.com/morphc/morphc/lowering/view"

func (h *html) Element(n *view.Element) error {
	if err := h.refuseInteraction(n); err != nil {
		return err
	}
	h.wrapLine(lineWidth)
	h.mark(n.Pos)
	switch spread := mergesAttrs(n); {
	case spread && !hasBody(n):
		h.put("${")
		defer h.put("}")
		defer h.put(h.guard())
		h.put(h.helper("__mxElement"), "(")
		h.merged(n)
		h.put(")")
		return nil
	case spread:
		h.put("<", n.Name, "${", h.helper("__mxAttrs"), "(")
		h.merged(n)
		h.put(")}")
	default:
		h.put("<", n.Name)
		for _, a := range n.Attrs {
			h.attr(a)
		}
	}
	h.put(">")
	if n.Void {
		return nil
	}
	defer h.leave(h.enter(n))
	if losesFirstBreak(n) {
		h.put(`\n`)
	}
	if n.RawText && len(n.Children) > 0 {
		h.put("${")
		h.rawText(n)
		h.put("}")
	} else if err := h.nodes(n.Children, false); err != nil {
		return err
	}
	h.appendTo()
	h.put("</", n.Name, ">")
	return nil
}

func (h *html) attr(a view.Attr) {
	h.mark(a.Pos)
	switch a.Kind {
	case view.BooleanAttr:
		h.put(" ", a.Name)
	case view.StaticAttr:
		h.put(" ", a.Name, `="`)
		h.inTemplate(attrEscaper.Replace(a.Text))
		h.put(`"`)
	default:
		h.put("${", h.helper("__mxAttr"), `("`, a.Name, `", `)
		h.wrapped(joiner(a.Name), a.Value)
		h.put(")}")
	}
}

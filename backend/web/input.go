package web

import (
	"slices"

	"github.com/morphc/morphc/lowering/view"
)

// This file prints the input of a call, and the attributes of an element that has a spread, as object literals.

// attrValue writes an attribute's value as it was given.
func (p *printer) attrValue(a view.Attr) {
	switch a.Kind {
	case view.StaticAttr:
		p.quote(a.Text)
	case view.BooleanAttr:
		p.put("true")
	default:
		p.expr(a.Value)
	}
}

// fields writes attributes as the fields of an object. Those of an element go through its filters.
func (p *printer) fields(attrs []view.Attr, ofElement bool) {
	spread, content := "", ""
	if ofElement {
		spread, content = "__mxSpread", "__mxContent"
	}
	for i, a := range attrs {
		if i > 0 {
			p.put(", ")
		}
		p.mark(a.Pos)
		switch {
		case a.Kind == view.SpreadAttr:
			p.put("...")
			p.wrapped(spread, a.Value)
		case mayGiveBody(a):
			p.key(a.Name)
			p.wrapped(content, a.Value)
		default:
			p.key(a.Name)
			p.attrValue(a)
		}
	}
}

// merged writes the arguments of __mxAttrs or __mxElement.
func (p *printer) merged(n *view.Element) {
	p.quote(n.Name)
	p.put(", { ")
	p.fields(n.Attrs, true)
	p.put(" }")
}

// input writes the object that a call or an attribute tag passes.
func (p *printer) input(attrs []view.Attr, tags []view.AttrTagItem, body *view.Block) error {
	if tags == nil && body == nil {
		if len(attrs) == 0 {
			p.put("{}")
			return nil
		}
		p.put("{ ")
		p.fields(attrs, false)
		p.put(" }")
		return nil
	}
	p.open("{")
	if len(attrs) > 0 {
		p.line()
		p.fields(attrs, false)
		p.put(",")
	}
	groups, fixed := groupByName(tags)
	for _, group := range groups {
		p.line()
		p.key(group[0].Name)
		if err := p.tagGroup(group); err != nil {
			return err
		}
		p.put(",")
	}
	if !fixed {
		p.line("...")
		if err := p.computedTags(tags); err != nil {
			return err
		}
		p.put(",")
	}
	if body != nil {
		p.line("content: ")
		if err := p.body(body); err != nil {
			return err
		}
		p.put(",")
	}
	p.close("}")
	return nil
}

// groupByName groups attribute tags, in order of first use, unless some are in an if-chain or a loop.
func groupByName(items []view.AttrTagItem) (groups [][]*view.AttrTag, fixed bool) {
	index := map[string]int{}
	for _, item := range items {
		tag, ok := item.(*view.AttrTag)
		if !ok {
			return nil, false
		}
		if _, seen := index[tag.Name]; !seen {
			index[tag.Name], groups = len(groups), append(groups, nil)
		}
		groups[index[tag.Name]] = append(groups[index[tag.Name]], tag)
	}
	return groups, true
}

// tagGroup writes the value of the attribute tags that have one name.
func (p *printer) tagGroup(group []*view.AttrTag) error {
	p.put(p.helper("__mxTag"), "([")
	for i, tag := range group {
		if i > 0 {
			p.put(", ")
		}
		p.mark(tag.Pos)
		if err := p.input(tag.Attrs, tag.AttrTags, tag.Content); err != nil {
			return err
		}
	}
	p.put("])")
	return nil
}

// computedTags writes an object with the attribute tags that if-chains and loops give.
func (p *printer) computedTags(items []view.AttrTagItem) error {
	p.put(p.helper("__mxTags"), "(")
	defer p.put(")")
	return p.tagPairs(items)
}

// tagPairs writes an array of [name, tag] pairs.
func (p *printer) tagPairs(items []view.AttrTagItem) error {
	if len(items) == 0 {
		p.put("[]")
		return nil
	}
	p.open("[")
	defer p.close("]")
	for _, item := range items {
		p.line()
		if err := p.tagPair(item); err != nil {
			return err
		}
		p.put(",")
	}
	return nil
}

func (p *printer) tagPair(item view.AttrTagItem) error {
	switch n := item.(type) {
	case *view.AttrTag:
		p.mark(n.Pos)
		p.put("[")
		p.quote(n.Name)
		p.put(", ")
		defer p.put("]")
		return p.input(n.Attrs, n.AttrTags, n.Content)
	case *view.AttrTagLoop:
		p.mark(n.Pos)
		p.put("...")
		p.mapHead(n.Loop, "flatMap")
		defer p.put(")")
		return p.tagPairs(n.AttrTags)
	case *view.AttrTagChain:
		p.put("...(")
		defer p.put(")")
		for _, branch := range n.Branches {
			p.mark(branch.Pos)
			if branch.Cond == nil {
				return p.tagPairs(branch.AttrTags)
			}
			p.operand(*branch.Cond)
			p.put(" ? ")
			if err := p.tagPairs(branch.AttrTags); err != nil {
				return err
			}
			p.put(" : ")
		}
		p.put("[]")
	}
	return nil
}

// call writes a call as a JavaScript expression: direct, or through __mxCall.
func (p *printer) call(n *view.Component, direct bool) error {
	p.mark(n.Pos)
	if direct {
		p.expr(n.Target.Expr)
		p.put("(")
	} else {
		p.put(p.helper("__mxCall"), "(")
		p.expr(n.Target.Expr)
		if n.Args == nil || len(n.Args) > 0 {
			p.put(", ")
		}
	}
	defer p.put(")")
	if n.Args != nil {
		p.list(n.Args)
		return nil
	}
	return p.input(n.Attrs, n.AttrTags, n.Content)
}

// refuseInteraction refuses what only a framework in the browser can do with an attribute.
func (p *printer) refuseInteraction(n *view.Element) error {
	i := slices.IndexFunc(n.Attrs, func(a view.Attr) bool { return a.Kind == view.EventAttr || a.Name == "value" && n.Name == "select" })
	switch {
	case i < 0:
		return nil
	case n.Attrs[i].Kind == view.EventAttr:
		return p.refuse(n.Attrs[i].Pos, "the handler `"+n.Attrs[i].Name+"`")
	}
	return p.refuse(n.Attrs[i].Pos, "`value` on `<select>`")
}

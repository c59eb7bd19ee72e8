package web

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/lowering/view"
)

// This file prints calls for Astro, where a body is a slot.

func (a *astro) Component(n *view.Component) error {
	return a.guarded(func() error { return a.callOrSlot(n) })
}

func (a *astro) callOrSlot(n *view.Component) error {
	switch {
	case n.Args != nil:
		return a.refuse(n.Pos, "a call with arguments")
	case n.Target.Kind != view.Imported:
		return a.slot(n)
	case n.Content != nil && len(n.Content.Params) > 0:
		return a.refuse(n.Pos, "a body with params")
	}
	slots, err := a.namedSlots(n)
	if err != nil {
		return err
	}
	test := contentTest(n.Attrs)
	if n.Content != nil || slots != nil || test == "" {
		return a.callWith(n, slots, false)
	}
	// A slot is passed or not by how the call is written, so both ways are.
	a.put("{", test, " ? ")
	if err := a.callWith(n, nil, true); err != nil {
		return err
	}
	a.put(" : ")
	defer a.put("}")
	return a.callWith(n, nil, false)
}

func (a *astro) callWith(n *view.Component, slots []*view.AttrTag, passesContent bool) error {
	name := n.Target.Expr.Code
	a.mark(n.Pos)
	a.put("<", name)
	for _, attr := range n.Attrs {
		if attr.Name == "slot" {
			return a.refuseName(attr)
		}
		a.attr(prop{name: attr.Name, bare: true}, attr)
	}
	if passesContent {
		a.put("><slot /></", name, ">")
		return nil
	}
	if n.Content == nil && slots == nil {
		return a.endTag(name, nil)
	}
	a.put(">")
	if n.Content != nil {
		if err := a.children(n.Content.Children); err != nil {
			return err
		}
	}
	for _, slot := range slots {
		a.mark(slot.Pos)
		a.put(`<Fragment slot="`, slot.Name, `">`)
		if err := a.children(content(slot).Children); err != nil {
			return err
		}
		a.put("</Fragment>")
	}
	a.put("</", name, ">")
	return nil
}

// reservedSlots are the names that Astro.slots has other uses for.
var reservedSlots = []string{"default", "has", "render"}

// namedSlots returns a call's attribute tags, if each is nothing but a name and a body.
func (a *astro) namedSlots(n *view.Component) (slots []*view.AttrTag, err error) {
	groups, fixed := groupByName(n.AttrTags)
	if !fixed {
		return nil, a.refuse(n.Pos, "an attribute tag in `<if>` or `<for>`")
	}
	for _, group := range groups {
		switch tag := group[0]; {
		case len(group) > 1:
			return nil, a.refuse(group[1].Pos, "a repeated attribute tag")
		case len(tag.Attrs) > 0:
			return nil, a.refuse(tag.Pos, "an attribute tag with attributes")
		case tag.AttrTags != nil:
			return nil, a.refuse(tag.Pos, "nested attribute tags")
		case len(content(tag).Params) > 0:
			return nil, a.refuse(tag.Pos, "a body with params")
		case tag.Name == "content" || slices.Contains(reservedSlots, tag.Name):
			return nil, a.refuse(tag.Pos, "an attribute tag named `"+tag.Name+"`")
		}
		slots = append(slots, group[0])
	}
	return slots, nil
}

// slot prints <${input.NAME}/>, the one dynamic call that Astro has. Without the slot, its fallback shows the prop.
func (a *astro) slot(n *view.Component) error {
	name, ok := strings.CutPrefix(n.Target.Expr.Code, "input.")
	if !ok || !isIdentifier(name) || len(n.Attrs) > 0 || n.Content != nil || n.AttrTags != nil {
		return a.refuse(n.Pos, "a dynamic call other than `<${input.NAME}/>`")
	}
	if a.ir.Bound["input"] || slices.Contains(reservedSlots, name) {
		return a.refuse(n.Pos, "`<${input."+name+"}/>` where that is not a slot")
	}
	slot, named := "default", ""
	if name != "content" {
		slot, named = name, ` name="`+name+`"`
	}
	a.mark(n.Pos)
	a.put("<slot", named, ">")
	defer a.put("</slot>")
	return a.setHTML(n, func() { a.put(a.helper("__mxNoSlot"), `(Astro, "`, slot, `", input.`, name, ")") })
}

// contentTest returns code that tells whether attributes pass on the template's own content, or "" if none can.
// It asks only names and their properties, which can be read twice.
func contentTest(attrs []view.Attr) string {
	var tests []string
	for _, attr := range attrs {
		code := attr.Value.Code
		switch {
		case !mayGiveBody(attr):
		case isPath(code) && attr.Kind == view.SpreadAttr:
			tests = append(tests, code+"?.content === true")
		case isPath(code):
			tests = append(tests, code+" === true")
		}
	}
	return strings.Join(tests, " || ")
}

func isPath(code string) bool {
	return !slices.ContainsFunc(strings.Split(code, "."), func(name string) bool { return !isIdentifier(name) })
}

// passedContent prints the default slot, for when the attributes of an empty element pass it on.
func (a *astro) passedContent(attrs []view.Attr) error {
	test := contentTest(attrs)
	if test == "" {
		return nil
	}
	return a.guarded(func() error {
		a.put("{", test, " ? <slot /> : null}")
		return nil
	})
}

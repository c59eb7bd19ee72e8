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
	if n.Content == nil && slots == nil && slices.ContainsFunc(n.Attrs, mayGiveBody) {
		return a.callPassingContent(n)
	}
	return a.callWith(n, slots)
}

// startCall prints "<Name" and the props.
func (a *astro) startCall(n *view.Component) error {
	a.mark(n.Pos)
	a.put("<", n.Target.Expr.Code)
	for _, attr := range n.Attrs {
		if attr.Name == "slot" {
			return a.refuseName(attr)
		}
		a.attr(prop{name: attr.Name, bare: true}, attr)
	}
	return nil
}

func (a *astro) callWith(n *view.Component, slots []*view.AttrTag) error {
	if err := a.startCall(n); err != nil {
		return err
	}
	name := n.Target.Expr.Code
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
	if _, ok := a.slotNamed(n.Target.Expr.Code); !ok {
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

package web

import (
	"slices"

	"github.com/morphc/morphc/lowering/view"
)

// This file prints calls for React and Solid, where attribute tags are props and a body is children.

func (t *tsx) Component(n *view.Component) error {
	defer t.put(t.guard())
	if n.Target.Kind != view.Imported || n.Args != nil {
		t.put("{")
		defer t.put("}")
		return t.call(n, n.Target.Kind == view.Defined)
	}
	name := n.Target.Expr.Code
	t.mark(n.Pos)
	t.put("<", name)
	if IsTemplate(n.Target.From) && slices.ContainsFunc(n.Attrs, mayBeReserved) || slices.ContainsFunc(n.AttrTags, isReservedTag) {
		t.put(" __mxWhole={")
		defer t.put("} />")
		return t.input(n.Attrs, n.AttrTags, n.Content)
	}
	for _, a := range n.Attrs {
		if a.Name != "content" || n.Content == nil {
			t.attr(prop{name: a.Name, bare: true}, a)
		}
	}
	if err := t.tagProps(n.AttrTags); err != nil {
		return err
	}
	switch {
	case n.Content == nil:
		return t.endTag(name, nil)
	case len(n.Content.Params) == 0:
		return t.endTag(name, n.Content.Children)
	}
	t.put(">{")
	defer t.put("}</", name, ">")
	return t.markedBody(n.Content)
}

// isReserved reports whether a prop of this name may not reach a component as it was given.
func isReserved(name string) bool {
	return name == "key" || name == "ref" || name == "children" || name == "__proto__"
}

func mayBeReserved(a view.Attr) bool { return a.Kind == view.SpreadAttr || isReserved(a.Name) }

func isReservedTag(item view.AttrTagItem) bool {
	switch n := item.(type) {
	case *view.AttrTagLoop:
		return slices.ContainsFunc(n.AttrTags, isReservedTag)
	case *view.AttrTagChain:
		return slices.ContainsFunc(n.Branches, func(b view.AttrTagBranch) bool { return slices.ContainsFunc(b.AttrTags, isReservedTag) })
	}
	tag, ok := item.(*view.AttrTag)
	return ok && (isReserved(tag.Name) || !isPropName(tag.Name))
}

// tagProps prints attribute tags as props.
func (t *tsx) tagProps(items []view.AttrTagItem) error {
	groups, fixed := groupByName(items)
	if !fixed {
		t.put(" {...")
		defer t.put("}")
		return t.computedTags(items)
	}
	for _, group := range groups {
		t.put(" ", group[0].Name, "={")
		if err := t.tagGroup(group); err != nil {
			return err
		}
		t.put("}")
	}
	return nil
}

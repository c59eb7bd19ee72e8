package web

import (
	"slices"
	"strconv"
	"strings"

	"github.com/morphc/morphc/lowering/view"
)

// On Astro a body is no value: the input has true for each slot that was passed. So where a spread or
// content= may hand one on, the tag gets that slot for a child, under a test of those attributes.

func (a *astro) isBareTag(n *view.Element) bool { return !takesContent(n) || canReadTwice(n.Attrs) }

// canReadTwice reports whether the attributes that may give a body are only names and their properties.
func canReadTwice(attrs []view.Attr) bool {
	return !slices.ContainsFunc(attrs, func(attr view.Attr) bool { return mayGiveBody(attr) && !isPath(attr.Value.Code) })
}

func isPath(code string) bool {
	return !slices.ContainsFunc(strings.Split(code, "."), func(name string) bool { return !isIdentifier(name) })
}

// withValuesNamed prints a function that is called on the spot with the values of attributes.
// For its result, tag gets attributes that name its params.
func (a *astro) withValuesNamed(attrs []view.Attr, tag func([]view.Attr) error) error {
	attrs = slices.Clone(attrs)
	var params, values []view.Expr
	for i, attr := range attrs {
		if attr.Kind == view.SpreadAttr || attr.Kind == view.DynamicAttr {
			attrs[i].Value.Code = "__mxValue" + strconv.Itoa(len(params)+1)
			params, values = append(params, attrs[i].Value), append(values, attr.Value)
		}
	}
	a.put("{(")
	a.arrowHead(params)
	err := tag(attrs)
	a.put(")(")
	a.list(values)
	a.put(")}")
	return err
}

// contentTest writes the test of whether attributes hand on a slot, and returns the tag that shows it.
func (a *astro) contentTest(attrs []view.Attr) (slot string) {
	// What is written before the first attribute that may give a body cannot override that.
	sources := slices.DeleteFunc(slices.Clone(attrs[slices.IndexFunc(attrs, mayGiveBody):]), func(attr view.Attr) bool {
		return attr.Kind != view.SpreadAttr && attr.Name != "content"
	})
	if name, ok := a.slotNamed(sources[0].Value.Code); ok && len(sources) == 1 && name != "content" {
		a.put("input.", name, " === true")
		return `<slot name="` + name + `" />`
	}
	a.put(a.helper("__mxPassesContent"), "(Astro")
	for _, attr := range sources {
		switch {
		case attr.Kind == view.SpreadAttr:
			a.put(", ", attr.Value.Code)
		case mayGiveBody(attr):
			a.put(", { content: ", attr.Value.Code, " }")
		default:
			a.put(", { content: null }")
		}
	}
	a.put(")")
	return "<slot />"
}

// slotNamed matches input.NAME, where that can be a slot.
func (a *astro) slotNamed(code string) (name string, ok bool) {
	name, ok = strings.CutPrefix(code, "input.")
	return name, ok && isIdentifier(name) && !a.ir.Bound["input"] && !slices.Contains(reservedSlots, name)
}

// passedContent prints the child of an element that [takesContent].
func (a *astro) passedContent(attrs []view.Attr) error {
	return a.guarded(func() error {
		a.put("{")
		slot := a.contentTest(attrs)
		a.put(" ? ", slot, " : null}")
		return nil
	})
}

// callPassingContent prints a call that has no body of its own. A slot is passed or not by how the call is written, so both ways are.
func (a *astro) callPassingContent(n *view.Component) error {
	bothWays := func(attrs []view.Attr) error {
		call := *n
		call.Attrs = attrs
		slot := a.contentTest(attrs)
		a.put(" ? ")
		if err := a.startCall(&call); err != nil {
			return err
		}
		a.put(">", slot, "</", n.Target.Expr.Code, "> : ")
		return a.callWith(&call, nil)
	}
	if !canReadTwice(n.Attrs) {
		return a.withValuesNamed(n.Attrs, bothWays)
	}
	a.put("{")
	defer a.put("}")
	return bothWays(n.Attrs)
}

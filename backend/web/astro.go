package web

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/lowering/view"
)

var astroHost = &Host{
	Name: "astro", Extension: ".astro", library: loadLibrary("astro"), isPage: true,
	tags: map[string]func(*view.DelegatedTag) any{"html-comment": decideComment},
	emitter: func(p *printer) emitter {
		a := &astro{}
		a.jsx = jsx{printer: p, dialect: a, keepsSpace: true}
		p.respell = respellForAstro
		return a
	},
}

// astro prints an Astro 5 component, whose bodies are slots.
type astro struct{ jsx }

func (a *astro) component() error {
	for _, name := range []string{"Astro", "Fragment"} {
		if a.ir.Bound[name] {
			return a.refuse(a.ir.File.Pos(0), "a binding named `"+name+"`")
		}
	}
	s := split(a.ir.Body, false)
	a.put("const input = ", a.helper("__mxInput"), "(Astro);")
	if err := a.drive(s.declarations); err != nil {
		return err
	}
	a.put("\n---\n")
	defer a.put("\n")
	inline := s.isInline()
	for i := range s.shown {
		if i > 0 && !inline && !isComment(s.shown[i]) && !is[*view.DocumentType](s.shown[i-1]) {
			a.childLine()
		}
		if err := a.drive(s.shown[i : i+1]); err != nil {
			return err
		}
	}
	if s.inner == nil {
		return nil
	}
	return a.innerScope(s.inner)
}

func (a *astro) Done() (*Output, error) { return a.finish(module{prologue: "---\n"}) }

func (a *astro) Text(n *view.Text) error       { return a.text(n) }
func (a *astro) IfChain(n *view.IfChain) error { return a.conditional(n) }
func (a *astro) Hoisted(n *view.Hoisted) error { return a.hoisted(n) }
func (a *astro) Define(n *view.Define) error   { return a.refuse(n.Pos, "`<define>`") }

func (a *astro) Constant(n *view.Const) error {
	a.constant(n)
	return nil
}

func (a *astro) Interpolation(n *view.Interpolation) error {
	if n.Escaped {
		return a.asText(n)
	}
	return a.setHTML(n, func() { a.wrapped("__mxText", n.Expr) })
}

// setHTML prints a node as a string that Astro does not escape.
func (a *astro) setHTML(n view.Node, value func()) error {
	a.mark(n.Start())
	a.put("<Fragment set:html={")
	value()
	a.put("} />")
	return nil
}

func (a *astro) Element(n *view.Element) error {
	if n.Name == "slot" {
		return a.refuse(n.Pos, "an element named `slot`")
	}
	if err := a.refuseInteraction(n); err != nil {
		return err
	}
	if err := a.startTag(n, hasBody(n)); err != nil {
		return err
	}
	children := keptChildren(n)
	switch {
	case n.RawText:
		a.put(" is:inline set:html={")
		a.rawText(n)
		a.put("} />")
	case len(children) == 0 && !n.Void && slices.ContainsFunc(n.Attrs, spreadsInput):
		a.put("><slot /></", n.Name, ">")
	case len(children) == 0 && !n.Void:
		a.put("></", n.Name, ">")
	case n.Name == "title" || n.Name == "textarea":
		return a.oneString(n, children)
	default:
		return a.endTag(n.Name, children)
	}
	return nil
}

// spreadsInput reports whether an attribute passes on the template's own content.
func spreadsInput(attr view.Attr) bool {
	return attr.Kind == view.SpreadAttr && attr.Value.Code == "input"
}

func (a *astro) prop(n *view.Element, attr view.Attr) (prop, error) {
	// Astro renders a custom element as a component, on which a bare name is "true".
	p := prop{name: attr.Name, helper: "__mxAttr", wrapsStatic: !isPlain(attr.Text), bare: !strings.Contains(n.Name, "-")}
	switch attr.Name {
	case "slot", "className":
		return p, a.refuse(attr.Pos, "an attribute named `"+attr.Name+"`")
	case "class":
		p.helper = "__mxClassAttr"
	case "style":
		p.helper = "__mxStyleAttr"
	}
	return p, nil
}

func (a *astro) Component(n *view.Component) error {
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
	name := n.Target.Expr.Code
	a.mark(n.Pos)
	a.put("<", name)
	for _, attr := range n.Attrs {
		if attr.Name == "slot" {
			return a.refuse(attr.Pos, "an attribute named `slot`")
		}
		a.attr(prop{name: attr.Name, bare: true}, attr)
	}
	if n.Content == nil && slots == nil {
		return a.endTag(name, nil)
	}
	if a.put(">"); n.Content != nil {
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
		case slices.Contains([]string{"default", "content", "has", "render"}, tag.Name):
			return nil, a.refuse(tag.Pos, "an attribute tag named `"+tag.Name+"`")
		}
		slots = append(slots, group[0])
	}
	return slots, nil
}

// slot prints <${input.NAME}/>, the one dynamic call that Astro has.
func (a *astro) slot(n *view.Component) error {
	name, ok := strings.CutPrefix(n.Target.Expr.Code, "input.")
	if !ok || !isIdentifier(name) || len(n.Attrs) > 0 || n.Content != nil || n.AttrTags != nil {
		return a.refuse(n.Pos, "a dynamic call other than `<${input.NAME}/>`")
	}
	if a.mark(n.Pos); name == "content" {
		a.put("<slot />")
	} else {
		a.put(`<slot name="`, name, `" />`)
	}
	return nil
}

func (a *astro) ForLoop(n *view.For) error {
	a.mark(n.Pos)
	a.put("{")
	a.rows(n.Source)
	a.put(".map(")
	a.rowParams(n.Loop)
	defer a.put(")}")
	return a.arrowBody(n.Children)
}

func (a *astro) DelegatedTag(n *view.DelegatedTag) error {
	if _, ok := n.Data.(commentTag); !ok {
		return a.refuse(n.Pos, "`<"+n.Name+">`")
	}
	return a.setHTML(n, func() { a.escapedOnce("__mxComment", n.Children) })
}

func (a *astro) DocumentType(n *view.DocumentType) error {
	a.mark(n.Pos)
	a.put("<!", n.Value, ">")
	return nil
}

// Comment prints nothing: in an Astro page it would render.
func (a *astro) Comment(*view.Comment) error { return nil }

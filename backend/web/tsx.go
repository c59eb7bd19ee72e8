package web

import (
	"slices"

	"github.com/morphc/morphc/lowering/view"
)

// tsx is what React and Solid share: a function component in a TSX module, whose bodies are functions.
type tsx struct{ jsx }

func (t *tsx) init(p *printer, host dialect) {
	t.printer, t.dialect = p, host
	p.body = t.markedBody
}

func (t *tsx) component() error {
	props := t.free("props")
	t.put("export default function ", t.ir.Name, "(", props)
	if t.ir.Input != nil {
		t.put(": Input")
	}
	t.open(") {")
	defer t.close("}\n")
	t.line("const input = ", t.helper("__mxInput"), "(", props, ");")
	return t.functionBlock(split(t.ir.Body, false))
}

// markedBody prints a function that a dynamic call will know to call, not to mount.
func (t *tsx) markedBody(body *view.Block) error {
	t.put(t.helper("__mxBody"), "(")
	defer t.put(")")
	return t.arrow(body)
}

func (t *tsx) Text(n *view.Text) error       { return t.text(n) }
func (t *tsx) Hoisted(n *view.Hoisted) error { return t.hoisted(n) }

// Interpolation never gets the $!{} that is an element's only child: see [tsx.innerHTML].
func (t *tsx) Interpolation(n *view.Interpolation) error {
	if !n.Escaped {
		return t.refuse(n.Pos, "`$!{}` that is not the only child of an element")
	}
	return t.asText(n)
}

func (t *tsx) Constant(n *view.Const) error {
	t.constant(n)
	return nil
}

func (t *tsx) Define(n *view.Define) error {
	t.line()
	t.mark(n.Pos)
	t.put("const ", n.Name, " = ")
	defer t.put(";")
	return t.markedBody(&view.Block{Params: n.Params, Children: n.Children})
}

func (t *tsx) DocumentType(n *view.DocumentType) error { return t.refuse(n.Pos, "a doctype") }

// innerHTML ends an element whose body is HTML or code, with that between the two halves of a prop.
// It reports whether the element is one.
func (t *tsx) innerHTML(n *view.Element, before, after string) bool {
	children := withoutComments(n.Children)
	if len(children) == 0 {
		return false
	}
	raw, _ := children[0].(*view.Interpolation)
	if !n.RawText && (len(children) > 1 || raw == nil || raw.Escaped) {
		return false
	}
	if t.put(" ", before); n.RawText {
		t.rawText(n)
	} else {
		t.mark(raw.Pos)
		t.wrapped("__mxText", raw.Expr)
	}
	t.put(after, " />")
	return true
}

// refuseReserved refuses an attribute that the framework would not print, but act on.
func (t *tsx) refuseReserved(a view.Attr, own ...string) error {
	if slices.Contains(own, a.Name) || slices.Contains([]string{"children", "ref", "innerHTML", "defaultValue", "defaultChecked"}, a.Name) {
		return t.refuse(a.Pos, "an attribute named `"+a.Name+"`")
	}
	return nil
}

// guard opens a <__mxGuard> if the child that follows is exposed, and returns what closes that.
func (t *tsx) guard() (end string) {
	if t.exposedBy == "" {
		return ""
	}
	t.put("<", t.helper("__mxGuard"), ">")
	return "</__mxGuard>"
}

// startElement is [jsx.startTag], inside a guard if a body can come with the attributes. It returns what closes that.
func (t *tsx) startElement(n *view.Element) (end string, err error) {
	if mergesAttrs(n) && !hasBody(n) && !n.Void {
		end = t.guard()
	}
	return end, t.startTag(n.Name, n)
}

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

// fallback prints the fallback prop of a component, if there is a body for it.
func (t *tsx) fallback(body *view.Block) error {
	if body == nil {
		return nil
	}
	t.put(" fallback={")
	defer t.put("}")
	return t.expression(body.Children)
}

// applied prints a block as a function that is called at once with these arguments.
func (t *tsx) applied(body *view.Block, args string) error {
	t.put("{(")
	defer t.put(")(", args, ")}")
	return t.arrow(body)
}

// keyFunction prints the function of a row's values that gives its identity.
func (t *tsx) keyFunction(loop view.Loop) {
	if loop.Key.Kind != view.KeyValue {
		t.wrapped("__mxKeyOf", loop.Key.Expr)
		return
	}
	t.put("((")
	t.list(loop.Params)
	t.put(") => (")
	t.expr(loop.Key.Expr)
	t.put("))")
}

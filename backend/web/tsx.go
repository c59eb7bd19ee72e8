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
func (t *tsx) Define(n *view.Define) error   { return t.define(n) }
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

func (t *tsx) DocumentType(n *view.DocumentType) error { return t.refuse(n.Pos, "a doctype") }

func (t *tsx) isBareTag(*view.Element) bool { return true }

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
	t.put(" ", before)
	if n.RawText {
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
		return t.refuseName(a)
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
	if takesContent(n) {
		end = t.guard()
	}
	return end, t.startTag(n.Name, n)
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
	t.put("(")
	t.arrowHead(loop.Params)
	t.put("(")
	t.expr(loop.Key.Expr)
	t.put("))")
}

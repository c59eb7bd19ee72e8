package web

import (
	"strconv"
	"strings"

	"github.com/morphc/morphc/lowering/view"
)

var htmlHost = &Host{
	Name: "html", Extension: ".mjs", library: loadLibrary("html"),
	tags: map[string]func(*view.DelegatedTag) any{"try": decideTry, "html-comment": decideComment},
	emitter: func(p *printer) emitter {
		h := &html{printer: p}
		p.body = h.function
		return h
	},
}

// html prints statements that append to the string __mxOut. Neighbouring markup and values share one template literal.
type html struct {
	*printer
	appending bool // a template literal is open
	scoped    bool // the current body is alone in its JavaScript block, so it can declare names there
	blocks    int  // how many blocks its declarations have opened
	temps     int
}

// lineWidth is the length past which an element starts a new statement.
const lineWidth = 90

var (
	textEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;")
	attrEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;", "\r", "&#13;")
)

func (h *html) component() error {
	h.put("export default function ", h.ir.Name, "(input = {}) ")
	defer h.put("\n")
	return h.functionBlock(h.ir.Body)
}

func (h *html) Done() (*Output, error) { return h.finish(module{untyped: true}) }

// appendTo makes sure that a template literal is open.
func (h *html) appendTo() {
	if !h.appending {
		h.line("__mxOut += `")
		h.appending = true
	}
}

func (h *html) endAppend() {
	if h.appending {
		h.put("`;")
		h.appending = false
	}
}

// begin starts a statement that is no append.
func (h *html) begin(n view.Node, pieces ...string) {
	h.endAppend()
	h.line()
	h.mark(n.Start())
	h.put(pieces...)
}

func (h *html) temp(name string) string {
	h.temps++
	return "__mx" + name + strconv.Itoa(h.temps)
}

// nodes prints a body, and closes the blocks that its declarations opened.
func (h *html) nodes(nodes []view.Node, scoped bool) error {
	outerScoped, outerBlocks := h.scoped, h.blocks
	h.scoped, h.blocks = scoped, 0
	err := view.Drive(h, nodes)
	for ; h.blocks > 0; h.blocks-- {
		h.endAppend()
		h.close("}")
	}
	h.scoped, h.blocks = outerScoped, outerBlocks
	return err
}

// block prints a body in a block that is open, and closes that.
func (h *html) block(nodes []view.Node) error {
	err := h.nodes(nodes, true)
	h.endAppend()
	h.close("}")
	return err
}

// declare opens a block if a declaration would otherwise be seen too early or too long.
func (h *html) declare(n view.Node, shadows bool) {
	h.endAppend()
	if shadows || !h.scoped {
		h.begin(n)
		h.open("{")
		h.scoped, h.blocks = true, h.blocks+1
	}
}

func (h *html) function(body *view.Block) error {
	h.arrowHead(body.Params)
	return h.functionBlock(body.Children)
}

func (h *html) functionBlock(nodes []view.Node) error {
	h.open("{")
	h.line(`let __mxOut = "";`)
	err := h.nodes(nodes, true)
	h.endAppend()
	h.line("return __mxOut;")
	h.close("}")
	return err
}

func (h *html) Text(n *view.Text) error {
	h.appendTo()
	h.mark(n.Pos)
	h.inTemplate(textEscaper.Replace(n.Value))
	return nil
}

func (h *html) Interpolation(n *view.Interpolation) error {
	h.wrapLine(2 * lineWidth)
	h.mark(n.Pos)
	h.put("${")
	if n.Escaped {
		h.wrapped("__mxHtml", n.Expr)
	} else {
		h.wrapped("__mxText", n.Expr)
	}
	h.put("}")
	return nil
}

// wrapLine is appendTo, on a new line if this one is longer than width.
func (h *html) wrapLine(width int) {
	if len(h.out)-h.lineStart > width {
		h.endAppend()
	}
	h.appendTo()
}

func (h *html) Component(n *view.Component) error {
	h.begin(n, "__mxOut += ")
	defer h.put(";")
	defer h.put(h.guard())
	return h.call(n, n.Target.Kind != view.Dynamic)
}

// guard opens a call of __mxGuardHtml if the string that follows is exposed, and returns what closes that.
func (h *html) guard() (end string) {
	if h.exposedBy == "" {
		return ""
	}
	h.put(h.helper("__mxGuardHtml"), "(")
	return ")"
}

func (h *html) Define(n *view.Define) error {
	h.declare(n, n.Shadows)
	return h.define(n)
}

func (h *html) Constant(n *view.Const) error {
	if n.Shadows { // its value may use the name that it hides
		outside := *n
		outside.Init = view.Expr{Code: h.temp("Outer"), Pos: n.Init.Pos}
		h.begin(n, "const ", outside.Init.Code, " = ")
		h.expr(n.Init)
		h.put(";")
		n = &outside
	}
	h.declare(n, n.Shadows)
	h.constant(n)
	return nil
}

func (h *html) Hoisted(n *view.Hoisted) error {
	h.declare(n, false)
	h.begin(n)
	h.terminated(n.Code, n.Pos)
	return nil
}

func (h *html) DelegatedTag(n *view.DelegatedTag) error {
	switch data := n.Data.(type) {
	case tryTag:
		return h.try(n, data)
	case commentTag:
		h.appendTo()
		h.mark(n.Pos)
		h.put("${")
		end := h.guard()
		h.comment(n.Children)
		h.put(end, "}")
		return nil
	}
	return h.refuseTag(n)
}

func (h *html) DocumentType(n *view.DocumentType) error {
	h.appendTo()
	h.mark(n.Pos)
	h.inTemplate("<!" + n.Value + ">")
	return nil
}

// Comment prints nothing: a comment that is meant for the page is an <html-comment>.
func (h *html) Comment(*view.Comment) error { return nil }

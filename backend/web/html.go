package web

import (
	"slices"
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
	if h.endAppend(); shadows || !h.scoped {
		h.begin(n)
		h.open("{")
		h.scoped, h.blocks = true, h.blocks+1
	}
}

func (h *html) function(body *view.Block) error {
	h.put("(")
	h.list(body.Params)
	h.put(") => ")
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
	if h.put("${"); n.Escaped {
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

func (h *html) Element(n *view.Element) error {
	if err := h.refuseInteraction(n); err != nil {
		return err
	}
	h.wrapLine(lineWidth)
	h.mark(n.Pos)
	switch spread := hasSpread(n.Attrs); {
	case spread && !n.RawText && len(withoutComments(n.Children)) == 0:
		h.put("${", h.helper("__mxElement"), "(")
		h.merged(n)
		h.put(")}")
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
	if h.put(">"); n.Void {
		return nil
	}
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
	switch h.mark(a.Pos); a.Kind {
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

// joiner returns the support function that makes a string of a class or a style, and "" for other attributes.
func joiner(attr string) string {
	switch attr {
	case "class":
		return "__mxClass"
	case "style":
		return "__mxStyle"
	}
	return ""
}

func (h *html) Component(n *view.Component) error {
	h.begin(n, "__mxOut += ")
	defer h.put(";")
	return h.call(n, n.Target.Kind != view.Dynamic)
}

// maxElseIfs is the longest chain of "else if". An engine parses those by recursion, so longer ones are flat.
const maxElseIfs = 100

func (h *html) IfChain(n *view.IfChain) error {
	if len(n.Branches) > maxElseIfs {
		return h.switchChain(n)
	}
	h.begin(n)
	for i, branch := range n.Branches {
		if i > 0 {
			h.put(" else ")
		}
		if h.mark(branch.Pos); branch.Cond != nil {
			h.put("if (")
			h.expr(*branch.Cond)
			h.put(") ")
		}
		h.open("{")
		if err := h.block(branch.Children); err != nil {
			return err
		}
	}
	return nil
}

func (h *html) switchChain(n *view.IfChain) error {
	h.begin(n)
	h.open("switch (true) {")
	defer h.close("}")
	for _, branch := range n.Branches {
		h.line()
		if h.mark(branch.Pos); branch.Cond == nil {
			h.open("default: {")
		} else {
			h.put("case !!(")
			h.expr(*branch.Cond)
			h.open("): {")
		}
		if err := h.block(branch.Children); err != nil {
			return err
		}
		h.put(" break;")
	}
	return nil
}

func (h *html) ForLoop(n *view.For) error {
	source, params := n.Source, n.Params
	rows := func() {
		if source.List == nil {
			h.rows(source)
			return
		}
		h.operand(*source.List)
		h.put(" || []")
	}
	// The head of a for-of is in the scope of its own variables, as in <for|node| of=node.children>.
	if mentions(source, n.Bindings) {
		name := h.temp("Rows")
		h.begin(n, "const ", name, " = ")
		rows()
		h.put(";")
		rows = func() { h.put(name) }
	}
	var index string
	if source.List != nil && (len(params) > 1 || !areNames(params)) {
		index = h.temp("Index")
		h.begin(n, "let ", index, " = 0;")
	}
	h.begin(n, "for (const ")
	direct := len(params) > 0 && takesJustTheRow(n.Loop) && areNames(params)
	switch {
	case source.Object != nil:
		h.put("[")
		h.list(params)
		h.put("]")
	case direct:
		h.expr(params[0])
	default:
		h.put("__mxRow")
	}
	h.put(" of ")
	rows()
	h.open(") {")
	switch {
	case source.Object != nil:
	case !direct:
		h.bind(params, rowValues(source, "__mxRow", index+"++"))
	case len(params) == 2:
		h.bind(params[1:], index+"++")
	}
	return h.block(n.Children)
}

// bind declares params for a list of values.
func (h *html) bind(params []view.Expr, values string) {
	switch {
	case len(params) == 1 && areNames(params):
		h.line("const ")
		h.expr(params[0])
		h.put(" = ", values, ";")
	case len(params) > 0:
		h.line("const [")
		h.list(params)
		h.put("] = [", values, "];")
	}
}

func areNames(params []view.Expr) bool {
	return !slices.ContainsFunc(params, func(e view.Expr) bool { return !isIdentifier(e.Code) })
}

// mentions reports whether the head of a loop may use one of the names.
func mentions(s view.Source, names []string) bool {
	const few = 8 // past that, looking would cost more than in proportion
	return len(names) > few || slices.ContainsFunc([]*view.Expr{s.List, s.Object, s.From, s.Bound, s.Step}, func(e *view.Expr) bool {
		return e != nil && slices.ContainsFunc(names, func(name string) bool { return hasWord(e.Code, name) })
	})
}

func hasWord(code, word string) bool {
	for from := 0; ; {
		i := strings.Index(code[from:], word)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(word)
		if !isIdentifier(code[max(start-1, 0):start]) && !isIdentifier(code[end:min(end+1, len(code))]) {
			return true
		}
		from = end
	}
}

func (h *html) Define(n *view.Define) error {
	h.declare(n, n.Shadows)
	h.begin(n, "const ", n.Name, " = ")
	defer h.put(";")
	return h.function(&view.Block{Params: n.Params, Children: n.Children})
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
		h.escapedOnce("__mxComment", n.Children)
		h.put("}")
		return nil
	}
	return h.refuse(n.Pos, "`<"+n.Name+">`")
}

// try keeps the output so far, and goes back to it after a throw.
func (h *html) try(n *view.DelegatedTag, arms tryTag) error {
	if arms.placeholder != nil {
		return h.refuse(arms.placeholder.Pos, "`<@placeholder>`")
	}
	if arms.catch == nil {
		return h.nodes(n.Children, false)
	}
	before := h.temp("Before")
	h.begin(n, "const ", before, " = __mxOut;")
	h.line()
	h.open("try {")
	if err := h.block(n.Children); err != nil {
		return err
	}
	h.mark(arms.catch.Pos)
	h.open(" catch (__mxError) {")
	h.line("__mxOut = ", before, ";")
	catch := content(arms.catch)
	h.bind(catch.Params, "__mxError")
	return h.block(catch.Children)
}

func (h *html) DocumentType(n *view.DocumentType) error {
	h.appendTo()
	h.mark(n.Pos)
	h.inTemplate("<!" + n.Value + ">")
	return nil
}

// Comment prints nothing: a comment that is meant for the page is an <html-comment>.
func (h *html) Comment(*view.Comment) error { return nil }

package web

import (
	"maps"
	"slices"
	"strings"

	"github.com/morphc/morphc/backend/web/internal/sourcemap"
	"github.com/morphc/morphc/lowering/view"
	"github.com/morphc/morphc/source"
)

// printer is what all hosts share: the module around the component, and the plain JavaScript in it.
type printer struct {
	writer
	host *Host
	ir   *view.IR
	// body prints a block as a function, in the host's way.
	body func(*view.Block) error

	library *library
	used    map[*helper]bool
	imports map[string]string // the framework's components that are used, and their names here
}

func newPrinter(host *Host, ir *view.IR) *printer {
	p := &printer{host: host, ir: ir, library: host.library(), used: map[*helper]bool{}, imports: map[string]string{}}
	size := len(ir.File.Text())
	p.out, p.marks = make([]byte, 0, 2*size+256), make([]sourcemap.Mark, 0, size/8)
	return p
}

func (p *printer) refuse(pos source.Pos, construct string) error {
	return &view.Refusal{Pos: pos, Host: p.host.Name, Construct: construct}
}

// helper returns the name of a support function, and has it printed.
func (p *printer) helper(name string) string {
	p.library.use(name, p.used)
	return name
}

// wrapped writes the call of a support function on an expression, or for "" just the expression.
func (p *printer) wrapped(helper string, e view.Expr) {
	if helper == "" {
		p.expr(e)
		return
	}
	p.put(p.helper(helper), "(")
	p.expr(e)
	p.put(")")
}

func (p *printer) taken(name string) bool { return p.ir.Bound[name] || name == p.ir.Name }

// free returns name, or a generated one if the template has taken it.
func (p *printer) free(name string) string {
	if p.taken(name) {
		return "__mx_" + name
	}
	return name
}

// imported returns the name of one of the framework's components, and has it imported.
func (p *printer) imported(name string) string {
	p.imports[name] = p.free(name)
	return p.imports[name]
}

// module is how a host begins its file.
type module struct {
	prologue  string
	framework string // the module that [printer.imported] imports from
	untyped   bool   // the input's interface is kept as a comment
}

// finish puts the imports, the input's interface, the support functions and the statements before what has been printed.
func (p *printer) finish(m module) (*Output, error) {
	component := p.writer
	p.writer = writer{out: make([]byte, 0, len(component.out)+4096), respell: p.respell}
	p.put(m.prologue)
	p.frameworkImports(m.framework)
	for _, s := range p.ir.Imports {
		p.statement(s.Code, s.Specifier)
	}
	if input := p.ir.Input; input != nil {
		code := input.Code.Code
		if m.untyped {
			code = "// " + commentLines.Replace(code)
		}
		p.paragraph()
		p.copy(code, input.Pos)
		p.put("\n")
	}
	for _, h := range p.library.helpers {
		if p.used[h] && !h.isImport {
			p.paragraph()
			p.mark(source.NoPos)
			p.put(h.avoiding(p.taken))
		}
	}
	p.paragraph()
	for _, s := range p.ir.Statements {
		switch s := s.(type) {
		case *view.Static:
			p.statement(s.Code, view.Specifier{})
		case *view.Export:
			p.statement(s.Code, s.Specifier)
		}
	}
	p.paragraph()
	p.mark(source.NoPos)
	for i := range component.marks {
		component.marks[i].Offset += len(p.out)
	}
	return &Output{Code: append(p.out, component.out...), host: p.host, from: p.ir.File, marks: slices.Insert(component.marks, 0, p.marks...)}, nil
}

// commentLines carries a line comment over everything that would end it.
var commentLines = strings.NewReplacer("\n", "\n// ", "\r", " ", "\u2028", " ", "\u2029", " ")

// paragraph leaves one empty line after what has been written.
func (p *printer) paragraph() {
	if end := string(p.out[max(len(p.out)-4, 0):]); end != "" && end != "---\n" && !strings.HasSuffix(end, "\n\n") {
		p.put("\n")
	}
}

func (p *printer) frameworkImports(from string) {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(p.imports)) {
		if local := p.imports[name]; local != name {
			name += " as " + local
		}
		names = append(names, name)
	}
	if names != nil {
		p.put("import { ", strings.Join(names, ", "), ` } from "`, from, "\";\n")
	}
	for _, h := range p.library.helpers {
		if p.used[h] && h.isImport {
			p.put(h.code)
		}
	}
}

// statement writes module-level code, with the specifier of a template changed to that of its output.
func (p *printer) statement(s view.Code, from view.Specifier) {
	code := s.Code
	if IsTemplate(from.Path) {
		code = code[:from.End-len(from.Path)] + p.host.OutputName(from.Path) + code[from.End:]
	}
	p.terminated(code, s.Pos)
	p.put("\n")
}

// terminated writes statements so that they cannot run on from those before, or into those after.
func (p *printer) terminated(code string, pos source.Pos) {
	if code != "" && strings.IndexByte("([`+-/", code[0]) >= 0 {
		p.put(";")
	}
	if p.copy(p.spelled(code), pos); !strings.HasSuffix(code, ";") && !strings.HasSuffix(code, "}") {
		p.put(";")
	}
}

// constant writes a Const as a statement.
func (p *printer) constant(n *view.Const) {
	p.line()
	p.mark(n.Pos)
	p.put("const ")
	p.expr(n.Pattern)
	p.put(" = ")
	p.expr(n.Init)
	p.put(";")
}

// joined writes the text and placeholders of a text-only body as one string.
func (p *printer) joined(parts []view.Node) {
	p.put("`")
	for _, part := range parts {
		p.mark(part.Start())
		switch n := part.(type) {
		case *view.Text:
			p.inTemplate(n.Value)
		case *view.Interpolation:
			p.put("${")
			p.wrapped("__mxText", n.Expr)
			p.put("}")
		}
	}
	p.put("`")
}

// escapedOnce writes a text-only body as one string, which a support function escapes as a whole.
func (p *printer) escapedOnce(helper string, parts []view.Node) {
	p.put(p.helper(helper), "(")
	p.joined(parts)
	p.put(")")
}

// rawText writes the body of a script or a style.
func (p *printer) rawText(n *view.Element) {
	if n.Name == "script" {
		p.escapedOnce("__mxScript", n.Children)
	} else {
		p.escapedOnce("__mxSheet", n.Children)
	}
}

// rows writes the array of a loop's rows: items, entries or numbers.
func (p *printer) rows(s view.Source) {
	switch {
	case s.List != nil:
		p.wrapped("__mxList", *s.List)
	case s.Object != nil:
		p.wrapped("__mxEntries", *s.Object)
	default:
		p.put(p.helper("__mxRange"), "({ ")
		if s.From != nil {
			p.put("from: ")
			p.expr(*s.From)
			p.put(", ")
		}
		if s.Inclusive {
			p.put("to: ")
		} else {
			p.put("until: ")
		}
		if p.expr(*s.Bound); s.Step != nil {
			p.put(", step: ")
			p.expr(*s.Step)
		}
		p.put(" })")
	}
}

// rowParams writes the params of a function that an array of rows is mapped with.
func (p *printer) rowParams(loop view.Loop) {
	p.put("(")
	switch {
	case loop.Source.Object != nil:
		p.put("[")
		p.list(loop.Params)
		p.put("]")
	case takesJustTheRow(loop):
		p.list(loop.Params)
	default:
		p.put("__mxA, __mxB, __mxRows, [")
		p.list(loop.Params)
		p.put("] = [", rowValues(loop.Source, "__mxA", "__mxB"), "]")
	}
	p.put(") => ")
}

// rowValues returns as many of two values as a row has.
func rowValues(s view.Source, first, second string) string {
	if s.Bound != nil {
		return first
	}
	return first + ", " + second
}

// takesJustTheRow reports whether a loop's params would not also get what else Array.map passes.
func takesJustTheRow(loop view.Loop) bool {
	count := len(loop.Params)
	return count == 0 || !strings.HasPrefix(loop.Params[count-1].Code, "...") && (count == 1 || count == 2 && loop.Source.Bound == nil)
}

// content returns a block that may be absent as one that may be empty.
func content(tag *view.AttrTag) *view.Block {
	if tag.Content == nil {
		return &view.Block{}
	}
	return tag.Content
}

func hasSpread(attrs []view.Attr) bool {
	return slices.ContainsFunc(attrs, func(a view.Attr) bool { return a.Kind == view.SpreadAttr })
}

func is[T view.Node](node view.Node) bool {
	_, ok := node.(T)
	return ok
}

func isComment(node view.Node) bool { return is[*view.Comment](node) }

// withoutComments returns nodes itself if it has none.
func withoutComments(nodes []view.Node) []view.Node {
	if !slices.ContainsFunc(nodes, isComment) {
		return nodes
	}
	return slices.DeleteFunc(slices.Clone(nodes), isComment)
}

// losesFirstBreak reports whether a browser would drop the line break that an element's text begins with.
func losesFirstBreak(n *view.Element) bool {
	if n.Name != "pre" && n.Name != "textarea" {
		return false
	}
	shown := withoutComments(n.Children)
	if len(shown) == 0 {
		return false
	}
	text, ok := shown[0].(*view.Text)
	return ok && strings.HasPrefix(text.Value, "\n")
}

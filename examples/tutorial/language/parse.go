package main

import (
	"bytes"
	"slices"
	"text/scanner"

	"github.com/morphc/morphc/sdk/lang"
	"github.com/morphc/morphc/source"
)

// node is any piece of syntax. Its kind is a keyword, an operator, or one of
// "number", "string", "name", "call", "negate" and "block".
type node struct {
	kind, text string
	span       source.Span
	parts      []*node
}

var (
	keywords = []string{"fn", "let", "if", "else", "while", "return", "print", "fail"}
	// binding says how tightly each operator holds its operands.
	binding = map[string]int{"<": 1, "<=": 1, ">": 1, ">=": 1, "==": 1, "!=": 1, "+": 2, "-": 2, "*": 3, "/": 3}
)

const maxDepth = 2000

type parser struct {
	*lang.Unit
	scanner scanner.Scanner
	token   node // its kind is "end" at the end of the file, and after an error
	depth   int
}

// parse returns the functions and statements of a file. After an error there are none.
func parse(u *lang.Unit) (top []*node) {
	p := &parser{Unit: u}
	p.scanner.Init(bytes.NewReader(u.File.Text()))
	p.scanner.Mode = scanner.ScanIdents | scanner.ScanFloats | scanner.ScanStrings | scanner.ScanComments | scanner.SkipComments
	p.scanner.Error = func(_ *scanner.Scanner, message string) { p.fail(message) }
	for p.next(); p.token.kind != "end"; {
		if p.token.kind == "fn" {
			top = append(top, p.function())
		} else {
			top = append(top, p.statement())
		}
	}
	if u.Diagnostics.HasErrors() {
		return nil
	}
	return top
}

// next moves on, and returns the token that it leaves behind.
func (p *parser) next() *node {
	left, class := p.token, p.scanner.Scan()
	text, start := p.scanner.TokenText(), p.scanner.Offset
	if p.scanner.Peek() == '=' && binding[text+"="] > 0 {
		text += string(p.scanner.Next())
	}
	p.token = node{kind: text, text: text, span: source.Span{Start: p.File.Pos(start), End: p.File.Pos(start + len(text))}}
	switch {
	case class == scanner.EOF || p.Diagnostics.HasErrors():
		p.token.kind = "end"
	case class == scanner.Int || class == scanner.Float:
		p.token.kind = "number"
	case class == scanner.String:
		p.token.kind = "string"
	case class == scanner.Ident && !slices.Contains(keywords, text):
		p.token.kind = "name"
	}
	return &left
}

func (p *parser) fail(message string) {
	if !p.Diagnostics.HasErrors() {
		p.Errorf("syntax", p.token.span, "%s", message)
	}
	p.token.kind = "end"
}

func (p *parser) accept(kind string) bool { return p.token.kind == kind && p.next() != nil }

func (p *parser) expect(kind string) *node {
	if p.token.kind != kind {
		p.fail("expected " + kind)
	}
	return p.next()
}

// nest guards each recursion. Defer what it returns.
func (p *parser) nest() (leave func()) {
	if p.depth++; p.depth > maxDepth {
		p.fail("this is nested too deeply")
	}
	return func() { p.depth-- }
}

// with makes n a node of that kind.
func (n *node) with(kind string, parts ...*node) *node {
	n.kind, n.parts = kind, parts
	return n
}

// list parses items up to the closing token, with a separator unless that is "".
func (p *parser) list(open, separator, closing string, item func() *node) (items []*node) {
	defer p.nest()()
	for p.expect(open); p.token.kind != closing && p.token.kind != "end"; {
		if items = append(items, item()); separator != "" && !p.accept(separator) {
			break
		}
	}
	p.expect(closing)
	return items
}

// function gives a node whose parts are the body and then the parameters.
func (p *parser) function() *node {
	p.next()
	name := p.expect("name")
	params := p.list("(", ",", ")", func() *node { return p.expect("name") })
	return name.with("fn", append([]*node{p.block()}, params...)...)
}

func (p *parser) block() *node { return &node{kind: "block", parts: p.list("{", "", "}", p.statement)} }

func (p *parser) statement() *node {
	switch kind := p.token.kind; kind {
	case "print":
		n := p.next().with(kind, p.printable())
		for p.accept(",") {
			n.parts = append(n.parts, p.printable())
		}
		return n
	case "fail":
		return p.next().with(kind, p.expect("string"))
	case "return":
		return p.next().with(kind, p.expression(0))
	case "while":
		return p.next().with(kind, p.expression(0), p.block())
	case "if":
		n := p.next().with(kind, p.expression(0), p.block(), &node{kind: "block"})
		if p.accept("else") {
			n.parts[2] = p.block()
		}
		return n
	}
	kind := "="
	if p.accept("let") {
		kind = "let"
	}
	name := p.expect("name")
	p.expect("=")
	return name.with(kind, p.expression(0))
}

func (p *parser) printable() *node {
	if p.token.kind == "string" {
		return p.next()
	}
	return p.expression(0)
}

// expression parses operators that bind more tightly than outer.
func (p *parser) expression(outer int) *node {
	left := p.operand()
	for binding[p.token.kind] > outer {
		operator := p.next()
		left = operator.with(operator.kind, left, p.expression(binding[operator.kind]))
	}
	return left
}

func (p *parser) operand() *node {
	defer p.nest()()
	switch p.token.kind {
	case "-":
		return p.next().with("negate", p.operand())
	case "(":
		p.next()
		defer p.expect(")")
		return p.expression(0)
	case "name":
		name := p.next()
		if p.token.kind == "(" {
			name.with("call", p.list("(", ",", ")", func() *node { return p.expression(0) })...)
		}
		return name
	case "number":
		return p.next()
	}
	p.fail("expected a value")
	return &node{}
}

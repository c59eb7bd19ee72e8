package markup

import (
	"strings"

	"github.com/morphc/morphc/internal/jsscan"
)

// scanner returns a scanner for the code that begins here.
func (p *parser) scanner() jsscan.Scanner {
	return jsscan.Scanner{Text: p.text, At: p.at, Capitals: p.template.Capitals}
}

// over returns a scanner for just the tokens of an extent.
func (p *parser) over(e jsscan.Extent) *jsscan.Scanner {
	return &jsscan.Scanner{Text: p.text[:e.Last.End], At: e.First.Start}
}

func (p *parser) skipBlank() {
	s := p.scanner()
	s.SkipBlank()
	p.at = s.At
}

// expr returns the expression that has these tokens, and is due at an offset.
func (p *parser) expr(e jsscan.Extent, due int) Expr {
	if e.Count == 1 && e.First.Opens('(') {
		e = p.over(e).Inside(e.First).Rest()
	}
	if e.Count == 0 {
		panic(p.fault(due, "syntax", "an expression is missing here"))
	}
	if e.Last.Kind == jsscan.Operator && !e.Last.Is("++") && !e.Last.Is("--") {
		panic(p.fault(e.Last.Start, "syntax", "the expression ends too soon, at this `%s`", e.Last.Text))
	}
	if e.Stray > 0 {
		panic(p.fault(e.Stray, "syntax", "an operator is missing before this"))
	}
	expr := Expr{At: p.place(e.First.Start), Code: p.text[e.First.Start:e.Last.End]}
	switch {
	case e.Comma:
		expr.Code = "(" + expr.Code + ")"
	case e.Count == 1 && (e.First.Kind == jsscan.String || e.First.Opens('{') || e.First.Opens('[')):
		expr.Literal = expr.Code[0]
	}
	return expr
}

// placeholder reads ${e} or $!{e}.
func (p *parser) placeholder() *Placeholder {
	start, escaped, s := p.at, p.sees("${"), p.scanner()
	var extent jsscan.Extent
	s.Bracketed(start, start+strings.IndexByte(p.text[start:], '{')+1, extent.Add)
	p.at = s.At
	return &Placeholder{p.place(start), p.expr(extent, start), escaped}
}

// method reads "(params) { body }" as a function, or returns nil if only the parentheses are there.
func (p *parser) method() *Expr {
	start, s := p.at, p.scanner()
	s.Next()
	s.SkipBlank()
	if p.byteAt(s.At) != '{' {
		return nil
	}
	p.at = s.Next().End
	return &Expr{At: p.place(start), Code: "function " + p.text[start:p.at]}
}

func (p *parser) args() []Expr {
	s := p.scanner()
	group := s.Next()
	p.at = s.At
	args := []Expr{}
	for inner, more := s.Inside(group), true; more; {
		due := inner.At
		var item jsscan.Extent
		if item, more = inner.Item(); item.Count > 0 || more {
			args = append(args, p.expr(item, due))
		}
	}
	return args
}

// tagVar reads the pattern after a tag's "/".
func (p *parser) tagVar() *Pattern {
	s := p.scanner()
	var extent jsscan.Extent
	extent.Add(s.Next())
	if extent.First.Kind == jsscan.End {
		panic(p.fault(p.at-1, "syntax", "a name must follow this /"))
	}
	p.at = s.At
	pattern := p.pattern(extent)
	if p.sees(":") && !p.sees(":=") {
		panic(p.fault(p.at, "bad-binding", "a binding cannot have a type"))
	}
	return &pattern
}

// params reads "|patterns|".
func (p *parser) params() []Pattern {
	start := p.at
	p.at++
	s := p.scanner()
	params := []Pattern{}
	for item := (jsscan.Extent{}); ; {
		s.SkipBlank()
		switch c := p.byteAt(s.At); {
		case s.At == len(p.text) || c == '>':
			panic(p.fault(start, "syntax", "this | has no closing |"))
		case c == '|':
			p.at = s.At + 1
			if item.Count > 0 {
				params = append(params, p.pattern(item))
			}
			return params
		case c == ',' && item.Count > 0 && !item.First.Is("..."):
			params, item = append(params, p.pattern(item)), jsscan.Extent{}
			s.Next()
		case c == ',':
			panic(p.fault(s.At, "bad-binding", "no param can follow here"))
		default:
			item.Add(s.Next())
		}
	}
}

func (p *parser) pattern(e jsscan.Extent) Pattern {
	var binder jsscan.Binder
	binder.Param(p.over(e))
	if e.First.Is(",") {
		binder.Bad = &e.First
	}
	return Pattern{Expr{At: p.place(e.First.Start), Code: p.text[e.First.Start:e.Last.End]}, p.bindings(binder)}
}

func (p *parser) bindings(binder jsscan.Binder) []Binding {
	if binder.Bad != nil {
		panic(p.fault(binder.Bad.Start, "bad-binding", "a name or a destructuring pattern is due here"))
	}
	bindings := make([]Binding, len(binder.Names))
	for i, name := range binder.Names {
		bindings[i] = Binding{p.place(name.Start), name.Text}
	}
	return bindings
}

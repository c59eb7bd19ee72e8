// Package css reads style sheets into facts: rules in source order, and keyframes by name.
// It knows the syntax of selectors, and nothing of what any property means.
package css

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/source"
)

// The codes of this package's diagnostics.
const (
	CodeSyntax      = "mx-css-syntax" // an error: malformed CSS
	CodeUnsupported = "mx-css-prop"   // a warning: well-formed CSS that is skipped
)

// Sheet is one style sheet.
type Sheet struct {
	Rules     []Rule      `json:"rules"`
	Keyframes []Keyframes `json:"keyframes"`
}

// Rule is a list of selectors with their declarations.
type Rule struct {
	Selectors    []Selector    `json:"selectors"`
	Declarations []Declaration `json:"declarations"`
}

// Declaration is `property: value`. Only a custom property keeps its case.
type Declaration struct {
	Property  string      `json:"property"`
	Value     Values      `json:"value"`
	Important bool        `json:"important,omitempty"`
	Span      source.Span `json:"-"`
}

// Keyframes is an @keyframes rule.
type Keyframes struct {
	Name   string     `json:"name"`
	Frames []Keyframe `json:"frames"`
}

// Keyframe gives declarations to some offsets, each from 0 to 1.
type Keyframe struct {
	Offsets      []float64     `json:"offsets"`
	Declarations []Declaration `json:"declarations"`
}

// Parse reads a sheet. What is malformed or unsupported is reported and left out.
func Parse(file *source.File, diags *source.Diagnostics) *Sheet {
	p := parser{diags: diags}
	p.rules(scan(file.Text(), file.Pos, p.malformed), p.rule)
	return &p.sheet
}

type parser struct {
	sheet Sheet
	diags *source.Diagnostics
}

func (p *parser) malformed(span source.Span, message string) {
	p.diags.Errorf(CodeSyntax, span, "%s", message)
}

func (p *parser) unsupported(span source.Span, what string) {
	p.diags.Errorf(CodeUnsupported, span, "%s is not supported, and is skipped", what).Severity = source.Warning
}

func isBraces(v Value) bool { return v.Kind == Block && v.Text == "{" }

// rules calls each for the prelude and the block of every rule.
func (p *parser) rules(values Values, each func(prelude Values, block Value)) {
	for values = values.trim(); len(values) > 0; values = values.trim() {
		end := slices.IndexFunc(values, func(v Value) bool { return isBraces(v) || v.Is(";") })
		switch {
		case end < 0:
			p.malformed(values.span(), "expected { after this")
			return
		case end == 0 && isBraces(values[0]):
			p.malformed(values[0].Span, "expected a selector before {")
		case isBraces(values[end]):
			each(values[:end].trim(), values[end])
		case values[0].Kind != AtKeyword:
			p.malformed(values[:end+1].span(), "expected a rule: a selector, then declarations in { }")
		case values[0].Text != "charset":
			p.unsupported(values[0].Span, "@"+values[0].Text)
		}
		values = values[end+1:]
	}
}

func (p *parser) rule(prelude Values, block Value) {
	switch first := prelude[0]; {
	case first.Kind == AtKeyword && first.Text == "keyframes":
		p.keyframes(prelude, block)
	case first.Kind == AtKeyword:
		p.unsupported(first.Span, "@"+first.Text)
	default:
		if rule := (Rule{p.selectors(prelude), p.declarations(block.Args)}); len(rule.Selectors) > 0 {
			p.sheet.Rules = append(p.sheet.Rules, rule)
		}
	}
}

func (p *parser) keyframes(prelude Values, block Value) {
	words := prelude.Words()
	if len(words) != 2 || words[1].Kind != Ident && words[1].Kind != String {
		p.malformed(prelude.span(), "expected one name after @keyframes")
		return
	}
	keyframes := Keyframes{Name: words[1].Text}
	p.rules(block.Args, func(offsets Values, block Value) {
		frame := Keyframe{Declarations: p.declarations(block.Args)}
		for _, part := range offsets.Split(",") {
			offset, ok := keyframeOffset(part)
			if !ok {
				p.malformed(offsets.span(), "expected from, to, or a percentage from 0% to 100%")
				return
			}
			frame.Offsets = append(frame.Offsets, offset)
		}
		keyframes.Frames = append(keyframes.Frames, frame)
	})
	p.sheet.Keyframes = append(p.sheet.Keyframes, keyframes)
}

func keyframeOffset(part Values) (offset float64, ok bool) {
	switch {
	case len(part) != 1:
		return 0, false
	case part[0].Is("from"):
		return 0, true
	case part[0].Is("to"):
		return 1, true
	}
	v := part[0]
	return v.Number / 100, v.Kind == Number && v.Text == "%" && v.Number >= 0 && v.Number <= 100
}

func (p *parser) declarations(values Values) []Declaration {
	var list []Declaration
	for _, part := range values.Split(";") {
		for end := slices.IndexFunc(part, isBraces); end >= 0; end = slices.IndexFunc(part, isBraces) {
			p.unsupported(part[0].Span, "a nested rule")
			part = part[end+1:].trim()
		}
		if len(part) == 0 {
			continue
		}
		if declaration, ok := p.declaration(part); ok {
			list = append(list, declaration)
		}
	}
	return list
}

func (p *parser) declaration(part Values) (d Declaration, ok bool) {
	rest := part[1:].trim()
	if part[0].Kind == AtKeyword {
		p.unsupported(part[0].Span, "@"+part[0].Text)
		return d, false
	}
	if part[0].Kind != Ident || len(rest) == 0 || !rest[0].Is(":") {
		p.malformed(part.span(), "expected a declaration, such as color: red")
		return d, false
	}
	d = Declaration{Property: part[0].Text, Value: rest[1:].trim(), Span: part.span()}
	if last := len(d.Value) - 1; last > 0 && d.Value[last].Is("important") {
		if before := d.Value[:last].trim(); before[len(before)-1].Is("!") {
			d.Value, d.Important = before[:len(before)-1].trim(), true
		}
	}
	if strings.HasPrefix(d.Property, "--") {
		return d, true
	}
	d.Property = strings.ToLower(d.Property)
	switch {
	case len(d.Value) == 0:
		p.malformed(d.Span, d.Property+" has no value")
	case slices.ContainsFunc(d.Value, func(v Value) bool { return v.Is(":") }):
		p.malformed(d.Span, "expected ; after the value of "+d.Property)
	default:
		return d, true
	}
	return d, false
}

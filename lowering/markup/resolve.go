// Package markup resolves a parsed template into the view IR: it gives tags
// their meaning, applies the whitespace rules and checks names and places.
package markup

import (
	"strings"

	syntax "github.com/morphc/morphc/frontend/markup"
	"github.com/morphc/morphc/lowering/view"
	"github.com/morphc/morphc/source"
)

// Resolve makes the IR of a template for a host. It returns nil if it added errors to diags.
func Resolve(template *syntax.Template, host view.Delegate, diags *source.Diagnostics) *view.IR {
	r := &resolver{
		host: host, diags: diags,
		ir:      &view.IR{File: template.File, Bound: map[string]bool{}},
		names:   map[string][]binding{},
		holders: map[*syntax.Tag]bool{},
	}
	before := diags.Len()
	r.module(template.Statements)
	r.enter()
	r.names["input"] = append(r.names["input"], binding{scope: len(r.scopes)})
	r.ir.Body = r.nodes(template.Body, place{top: true})
	r.ir.Name = r.componentName(template)
	if diags.Len() > before {
		return nil
	}
	return r.ir
}

type resolver struct {
	host    view.Delegate
	diags   *source.Diagnostics
	ir      *view.IR
	names   map[string][]binding // the bindings in scope of each name, innermost last
	scopes  [][]string           // the names that each open scope binds; the module's is not among them
	holders map[*syntax.Tag]bool // see holdsAttrTags
}

// place is what the tags around a body mean for it.
type place struct {
	top      bool // outside all tags
	preserve bool // whitespace is kept
	verbatim bool // character references are not decoded
	// markupOnly is an enclosing svg or math, in which a browser reads a script's or a style's body as markup.
	markupOnly string
}

func (p place) nested() place { return place{preserve: p.preserve, markupOnly: p.markupOnly} }

func (r *resolver) errorf(pos source.Pos, code, format string, args ...any) *source.Diagnostic {
	return r.diags.Errorf(code, source.Span{Start: pos, End: pos}, format, args...)
}

func at(a syntax.At) view.At { return view.At{Pos: a.Pos} }

func expr(e syntax.Expr) view.Expr {
	out := view.Expr{Code: e.Code, Pos: e.Pos}
	switch e.Literal {
	case '"', '\'':
		out.Shape = view.StringShape
	case '{':
		out.Shape = view.ObjectShape
	case '[':
		out.Shape = view.ArrayShape
	}
	return out
}

// body resolves children in a scope of their own.
func (r *resolver) body(children []syntax.Node, in place) []view.Node {
	r.enter()
	defer r.leave()
	return r.nodes(children, in)
}

// nodes resolves children in the current scope.
func (r *resolver) nodes(children []syntax.Node, in place) []view.Node {
	return r.trimmedNodes(r.applyWhitespace(children, in), in)
}

// trimmedNodes is nodes for children to which the whitespace rules have been applied.
func (r *resolver) trimmedNodes(children []syntax.Node, in place) []view.Node {
	out := make([]view.Node, 0, len(children))
	for len(children) > 0 {
		var node view.Node
		taken := 1
		switch n := children[0].(type) {
		case *syntax.Text:
			text := &view.Text{At: at(n.At), Value: n.Text}
			node = text
			if !in.verbatim {
				text.Value = decodeReferences(n.Text)
			}
		case *syntax.Placeholder:
			node = &view.Interpolation{At: at(n.At), Expr: expr(n.Expr), Escaped: n.Escaped}
		case *syntax.Comment:
			node = &view.Comment{At: at(n.At), Value: n.Comment, HTML: n.HTML}
		case *syntax.Doctype:
			node = (&view.DocumentType{At: at(n.At), Value: n.Doctype})
			if !in.top {
				r.errorf(n.Pos, "misplaced", "a doctype must be outside all tags")
			}
		case *syntax.Tag:
			if n.Name == "if" {
				var arms []*syntax.Tag
				arms, taken = chain(children)
				node = r.ifChain(arms, in.nested())
			} else {
				node = r.tag(n, in.nested())
			}
		}
		children = children[taken:]
		if node != nil {
			out = append(out, node)
		}
	}
	return out
}

// tag resolves any tag but <if>. It may return nil after an error.
func (r *resolver) tag(tag *syntax.Tag, in place) view.Node {
	switch name := tag.Name; {
	case name == "for":
		return r.forLoop(tag, in)
	case name == "const":
		return r.constant(tag)
	case name == "define":
		return r.define(tag, in)
	case isElse(tag):
		r.strayElse(tag)
	case isAttrTag(tag):
		r.errorf(tag.Pos, "misplaced", "<%s> must be directly in a call, or in an <if> or <for> there", name)
	case name == "" || isCapitalized(name):
		return r.call(tag, in)
	case r.host.Claims(name):
		return r.delegated(tag, in)
	case name == "try" || name == "html-comment":
		r.errorf(tag.Pos, "host-refuses", "this host cannot express `<%s>`", name)
	default:
		return r.element(tag, in)
	}
	return nil
}

// part is a set of the optional parts of a tag.
type part uint8

const (
	hasVar part = 1 << iota
	hasArgs
	hasParams
	hasShorthands
	hasAttrs
)

// allow reports the parts of a tag that are not in the set.
func (r *resolver) allow(tag *syntax.Tag, allowed part) {
	name := tag.Name
	if tag.Dynamic != nil {
		name = "${…}"
	}
	switch {
	case tag.Var != nil && allowed&hasVar == 0:
		r.errorf(tag.Var.Pos, "unsupported", "a `/var` on <%s> is not supported", name).Hint = "only <const> and <define> take one"
	case tag.Args != nil && allowed&hasArgs == 0:
		r.errorf(tag.Pos, "bad-attribute", "<%s> takes no arguments", name)
	case tag.Params != nil && allowed&hasParams == 0:
		r.errorf(tag.Pos, "bad-binding", "<%s> has no params", name)
	case (tag.ID != nil || tag.Classes != nil) && allowed&hasShorthands == 0:
		r.errorf(tag.Pos, "bad-attribute", "<%s> takes no #id or .class", name)
	case tag.Attrs != nil && allowed&hasAttrs == 0:
		r.errorf(tag.Attrs[0].Pos, "bad-attribute", "<%s> takes no attributes", name)
	}
}

func isAttrTag(tag *syntax.Tag) bool { return strings.HasPrefix(tag.Name, "@") }

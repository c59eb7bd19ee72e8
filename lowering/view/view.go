// Package view is the view IR: what a template or a component shows, as a tree
// that belongs to no one syntax and no one target.
//
// A front end's lowering builds an [IR]. A host implements [Emitter] and gets
// the nodes from [Drive]. Names are HTML's ("class", "for"), shorthands are
// merged, whitespace rules are applied and character references are decoded,
// so a host only prints. Hosts do not change the tree.
package view

import "github.com/morphc/morphc/source"

// IR is one template or component.
type IR struct {
	File       *source.File
	Name       string // an identifier that the code does not use otherwise
	Imports    []*Import
	Input      *InputInterface // nil if there is none
	Statements []Statement     // in source order
	Body       []Node
	// Bound has each name that the module or any body binds, so that a host can keep clear of them.
	Bound map[string]bool
}

// Expr is a piece of embedded code: an expression, or a pattern that binds names.
// An expression has no comma outside brackets and does not end in a comment.
type Expr struct {
	Code  string // with LF line breaks, each of which is one in the source
	Pos   source.Pos
	Shape Shape
	// Ref is for a front end that has parsed the code: its resolved form, for a host that knows it.
	Ref any
}

// Shape says whether a whole expression is one literal.
type Shape uint8

// The shapes.
const (
	OtherShape  Shape = iota
	StringShape       // in single or double quotes
	ObjectShape
	ArrayShape
)

// Code is one or more whole statements.
type Code struct {
	Code     string // with LF line breaks, each of which is one in the source
	Pos, End source.Pos
	Ref      any // as in [Expr]
}

// Specifier is the module that a statement names after "from".
type Specifier struct {
	Path string // as written, without quotes; "" if the statement names none
	End  int    // the offset of its closing quote in the statement's code
}

// Import is an import declaration.
type Import struct {
	Code
	Specifier Specifier
	Bindings  []string
}

// InputInterface is the declaration of the input's type.
type InputInterface struct{ Code }

// Statement is a [*Static] or an [*Export].
type Statement interface{ statement() }

// Static is code at module scope, without any keyword or braces that put it there.
type Static struct {
	Code
	Bindings []string
}

// Export is an export declaration other than the default one.
type Export struct {
	Code
	Specifier Specifier
	Bindings  []string
}

func (*Static) statement() {}
func (*Export) statement() {}

// Package syntax turns Morph text into a tree.
//
// The tree is shallow by construction. What the grammar nests to the left
// (operators, postfix chains, cast steps, else-if) is a flat list in one node,
// and all other nesting is limited to [MaxDepth], so later stages may recurse
// over it freely.
//
// The parser knows no domain: packages describe their keyword forms as data,
// in a [Grammar], and all of them become [Form] nodes.
package syntax

import "github.com/morphc/morphc/source"

// Node is any part of the tree.
type Node interface{ Span() source.Span }

// Expr is an expression.
type Expr interface {
	Node
	isExpr()
}

// Stmt is a statement or a declaration.
type Stmt interface {
	Node
	isStmt()
}

type (
	node struct{ span source.Span }
	expr struct{ node }
	stmt struct{ node }
)

// Span returns the text the node was parsed from.
func (n *node) Span() source.Span { return n.span }
func (*expr) isExpr()             {}
func (*stmt) isStmt()             {}

// NewIdent returns a name that no text spells, placed at a span.
func NewIdent(name string, at source.Span) *Ident { return &Ident{expr{node{at}}, name} }

// NewCast returns the expression `x as steps`.
func NewCast(x Expr, steps []Step) *Cast {
	return &Cast{expr{node{source.Span{Start: x.Span().Start, End: steps[len(steps)-1].span.End}}}, x, steps}
}

// File is one parsed source file.
type File struct {
	Source  *source.File
	Imports []Import
	Decls   []Stmt // *MethodDecl, *TypeDecl, *VarDecl, *Assert or *Form
	// Damaged says that text was skipped after a syntax error. Such a tree has
	// holes and must not be checked. Errors with an obvious repair, like '=' for
	// 'is', leave the tree whole.
	Damaged bool
}

// Import is `module Name;` or `expand module Name;`.
type Import struct {
	Name   Ident
	Expand bool
}

// TypeKind tells the shapes of a [Type] apart.
type TypeKind uint8

// The shapes of a type.
const (
	NamedType      TypeKind = iota // Module.Name<Args>, where Module and Args are optional
	MaybeType                      // maybe Elem
	MethodType                     // method(Args) as Elem, where Elem is nil for no result
	BareMethodType                 // method
)

// Type is a type as written.
type Type struct {
	node
	Kind   TypeKind
	Module *Ident
	Name   Ident
	Args   []*Type
	Elem   *Type
}

// Expressions.
type (
	// Ident is a name, as an expression or as part of another node.
	Ident struct {
		expr
		Name string
	}

	// Generic is a name with type arguments.
	Generic struct {
		expr
		Name Ident
		Args []*Type
	}

	// IntLit is an integer or character literal.
	IntLit struct {
		expr
		Value int64
	}

	// FloatLit is a floating literal. It stays text because its width, and so
	// its rounding, may depend on where it stands.
	FloatLit struct {
		expr
		Digits string // as strconv.ParseFloat accepts them
		Suffix byte   // 'f', 'd' or 0
	}

	// StringLit is a string literal with its escapes decoded.
	StringLit struct {
		expr
		Value string
	}

	// Keyword is True, False, Null, This or Base.
	Keyword struct {
		expr
		Word Token
	}

	// Paren is (X). Parentheses matter: they end aliases and trails.
	Paren struct {
		expr
		X Expr
	}

	// ArrayLit is [Elems].
	ArrayLit struct {
		expr
		Elems []Expr
	}

	// Unary is a prefix operator: Minus, Not, Tilde, Another, Move, Await,
	// AddressOf or ValueOf.
	Unary struct {
		expr
		Op Token
		X  Expr
	}

	// Binary applies its operations to X from left to right, whatever their
	// precedence: a * b + c * d is X = a with "* b" and "+ (c * d)".
	Binary struct {
		expr
		X   Expr
		Ops []Operation
	}

	// Postfix applies its links to X from left to right.
	Postfix struct {
		expr
		X     Expr
		Links []Link
	}

	// Range is Low..High, in an index or a for header.
	Range struct {
		expr
		Low, High Expr
	}

	// Cast is X as A then B.
	Cast struct {
		expr
		X     Expr
		Steps []Step
	}

	// Lambda is an anonymous method.
	Lambda struct {
		expr
		Signature
		Body *Block
	}

	// Thread is a thread block. As a statement it is wrapped in an ExprStmt.
	Thread struct {
		expr
		Body *Block
	}

	// MatchExpr is a match whose arms have a Value.
	MatchExpr struct {
		expr
		Match
	}

	// Typeof is typeof(X).
	Typeof struct {
		expr
		X Expr
	}

	// Sizeof is sizeof(Type).
	Sizeof struct {
		expr
		Type *Type
	}
)

// Operation is a binary operator with its right operand.
type Operation struct {
	Op  Token
	Pos source.Pos
	Y   Expr
}

// LinkKind tells the shapes of a [Link] apart.
type LinkKind uint8

// The shapes of a link.
const (
	CallLink   LinkKind = iota // (Args)
	MemberLink                 // .Name<TypeArgs>
	IndexLink                  // [Args], each of which may be a *Range
)

// Link is one postfix operation.
type Link struct {
	node
	Kind     LinkKind
	Name     Ident
	TypeArgs []*Type
	Args     []Expr
}

// Step is one target of a cast. Its span starts at its 'as' or 'then'.
type Step struct {
	node
	Type          *Type
	Parenthesized bool
}

// Signature is the parameters and result of a method. Result is nil if there is none.
type Signature struct {
	Params []Param
	Result *Type
}

// Param is a parameter with its type, or a type parameter with its constraint,
// which may be nil.
type Param struct {
	Name Ident
	Type *Type
}

// Match is what both forms of match have in common.
type Match struct {
	Subjects []Expr
	Arms     []Arm
}

// Arm is one arm of a match. Patterns is empty for default.
type Arm struct {
	node
	Patterns []Expr
	Body     Stmt // in a MatchStmt
	Value    Expr // in a MatchExpr
}

package facts

import (
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// Expr is an expression. A place is a *Ref, *Field, *Index or *Deref.
//
// A long chain, such as a sum or a.b().c().d(), nests deeply through the first
// operand only, so walk that side with a loop.
type Expr interface {
	Type() *types.Type
	Pos() source.Pos
}

// Typed is part of every expression.
type Typed struct {
	T *types.Type
	// At is where a failure is reported: the operator, `[`, `.`, `as` or called name.
	At source.Pos
}

// Type returns the expression's type.
func (t *Typed) Type() *types.Type { return t.T }

// Pos returns where a failure of the expression is reported.
func (t *Typed) Pos() source.Pos { return t.At }

type (
	// Const is a number, bool, string or enum member.
	Const struct {
		Typed
		Int   int64   // an integer, 0 or 1 for a bool, or a member's position
		Float float64 // already rounded to the type
		Text  string
	}

	// Zero is the zero value of its type, such as null.
	Zero struct{ Typed }

	// Ref is a variable, or this. `move x` is a Ref too.
	Ref struct {
		Typed
		Var *Var
		// Bare marks an argument of a direct call that is bound to its parameter if that is ByRef.
		Bare bool
	}

	// Field is a field of an object or struct.
	Field struct {
		Typed
		X     Expr
		Index int // in X's Fields
	}

	// Index is an element of an array, string or dictionary.
	Index struct {
		Typed
		X, Index Expr
	}

	// Slice is X[Low..High] of an array or string.
	Slice struct {
		Typed
		X, Low, High Expr
	}

	// Length is the length of an array, string or dictionary.
	Length struct {
		Typed
		X Expr
	}

	// Deref is `value of X`.
	Deref struct {
		Typed
		X Expr
	}

	// AddressOf is `address of X`. X is a *Ref, or an *AddressOf whose value goes into a new variable.
	AddressOf struct {
		Typed
		X Expr
	}

	// Unary is Neg, Not or Complement of an operand that has the result's type.
	Unary struct {
		Typed
		Op Op
		X  Expr
	}

	// Binary is an operator whose operands have been converted to one type: int,
	// float or double for numbers, and dynamic if either is. For Eq and Ne that
	// is a maybe type if either operand is one. Concat alone leaves its operands
	// as they are, since it takes their texts after both are evaluated.
	// Root works in float or double, and Pow in int as well.
	Binary struct {
		Typed
		Op   Op
		X, Y Expr
	}

	// Convert changes X to the expression's type, as types.Converts or types.Casts allows.
	Convert struct {
		Typed
		X    Expr
		Mode ConvertMode
	}

	// Call calls a method whose arguments have its parameters' types. The call of
	// a base constructor, written or implied, is one too. Its type is a task's if Func is Async.
	Call struct {
		Typed
		Func *Func
		Recv Expr // set if Func has an Owner; its type inherits that
		Args []Expr
		// Dispatch: the object's class chooses the method. `base.Name()` does not dispatch.
		Dispatch bool
		// InPlace: Recv is a struct and a place, so the method works on it and not on a copy.
		InPlace bool
	}

	// CallValue calls a method value. If X is a bare method, the arguments are dynamic.
	CallValue struct {
		Typed
		X    Expr
		Args []Expr
	}

	// New makes an object or struct: it runs each FieldInit, base class first, and then Ctor.
	New struct {
		Typed
		Ctor *Func // nil for an empty one; it may belong to a base class
		Args []Expr
	}

	// Record is a package's struct made from a value for each field.
	Record struct {
		Typed
		Fields []Expr
	}

	// ArrayLit is [a, b].
	ArrayLit struct {
		Typed
		Elems []Expr
	}

	// Closure is a lambda, or a method used as a value.
	Closure struct {
		Typed
		Func     *Func
		Recv     Expr // for obj.Name
		Dispatch bool
	}

	// Thread starts a lambda that has no parameters and no result, and gives its task.
	Thread struct {
		Typed
		Func *Func
	}

	// Await waits for a task.
	Await struct {
		Typed
		X Expr
	}

	// Another is a deep copy.
	Another struct {
		Typed
		X Expr
	}

	// MatchValue is the expression form of match. Its arms have a Value and no Body.
	MatchValue struct {
		Typed
		Match Match
	}

	// Trail is a use of a package's feature.
	Trail struct {
		Typed
		Feature *trail.Feature
		Fact    trail.Fact // nil if the feature has no Root
		Args    []Expr     // by trail.Arg.Index; a receiver comes first, and must not be null
	}
)

// ConvertMode says which conversions a [Convert] from a dynamic value may use, and what a failure does.
type ConvertMode uint8

// The modes.
const (
	Implicit ConvertMode = iota
	Cast
	CastOrNull // a `maybe T` step: null for a null operand, or where Cast would throw
)

// Op is an operator.
type Op uint8

// The operators.
const (
	Add Op = iota + 1
	Sub
	Mul
	Div
	Rem
	Pow
	Root
	And
	Or
	Xor
	Shl
	Shr
	UShr
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	AndAlso
	OrElse
	Concat
	Neg
	Not
	Complement
)

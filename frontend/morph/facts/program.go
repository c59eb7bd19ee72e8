// Package facts is what the Morph checker records of a valid program: a typed
// tree in which every name is resolved, every generic is instantiated and every
// conversion is explicit. It says what the program means, not how it runs.
package facts

import (
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// Program is a checked program, or one entry of the REPL.
type Program struct {
	// Setup initialises the globals of every module in order. In the REPL it is
	// the entry's statements, and returns the entry's value if it has one.
	Setup   *Func
	Init    *Func   // nil in the REPL, and in a library for C
	Exports []*Func // of a library for C
	Funcs   []*Func // every method of the user's files, and each instance of a generic one
	World   World
}

// World answers questions about a program's types and its library. Library
// code is checked when first asked for, together with all that it calls.
// Asking for what the library does not declare is a bug, and panics.
type World interface {
	// Class returns the record of a class, struct, interface, array or dictionary type.
	Class(t *types.Type) *Class
	// LibraryFunc returns a file-level method of the library's prelude or support files.
	LibraryFunc(name string, typeArgs ...*types.Type) *Func
	// LibraryMethod returns a method of a library type, even a private one.
	LibraryMethod(t *types.Type, name string) *Func
	// LibraryType returns a type of the prelude or support files.
	LibraryType(name string, typeArgs ...*types.Type) *types.Type
	// Errors returns Error and its subclasses that the library and the packages declare.
	Errors() []*types.Type
	// Dispatch returns what a virtual call of method, which may belong to an
	// interface, runs on an object of a concrete class that inherits method.Owner.
	Dispatch(class *types.Type, method *Func) *Func
	// ToString returns the public `ToString method() as string` that a struct or
	// class declares or most nearly inherits, or nil.
	ToString(t *types.Type) *Func
}

// Class is what a type with members has beyond its [types.Type].
type Class struct {
	// FieldInit, a method, runs the initialisers of the type's own fields; nil if there are none.
	FieldInit *Func
}

// Func is a method, constructor or lambda, with no type parameters left.
type Func struct {
	Name     string     // such as "Area", "constructor" or "lambda"
	Pos      source.Pos // of its name
	Owner    *types.Type
	TypeArgs []*types.Type

	This   *Var // nil unless Owner is set; in a struct, it is the place that the method was called on
	Params []*Var
	Result *types.Type // what its returns give: Void for none, and T, not Task<T>, if Async
	Body   *Block      // nil if it is abstract, extern or primitive

	// Captures are the outer locals that a lambda mentions, also through lambdas
	// inside it, in order of first mention. An outer method's This may be one.
	Captures []*Var

	Extern    string // the C symbol, or in the library the runtime's
	Primitive bool   // a library method with no body, which lowering knows by Name
	Library   bool   // written in the library, or inside a method that is
	Lambda    bool   // a lambda, thread block or body of a parallel for
	Virtual   bool   // virtual, override, abstract, or of an interface
	Async     bool
}

// Var is a variable, parameter or constant. An alias is not one: it resolves to the Var that it names.
type Var struct {
	Name string
	Pos  source.Pos
	Type *types.Type

	// Constant is the initialiser of a const, if that is a constant expression.
	Constant Expr

	Global   bool
	ReadOnly bool // a const, or the variable of a for-in loop
	Atomic   bool
	// Written: something assigns it, or a field of the struct that it holds,
	// after its declaration; or it is InMemory, so that something might.
	Written bool
	// ByRef: a reference parameter of a method that can be called directly.
	// Library methods have none.
	ByRef bool
	// InMemory: it is bound to a ByRef parameter, or its address is taken, or it
	// is a struct and a method is called on it or on a struct field of it.
	InMemory bool
	Captured bool // by a lambda, thread block or parallel for
	// Escapes: its storage may outlive its frame, because its address is taken,
	// it is Captured and Written, or it is bound to a ByRef parameter that Escapes.
	Escapes bool
}

// Evaluator computes a constant expression by running it. The methods that it
// calls must be checked, and their Vars final. If it throws or runs too long,
// the error's text says so.
type Evaluator interface {
	Evaluate(e Expr, world World) (*Const, error)
}

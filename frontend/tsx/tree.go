package tsx

import "github.com/morphc/morphc/source"

// Node is an expression, a pattern or a statement.
type Node interface{ Pos() source.Pos }

// At is where a node starts in the text that the user wrote.
type At source.Pos

// Pos returns the position.
func (a At) Pos() source.Pos { return source.Pos(a) }

// Expr is an expression, or the target of an assignment.
type Expr = Node

// Null is the value of the literal null.
type Null struct{}

// Key names a property. Text is in WTF-8; see [Units].
type Key struct {
	Name     string
	Private  int  // for #name, the number of the class that declares it
	Computed Expr // in place of Name
}

// The expressions.
type (
	// Literal has nil for undefined, or a Null, bool, float64 or string.
	Literal struct {
		At
		Value any
	}
	// Name is a use of a binding. So are this and new.target.
	Name struct {
		At
		Binding *Binding
		Checked bool // it may run before the binding is initialized
	}
	// Primitive is a name that the library leaves for the lowering to define.
	Primitive struct {
		At
		Name string
	}
	// Template has one text more than it has values.
	Template struct {
		At
		Texts  []string
		Values []Expr
	}
	// TemplateTexts is the first argument of a tagged template: the same array each time.
	TemplateTexts struct {
		At
		Cooked, Raw *Array
	}
	// Array is an array literal. A hole is undefined.
	Array struct {
		At
		Items []Expr
	}
	// Spread is ...Value among items or arguments.
	Spread struct {
		At
		Value Expr
	}
	// Object is an object literal.
	Object struct {
		At
		Properties []*Property
	}
	// Unary is one of ! - + ~ typeof void delete.
	Unary struct {
		At
		Op      string
		Operand Expr
	}
	// Update is ++ or --.
	Update struct {
		At
		Op      string // "+" or "-"
		Postfix bool
		Target  Expr
	}
	// Binary is any operator between two operands, the comma included.
	Binary struct {
		At
		Op          string
		Left, Right Expr
	}
	// HasPrivate is #name in Object.
	HasPrivate struct {
		At
		Key    Key
		Object Expr
	}
	// Assign is Target Op= Value. Only a plain assignment may have a pattern.
	Assign struct {
		At
		Op            string
		Target, Value Expr
	}
	// Conditional is Test ? Then : Else.
	Conditional struct {
		At
		Test, Then, Else Expr
	}
	// Member is Object.name or Object[key]. In super.name, Object is this.
	Member struct {
		At
		Object   Expr
		Key      Key
		Optional bool
		Super    *Super
	}
	// Call is Callee(Args).
	Call struct {
		At
		Callee   Expr
		Args     []Expr
		Optional bool
	}
	// Chain is as far as a ?. inside it skips.
	Chain struct {
		At
		Value Expr
	}
	// New is new Callee(Args).
	New struct {
		At
		Callee Expr
		Args   []Expr
	}
	// SuperCall is super(Args). It initializes This, and then calls Fields, if any, on it.
	SuperCall struct {
		At
		Parent, NewTarget, This, Fields *Name
		Args                            []Expr
	}
	// ArrayPattern has nil for an element that is skipped.
	ArrayPattern struct {
		At
		Elements []Expr
		Rest     Expr
	}
	// ObjectPattern has the targets as the values of its properties.
	ObjectPattern struct {
		At
		Properties []*Property
		Rest       Expr
	}
	// Default is a target, with the value that it takes in place of undefined.
	Default struct {
		At
		Target, Value Expr
	}
)

// Super says where super.name starts to look.
type Super struct {
	Class  *Name
	Static bool
}

// PropertyKind says what a property of a literal or class is.
type PropertyKind string

// The kinds of property. That of a spread has no key.
const (
	FieldProperty  PropertyKind = "field"
	MethodProperty PropertyKind = "method"
	GetProperty    PropertyKind = "get"
	SetProperty    PropertyKind = "set"
	SpreadProperty PropertyKind = "spread"
)

// Property is a part of an object literal, an object pattern or a class.
type Property struct {
	Kind   PropertyKind
	Key    Key
	Value  Expr // nil for a field of a class, which a DefineField sets
	Static bool
	Saved  *Binding // keeps the computed key of a class's field
}

// Role says how a function can be called.
type Role string

// The roles.
const (
	Plain       Role = "function"
	Arrow       Role = "arrow"
	Method      Role = "method"
	Constructor Role = "constructor"
	ModuleBody  Role = "module"
)

// Function is a function of any form, or the body of a module.
type Function struct {
	At
	Name   string
	Role   Role
	Module *Module
	Class  *Class // the class that it is a member of
	Once   bool   // the code that makes its closure runs at most once
	Scope  *Scope // the parameters and the vars
	Params []Expr
	Rest   Expr
	Body   *Block

	// Each is nil if the function never uses it.
	This, NewTarget, Self *Binding
	// Fields is what the constructor of a base class calls first.
	Fields *Name
	// Captures are the bindings of outer functions that it, or one inside it, uses, apart from those that are Once.
	Captures []*Binding
}

// Class is a class declaration or expression.
type Class struct {
	At
	Name        string
	Once        bool
	Scope       *Scope
	Self        *Binding // the class, as its members see it
	Extends     Expr
	Parent      *Binding // the value of Extends
	Constructor *Function
	Members     []*Property
	Fields      *Declare  // binds the method that defines an instance's fields; or nil
	Statics     *Function // runs the static fields and blocks; or nil

	// Settled are the fields that get a value before any other use of this.
	Settled []Key
	// Discreet means that construction uses this for nothing else.
	Discreet bool
	// FieldsUseThis means that the initializer of an instance field does.
	FieldsUseThis bool
	// Forwards means that the constructor is the default one of a derived class.
	Forwards bool
	// Returns means that the constructor may return a value.
	Returns bool
	// Stores counts the properties that construction is seen to set.
	Stores int
}

// Label stands for a statement that break or continue can name.
type Label struct{ Name string }

// The statements. An expression is one too.
type (
	// Block has a scope, unless it only groups statements.
	Block struct {
		At
		Scope *Scope
		Body  []Node
	}
	// Declare initializes the bindings in Target.
	Declare struct {
		At
		Target, Value Expr
	}
	// DefineField gives This a field of a class.
	DefineField struct {
		At
		This  *Name
		Key   Key
		Value Expr
		// Overwritten means that it has no initializer, and that the constructor settles it.
		Overwritten bool
	}
	// If has a nil Else if it has none.
	If struct {
		At
		Test       Expr
		Then, Else Node
	}
	// Loop is for, while or do. Each turn has its own copy of the bindings in Scope.
	Loop struct {
		At
		Label        *Label
		Scope        *Scope
		Init         Node
		Test, Update Expr
		TestLast     bool
		Body         Node
	}
	// ForEach is for-of or, with Keys, for-in.
	ForEach struct {
		At
		Label          *Label
		Scope          *Scope
		Target, Source Expr
		Declares, Keys bool
		Body           Node
	}
	// Switch has its cases in source order.
	Switch struct {
		At
		Label *Label
		Scope *Scope
		Value Expr
		Cases []*Case
	}
	// Labeled is a statement with a label that only break can name.
	Labeled struct {
		At
		Label *Label
		Body  Node
	}
	// Jump is break or continue.
	Jump struct {
		At
		Label    *Label
		Continue bool
	}
	// Return always has a value.
	Return struct {
		At
		Value Expr
	}
	// Throw is throw Value.
	Throw struct {
		At
		Value Expr
	}
	// Try has a Catch, a Finally or both. Scope holds the bindings of Caught, which may be nil.
	Try struct {
		At
		Body, Catch, Finally *Block
		Scope                *Scope
		Caught               Expr
	}
)

// Case is a part of a switch. The default has no Test.
type Case struct {
	Test Expr
	Body []Node
}

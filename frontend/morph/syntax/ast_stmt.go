package syntax

import "github.com/morphc/morphc/source"

// Modifiers is a set of the words that qualify a declaration.
type Modifiers uint16

// The modifiers.
const (
	ModPublic Modifiers = 1 << iota
	ModPrivate
	ModAbstract
	ModVirtual
	ModOverride
	ModOverload
	ModAsync
	ModConstexpr
	ModConst
	ModAtomic
)

// Has reports whether m holds any of the given modifiers.
func (m Modifiers) Has(any Modifiers) bool { return m&any != 0 }

// Declarations.
type (
	// MethodDecl declares a method, a constructor or a C function.
	MethodDecl struct {
		stmt
		Name        Ident
		Mods        Modifiers
		Constructor bool
		Symbol      string // the C symbol of an extern method, else empty
		TypeParams  []Param
		Signature
		Body *Block // nil if abstract, extern or in an interface
	}

	// TypeDecl declares a type of the Kind Class, Struct, Interface or Enum.
	TypeDecl struct {
		stmt
		Kind       Token
		Name       Ident
		Mods       Modifiers
		TypeParams []Param
		Inherits   []*Type
		Members    []Stmt  // *MethodDecl or *VarDecl
		Values     []Ident // of an enum
	}

	// VarDecl is `Names is Value;` or `Name as Steps;`. In a block it may turn
	// out to be an assignment or a cast statement. `Name;` has neither part.
	VarDecl struct {
		stmt
		Mods  Modifiers
		Names []Ident
		Value Expr
		Steps []Step
	}

	// Assert is a static_assert.
	Assert struct {
		stmt
		Cond    Expr
		Message string
	}

	// Form is a statement or declaration whose keyword belongs to a package.
	// Which parts are present follows from its [FormSyntax].
	Form struct {
		stmt
		Keyword  Ident
		Declared *Ident // the name before 'is', in declaration position
		Mods     Modifiers
		Name     *Ident // HeadName
		Args     []Arg  // HeadArgs, HeadOptionalArgs
		Body     *Block // BodyStatements
		Members  []Stmt // BodyMembers; for BodyHandlers, a *MethodDecl for each handler
	}
)

// Arg is an argument in the head of a form. Label may be nil.
type Arg struct {
	Label *Ident
	Value Expr
}

// Statements.
type (
	// Block is { Stmts }. A lone ';' as a body is an empty block.
	Block struct {
		stmt
		Stmts []Stmt
	}

	// ExprStmt evaluates a call, an await or a thread block.
	ExprStmt struct {
		stmt
		X Expr
	}

	// Assign is `Target is Value` for a target other than a lone name.
	Assign struct {
		stmt
		Target, Value Expr
	}

	// IncDec is Target++ or Target--.
	IncDec struct {
		stmt
		Target Expr
		Op     Token
	}

	// If is an if with all of its else-ifs. Else may be nil.
	If struct {
		stmt
		Branches []Branch
		Else     Stmt
	}

	// While is a while loop.
	While struct {
		stmt
		Cond Expr
		Body Stmt
	}

	// For is `for (Var is Init; Cond; Step)`. Each part may be nil.
	For struct {
		stmt
		Parallel   bool
		Var        *Ident
		Init, Cond Expr
		Step, Body Stmt
	}

	// ForIn is `for (Var in Over)`, where Over may be a *Range.
	ForIn struct {
		stmt
		Parallel bool
		Var      Ident
		Over     Expr
		Body     Stmt
	}

	// Switch is a switch statement.
	Switch struct {
		stmt
		Subject  Expr
		Sections []Section
	}

	// MatchStmt is a match whose arms have a Body.
	MatchStmt struct {
		stmt
		Match
	}

	// Try is a try statement. Finally may be nil.
	Try struct {
		stmt
		Body    *Block
		Catches []Catch
		Finally *Block
	}

	// Jump is Break or Continue.
	Jump struct {
		stmt
		Word Token
	}

	// Return is a return statement. Value may be nil.
	Return struct {
		stmt
		Value Expr
	}

	// Throw is a throw statement.
	Throw struct {
		stmt
		Value Expr
	}

	// Unsafe is an unsafe block.
	Unsafe struct {
		stmt
		Body *Block
	}
)

// Branch is one condition of an [If] with the statement it guards.
type Branch struct {
	Cond Expr
	Body Stmt
}

// Section is one label of a [Switch] with its statements. Label is nil for default.
type Section struct {
	Keyword source.Span
	Label   Expr
	Stmts   []Stmt
}

// Catch is a catch clause. Type and Name may be nil.
type Catch struct {
	Keyword source.Span
	Type    *Type
	Name    *Ident
	Body    *Block
}

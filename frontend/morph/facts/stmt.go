package facts

import (
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// Stmt is a statement.
type Stmt interface{ Pos() source.Pos }

// Start is part of every statement.
type Start struct{ At source.Pos }

// Pos returns where the statement starts.
func (s *Start) Pos() source.Pos { return s.At }

type (
	// Block is statements in order.
	Block struct {
		Start
		Stmts  []Stmt
		Unsafe bool
	}

	// Declare makes a new variable each time it runs, or initialises a global.
	Declare struct {
		Start
		Var   *Var
		Value Expr // nil for the zero value
	}

	// Assign stores a value that has the place's type.
	Assign struct {
		Start
		Place, Value Expr
	}

	// Step is ++ or -- on a numeric place.
	Step struct {
		Start
		Place Expr
		By    int64 // 1 or -1
	}

	// AtomicUpdate is `atomic n is n OP Value;`.
	AtomicUpdate struct {
		Start
		Var   *Var
		Op    Op
		Value Expr
	}

	// Eval evaluates an expression for its effects.
	Eval struct {
		Start
		X Expr
	}

	// If is an if with all its else-ifs.
	If struct {
		Start
		Arms []IfArm
		Else Stmt // or nil
	}

	// Loop is a while, or a for with three clauses. Any part but Body may be nil.
	Loop struct {
		Start
		Init *Declare // each turn gets its own copy of this variable, just before Step
		Cond Expr
		Step Stmt
		Body Stmt
	}

	// ForRange is `for (Var in Low..High)`.
	ForRange struct {
		Start
		Var       *Var
		Low, High Expr
		Body      Stmt
	}

	// ForEach walks an array, a string's bytes or a dictionary's keys.
	ForEach struct {
		Start
		Var  *Var
		X    Expr
		Body Stmt
	}

	// ParallelFor calls Body, a lambda, with each index. A `continue` of this loop is a *Return there.
	ParallelFor struct {
		Start
		Low, High Expr
		Body      *Func
	}

	// Switch enters the section whose label equals X, and falls through.
	Switch struct {
		Start
		X        Expr // an int, bool, string or enum
		Sections []Section
	}

	// Match runs Subjects, which put each subject in a variable, and then the first arm that fits.
	Match struct {
		Start
		Subjects   []*Declare
		Arms       []MatchArm
		Exhaustive bool
	}

	// Try is try, catch and finally.
	Try struct {
		Start
		Body    *Block
		Catches []Catch
		Finally *Block // or nil
	}

	// Throw throws a dynamic value.
	Throw struct {
		Start
		X Expr
	}

	// Return leaves the method.
	Return struct {
		Start
		X Expr // or nil
	}

	// Break leaves the nearest loop or switch.
	Break struct{ Start }

	// Continue ends this turn of the nearest loop.
	Continue struct{ Start }

	// Form is a use of a package's keyword form.
	Form struct {
		Start
		Form   *trail.Form
		Fact   trail.FormFact
		Args   []Expr            // by trail.Arg.Index; nil where an argument is no expression
		Bodies []*Block          // by trail.Body.Index
		Locals map[*Block][]*Var // what the form gives to each handler
		Phases []Phase           // when its statements run, in order
	}
)

// Phase is bodies of a form that each may run once or, if Repeated, any number of times.
type Phase struct {
	Bodies   []*Block
	Repeated bool
}

// IfArm is a condition and what it guards.
type IfArm struct {
	Cond Expr
	Body Stmt
}

// Section is one label of a switch, with the statements up to the next.
type Section struct {
	Label *Const // of the subject's type; nil for default
	Body  *Block
}

// MatchArm is one arm of a match.
type MatchArm struct {
	Cond  Expr // its patterns as comparisons with the subjects' variables; nil if it always fits
	Body  Stmt
	Value Expr
}

// Catch is one catch clause.
type Catch struct {
	Type *types.Type // nil takes anything
	Var  *Var        // or nil
	Body *Block
}

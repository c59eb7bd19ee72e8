package trail

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// Form is a statement or declaration that starts with a package's keyword.
type Form struct {
	Name, Keyword string
	Prefix        string // starts the codes of its diagnostics
	Position      FormPosition
	Head          FormHead
	Body          FormBody
	Component     FormComponent
	RunsOnce      bool // its statements run exactly once, like those of a plain block
}

type (
	// FormPosition says where a form may stand.
	FormPosition uint8
	// FormHead says what follows a form's keyword.
	FormHead uint8
	// FormBody says what a form's braces hold.
	FormBody uint8
)

// The positions.
const (
	Statement   FormPosition = iota
	Declaration              // Name is keyword { }
)

// The heads.
const (
	NoHead FormHead = iota
	NameHead
	ArgsHead
	OptionalArgsHead
)

// The bodies.
const (
	NoBody FormBody = iota
	StatementsBody
	HandlersBody
	MembersBody
)

// FormView is one use of a keyword form, as the generic parser found it. It is read-only.
type FormView struct {
	Span     source.Span
	Name     string // after the keyword, or before "is" in a declaration
	Args     []FormArg
	Body     *Body     // for a body of statements
	Handlers []Handler // for a body of handlers
	Members  []Member  // for a body of members
}

// FormArg is an argument of a form. It has not been checked, since a form may
// give a word a meaning of its own; [FormContext.CheckArg] makes it an expression.
type FormArg struct {
	Label string // before a colon, or ""
	Word  string // its text if it is only a name, or names joined by dots; else ""
	Span  source.Span
	Index int // in FormView.Args
}

// Body is a handle for statements in a form.
type Body struct {
	Span  source.Span
	Index int // among the bodies of its form
}

// Handler is a named block in a form.
type Handler struct {
	Name string
	Span source.Span // of the name
	Body Body
	// Locals are for the component to fill in, on its copy: constants that the body sees.
	Locals []Local
}

// Local is a constant that a form gives to a handler.
type Local struct {
	Name string
	Type *types.Type
}

// Member is a field or method that a form declares.
type Member struct {
	Name string
	Span source.Span
	Type *types.Type // the field's type, or the method's; nil if that is generic
	// Syntax is the front end's own tree of the declaration, for a form whose members
	// are a language of their own. In Morph it is a *syntax.VarDecl or *syntax.MethodDecl.
	Syntax any
}

// FormFact is what a package records of a form. The core never looks inside.
type FormFact any

// FormComponent checks a form into a fact and, later, lowers that fact.
// A declaration is lowered where the globals of its file are initialised.
//
// A declaration with members also declares a type, which serves as a type
// argument. Its Decl is a [*TypeDecl] with the fact, even if Check also returned an error.
type FormComponent interface {
	Check(FormContext, FormView) (FormFact, error)
	Lower(FormLoweringContext, FormFact) error
}

// FormContext is what a component may ask while a form is checked.
// A body that the component does not check is checked after it returns.
type FormContext interface {
	SemanticContext
	// CheckArg checks an argument as an expression, converted to want unless
	// that is nil. If it reports false, the error has been reported.
	CheckArg(arg FormArg, want *types.Type) (Arg, bool)
	// CheckBody checks statements in the scope of the form.
	CheckBody(Body)
	// CheckHandlers checks handlers that run after those of earlier calls: each at
	// most once or, if repeated, any number of times. No break or continue may leave one.
	CheckHandlers(repeated bool, handlers ...Handler)
	// CheckCall checks that an argument is a method with no parameters and no
	// result, and returns a body that calls it.
	CheckCall(arg FormArg) Body
	// DeclareMethod makes a member of a declaration an ordinary method, called as Name.Member().
	DeclareMethod(Member)
	// Enclosing returns the forms around this one, innermost first.
	Enclosing() []*Form
}

// FormLoweringContext is what a component may use while it lowers a form.
type FormLoweringContext interface {
	LoweringContext
	// LowerBody adds a body's statements. Operations in them get the execution
	// hint, unless it is "". If leave is not nil, it is called to add code on
	// each way out of the body: its end, a jump, a return or an error.
	LowerBody(body Body, hint string, leave func())
	// LowerHandler adds a handler's statements, with a flattened value for each of its locals.
	LowerHandler(body Body, locals ...[]*nir.Value)
	// Finally calls body to add code, and leave to add code on each way out of that.
	Finally(body, leave func())
}

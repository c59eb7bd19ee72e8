// Package check enforces the static rules of Morph and turns syntax into the
// typed tree of package facts.
//
// Declarations are resolved when first needed, so their order does not matter.
// Bodies wait in a queue, so a long chain of calls costs no stack. A generic is
// checked once for each list of type arguments, and library code only if the
// program reaches it.
//
// An expression whose error has been reported has the type types.Invalid, which
// every rule accepts silently. That is what keeps one mistake to one message.
//
// The checker knows no package's feature by name: it reads them all from a
// [trail.Catalog].
package check

import (
	"io/fs"
	"path/filepath"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// Config is what a program is checked against.
type Config struct {
	// Files holds the entry file. Imported modules and the library are added to it.
	Files *source.FileSet
	// Catalog is what the loaded packages add to the language, or nil.
	Catalog *trail.Catalog
	// Library is Morph source in the folders prelude (predeclared names), modules
	// (standard modules), members (methods of string and of numbers) and support
	// (names that only the library sees).
	Library []fs.FS
	// Evaluator computes the constants that are more than a literal.
	Evaluator facts.Evaluator
	// Export makes the entry a library for C, which needs no Init.
	Export bool
}

// Check checks the program that starts in entry, loading the modules that it
// imports from the folder of that file. It adds errors and warnings to diags,
// earliest first, and returns nil if it added an error.
func Check(cfg Config, entry *source.File, diags *source.Diagnostics) *facts.Program {
	c := newChecker(cfg, filepath.Dir(entry.Name()))
	c.begin(diags)
	program := c.newProgram()
	if main := c.loadModule(entry); !c.unreadable {
		c.checkLoaded()
		if cfg.Export {
			program.Exports = c.exports(main)
		} else {
			program.Init = c.entryPoint(main)
		}
	}
	return c.end()
}

// checker holds everything known about one program or REPL session.
type checker struct {
	Config
	grammar  syntax.Grammar
	table    types.Table
	library  library
	packages packages
	loader   loader
	locals   locals

	run
	context

	instances map[*types.Type]*method // of generic methods, by their interned arguments
	constexpr map[*facts.Func]*method
	evaluable map[any]bool // the variables and methods found fit for the evaluator

	// Work that is waiting. The library's is apart so that the evaluator can ask
	// for library code while the user's is half checked.
	userWork, libraryWork []work
	headers               headers

	depth    int          // of expressions and statements, across declarations that need one another
	operands []operand    // the arguments of the calls being checked
	stmts    []facts.Stmt // the statements of the open blocks
}

// run is the state of one call of Check, or of one REPL entry.
type run struct {
	reporter
	program    *facts.Program
	unreadable bool // a file is missing or has holes, so checking would only echo that
	structs    []*class
	aliases    []*varName
	overflows  map[source.Pos]source.Span // floating literals that round to infinity
	instanced  int                        // how many instances of the user's generics were made
	runaway    bool                       // instantiation passed a limit, and has stopped

	prompt *body    // the REPL entry's own statements
	undo   []func() // takes back a REPL entry, last first
}

// context is where in the program the checker is.
type context struct {
	env *env
	use source.Span // where the user's code first asked for this instance
	fn  *body

	firstLocal int     // locals before this index belong to a body that is waiting for this one
	block      int     // index of the first local of the innermost block
	global     *global // whose initialiser this is
	declaring  string  // the local whose initialiser this is
	inField    bool    // this is a field's initialiser
	wide       bool    // unsuffixed floating literals are doubles
	constant   bool    // a constant expression is required
	repeats    int     // how many times `a, b is ...` has this code checked
	forms      []*trail.Form
}

// work is a method or class that is yet to be checked.
type work interface{ check(*checker) }

// progress is how far something that is resolved on demand has come.
type progress uint8

const (
	untouched progress = iota
	queued
	started
	finished
)

func newChecker(cfg Config, dir string) *checker {
	if cfg.Catalog == nil {
		cfg.Catalog = &trail.Catalog{}
	}
	return &checker{
		Config:    cfg,
		grammar:   grammarOf(cfg.Catalog),
		packages:  indexPackages(cfg.Catalog),
		loader:    loader{dir: dir, modules: map[string]*module{}},
		locals:    locals{indexed: map[string]int{}},
		instances: map[*types.Type]*method{},
		constexpr: map[*facts.Func]*method{},
		evaluable: map[any]bool{},
	}
}

func (c *checker) begin(diags *source.Diagnostics) {
	c.run = run{reporter: reporter{diags: diags}, overflows: map[source.Pos]source.Span{}}
	c.loadLibrary()
	c.context = context{env: c.library.env}
}

func (c *checker) newProgram() *facts.Program {
	setup := &facts.Func{Name: "setup", Result: types.Void, Body: &facts.Block{}}
	c.program = &facts.Program{Setup: setup, World: world{c}}
	return c.program
}

// end finishes the waiting work and the checks that need all of it done.
func (c *checker) end() *facts.Program {
	c.drain()
	c.measureStructs()
	c.warnOfAliases()
	c.warnOfOverflows()
	c.diags.Sort()
	c.diags = nil
	if c.errors > 0 {
		return nil
	}
	return c.program
}

// enter moves to another declaration. Assign the result to c.context to return.
func (c *checker) enter(e *env, use source.Span) (saved context) {
	saved = c.context
	c.context = context{env: e, use: use, firstLocal: len(c.locals.stack), block: len(c.locals.stack), repeats: 1}
	return saved
}

func (c *checker) enqueue(w work, e *env) {
	if e.module.library {
		c.libraryWork = append(c.libraryWork, w)
	} else {
		c.userWork = append(c.userWork, w)
	}
}

func (c *checker) drain() {
	c.drainQueue(&c.userWork)
	c.drainQueue(&c.libraryWork)
}

// drainQueue takes the newest work first, so that a generic that instantiates
// itself without end reaches the depth limit before it spreads.
func (c *checker) drainQueue(queue *[]work) {
	for len(*queue) > 0 {
		last := len(*queue) - 1
		w := (*queue)[last]
		*queue = (*queue)[:last]
		w.check(c)
	}
}

// maxDemand bounds the stack used by declarations that each need the next.
const maxDemand = 50_000

// demand reports whether a declaration in the given state may be resolved now.
func (c *checker) demand(state progress, name string, at source.Span) bool {
	switch {
	case state == started:
		c.errorf("cycle", at, "'%s' is needed to work out its own value", name)
	case c.depth > maxDemand:
		c.errorf("too-deep", at, "too many declarations wait for one another here").Hint = "declare '" + name + "' with 'as' and a type"
	default:
		return true
	}
	return false
}

// onRollback registers how to take back a change if the REPL entry is dropped.
func (c *checker) onRollback(undo func()) {
	if c.prompt != nil {
		c.undo = append(c.undo, undo)
	}
}

// entryPoint finds and checks the main file's Init.
func (c *checker) entryPoint(main *module) *facts.Func {
	c.enter(&main.env, source.Span{})
	const shape = "a program starts at 'Init method() { ... }', which may also return an int"
	sym := main.own["Init"]
	if sym == nil {
		start := main.file.Pos(0)
		c.errorf("init", source.Span{Start: start, End: start}, "this file has no Init method").Hint = shape
		return nil
	}
	set, ok := sym.what.(*methodSet)
	if !ok {
		c.errorf("init", sym.span, "Init must be a method").Hint = shape
		return nil
	}
	for _, m := range set.methods {
		switch at := m.decl.Name.Span(); {
		case m.isGeneric() || m.Async || m.Extern != "":
			c.errorf("init", at, "Init cannot be generic, async or extern").Hint = shape
		case len(m.Params) > 0:
			c.errorf("init", at, "Init takes no parameters").Hint = "the program's arguments are in System.Args()"
		case m.Result != types.Void && !is(m.Result, types.Int):
			c.errorf("init", at, "Init cannot return %s", m.Result).Hint = shape
		}
	}
	return &set.methods[0].Func
}

// is reports whether t is want, or is invalid and so passes for it.
func is(t, want *types.Type) bool { return t == want || t == types.Invalid }

package check

import (
	"regexp"
	"slices"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// Session checks the entries of a REPL, each in the light of those before it.
//
// An entry is a block whose variables outlive it as globals. It may also declare
// methods and types, which hide earlier ones of the same name, and import modules
// from the working directory. Whatever one entry's program refers to stays valid
// and identical in the later ones.
type Session struct {
	c      *checker
	module *module
}

// NewSession returns a session with no entries.
func NewSession(cfg Config) *Session {
	return &Session{c: newChecker(cfg, "."), module: newModule("session", nil)}
}

// Incomplete reports whether text stops short of a whole entry, so that the REPL should read another line.
func (s *Session) Incomplete(text string) bool {
	entry := s.parse(text)
	return entry != nil && entry.Incomplete
}

var clauseStart = regexp.MustCompile(`^\s*(else|catch|finally)\b`)

// Continues reports whether line starts a further clause of the statement that ends entry.
func (s *Session) Continues(entry, line string) bool {
	word := clauseStart.FindString(line)
	if word == "" {
		return false
	}
	longer := s.parse(entry + "\n" + word)
	return longer != nil && longer.Incomplete
}

// parse returns nil for a text that cannot be a file.
func (s *Session) parse(text string) *syntax.Entry {
	file, err := source.NewFileSet().Add("entry", []byte(text))
	if err != nil {
		return nil
	}
	entry, _ := s.c.grammar.ParseEntry(file)
	return entry
}

// Add checks an entry, which must be in the session's FileSet. The program's Setup
// runs it, and returns the value of a final bare expression. If there is an
// error, Add returns nil and the session is as it was.
func (s *Session) Add(entry *source.File, diags *source.Diagnostics) *facts.Program {
	program := s.check(entry, diags)
	if program == nil {
		s.rollBack()
	}
	return program
}

// Try is like [Session.Add], but leaves the session as it was in any case.
func (s *Session) Try(entry *source.File, diags *source.Diagnostics) *facts.Program {
	defer s.rollBack()
	return s.check(entry, diags)
}

func (s *Session) rollBack() {
	for _, undo := range slices.Backward(s.c.undo) {
		undo()
	}
	s.c.undo = nil
}

func (s *Session) check(file *source.File, diags *source.Diagnostics) *facts.Program {
	c, m := s.c, s.module
	c.begin(diags)
	c.prompt = &body{f: c.newProgram().Setup, kind: setupBody}
	c.prompt.f.Pos = file.Pos(0)
	c.enter(&m.env, source.Span{})
	c.loader.paths, c.loader.loaded = nil, nil // files may have changed since the last entry

	entry, errors := c.grammar.ParseEntry(file)
	c.add(errors)
	imports := m.imports
	c.onRollback(func() { m.imports, m.imported = imports, nil })
	m.imported = nil
	if c.loadImports(m, entry.Imports); !entry.Damaged && !c.unreadable {
		c.checkLoaded()
		c.checkEntry(entry)
	}
	return c.end()
}

func (c *checker) checkEntry(entry *syntax.Entry) {
	var decls, stmts []syntax.Stmt
	for _, s := range entry.Decls {
		switch s := s.(type) {
		case *syntax.MethodDecl, *syntax.TypeDecl:
			decls = append(decls, s)
		case *syntax.Form:
			if stmts = append(stmts, s); s.Declared != nil {
				decls = append(decls, s)
			}
		default:
			stmts = append(stmts, s)
		}
	}
	methods := c.declareInSession(decls)
	c.fn = c.prompt
	setup := c.prompt.f
	setup.Body.Stmts = append(setup.Body.Stmts, c.collect(func() {
		for _, s := range stmts {
			if x := c.shownExpr(s, entry); x != nil {
				c.show(x)
			} else {
				c.stmt(s)
			}
		}
	})...)
	c.checkMoves(c.prompt)
	c.checkMethods(methods)
}

// declareInSession declares an entry's methods and types over those of earlier entries, and returns the methods.
func (c *checker) declareInSession(decls []syntax.Stmt) []*method {
	session := c.env.module
	earlier := session.own
	session.own, session.methods, session.types = map[string]*symbol{}, nil, nil
	c.declareAll(session, decls)
	added := session.own
	session.own = earlier
	overloads := map[string]*methodSet{}
	for name, sym := range added {
		if old := earlier[name].methods(); old != nil && old.isOverloaded() {
			overloads[name] = old
		}
		c.replaceSymbol(name, sym)
	}
	c.resolveDeclarations(session.types, session.methods, added)
	for name, old := range overloads {
		if set := added[name].methods(); set != nil && set.isOverloaded() {
			added[name].what = c.mergeOverloads(set, old)
		}
	}
	return session.methods
}

func (c *checker) replaceSymbol(name string, sym *symbol) {
	scope := c.env.module.own
	old := scope[name]
	scope[name] = sym
	c.onRollback(func() {
		if scope[name] = old; old == nil {
			delete(scope, name)
		}
	})
}

// rebind makes ident mean g from now on in the session.
func (c *checker) rebind(ident *syntax.Ident, g *global) {
	c.replaceSymbol(ident.Name, &symbol{what: g, span: ident.Span(), module: g.module})
}

// shownExpr returns the expression whose value the entry shows, if s is that, and otherwise nil.
func (c *checker) shownExpr(s syntax.Stmt, entry *syntax.Entry) syntax.Expr {
	if s != entry.Decls[len(entry.Decls)-1] {
		return nil
	}
	switch s := s.(type) {
	case *syntax.ExprStmt:
		if _, starts := s.X.(*syntax.Thread); !starts {
			return s.X
		}
	case *syntax.VarDecl:
		// `x as T` reads as a cast, and `x;` as a question, when there is an x.
		if name := &s.Names[0]; s.Value == nil && c.lookupVariable(name) != nil {
			if s.Steps == nil {
				return name
			} else if !entry.Terminated {
				return syntax.NewCast(name, s.Steps)
			}
		}
	}
	return nil
}

func (c *checker) show(written syntax.Expr) {
	x := c.settle(c.anyExpr(written))
	switch x.Type() {
	case types.Void:
		c.emit(&facts.Eval{Start: start(written), X: x.Expr})
		return
	case types.Null:
		x.Expr = c.convert(x, types.Dynamic)
	}
	c.prompt.f.Result = x.Type()
	c.emit(&facts.Return{Start: start(written), X: x.Expr})
}

package check

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// variable is a facts.Var with what the checker needs to complete its flags.
type variable struct {
	facts.Var
	own   varName
	fn    *body      // nil for a global
	param *parameter // set if a write would make it a reference parameter
	// counted is the body of the for loop that declares this variable and steps it, or is zero.
	counted source.Span
}

// varName is one name of a variable: its own, or an alias.
type varName struct {
	v        *variable
	alias    *alias // nil for the variable's own name
	newest   *alias // the last one made from this name
	lastRead source.Pos
}

// locals is the local names of every open block, as one stack. Most methods
// have a few, which are quickest to scan. Those beyond are indexed.
type locals struct {
	stack   []binding
	indexed map[string]int // the innermost binding of each name at or above scanned
}

const scanned = 24

type binding struct {
	text   string
	ident  *syntax.Ident
	name   *varName
	hidden int // the indexed binding that this one hides, or 0
}

// find returns the innermost binding of a name at or above an index, or nil.
func (l *locals) find(name string, lowest int) *binding {
	if len(l.stack) > scanned {
		if i := l.indexed[name]; i >= max(lowest, scanned) {
			return &l.stack[i]
		}
	}
	for i := min(len(l.stack), scanned) - 1; i >= lowest; i-- {
		if b := &l.stack[i]; len(b.text) == len(name) && b.text[0] == name[0] && b.text == name {
			return b
		}
	}
	return nil
}

func (l *locals) push(ident *syntax.Ident, name *varName) {
	b := binding{text: ident.Name, ident: ident, name: name}
	if len(l.stack) >= scanned {
		b.hidden, l.indexed[b.text] = l.indexed[b.text], len(l.stack)
	}
	l.stack = append(l.stack, b)
}

// truncate drops the bindings at and above an index.
func (l *locals) truncate(length int) {
	for i := len(l.stack) - 1; i >= max(length, scanned); i-- {
		l.indexed[l.stack[i].text] = l.stack[i].hidden
	}
	l.stack = l.stack[:length]
}

// scope is what closeScope needs to restore.
type scope struct{ outer int }

func (c *checker) openScope() scope {
	s := scope{c.block}
	c.block = len(c.locals.stack)
	c.fn.blocks++
	return s
}

func (c *checker) closeScope(s scope) {
	c.locals.truncate(c.block)
	c.block = s.outer
	c.fn.blocks--
}

func (c *checker) lookupLocal(name string) *varName {
	if b := c.locals.find(name, c.firstLocal); b != nil {
		return b.name
	}
	return nil
}

func (c *checker) localNames(yield func(string) bool) {
	for _, b := range c.locals.stack[c.firstLocal:] {
		if !yield(b.text) {
			return
		}
	}
}

// atPrompt reports whether a declaration here is at the top of a REPL entry, and so outlives it.
func (c *checker) atPrompt() bool { return c.fn == c.prompt && c.fn.blocks == 0 }

// bind makes ident mean name for the rest of the block.
func (c *checker) bind(ident *syntax.Ident, name *varName) {
	if c.atPrompt() {
		c.rebind(ident, &global{ident: ident, module: c.env.module, state: finished, name: name, readOnly: name.v.ReadOnly})
		return
	}
	c.locals.push(ident, name)
}

// checkUnique reports ident if the innermost block already declares it.
func (c *checker) checkUnique(ident *syntax.Ident) {
	if b := c.locals.find(ident.Name, c.block); b != nil {
		c.duplicate(ident.Name, ident.Span(), b.ident.Span())
	}
}

func newVariable(name string, pos source.Pos, t *types.Type, fn *body) *variable {
	v := &variable{Var: facts.Var{Name: name, Pos: pos, Type: t, Global: fn == nil}, fn: fn}
	v.own.v = v
	return v
}

// newLocal makes the variable of a declaration in a block. It is not visible until it is bound.
func (c *checker) newLocal(ident *syntax.Ident, t *types.Type) *variable {
	fn := c.fn
	if c.atPrompt() {
		fn = nil
	}
	return newVariable(ident.Name, ident.Span().Start, t, fn)
}

func (c *checker) declareLocal(ident *syntax.Ident, t *types.Type) *variable {
	v := c.newLocal(ident, t)
	c.bind(ident, &v.own)
	return v
}

// refer returns a mention of v, which the lambdas between here and its declaration capture.
func (c *checker) refer(v *variable, at source.Pos) *facts.Ref {
	if v.fn != nil && v.fn != c.fn {
		for fn := c.fn; fn != v.fn && !fn.captured[v]; fn = fn.parent {
			if fn.captured == nil {
				fn.captured = map[*variable]bool{}
			}
			fn.captured[v] = true
			fn.f.Captures = append(fn.f.Captures, &v.Var)
		}
		v.Captured = true
		c.propagate(v)
	}
	return &facts.Ref{Typed: typed(v.Type, at), Var: &v.Var}
}

// variableOperand returns a use of a variable under one of its names.
func (c *checker) variableOperand(name *varName, at source.Span) operand {
	v := name.v
	x := operand{Expr: c.refer(v, at.Start), span: at, name: name, access: constantPlace}
	if !v.ReadOnly {
		x.access, x.bare = mutablePlace, v.Type.Kind != types.KindStruct
	}
	return x
}

// this returns the receiver of the enclosing method.
func (c *checker) this(at source.Span, what string) operand {
	switch {
	case c.inField:
		c.errorf("no-this", at, "a field's initialiser cannot use %s", what).Hint = "set the field in a constructor"
		return invalid(at)
	case c.fn.this == nil:
		return c.fail("no-this", at, "%s is only available in a method of a class or struct", what)
	case c.fn.this.Type.Kind != types.KindStruct:
		return operand{Expr: c.refer(c.fn.this, at.Start), span: at}
	case c.fn.outlivesCaller:
		c.errorf("no-this", at, "a lambda or thread in a struct cannot use %s", what).Hint = "copy what it needs into a local first"
		return invalid(at)
	}
	return operand{Expr: c.refer(c.fn.this, at.Start), span: at, access: structReceiver}
}

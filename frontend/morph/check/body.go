package check

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// body is a piece of code that becomes one facts.Func.
type body struct {
	f      *facts.Func
	kind   bodyKind
	method *method // the declared method that this is, or is inside
	this   *variable

	parent   *body
	level    int // the number of parents
	captured map[*variable]bool
	parallel *body // the innermost body of a parallel for that this is, or is inside
	// outlivesCaller: this is, or is inside, a lambda or thread block.
	outlivesCaller bool

	blocks  int // how many are open
	targets []target
	moves   map[*facts.Ref]bool
}

type bodyKind uint8

const (
	methodBody bodyKind = iota
	setupBody           // code at file level, or at the REPL's prompt
	lambdaBody
	threadBody
	parallelBody
)

// checkBody checks the parameters and statements of c.fn. The block may be nil.
func (c *checker) checkBody(params []*variable, s *syntax.Signature, block *syntax.Block, name source.Span) {
	outer := c.openScope()
	for i, p := range params {
		p.fn = c.fn
		c.checkUnique(&s.Params[i].Name)
		c.bind(&s.Params[i].Name, &p.own)
	}
	if f := c.fn.f; block != nil {
		var stuck bool
		if m := c.fn.method; c.fn.kind == methodBody && m.decl.Constructor {
			f.Body = c.constructorBody(m)
		} else if f.Body, stuck = c.blockOf(block.Stmts, block); !stuck && !is(f.Result, types.Void) {
			c.errorf("missing-return", name, "this method can reach its end without returning %s", f.Result).Hint =
				"end every path with 'return' or 'throw'"
		}
		c.checkMoves(c.fn)
	}
	c.closeScope(outer)
}

// constructorBody checks a constructor's statements, which start with the base's constructor.
func (c *checker) constructorBody(m *method) *facts.Block {
	stmts := m.decl.Body.Stmts
	var first []facts.Stmt
	if base := c.baseOf(m.env.owner); base != nil || m.env.owner.broken {
		call := baseCall(stmts)
		if call != nil {
			stmts = stmts[1:]
		}
		first = c.collect(func() { c.callBaseConstructor(base, call, m.decl.Name.Span()) })
	}
	block, _ := c.blockOf(stmts, m.decl.Body)
	block.Stmts = append(first, block.Stmts...)
	return block
}

// baseCall returns the arguments of the `base(...)` that stmts start with, or nil.
func baseCall(stmts []syntax.Stmt) *syntax.Link {
	if len(stmts) == 0 {
		return nil
	}
	if s, ok := stmts[0].(*syntax.ExprStmt); ok {
		if call, ok := s.X.(*syntax.Postfix); ok && len(call.Links) == 1 && isKeyword(call.X, syntax.Base) {
			return &call.Links[0]
		}
	}
	return nil
}

func isKeyword(x syntax.Expr, word syntax.Token) bool {
	k, ok := x.(*syntax.Keyword)
	return ok && k.Word == word
}

// callBaseConstructor emits the call that link spells out or, if it is nil, the one that is implied.
func (c *checker) callBaseConstructor(base *class, link *syntax.Link, at source.Span) {
	var args []operand
	if link != nil {
		args, at = c.arguments(link.Args), link.Span()
		defer c.dropArguments(args)
	}
	if base == nil {
		return
	}
	if c.declareMembers(base); link == nil && base.ctors != nil && !c.hasDefaultConstructor(base) {
		c.errorf("base-constructor", at, "%s has no constructor without parameters that can be used here", base.typ).Hint =
			"begin this constructor with 'base(...);'"
		return
	}
	if ctor, converted, _ := c.chooseConstructor(base, args, at); ctor != nil {
		call := &facts.Call{Typed: typed(types.Void, at.Start), Func: ctor, Recv: c.refer(c.fn.this, at.Start), Args: converted}
		c.emit(&facts.Eval{Start: facts.Start{At: at.Start}, X: call})
	}
}

func (c *checker) hasDefaultConstructor(cl *class) bool {
	for _, ctor := range cl.ctors.methods {
		if len(ctor.decl.Params) == 0 && c.canCall(ctor) {
			return true
		}
	}
	return false
}

// openLambda starts a body inside the current one. Assign its parent to c.fn to end it.
func (c *checker) openLambda(kind bodyKind, name string, at source.Pos) *facts.Func {
	parent := c.fn
	c.fn = &body{
		f:    &facts.Func{Name: name, Pos: at, Result: types.Void, Library: parent.f.Library, Lambda: true},
		kind: kind, method: parent.method, this: parent.this, parent: parent, level: parent.level + 1,
		parallel: parent.parallel, outlivesCaller: parent.outlivesCaller || kind != parallelBody,
	}
	if kind == parallelBody {
		c.fn.parallel = c.fn
	}
	return c.fn.f
}

func (c *checker) lambda(x *syntax.Lambda) operand {
	at := x.Span().Start
	f := c.openLambda(lambdaBody, "lambda", at)
	params, paramTypes := c.parameters(f, &x.Signature)
	c.checkBody(params, &x.Signature, x.Body, c.wordAt(at))
	c.fn = c.fn.parent
	return operand{Expr: &facts.Closure{Typed: typed(c.methodType(paramTypes, f.Result), at), Func: f}}
}

func (c *checker) thread(x *syntax.Thread) operand {
	at := x.Span().Start
	f := c.openLambda(threadBody, "thread", at)
	c.checkBody(nil, nil, x.Body, x.Span())
	c.fn = c.fn.parent
	return operand{Expr: &facts.Thread{Typed: typed(c.table.Task(types.Void), at), Func: f}}
}

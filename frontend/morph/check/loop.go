package check

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
)

// loop completes and emits a while loop or a for with three clauses. Its condition and step may be nil.
func (c *checker) loop(loop *facts.Loop, cond syntax.Expr, step, body syntax.Stmt) (stuck bool) {
	c.pushTarget(loopTarget, loop.At)
	if cond != nil {
		loop.Cond = c.condition(cond)
	}
	if step != nil {
		loop.Step, _ = c.nested(step)
	}
	loop.Body, _ = c.nested(body)
	hasBreak := c.popTarget()
	c.emit(loop)
	return !hasBreak && (cond == nil || isKeyword(cond, syntax.True))
}

func (c *checker) forStmt(s *syntax.For) (stuck bool) {
	if s.Parallel {
		if high := countsUpTo(s); high != nil {
			c.parallelFor(s, s.Var, s.Init, high, s.Body)
			return false
		}
		c.badParallelHeader(s)
	}
	defer c.closeScope(c.openScope())
	loop := &facts.Loop{Start: start(s)}
	if s.Var != nil {
		x := c.typedValue(c.expr(s.Init))
		v := c.declareLocal(s.Var, x.Type())
		loop.Init = &facts.Declare{Start: start(s.Var), Var: &v.Var, Value: x.Expr}
		if s.Step != nil {
			v.counted = s.Body.Span()
		}
	}
	return c.loop(loop, s.Cond, s.Step, s.Body)
}

func (c *checker) badParallelHeader(s syntax.Stmt) {
	c.errorf("parallel", c.wordAt(s.Span().Start), "a parallel for needs the header '(i is a; i < b; i++)' or '(i in a..b)'")
}

// countsUpTo returns b if the header reads `i is a; i < b; i++`, and otherwise nil.
func countsUpTo(s *syntax.For) syntax.Expr {
	isVar := func(x syntax.Expr) bool {
		name, ok := x.(*syntax.Ident)
		return ok && s.Var != nil && name.Name == s.Var.Name
	}
	cond, _ := s.Cond.(*syntax.Binary)
	step, _ := s.Step.(*syntax.IncDec)
	if cond == nil || !isVar(cond.X) || len(cond.Ops) != 1 || cond.Ops[0].Op != syntax.Less ||
		step == nil || !isVar(step.Target) || step.Op != syntax.PlusPlus {
		return nil
	}
	return cond.Ops[0].Y
}

func (c *checker) forIn(s *syntax.ForIn) {
	r, counts := s.Over.(*syntax.Range)
	if s.Parallel && counts {
		c.parallelFor(s, &s.Var, r.Low, r.High, s.Body)
		return
	} else if s.Parallel {
		c.badParallelHeader(s)
	}
	if counts {
		loop := &facts.ForRange{Start: start(s), Low: c.converted(r.Low, types.Int), High: c.converted(r.High, types.Int)}
		loop.Var, loop.Body = c.forInBody(s, types.Int)
		c.emit(loop)
		return
	}
	x := c.unwrap(c.expr(s.Over), s.Over.Span().Start)
	loop := &facts.ForEach{Start: start(s), X: x.Expr}
	loop.Var, loop.Body = c.forInBody(s, c.elementOf(x))
	c.emit(loop)
}

func (c *checker) elementOf(x operand) *types.Type {
	switch t := x.Type(); t.Kind {
	case types.KindString:
		return types.Byte
	case types.KindArray, types.KindDictionary:
		return t.Args[0]
	case types.KindInvalid:
	default:
		d := c.errorf("bad-operands", x.span, "'for' walks a range, an array, a string or a dictionary, not %s", t)
		if t.IsInteger() {
			d.Hint = "count with 'for (i in 0..n)'"
		}
	}
	return types.Invalid
}

func (c *checker) forInBody(s *syntax.ForIn, t *types.Type) (*facts.Var, facts.Stmt) {
	defer c.closeScope(c.openScope())
	v := c.declareLocal(&s.Var, t)
	v.ReadOnly = true
	c.pushTarget(loopTarget, s.Span().Start)
	body, _ := c.nested(s.Body)
	c.popTarget()
	return &v.Var, body
}

func (c *checker) parallelFor(s syntax.Stmt, index *syntax.Ident, low, high syntax.Expr, body syntax.Stmt) {
	loop := &facts.ParallelFor{Start: start(s), Low: c.converted(low, types.Int)}
	if _, threeClauses := s.(*syntax.For); threeClauses {
		loop.High = c.parallelBound(index, high)
	} else {
		loop.High = c.converted(high, types.Int)
	}
	loop.Body = c.openLambda(parallelBody, "parallel", loop.At)
	outer := c.openScope()
	v := c.declareLocal(index, types.Int)
	v.ReadOnly, loop.Body.Params = true, []*facts.Var{&v.Var}
	loop.Body.Body, _ = c.nested(body)
	c.checkMoves(c.fn)
	c.closeScope(outer)
	c.fn = c.fn.parent
	c.emit(loop)
}

// parallelBound checks the b of `i < b`, where i is in scope but has no value yet.
func (c *checker) parallelBound(index *syntax.Ident, high syntax.Expr) facts.Expr {
	defer c.closeScope(c.openScope())
	v := c.declareLocal(index, types.Int)
	bound := c.converted(high, types.Int)
	if v.own.lastRead.IsValid() || v.Captured {
		c.errorf("parallel", high.Span(), "the bound of a parallel for is evaluated once, so it cannot use '%s'", index.Name)
	}
	return bound
}

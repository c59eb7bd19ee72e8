package check

import (
	"fmt"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

func start(n syntax.Node) facts.Start { return facts.Start{At: n.Span().Start} }

// blockOf checks statements in a scope of their own. It also reports whether
// they are stuck: the language's rule that they cannot finish.
func (c *checker) blockOf(stmts []syntax.Stmt, at syntax.Node) (block *facts.Block, stuck bool) {
	outer := c.openScope()
	c.depth++
	block = &facts.Block{Start: start(at)}
	block.Stmts = c.collect(func() {
		for _, s := range stmts {
			stuck = c.stmt(s) || stuck
		}
	})
	c.depth--
	c.closeScope(outer)
	return block, stuck
}

// nested checks a statement that is a block even without braces.
func (c *checker) nested(s syntax.Stmt) (block *facts.Block, stuck bool) {
	if b, ok := s.(*syntax.Block); ok {
		return c.blockOf(b.Stmts, b)
	}
	return c.blockOf([]syntax.Stmt{s}, s)
}

// stmt checks a statement, emits what it becomes, and reports whether it is stuck.
func (c *checker) stmt(s syntax.Stmt) (stuck bool) {
	switch s := s.(type) {
	case *syntax.VarDecl:
		c.varDecl(s)
	case *syntax.ExprStmt:
		x := c.settle(c.anyExpr(s.X))
		c.emit(&facts.Eval{Start: start(s), X: x.Expr})
	case *syntax.Assign:
		c.assignment(s)
	case *syntax.IncDec:
		c.incDec(s)
	case *syntax.Block:
		block, stuck := c.nested(s)
		c.emit(block)
		return stuck
	case *syntax.Unsafe:
		block, stuck := c.nested(s.Body)
		block.Unsafe = true
		c.emit(block)
		return stuck
	case *syntax.If:
		return c.ifStmt(s)
	case *syntax.While:
		return c.loop(&facts.Loop{Start: start(s)}, s.Cond, nil, s.Body)
	case *syntax.For:
		return c.forStmt(s)
	case *syntax.ForIn:
		c.forIn(s)
	case *syntax.Switch:
		return c.switchStmt(s)
	case *syntax.MatchStmt:
		return c.matchStmt(s)
	case *syntax.Try:
		return c.try(s)
	case *syntax.Jump:
		c.jump(s)
	case *syntax.Return:
		c.returnStmt(s)
		return true
	case *syntax.Throw:
		c.emit(&facts.Throw{Start: start(s), X: c.converted(s.Value, types.Dynamic)})
		return true
	case *syntax.Assert:
		c.assert(s)
	case *syntax.Form:
		return c.form(s)
	}
	return false
}

func (c *checker) assignment(s *syntax.Assign) {
	p, ok := s.Target.(*syntax.Postfix)
	if !ok || p.Links[len(p.Links)-1].Kind == syntax.CallLink {
		c.assign(c.expr(s.Target), s.Value, s)
		return
	}
	// A store into a package's type is an operator of its own, not a write to a place.
	var t term
	last := &p.Links[len(p.Links)-1]
	if last.Kind == syntax.MemberLink {
		c.memberAssignment(s, p)
		return
	}
	c.postfix(&t, p, p.Links[:len(p.Links)-1])
	x := c.receiver(&t, last)
	if isPackageType(x.Type()) {
		c.emit(&facts.Eval{Start: start(s), X: c.packageIndex(trail.IndexSet, x, last, s.Value).Expr})
		return
	}
	target := c.index(x, last)
	target.span = p.Span()
	c.assign(target, s.Value, s)
}

// memberAssignment checks an assignment to p, which ends in a member.
func (c *checker) memberAssignment(s *syntax.Assign, p *syntax.Postfix) {
	var t term
	last := &p.Links[len(p.Links)-1]
	qualified := false
	if len(p.Links) == 1 {
		qualified = c.head(&t, p.X, p.Links)
	} else {
		c.postfix(&t, p, p.Links[:len(p.Links)-1])
	}
	switch {
	case qualified:
		t.bare = false
	case t.what == nil && last.TypeArgs == nil && c.packages.setsMembers(t.Type()):
		c.emit(&facts.Eval{Start: start(s), X: c.packageMemberSet(t.operand, &last.Name, s.Value).Expr})
		return
	default:
		c.selectMember(&t, last)
	}
	t.span = p.Span()
	c.assign(c.usable(c.valueOf(&t)), s.Value, s)
}

func (c *checker) incDec(s *syntax.IncDec) {
	x := c.expr(s.Target)
	if t, ok := x.Expr.(*facts.Trail); ok && t.Feature.Operator == trail.Index {
		c.errorf("not-a-place", x.span, "'%s' cannot change an element of %s", s.Op, t.Args[0].Type()).Hint =
			fmt.Sprintf("store the new value, as in 'x[i, j] is x[i, j] %c 1;'", s.Op.String()[0])
		return
	}
	if !c.write(x, s.Span().End) {
		return
	}
	if !x.Type().IsNumeric() {
		c.errorf("bad-operands", s.Span(), "'%s' needs a number, not %s", s.Op, x.Type())
		return
	}
	step := &facts.Step{Start: start(s), Place: x.Expr, By: 1}
	if s.Op == syntax.MinusMinus {
		step.By = -1
	}
	c.emit(step)
}

func (c *checker) ifStmt(s *syntax.If) (stuck bool) {
	result := &facts.If{Start: start(s), Arms: make([]facts.IfArm, len(s.Branches))}
	stuck = s.Else != nil
	for i, branch := range s.Branches {
		cond := c.condition(branch.Cond)
		body, armStuck := c.nested(branch.Body)
		result.Arms[i], stuck = facts.IfArm{Cond: cond, Body: body}, stuck && armStuck
	}
	if s.Else != nil {
		body, elseStuck := c.nested(s.Else)
		result.Else, stuck = body, stuck && elseStuck
	}
	c.emit(result)
	return stuck
}

func (c *checker) try(s *syntax.Try) (stuck bool) {
	result := &facts.Try{Start: start(s)}
	result.Body, stuck = c.nested(s.Body)
	for i := range s.Catches {
		clause, clauseStuck := c.catch(&s.Catches[i])
		result.Catches, stuck = append(result.Catches, clause), stuck && clauseStuck
	}
	if s.Finally != nil {
		c.pushTarget(finallyTarget, s.Finally.Span().Start)
		result.Finally, _ = c.nested(s.Finally)
		c.popTarget()
	}
	c.emit(result)
	return stuck
}

func (c *checker) catch(s *syntax.Catch) (clause facts.Catch, stuck bool) {
	t := types.Dynamic
	if s.Type != nil {
		t = c.valueType(s.Type)
	}
	if t != types.Dynamic {
		clause.Type = t
	}
	outer := c.openScope()
	if s.Name != nil {
		clause.Var = &c.declareLocal(s.Name, t).Var
	}
	clause.Body, stuck = c.nested(s.Body)
	c.closeScope(outer)
	return clause, stuck
}

// target is an enclosing statement that matters to a jump.
type target struct {
	kind     targetKind
	at       source.Pos
	hasBreak bool
}

type targetKind uint8

const (
	loopTarget targetKind = iota
	switchTarget
	finallyTarget
	handlerTarget // of a form
)

func (c *checker) pushTarget(kind targetKind, at source.Pos) {
	c.fn.targets = append(c.fn.targets, target{kind: kind, at: at})
}

// popTarget reports whether the statement had a break of its own.
func (c *checker) popTarget() (hasBreak bool) {
	last := len(c.fn.targets) - 1
	hasBreak, c.fn.targets = c.fn.targets[last].hasBreak, c.fn.targets[:last]
	return hasBreak
}

func (c *checker) jump(s *syntax.Jump) {
	for i := len(c.fn.targets) - 1; i >= 0; i-- {
		switch t := &c.fn.targets[i]; {
		case t.kind == finallyTarget:
			c.errorf("bad-jump", s.Span(), "'%s' cannot leave a finally block", s.Word)
			return
		case t.kind == handlerTarget:
			c.errorf("bad-jump", s.Span(), "'%s' cannot leave a handler", s.Word)
			return
		case s.Word == syntax.Break:
			t.hasBreak = true
			c.emit(&facts.Break{Start: start(s)})
			return
		case t.kind == loopTarget:
			c.emit(&facts.Continue{Start: start(s)})
			return
		}
	}
	switch kind := c.fn.kind; {
	case kind == parallelBody && s.Word == syntax.Continue:
		c.emit(&facts.Return{Start: start(s)})
	case kind == parallelBody:
		c.errorf("bad-jump", s.Span(), "'break' cannot leave a parallel for, whose iterations run in any order")
	case kind == threadBody:
		c.errorf("bad-jump", s.Span(), "'%s' cannot leave a thread block", s.Word).Hint = "end the thread with 'return;'"
	case s.Word == syntax.Break:
		c.errorf("bad-jump", s.Span(), "'break' is outside any loop or switch").Hint = "the arms of a match need no 'break'"
	default:
		c.errorf("bad-jump", s.Span(), "'continue' is outside any loop")
	}
}

func (c *checker) returnStmt(s *syntax.Return) {
	for _, t := range c.fn.targets {
		if t.kind == finallyTarget {
			c.errorf("bad-jump", s.Span(), "'return' cannot leave a finally block")
		}
	}
	result, want := &facts.Return{Start: start(s)}, c.fn.f.Result
	switch {
	case c.fn.kind == parallelBody:
		c.errorf("bad-jump", s.Span(), "'return' cannot leave a parallel for").Hint = "end one iteration with 'continue;'"
	case c.fn.kind == setupBody:
		c.errorf("bad-jump", s.Span(), "'return' is outside any method")
	case s.Value == nil && !is(want, types.Void):
		c.errorf("bad-return", s.Span(), "this 'return' needs a value of type %s", want)
	case s.Value == nil:
	case want != types.Void:
		result.X = c.converted(s.Value, want)
	default:
		x := c.anyExpr(s.Value)
		if c.fn.f.Library && x.Type() == types.Void { // a generic's T is void
			c.emit(&facts.Eval{Start: start(s), X: x.Expr})
		} else if !x.isInvalid() {
			c.errorf("bad-return", s.Span(), "this 'return' has a value, but there is no result to give").Hint =
				"a method's result type follows its parameters: 'method(...) as Type'"
		}
	}
	c.emit(result)
}

package check

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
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

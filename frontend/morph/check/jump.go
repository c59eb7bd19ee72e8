package check

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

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

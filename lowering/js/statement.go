package js

import (
	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// jumps are where break and continue go for one label.
type jumps struct{ done, next *kit.Target }

func (f *function) statements(list []tsx.Node) {
	defer f.forget(len(f.undo))
	for _, s := range list {
		f.statement(s)
	}
}

// alone lowers a statement whose facts hold for nothing after it.
func (f *function) alone(s tsx.Node) { f.statements([]tsx.Node{s}) }

func (f *function) statement(statement tsx.Node) {
	if statement == nil || !f.live() {
		return
	}
	f.moveTo(statement)
	switch s := statement.(type) {
	case *tsx.Block:
		f.enter(s.Scope)
		f.statements(s.Body)
	case *tsx.Declare:
		f.bindExpr(s.Target, s.Value, true)
	case *tsx.Assign:
		if _, isPattern := s.Target.(*tsx.ArrayPattern); isPattern {
			f.bindExpr(s.Target, s.Value, false)
		} else {
			f.expr(s)
		}
	case *tsx.DefineField:
		f.defineField(s)
	case *tsx.If:
		f.ifStatement(s)
	case *tsx.Loop:
		f.loop(s)
	case *tsx.ForEach:
		f.forEach(s)
	case *tsx.Switch:
		f.switchStatement(s)
	case *tsx.Labeled:
		j := f.label(s.Label, false)
		f.alone(s.Body)
		f.fallTo(j.done.Block)
	case *tsx.Jump:
		if s.Continue {
			f.Goto(f.labels[s.Label].next)
		} else {
			f.Goto(f.labels[s.Label].done)
		}
	case *tsx.Return:
		f.leave(f.expr(s.Value))
	case *tsx.Throw:
		thrown := f.generic(f.expr(s.Value))
		f.moveTo(s)
		f.noteLine()
		f.Store(f.state("thrown"), f.word(thrown))
		f.Unwind()
	case *tsx.Try:
		f.try(s)
	default:
		f.expr(s)
	}
}

func (f *function) label(label *tsx.Label, loops bool) *jumps {
	j := &jumps{done: f.NewTarget("done")}
	f.labels[label] = j
	if loops {
		j.next = f.NewTarget("next")
	}
	return j
}

func (f *function) fallTo(b *nir.Block) bool {
	f.JumpIfOpen(b)
	return f.goOn(b)
}

// test goes to one of two blocks.
func (f *function) test(e tsx.Expr, yes, no *nir.Block) {
	switch e := e.(type) {
	case *tsx.Unary:
		if e.Op == "!" {
			f.test(e.Operand, no, yes)
			return
		}
	case *tsx.Binary:
		if e.Op != "&&" && e.Op != "||" {
			break
		}
		right := f.NewBlock("and")
		if e.Op == "&&" {
			f.test(e.Left, right, no)
		} else {
			f.test(e.Left, yes, right)
		}
		if f.goOn(right) {
			defer f.forget(len(f.undo))
			f.assume(e.Left, e.Op == "&&")
			f.test(e.Right, yes, no)
		}
		return
	}
	if truth := f.truthy(f.expr(e)); f.live() {
		f.branch(truth, yes, no)
	}
	f.stop()
}

// ifStatement leaves the facts of its test in force if only one of its arms goes on.
func (f *function) ifStatement(s *tsx.If) {
	then, otherwise, done := f.NewBlock("then"), f.NewBlock("else"), f.NewBlock("endif")
	f.test(s.Test, then, otherwise)
	arm := func(start *nir.Block, truth bool, body tsx.Node) (goesOn bool) {
		defer f.forget(len(f.undo))
		f.goOn(start)
		f.assume(s.Test, truth)
		f.statement(body)
		goesOn = f.live()
		f.JumpIfOpen(done)
		return goesOn
	}
	if afterThen, afterElse := arm(then, true, s.Then), arm(otherwise, false, s.Else); afterThen != afterElse {
		f.assume(s.Test, afterThen)
	}
	f.goOn(done)
}

func (f *function) loop(s *tsx.Loop) {
	f.enter(s.Scope)
	f.alone(s.Init)
	if f.live() {
		f.renew(s.Scope)
	}
	j, head, body := f.label(s.Label, true), f.NewBlock("loop"), f.NewBlock("body")
	f.loops++
	if s.TestLast {
		f.JumpIfOpen(body)
	} else if f.fallTo(head) {
		f.loopTest(s, body, j)
	}
	f.goOn(body)
	mark := len(f.undo)
	if !s.TestLast && s.Test != nil {
		f.assume(s.Test, true)
	}
	f.statement(s.Body)
	f.forget(mark)
	if f.fallTo(j.next.Block) {
		f.renew(s.Scope)
		f.statement(s.Update)
	}
	f.JumpIfOpen(head)
	if s.TestLast && f.goOn(head) {
		f.loopTest(s, body, j)
	}
	f.loops--
	f.goOn(j.done.Block)
}

func (f *function) loopTest(s *tsx.Loop, body *nir.Block, j *jumps) {
	if s.Test == nil {
		f.Jump(body)
	} else {
		f.test(s.Test, body, j.done.Block)
	}
}

func (f *function) forEach(s *tsx.ForEach) {
	source := f.expr(s.Source)
	f.moveTo(s.Source)
	var items cursor
	if s.Keys {
		items = f.cursorOver(f.runtime("iterateKeys", source))
	} else {
		items = f.iterate(source, s.Source)
	}
	j := f.label(s.Label, true)
	f.loops++
	if f.fallTo(j.next.Block) {
		item := items(j.done.Block)
		f.enter(s.Scope)
		f.bind(s.Target, item, s.Declares)
		f.alone(s.Body)
		f.JumpIfOpen(j.next.Block)
	}
	f.loops--
	f.goOn(j.done.Block)
}

func (f *function) switchStatement(s *tsx.Switch) {
	v := f.expr(s.Value)
	f.enter(s.Scope)
	j := f.label(s.Label, false)
	bodies, otherwise := make([]*nir.Block, len(s.Cases)), j.done.Block
	for i, c := range s.Cases {
		bodies[i] = f.NewBlock("case")
		if c.Test == nil {
			otherwise = bodies[i]
		} else if f.live() {
			next := f.NewBlock("next")
			f.branch(f.strictEquals(v, f.expr(c.Test)), bodies[i], next)
			f.goOn(next)
		}
	}
	f.JumpIfOpen(otherwise)
	for i, c := range s.Cases {
		f.fallTo(bodies[i])
		f.statements(c.Body)
	}
	f.fallTo(j.done.Block)
}

func (f *function) try(s *tsx.Try) {
	guarded := func() {
		if s.Catch == nil {
			f.statement(s.Body)
			return
		}
		f.Try(func() { f.statement(s.Body) }, func() {
			caught := f.wordOf(anything, f.Load(nir.Ptr, f.state("thrown")))
			f.enter(s.Scope)
			if s.Caught != nil {
				f.bind(s.Caught, caught, true)
			}
			f.statement(s.Catch)
		})
	}
	if s.Finally == nil {
		guarded()
		return
	}
	f.Finally(guarded, func() { f.statement(s.Finally) }, func() func() {
		thrown, line := f.Declare("thrown", nir.Ptr), f.Declare("line", nir.I64)
		f.Set(thrown, f.Load(nir.Ptr, f.state("thrown")))
		f.Set(line, f.Load(nir.I64, f.state("line")))
		return func() {
			f.Store(f.state("thrown"), f.Get(thrown))
			f.Store(f.state("line"), f.Get(line))
			f.Unwind()
		}
	})
}

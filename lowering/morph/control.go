package morph

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

// guarded adds code that runs, and then goes to done, only if cond is nil or true.
func (f *function) guarded(cond facts.Expr, done *nir.Block, code func()) {
	otherwise := f.NewBlock("else")
	if cond != nil {
		then := f.NewBlock("then")
		f.branch(cond, then, otherwise)
		f.SetBlock(then)
	}
	code()
	f.JumpIfOpen(done)
	f.SetBlock(otherwise)
}

func (f *function) ifChain(s *facts.If) {
	done := f.NewBlock("endif")
	for _, arm := range s.Arms {
		f.guarded(arm.Cond, done, func() { f.stmt(arm.Body) })
	}
	if s.Else != nil {
		f.stmt(s.Else)
	}
	f.FallTo(done)
}

func (f *function) match(m *facts.Match, run func(facts.MatchArm)) {
	for _, subject := range m.Subjects {
		f.declaration(subject)
	}
	done := f.NewBlock("endmatch")
	for _, arm := range m.Arms {
		f.guarded(arm.Cond, done, func() { run(arm) })
	}
	if m.Exhaustive {
		f.Unreachable()
	}
	f.FallTo(done)
}

func (f *function) matchValue(e *facts.MatchValue) kit.Value {
	result := f.Variable("", f.shape(e.Type()))
	f.match(&e.Match, func(arm facts.MatchArm) { f.Write(result, f.expr(arm.Value)) })
	return f.Read(result)
}

func (f *function) switchStmt(s *facts.Switch) {
	subject := f.expr(s.X)
	f.moveTo(s.Pos())
	done := f.NewTarget("endswitch")
	starts, otherwise := make([]*nir.Block, len(s.Sections)), done.Block
	for i, section := range s.Sections {
		if starts[i] = f.NewBlock("case"); section.Label == nil {
			otherwise = starts[i]
		}
	}
	f.enterSection(s, subject, starts, otherwise)
	outer := f.onBreak
	f.onBreak = done
	for i, section := range s.Sections {
		f.FallTo(starts[i])
		f.stmt(section.Body)
	}
	f.onBreak = outer
	f.FallTo(done.Block)
}

// enterSection goes to the start of the section whose label equals subject.
func (f *function) enterSection(s *facts.Switch, subject kit.Value, starts []*nir.Block, otherwise *nir.Block) {
	if t := s.X.Type(); t != types.String {
		cases := f.Switch(f.number(subject[0], t, types.Int), otherwise)
		for i, section := range s.Sections {
			if section.Label != nil {
				cases.AddCase(section.Label.Int, starts[i])
			}
		}
		return
	}
	for i, section := range s.Sections {
		if section.Label != nil {
			f.If(f.equal(subject, f.constant(section.Label), types.String), func() { f.Jump(starts[i]) })
		}
	}
	f.Jump(otherwise)
}

func (f *function) loopBody(body facts.Stmt, next, done *kit.Target) {
	outerBreak, outerContinue := f.onBreak, f.onContinue
	f.onBreak, f.onContinue = done, next
	at := f.at
	f.stmt(body)
	f.moveTo(at)
	f.onBreak, f.onContinue = outerBreak, outerContinue
}

func (f *function) loop(s *facts.Loop) {
	renew := func() {}
	if s.Init != nil {
		f.declaration(s.Init)
		renew = f.renewEachTurn(s.Init.Var)
	}
	head, next, done := f.NewBlock("loop"), f.NewTarget("next"), f.NewTarget("endloop")
	f.FallTo(head)
	if s.Cond != nil {
		body := f.NewBlock("body")
		f.branch(s.Cond, body, done.Block)
		f.SetBlock(body)
	}
	f.loopBody(s.Body, next, done)
	f.FallTo(next.Block)
	renew()
	if s.Step != nil {
		f.uncounted(s.Step)
	}
	f.Jump(head)
	f.SetBlock(done.Block)
}

func (f *function) forRange(s *facts.ForRange) {
	low, high := f.scalar(s.Low), f.scalar(s.High)
	f.moveTo(s.Pos())
	f.Count(s.Var.Name, low, func() *nir.Value { return high }, func(i *nir.Value, next, done *kit.Target) {
		f.declare(s.Var, kit.Value{i})
		f.loopBody(s.Body, next, done)
	})
}

func (f *function) forEach(s *facts.ForEach) {
	t, container := s.X.Type(), f.expr(s.X)
	f.moveTo(s.Pos())
	f.checkContainer(s.X, container)
	if t.Kind == types.KindDictionary {
		keys := f.p.world.LibraryMethod(t, "Keys")
		t, container = keys.Result, f.call(keys, container)
	}
	f.Count("index", f.I64(0), func() *nir.Value { return f.length(t, container) }, func(i *nir.Value, next, done *kit.Target) {
		f.declare(s.Var, f.Read(f.elementOf(t, container, i)))
		f.loopBody(s.Body, next, done)
	})
}

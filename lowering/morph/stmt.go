package morph

import (
	"fmt"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

func (f *function) stmt(s facts.Stmt) {
	if block, ok := s.(*facts.Block); ok && len(block.Stmts) > 0 {
		f.block(block)
		return
	}
	f.moveTo(s.Pos())
	f.spendStatement()
	f.uncounted(s)
}

// uncounted lowers s without charging it to the budget of a constant.
func (f *function) uncounted(s facts.Stmt) {
	switch s := s.(type) {
	case *facts.Block:
		f.block(s)
	case *facts.Declare:
		f.declaration(s)
	case *facts.Assign:
		f.assign(s)
	case *facts.Step:
		f.step(s)
	case *facts.AtomicUpdate:
		f.update(s.Var, operators[s.Op].integer, f.scalar(s.Value))
	case *facts.Eval:
		f.expr(s.X)
	case *facts.If:
		f.ifChain(s)
	case *facts.Loop:
		f.loop(s)
	case *facts.ForRange:
		f.forRange(s)
	case *facts.ForEach:
		f.forEach(s)
	case *facts.ParallelFor:
		f.parallelFor(s)
	case *facts.Switch:
		f.switchStmt(s)
	case *facts.Match:
		f.match(s, func(arm facts.MatchArm) { f.stmt(arm.Body) })
	case *facts.Try:
		f.try(s)
	case *facts.Throw:
		f.throw(s)
	case *facts.Return:
		f.returnStmt(s)
	case *facts.Break:
		f.Goto(f.onBreak)
	case *facts.Continue:
		f.Goto(f.onContinue)
	case *facts.Form:
		f.form(s)
	default:
		panic(fmt.Sprintf("lowering does not know the statement %T", s))
	}
}

func (f *function) block(b *facts.Block) {
	outer := f.unchecked
	f.unchecked = outer || b.Unsafe
	for _, s := range b.Stmts {
		f.stmt(s)
	}
	f.unchecked = outer
}

func (f *function) declaration(s *facts.Declare) {
	if s.Var.Global && (s.Value == nil || f.knownConstant(s.Var) != nil) {
		return
	}
	var value kit.Value
	if s.Value != nil {
		value = f.expr(s.Value)
		f.moveTo(s.Pos())
	}
	if s.Var.Global {
		f.store(s.Var, value)
	} else {
		f.declare(s.Var, value)
	}
}

func (f *function) assign(s *facts.Assign) {
	if ref, ok := s.Place.(*facts.Ref); ok {
		value := f.assignedValue(s)
		f.moveTo(ref.Pos())
		f.store(ref.Var, value)
		return
	}
	find := f.locateTarget(s.Place)
	value := f.assignedValue(s)
	f.Write(find(), value)
}

func (f *function) step(s *facts.Step) {
	if ref, ok := s.Place.(*facts.Ref); ok && ref.Var.Atomic {
		f.update(ref.Var, nir.OpAdd, f.I64(s.By))
		return
	}
	place := f.locate(s.Place)()
	old := f.Read(place)[0]
	if t := old.Type(); t.IsFloat() {
		f.Write(place, kit.Value{f.Binary(nir.OpFAdd, old, f.Float(t, float64(s.By)))})
	} else {
		f.Write(place, kit.Value{f.Binary(nir.OpAdd, old, f.Int(t, s.By))})
	}
}

func (f *function) returnStmt(s *facts.Return) {
	switch {
	case f.onReturn != nil:
		f.Goto(f.onReturn)
	case s.X == nil:
		f.Ret(nil)
	default:
		value := f.expr(s.X)
		f.moveTo(s.Pos())
		f.Ret(value)
	}
}

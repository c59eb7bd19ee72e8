package cfg

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes/internal/edit"
)

// simplifyTerminator makes one improvement to in, and reports whether it found any.
func (s *simplifier) simplifyTerminator(in *nir.Instr) bool {
	switch {
	case in.HasUnwindEdge():
		return dropUnwindEdge(in)
	case !edit.IsChoice(in):
		return false
	case in.Arg(0).IsConst():
		s.jumpAlong(edit.Taken(in, in.Arg(0)))
		return true
	case in.Op() == nir.OpBranch:
		return s.simplifyBranch(in)
	}
	return s.simplifySwitch(in)
}

// dropUnwindEdge removes an edge that is never taken, or whose handler only unwinds further.
func dropUnwindEdge(call *nir.Instr) bool {
	if call.Effects().Has(nir.Unwinds) && call.Edge(1).To().First().Op() != nir.OpUnwind {
		return false
	}
	call.DropUnwindEdge()
	return true
}

func (s *simplifier) jumpAlong(e *nir.Edge) {
	s.sweeper.SuspectArgs(e.Instr())
	e.Instr().ReplaceWithJump(e)
	s.sweeper.Sweep()
}

func (s *simplifier) simplifyBranch(in *nir.Instr) bool {
	cond, yes, no := in.Arg(0), in.Edge(0), in.Edge(1)
	switch {
	case sameWay(yes, no) || neverTaken(no):
		s.jumpAlong(yes)
	case neverTaken(yes):
		s.jumpAlong(no)
	case cond.Op() == nir.OpXor && cond.Def().Arg(1).IsInt(1) && cond.Def().Arg(0).Op() != nir.OpXor:
		s.replaceWithBranch(in, cond.Def().Arg(0), no, yes)
	default:
		return false
	}
	return true
}

func (s *simplifier) replaceWithBranch(old *nir.Instr, cond *nir.Value, yes, no *nir.Edge) {
	branch := s.fn.NewInstr(nir.OpBranch, old.Pos, nil, cond)
	branch.AddEdge(yes.To(), yes.Args()...)
	branch.AddEdge(no.To(), no.Args()...)
	s.replaceTerminator(old, branch)
}

func (s *simplifier) replaceTerminator(old, with *nir.Instr) {
	with.MoveToEnd(old.Block())
	s.sweeper.SuspectArgs(old)
	old.Remove()
	s.sweeper.Sweep()
}

func (s *simplifier) simplifySwitch(in *nir.Instr) bool {
	otherwise, before := in.Edge(0), len(in.Edges())
	for _, e := range slices.Backward(in.Edges()[1:]) {
		if sameWay(e, otherwise) || neverTaken(e) {
			in.RemoveEdge(e)
		}
	}
	switch x := in.Arg(0); len(in.Edges()) {
	case 1:
		s.jumpAlong(otherwise)
	case 2:
		only := in.Edge(1)
		s.replaceWithBranch(in, nir.Before(in).Binary(nir.OpEq, x, s.fn.Const(x.Type(), only.Case)), only, otherwise)
	default:
		return len(in.Edges()) < before
	}
	return true
}

func neverTaken(e *nir.Edge) bool { return e.To().First().Op() == nir.OpUnreachable }

// sameWay reports whether two edges have one target and the same arguments.
func sameWay(a, b *nir.Edge) bool {
	if a.To() != b.To() {
		return false
	}
	for i := range a.NumArgs() {
		if a.Arg(i) != b.Arg(i) {
			return false
		}
	}
	return true
}

package scalar

import (
	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/internal/algebra"
	"github.com/morphc/morphc/passes/internal/edit"
)

// PropagateConstants is sparse conditional constant propagation (Wegman and
// Zadeck, 1991). It takes each value for constant and each edge for dead until
// shown otherwise, and so finds constants that go round loops and the branches
// that they decide.
func PropagateConstants(c *passes.Context, f *nir.Func) passes.Change {
	s := passes.Workspace[solver](c, f)
	s.fn, s.values, s.blocks = f, reuse.Zeroed(s.values, f.NumValues()), reuse.Zeroed(s.blocks, f.NumBlocks())
	for _, p := range f.Params() {
		s.values[p.ID()] = p
	}
	s.reach(f.Entry())
	s.solve()
	change := passes.Nothing
	for b := range f.Blocks() {
		change = max(change, s.rewrite(c, b))
	}
	return change
}

// solver holds the lattice. A value is nil while no run is known to compute
// it, then perhaps a constant or an address, and at last itself.
type solver struct {
	fn      *nir.Func
	values  []*nir.Value // by id
	blocks  []blockState
	lowered []*nir.Value // whose uses must be looked at again
	reached []*nir.Block // whose instructions have not been looked at
}

type blockState struct {
	reached, visited bool
	allTaken         bool
	taken            *nir.Edge // if not all, the only edge known to be taken
}

func isFixed(v *nir.Value) bool { return v.IsConst() || v.Symbol() != nil }

func (s *solver) valueOf(v *nir.Value) *nir.Value {
	if isFixed(v) {
		return v
	}
	return s.values[v.ID()]
}

// meet records that v can hold what the lattice value other stands for.
func (s *solver) meet(v, other *nir.Value) {
	old := s.values[v.ID()]
	if other == nil || old == other || old == v {
		return
	}
	if old != nil || !isFixed(other) {
		other = v
	}
	s.values[v.ID()] = other
	s.lowered = append(s.lowered, v)
}

func (s *solver) reach(b *nir.Block) {
	if state := &s.blocks[b.ID()]; !state.reached {
		state.reached = true
		s.reached = append(s.reached, b)
	}
}

func (s *solver) solve() {
	for {
		if n := len(s.lowered) - 1; n >= 0 {
			v := s.lowered[n]
			s.lowered = s.lowered[:n]
			for use := range v.Uses() {
				s.revisit(use)
			}
		} else if n := len(s.reached) - 1; n >= 0 {
			b := s.reached[n]
			s.reached = s.reached[:n]
			s.blocks[b.ID()].visited = true
			for in := range b.Instrs() {
				s.visit(in)
			}
		} else {
			return
		}
	}
}

func (s *solver) revisit(use *nir.Use) {
	state := &s.blocks[use.User().Block().ID()]
	switch e := use.Edge(); {
	case !state.visited:
	case e == nil:
		s.visit(use.User())
	case state.allTaken || state.taken == e:
		s.meet(e.To().Params()[use.Index()], s.valueOf(use.Value()))
	}
}

func (s *solver) visit(in *nir.Instr) {
	if in.IsTerminator() {
		s.visitTerminator(in)
	}
	result := in.Result()
	switch {
	case in.NumResults() == 0 || s.values[result.ID()] == result:
	case in.Op() == nir.OpSelect:
		s.visitSelect(in)
	case in.Op().Evaluator() != nil || in.Op() == nir.OpLoad:
		s.meet(result, s.compute(in))
	default:
		for _, result := range in.Results() {
			s.meet(result, result)
		}
	}
}

func (s *solver) compute(in *nir.Instr) *nir.Value {
	arg := func(i int) *nir.Value { return s.valueOf(in.Arg(i)) }
	if arg(0) == nil || arg(in.NumArgs()-1) == nil {
		return nil
	}
	if v := algebra.Fold(s.fn, in, arg); v != nil {
		return v
	}
	return in.Result()
}

func (s *solver) visitSelect(in *nir.Instr) {
	cond := s.valueOf(in.Arg(0))
	if cond != nil && !cond.IsInt(0) {
		s.meet(in.Result(), s.valueOf(in.Arg(1)))
	}
	if cond != nil && !cond.IsInt(1) {
		s.meet(in.Result(), s.valueOf(in.Arg(2)))
	}
}

func (s *solver) visitTerminator(in *nir.Instr) {
	state := &s.blocks[in.Block().ID()]
	if state.allTaken {
		return
	}
	if edit.IsChoice(in) {
		switch cond := s.valueOf(in.Arg(0)); {
		case cond == nil:
			return
		case cond.IsConst():
			state.taken = edit.Taken(in, cond)
			s.follow(state.taken)
			return
		}
	}
	state.allTaken, state.taken = true, nil
	for _, e := range in.Edges() {
		s.follow(e)
	}
}

func (s *solver) follow(e *nir.Edge) {
	s.reach(e.To())
	for i, p := range e.To().Params() {
		s.meet(p, s.valueOf(e.Arg(i)))
	}
}

func (s *solver) rewrite(c *passes.Context, b *nir.Block) passes.Change {
	state := &s.blocks[b.ID()]
	if !state.reached {
		b.Remove()
		return passes.CFG
	}
	change := passes.Nothing
	for _, p := range b.Params() {
		if known := s.values[p.ID()]; known != p && p.HasUses() {
			p.ReplaceUses(known)
			change = passes.Instrs
		}
	}
	for in := range b.Instrs() {
		if known := s.values[in.ID()]; known != nil && known != in.Result() {
			in.ReplaceWith(known)
			change = passes.Instrs
		}
	}
	if last := b.Terminator(); state.taken != nil {
		c.Remark(s.fn, last.Pos, "proved that this branch always goes one way")
		last.ReplaceWithJump(state.taken)
		change = passes.CFG
	}
	return change
}

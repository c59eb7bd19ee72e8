package cfg

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes/internal/edit"
)

// A branch becomes selects only while that is surely cheaper than a wrong prediction.
const (
	maxSpeculated = 3 // instructions in both arms together
	maxSelects    = 2
	maxJoinSize   = 4 // of a join that is merged at once, which lets an outer diamond go in the same sweep
)

// arm is one side of a branch: the edge on which it reaches the join, perhaps after a block of its own.
type arm struct {
	block *nir.Block
	edge  *nir.Edge
	cost  int
}

func armOf(e *nir.Edge) arm {
	b := e.To()
	if len(b.Preds()) != 1 || len(b.Params()) > 0 || b.Terminator().Op() != nir.OpJump {
		return arm{edge: e}
	}
	cost := 0
	for in := b.First(); !in.IsTerminator(); in = in.Next() {
		if cost++; cost > maxSpeculated || !in.Speculatable() || isSlow(in.Op()) {
			return arm{edge: e}
		}
	}
	return arm{b, b.Terminator().Edge(0), cost}
}

// isSlow picks out the ops that take many cycles, or a call, on common processors.
func isSlow(op nir.Op) bool {
	return op.IsDivision() || op == nir.OpFDiv || op == nir.OpFRem || op >= nir.OpFSqrt && op <= nir.OpFRound
}

// formSelect replaces the branch that ends b by selects, if its arms only compute and then meet.
func (s *simplifier) formSelect(b *nir.Block) bool {
	branch := b.Terminator()
	if branch.Op() != nir.OpBranch {
		return false
	}
	yes, no := armOf(branch.Edge(0)), armOf(branch.Edge(1))
	join := yes.edge.To()
	if join != no.edge.To() || yes.cost+no.cost > maxSpeculated || countSelects(yes, no) > maxSelects || yes.block == b || no.block == b {
		return false
	}
	yes.hoistBefore(branch)
	no.hoistBefore(branch)
	args := yes.edge.Args()
	for i, arg := range args {
		if other := no.edge.Arg(i); other != arg {
			args[i] = nir.Before(branch).Select(branch.Arg(0), arg, other)
		}
	}
	jump := s.fn.NewInstr(nir.OpJump, branch.Pos, nil)
	jump.AddEdge(join, args...)
	s.replaceTerminator(branch, jump)
	for _, block := range []*nir.Block{yes.block, no.block} {
		if block != nil {
			block.Remove()
		}
	}
	if edit.Size(maxJoinSize, join) <= maxJoinSize {
		s.absorbNext(b)
	}
	return true
}

func countSelects(yes, no arm) (n int) {
	for i := range yes.edge.NumArgs() {
		if v := yes.edge.Arg(i); v != no.edge.Arg(i) {
			n++
		}
	}
	return n
}

func (a arm) hoistBefore(branch *nir.Instr) {
	for a.block != nil && !a.block.First().IsTerminator() {
		a.block.First().MoveBefore(branch)
	}
}

package analysis

import "github.com/morphc/morphc/nir"

// DominatingEdge returns the edge that every path to the reachable block b has
// taken, or nil. What decided that edge holds in all that b dominates.
func DominatingEdge(b *nir.Block, dom *nir.DomTree) (only *nir.Edge) {
	if preds := b.Preds(); len(preds) == 1 {
		return preds[0]
	}
	for _, e := range b.Preds() {
		if dom.Reachable(e.From()) && !dom.Dominates(b, e.From()) {
			if only != nil {
				return nil
			}
			only = e
		}
	}
	return only
}

// Retreats reports whether e joins reachable blocks and goes against reverse
// postorder. Every cycle has such an edge, even one that is not a [Loop].
func Retreats(e *nir.Edge, dom *nir.DomTree) bool {
	return dom.Reachable(e.From()) && dom.Reachable(e.To()) && dom.Order(e.To()) <= dom.Order(e.From())
}

// IsFailure reports whether b looks like the way out of a failed check: it
// traps, unwinds, or ends in a call that does not return.
func IsFailure(b *nir.Block) bool {
	last := b.Terminator()
	switch last.Op() {
	case nir.OpTrap, nir.OpUnwind, nir.OpUnreachable:
		return true
	case nir.OpCall:
		return last.Callee().Is(nir.NoReturn)
	}
	return false
}

// IsCheck reports whether in is a branch with a failure on one side.
func IsCheck(in *nir.Instr) bool {
	return in.Op() == nir.OpBranch && (IsFailure(in.Edge(0).To()) || IsFailure(in.Edge(1).To()))
}

// NeverNull reports whether the origin of the pointer p shows that it is not null.
func NeverNull(p *nir.Value) bool {
	return p.Symbol() != nil || p.Op() == nir.OpAlloc || p.Op() == nir.OpSlot
}

// Negate returns the comparison that holds exactly when op does not, and whether
// its operands change places. It gives OpInvalid if there is none, as for flt.
func Negate(op nir.Op) (negation nir.Op, swap bool) {
	for _, pair := range [...][2]nir.Op{{nir.OpEq, nir.OpNe}, {nir.OpSLt, nir.OpSLe}, {nir.OpULt, nir.OpULe}, {nir.OpFEq, nir.OpFNe}} {
		if op == pair[0] || op == pair[1] {
			return pair[0] + pair[1] - op, !op.IsCommutative()
		}
	}
	return nir.OpInvalid, false
}

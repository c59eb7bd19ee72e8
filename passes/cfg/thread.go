package cfg

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes/internal/algebra"
	"github.com/morphc/morphc/passes/internal/edit"
)

const (
	maxThreadedSize  = 6  // instructions in a block that is copied for an edge
	maxThreadedEdges = 16 // out of that block
	maxThreadedArgs  = 64 // on each of them
	maxLookBack      = 3  // branches before an edge that may settle a condition
)

// threadJumps finds each edge into a small block on which the block's branch is
// already decided, and gives it a copy of the block that ends in a jump.
func (s *simplifier) threadJumps() (threaded bool) {
	type thread struct{ in, out *nir.Edge }
	var threads []thread
	for _, b := range s.dom.ReversePostorder() {
		if len(b.Preds()) < 2 || s.isHeader(b) || !s.isThreadable(b) {
			continue
		}
		last := b.Terminator()
		for _, e := range b.Preds() {
			if v := s.valueOn(e, last.Arg(0), 2); v.IsConst() {
				if out := edit.Taken(last, v); !s.isHeader(out.To()) {
					threads = append(threads, thread{e, out})
				}
			}
		}
	}
	if len(threads) == 0 {
		return false
	}
	duplicator := edit.NewDuplicator(s.fn)
	// Earlier blocks last, so that their copies inherit the edges that were threaded.
	for _, t := range slices.Backward(threads) {
		b := t.out.From()
		last := duplicator.Copy(t.in, []*nir.Block{b}).Block(b).Terminator()
		last.ReplaceWithJump(last.Edge(t.out.Index()))
	}
	duplicator.Repair(s.c)
	return true
}

func (s *simplifier) isThreadable(b *nir.Block) bool {
	last := b.Terminator()
	return edit.IsChoice(last) && len(last.Edges()) <= maxThreadedEdges &&
		!slices.ContainsFunc(last.Edges(), func(e *nir.Edge) bool { return e.NumArgs() > maxThreadedArgs }) &&
		edit.Size(maxThreadedSize, b) <= maxThreadedSize && edit.CanCopy([]*nir.Block{b}, nil)
}

// valueOn returns the most that is known of v in the block that e enters, when it was entered by e.
func (s *simplifier) valueOn(e *nir.Edge, v *nir.Value, depth int) *nir.Value {
	def := v.Def()
	if def == nil || def.Block() != e.To() {
		return s.settledBefore(e, argumentFor(v, e))
	}
	if depth > 0 {
		if folded := algebra.Fold(s.fn, def, func(i int) *nir.Value { return s.valueOn(e, def.Arg(i), depth-1) }); folded != nil {
			return folded
		}
	}
	return v
}

// settledBefore returns the constant that v is if a branch on it leads straight to e, and otherwise v.
func (s *simplifier) settledBefore(e *nir.Edge, v *nir.Value) *nir.Value {
	for range maxLookBack {
		if in := e.Instr(); in.Op() == nir.OpBranch && in.Arg(0) == v {
			return s.fn.Bool(e.Index() == 0)
		}
		if v.Type() != nir.Bool || v.Block() == e.From() || len(e.From().Preds()) != 1 {
			break
		}
		e = e.From().Preds()[0]
	}
	return v
}

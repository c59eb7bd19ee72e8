package passes

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
)

// Dom returns the dominator tree of f. Do not keep it beyond the run of the pass on f.
func (c *Context) Dom(f *nir.Func) *nir.DomTree { return domTree.Of(c, f) }

// Loops returns the natural loops of f. Do not keep them beyond the run of the pass on f.
func (c *Context) Loops(f *nir.Func) *analysis.Loops { return loops.Of(c, f) }

var (
	domTree = &FuncAnalysis[*nir.DomTree]{
		Compute: func(c *Context, f *nir.Func) *nir.DomTree {
			tree := c.trees.take()
			tree.Compute(f)
			return tree
		},
		Survives: Instrs,
	}
	loops = &FuncAnalysis[*analysis.Loops]{
		Compute: func(c *Context, f *nir.Func) *analysis.Loops {
			forest := c.forests.take()
			forest.Compute(f, c.Dom(f))
			return forest
		},
		Survives: Instrs,
	}
)

// forget drops the analyses that do not survive a change.
func (c *Context) forget(state *funcState, change Change) {
	if change == CFG && state.numValues <= maxWorkspaceValues {
		c.trees.retire(state, domTree)
		c.forests.retire(state, loops)
	}
	state.facts.drop(change)
}

// recycle is for when no pass is at work.
func (c *Context) recycle() {
	c.trees.recycle()
	c.forests.recycle()
}

// store recycles the memory of an analysis that most changes make stale.
type store[T any] struct {
	stale []*T // the pass at work may still be looking at them
	spare []*T
}

// maxStored is about the most results that one pass goes through on one function.
const maxStored = 6

func (s *store[T]) take() *T {
	last := len(s.spare) - 1
	if last < 0 {
		return new(T)
	}
	result := s.spare[last]
	s.spare = slices.Delete(s.spare, last, last+1)
	return result
}

func (s *store[T]) retire(state *funcState, a *FuncAnalysis[*T]) {
	if result, ok := state.facts.find(a); ok && len(s.stale)+len(s.spare) < maxStored {
		s.stale = append(s.stale, result.(*T))
	}
}

func (s *store[T]) recycle() {
	if len(s.stale) > 0 {
		s.spare = append(s.spare, s.stale...)
		s.stale = slices.Delete(s.stale, 0, len(s.stale))
	}
}

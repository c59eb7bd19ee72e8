package ipo

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
)

// Inlining replaces calls by the bodies of their callees.
//
// It decides bottom-up, so a callee is costed with all that will be inlined
// into it. But it copies top-down, from bodies that are still as they were, so
// each instruction of the result is made once however deep the calls nest, and
// nothing is copied into a function that is about to go.
var Inlining = passes.ForModule("core.inlining", inline)

// plan is what was decided for one function.
type plan struct {
	cost
	heat   heat
	sites  []site
	chosen []*nir.Instr // its calls that are to be inlined, in layout order
	// inlinedCalls counts the chosen calls of it. If that is all, it can go.
	inlinedCalls int
}

type inliner struct {
	c      *passes.Context
	graph  *analysis.CallGraph
	plans  []plan // by place in the bottom-up order
	growth int    // how many instructions the module may still gain
	copier
}

func inline(c *passes.Context, m *nir.Module) passes.Change {
	graph := passes.CallGraph.Of(c)
	n := inliner{c: c, graph: graph, plans: make([]plan, len(graph.BottomUp()))}
	n.findHeat()
	n.decide()
	changed := false
	for _, f := range slices.Backward(graph.BottomUp()) {
		if n.isAbsorbed(f) {
			c.Changed(f, passes.CFG)
			f.ClearBody()
		} else if calls := n.plan(f).chosen; len(calls) > 0 {
			n.expandAll(f, calls)
			c.Changed(f, passes.CFG)
			c.Outline(f) // while f is in the processor's cache
			changed = true
		}
	}
	m.RemoveSymbols(func(s nir.Symbol) bool {
		f, ok := s.(*nir.Func)
		return ok && n.isAbsorbed(f)
	})
	return passes.Listed.If(changed)
}

func (n *inliner) plan(f *nir.Func) *plan { return &n.plans[n.graph.Place(f)] }

// isAbsorbed reports whether nothing refers to f once the chosen calls are inlined.
func (n *inliner) isAbsorbed(f *nir.Func) bool {
	inlined := n.plan(f).inlinedCalls
	return inlined > 0 && inlined == len(n.graph.Callers(f)) && n.graph.OnlyCalled(f)
}

// expandAll inlines calls, then the chosen calls that those bring in, and so on.
func (n *inliner) expandAll(f *nir.Func, calls []*nir.Instr) {
	for len(calls) > 0 {
		var branching, next []*nir.Instr
		for _, call := range calls {
			if !fitsInPlace(call) {
				branching = append(branching, call)
			}
		}
		continuations := isolate(branching)
		for _, call := range calls {
			var continuation *nir.Block
			if len(branching) > 0 && branching[0] == call {
				continuation, branching, continuations = continuations[0], branching[1:], continuations[1:]
			}
			next = n.expand(call, continuation, n.plan(call.Callee()).chosen, next)
		}
		calls = next
	}
	f.RemoveUnreachable() // a handler, or the code after a callee that does not return
}

// fitsInPlace reports whether the callee's instructions can simply take the place of call.
func fitsInPlace(call *nir.Instr) bool {
	return !call.HasUnwindEdge() && call.Callee().Entry().Terminator().Op() == nir.OpReturn
}

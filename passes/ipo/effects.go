package ipo

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
)

// EffectInference records on each function what it can really do, and whether
// it can return, for other passes and the back ends to rely on. It removes the
// unwind edges of calls that cannot unwind, and what follows a call that cannot return.
var EffectInference = passes.ForModule("core.effect_inference", inferEffects)

func inferEffects(c *passes.Context, m *nir.Module) passes.Change {
	graph := passes.CallGraph.Of(c)
	effects := analysis.NewEffects(graph) // the cached ones may have been blunted
	changed := false
	for _, f := range graph.BottomUp() {
		if f.Entry() == nil {
			continue
		}
		narrowed := f.Effects != effects.OfFunc(f).Effects
		f.Effects = effects.OfFunc(f).Effects
		pruned := pruneExits(c.Outline(f), effects)
		if pruned {
			f.RemoveUnreachable()
			c.Changed(f, passes.CFG)
		}
		if !c.Outline(f).Returns && !f.Is(nir.NoReturn) {
			f.Attrs, narrowed = f.Attrs|nir.NoReturn, true
		}
		if narrowed {
			for _, call := range graph.Callers(f) {
				if call.Block() != nil {
					c.Changed(call.Block().Func(), passes.Listed)
				}
			}
		}
		changed = changed || narrowed || pruned
	}
	return passes.Listed.If(changed)
}

// pruneExits removes the ways on from a call that it never takes.
func pruneExits(outline *analysis.Outline, effects *analysis.Effects) (pruned bool) {
	for _, call := range outline.Calls {
		in := call.Instr
		if in.Block() == nil {
			continue // it followed a call that was cut
		}
		if in.HasUnwindEdge() && !effects.Of(in).Effects.Has(nir.Unwinds) {
			in.DropUnwindEdge()
			pruned = true
		}
		if call.Callee != nil && call.Callee.Is(nir.NoReturn) && cutAfter(in) {
			pruned = true
		}
	}
	return pruned
}

func cutAfter(call *nir.Instr) bool {
	next := call.Next()
	if call.HasUnwindEdge() {
		next = call.Edge(0).To().First()
	}
	if next.Op() == nir.OpUnreachable {
		return false
	}
	cutFrom(next)
	return true
}

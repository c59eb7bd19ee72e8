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
		pruned, returns := pruneExits(f, func(in *nir.Instr) bool { return effects.Of(in).Effects.Has(nir.Unwinds) })
		c.Changed(f, passes.CFG.If(pruned))
		if !returns && !f.Is(nir.NoReturn) {
			f.Attrs, narrowed = f.Attrs|nir.NoReturn, true
		}
		if narrowed {
			for _, call := range graph.Callers(f) {
				if call.Block() != nil {
					c.Changed(call.Block().Func(), passes.Instrs)
				}
			}
		}
		changed = changed || narrowed || pruned
	}
	return passes.Listed.If(changed)
}

// pruneExits removes the ways on from a call that it never takes, and reports whether f still has a return.
func pruneExits(f *nir.Func, mayUnwind func(*nir.Instr) bool) (pruned, returns bool) {
	for b := range f.Blocks() {
		if last := b.Terminator(); last.HasUnwindEdge() && !mayUnwind(last) {
			last.DropUnwindEdge()
			pruned = true
		}
		for in := range b.Instrs() {
			if in.Op() == nir.OpCall && in.Callee().Is(nir.NoReturn) {
				pruned = cutAfter(in) || pruned
				break
			}
		}
	}
	if pruned {
		f.RemoveUnreachable()
	}
	for b := range f.Blocks() {
		returns = returns || b.Terminator().Op() == nir.OpReturn
	}
	return pruned, returns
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

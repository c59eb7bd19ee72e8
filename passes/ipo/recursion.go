package ipo

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
)

// RecursionUnrolling inlines a small function into itself, once. That halves the
// depth of its calls, and in a walk of a tree spares most of them.
var RecursionUnrolling = passes.ForModule("core.recursion_unrolling", unrollRecursion)

// The most instructions in a function that is unrolled, and in all its copies.
const (
	maxRecursiveSize = 60
	maxUnrolledSize  = 150
)

func unrollRecursion(c *passes.Context, m *nir.Module) passes.Change {
	var bodies copier
	originals := map[nir.Symbol]bool{}
	for _, f := range slices.Clone(m.Funcs()) {
		calls := callsToUnroll(c, f)
		if len(calls) == 0 {
			continue
		}
		// The copier reads a body that is not the one it adds to.
		original := m.NewFunc(f.Name()+".original", f.Sig)
		nir.NewCloner(original).Blocks(slices.Collect(f.Blocks()), nil)
		originals[original] = true
		for i, continuation := range isolate(calls) {
			c.Remark(f, calls[i].Pos, "%s is inlined into itself", title(f))
			calls[i].SetCallee(original)
			bodies.expand(calls[i], continuation, nil, nil)
		}
		original.ClearBody()
		f.RemoveUnreachable()
		c.Changed(f, passes.CFG)
	}
	if len(originals) == 0 {
		return passes.Nothing
	}
	m.RemoveSymbols(func(s nir.Symbol) bool { return originals[s] })
	return passes.Listed
}

// callsToUnroll returns f's calls of itself, if they are a good part of what it costs.
func callsToUnroll(c *passes.Context, f *nir.Func) (calls []*nir.Instr) {
	callsItself := func(call analysis.Call) bool { return call.Callee == f }
	if f.Is(nir.NoInline) || f.Is(nir.Cold) || !slices.ContainsFunc(c.Outline(f).Calls, callsItself) {
		return nil
	}
	size := 0
	for in := range f.Instrs() {
		// Slots would add up in the frame.
		if size += sizeOf(in); size > maxRecursiveSize || in.Op() == nir.OpSlot {
			return nil
		}
		if in.Callee() == f {
			calls = append(calls, in)
		}
	}
	if len(calls)*size > maxUnrolledSize || len(c.Loops(f).InnerFirst()) > 0 {
		return nil
	}
	return calls
}

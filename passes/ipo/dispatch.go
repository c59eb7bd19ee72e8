package ipo

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
)

// DispatchExpansion does what [Devirtualization] does for a larger set of
// targets, where the call is in a loop and all of them are small enough to be
// inlined there. The tests alone would cost more than the indirect call; the gain
// is that no call is left, so the loop keeps its state in registers.
var DispatchExpansion = passes.ForModule("core.dispatch_expansion", expandDispatch)

const (
	maxExpandedTargets = 12
	maxTargetSize      = 100 // in instructions
	maxExpandedSize    = 1000
	// expansionBudget bounds the targets of all calls together. It leaves the inliner room for other work.
	expansionBudget = baseGrowth / 2
)

func expandDispatch(c *passes.Context, m *nir.Module) passes.Change {
	budget, change := expansionBudget, passes.Nothing
	for _, f := range m.Funcs() {
		if f.Entry() == nil || f.Is(nir.Cold) || !c.Outline(f).HasCycle {
			continue
		}
		var calls []*nir.Instr
		for _, call := range c.Outline(f).Calls {
			in := call.Instr
			if in.Op() != nir.OpCallIndirect {
				continue
			}
			if size, ok := expandedSize(c, in); ok && size <= budget && c.Loops(f).Of(in.Block()) != nil {
				c.Remark(f, in.Pos, "indirect call in a loop made a choice of %d small functions", len(in.Targets()))
				calls, budget = append(calls, in), budget-size
			}
		}
		for i, continuation := range isolate(calls) {
			guard(calls[i], continuation)
		}
		if len(calls) > 0 {
			c.Changed(f, passes.CFG)
			change = passes.Listed
		}
	}
	return change
}

// expandedSize returns the size of all the targets of call, if it is likely that they will be inlined.
func expandedSize(c *passes.Context, call *nir.Instr) (total int, ok bool) {
	targets := call.Targets()
	if len(targets) <= maxGuardedTargets || len(targets) > maxExpandedTargets || slices.Contains(targets, call.Block().Func()) {
		return 0, false
	}
	for _, target := range targets {
		if target.Entry() == nil || target.Is(nir.NoInline) || c.Outline(target).HasCycle {
			return 0, false
		}
		size := 0
		for in := range target.Instrs() {
			if size += sizeOf(in); size > maxTargetSize {
				return 0, false
			}
		}
		total += size
	}
	return total, total <= maxExpandedSize
}

package host

import (
	"github.com/morphc/morphc/passes/ipo"
	"github.com/morphc/morphc/passes/memory"
)

// Memory returns the passes over memory and the whole program, by component class.
func Memory() map[string]any {
	return byName(
		memory.ScalarReplacement, memory.LoadForwarding, memory.DeadStoreElimination,
		memory.GlobalSimplification, memory.StackAllocation, memory.DeadFieldElimination,
		ipo.Inlining, ipo.Devirtualization, ipo.DispatchExpansion, ipo.RecursionUnrolling, ipo.EffectInference,
		ipo.DeadSymbolElimination, ipo.DeadParameterElimination, ipo.TailCallElimination,
	)
}

package scalar

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/cfg"
)

// Cleanup runs the cheap passes once each. It is for a pass that has just
// rewritten f and wants to see what is left.
func Cleanup(c *passes.Context, f *nir.Func) passes.Change {
	change := passes.Nothing
	for _, run := range []passes.FuncRunner{PropagateCopies, NumberValues, cfg.Simplify, RemoveDeadCode} {
		change = max(change, passes.Listed.If(c.Apply(f, run) != passes.Nothing))
	}
	return change
}

// Package scalar holds the passes that work on SSA values: constant folding and
// propagation, copy propagation, algebra, value numbering and dead code elimination.
package scalar

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/internal/algebra"
)

// FoldConstants replaces the instructions whose operands are constant, and the
// loads from read-only globals, by their results. A division by zero stays, to trap.
// Blocks go in reverse postorder, so one sweep folds a whole chain.
func FoldConstants(c *passes.Context, f *nir.Func) passes.Change {
	change := passes.Nothing
	for _, b := range c.Dom(f).ReversePostorder() {
		for in := range b.Instrs() {
			if v := algebra.Fold(f, in, in.Arg); v != nil {
				in.ReplaceWith(v)
				change = passes.Instrs
			}
		}
	}
	return change
}

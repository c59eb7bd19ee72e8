package scalar

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/internal/algebra"
)

// Simplify rewrites expressions by the rules of algebra, which hold for every
// input, and folds the constants that this uncovers.
func Simplify(c *passes.Context, f *nir.Func) passes.Change {
	simplifier, change := passes.Workspace[algebra.Simplifier](c, f), passes.Nothing
	simplifier.Reset(f)
	for _, b := range c.Dom(f).ReversePostorder() {
		for in := range b.Instrs() {
			if simplifier.Simplify(in) {
				change = passes.Instrs
			}
		}
	}
	return change
}

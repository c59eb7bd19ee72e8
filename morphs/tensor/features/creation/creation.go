// Package creation has the roots of the features that make a tensor out of something else.
package creation

import (
	"github.com/morphc/morphc/morphs/tensor/internal/lower"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// Root serves the features that take sizes or values.
type Root struct{ lower.Direct }

// From is the root of Tensor.From.
type From struct{ lower.Direct }

// Lower passes the array and how deep it is nested, which only its type can tell.
func (From) Lower(c trail.LoweringContext, fact trail.Fact) ([]*nir.Value, error) {
	use := fact.(lower.Use)
	var depth int64
	for t := use.Args[0].Type; t.Kind == types.KindArray; t = t.Elem() {
		depth++
	}
	return use.Emit(c, c.Pass(use.Args[0]), c.Builder().Int(nir.I32, depth)), nil
}

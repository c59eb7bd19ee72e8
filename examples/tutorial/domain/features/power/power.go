// Package power is the root of the trail Num.Power(base, exponent).
package power

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// Fact is what checking has learnt of one trail.
type Fact struct {
	trail.View
	Factor, Modulus *trail.Arg // nil without that link
}

// ResultType is all that the compiler asks of a fact.
func (f *Fact) ResultType() *types.Type { return f.Result }

// Root starts the fact and, in the end, lowers it.
type Root struct{}

// Begin gets a trail whose arguments already fit the manifest.
func (Root) Begin(_ trail.SemanticContext, view trail.View) (trail.Fact, error) {
	return &Fact{View: view}, nil
}

// Lower makes one instruction of the whole trail.
func (Root) Lower(c trail.LoweringContext, fact trail.Fact) ([]*nir.Value, error) {
	f := fact.(*Fact)
	or := func(arg *trail.Arg, fallback int64) *nir.Value {
		if arg == nil {
			return c.Builder().Int(nir.I64, fallback)
		}
		return c.Pass(*arg)
	}
	return c.Emit(f.Family, nil, c.Leaves(f.Result), c.Pass(f.Args[0]), c.Pass(f.Args[1]), or(f.Factor, 1), or(f.Modulus, 0)), nil
}

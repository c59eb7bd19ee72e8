// Package snap is the root of Geo.Snap, which rounds a number towards zero to a multiple of a step.
package snap

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// SymbolAttr is the instruction's attribute that names its runtime symbol.
const SymbolAttr = "symbol"

// Root is the root component.
type Root struct{}

type fact struct{ trail.View }

func (f fact) ResultType() *types.Type { return f.Result }

// Begin has nothing to add to what the manifest has checked.
func (Root) Begin(_ trail.SemanticContext, view trail.View) (trail.Fact, error) {
	return fact{view}, nil
}

// Lower emits one instruction, with the symbol that the builtin family has for the type.
func (Root) Lower(c trail.LoweringContext, recorded trail.Fact) ([]*nir.Value, error) {
	f := recorded.(fact)
	symbol, err := c.Builtin(f.Result)
	if err != nil {
		return nil, err
	}
	attrs := nir.Record{{Name: SymbolAttr, Value: nir.String(symbol.Name)}}
	return c.Emit(f.Family, attrs, c.Leaves(f.Result), c.Pass(f.Args[0]), c.Pass(f.Args[1])), nil
}

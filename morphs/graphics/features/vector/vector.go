// Package vector is the root of the operators on vectors and colours.
package vector

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// Root is the root component.
type Root struct{ ops map[route.FamilyID]nir.Op }

type fact struct {
	op       nir.Op
	operands []trail.Arg
	result   *types.Type
}

func (f fact) ResultType() *types.Type { return f.result }

// Bind pairs each family with its op.
func (root *Root) Bind(r *sdk.Resolver) error {
	root.ops = map[route.FamilyID]nir.Op{
		r.Family("graphics.vector.add"): nir.OpFAdd,
		r.Family("graphics.vector.sub"): nir.OpFSub,
		r.Family("graphics.vector.mul"): nir.OpFMul,
		r.Family("graphics.vector.div"): nir.OpFDiv,
		r.Family("graphics.vector.neg"): nir.OpFNeg,
	}
	return nil
}

// Begin records the operands.
func (root *Root) Begin(_ trail.SemanticContext, view trail.View) (trail.Fact, error) {
	return fact{root.ops[view.Family], view.Args, view.Result}, nil
}

// Lower applies the op to each component. A scalar serves as all of them.
func (*Root) Lower(c trail.LoweringContext, recorded trail.Fact) ([]*nir.Value, error) {
	f, b := recorded.(fact), c.Builder()
	result := make([]*nir.Value, len(f.result.Fields))
	for i := range result {
		component := func(operand int) *nir.Value {
			value := c.Value(f.operands[operand])
			return value[min(i, len(value)-1)]
		}
		if len(f.operands) == 1 {
			result[i] = b.Unary(f.op, component(0))
		} else {
			result[i] = b.Binary(f.op, component(0), component(1))
		}
	}
	return result, nil
}

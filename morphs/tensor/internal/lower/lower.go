// Package lower has what the roots of the tensor features share.
package lower

import (
	"github.com/morphc/morphc/morphs/tensor/internal/kernel"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// Use is the fact of any tensor feature. The manifests say all that there is to check.
type Use struct{ trail.View }

// ResultType returns the type that the manifest gives.
func (u Use) ResultType() *types.Type { return u.Result }

// Operands returns the receiver, if any, and the arguments.
func (u Use) Operands(c trail.LoweringContext) []*nir.Value {
	operands := make([]*nir.Value, len(u.Args))
	for i, arg := range u.Args {
		operands[i] = c.Pass(arg)
	}
	return operands
}

// Emit adds the instruction of the feature itself.
func (u Use) Emit(c trail.LoweringContext, operands ...*nir.Value) []*nir.Value {
	return c.Emit(u.Family, u.Attrs(c), c.Leaves(u.Result), operands...)
}

// Attrs names the type of the elements, which is the feature's last type argument.
func (u Use) Attrs(c trail.LoweringContext) nir.Record {
	return kernel.ElementAttrs(c.Leaves(u.TypeArgs[len(u.TypeArgs)-1])[0])
}

// Direct is a root whose feature is one instruction on its arguments.
type Direct struct{}

// Begin records the use.
func (Direct) Begin(_ trail.SemanticContext, view trail.View) (trail.Fact, error) {
	return Use{view}, nil
}

// Lower adds the instruction.
func (Direct) Lower(c trail.LoweringContext, fact trail.Fact) ([]*nir.Value, error) {
	use := fact.(Use)
	return use.Emit(c, use.Operands(c)...), nil
}

// Scalars is the part of a root that lets a number stand for a tensor of rank 0.
type Scalars struct {
	Direct
	scalar route.FamilyID
}

// Bind finds the family that wraps a number.
func (s *Scalars) Bind(r *sdk.Resolver) error {
	s.scalar = r.Family("tensor.scalar")
	return nil
}

// Tensor returns an operand of a use as a tensor.
func (s *Scalars) Tensor(c trail.LoweringContext, use Use, operand *nir.Value) *nir.Value {
	if operand.Type().IsPointer() {
		return operand
	}
	return c.Emit(s.scalar, use.Attrs(c), []nir.Type{nir.Ptr}, operand)[0]
}

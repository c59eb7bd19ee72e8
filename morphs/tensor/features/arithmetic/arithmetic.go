// Package arithmetic is the root of the operators on tensors, and of the
// functions and activations that work element by element.
package arithmetic

import (
	"github.com/morphc/morphc/morphs/tensor/internal/lower"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/trail"
)

// Root makes one instruction whose operands are all tensors.
type Root struct{ lower.Scalars }

// Lower wraps each number among the operands, and adds the instruction.
func (r *Root) Lower(c trail.LoweringContext, fact trail.Fact) ([]*nir.Value, error) {
	use := fact.(lower.Use)
	operands := use.Operands(c)
	for i, operand := range operands {
		operands[i] = r.Tensor(c, use, operand)
	}
	return use.Emit(c, operands...), nil
}

// Package elements has the roots of the features that read and store a tensor's elements.
package elements

import (
	"github.com/morphc/morphc/morphs/tensor/internal/lower"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
)

// Root serves the features that read or store one element.
type Root struct{ lower.Direct }

// Store is the root of a store into an entry or a slice.
type Store struct{ lower.Scalars }

// Lower adds the store, of a tensor even if the program gives a number.
func (s *Store) Lower(c trail.LoweringContext, fact trail.Fact) ([]*nir.Value, error) {
	use := fact.(lower.Use)
	operands := use.Operands(c)
	value := &operands[len(operands)-1]
	*value = s.Tensor(c, use, *value)
	return use.Emit(c, operands...), nil
}

// ToArray is the root of t.ToArray().
type ToArray struct {
	lower.Direct
	size route.FamilyID
}

// Bind finds the family that counts the elements.
func (t *ToArray) Bind(r *sdk.Resolver) error {
	t.size = r.Family("tensor.size")
	return nil
}

// Lower has the language make the array, and the runtime fill it.
func (t *ToArray) Lower(c trail.LoweringContext, fact trail.Fact) ([]*nir.Value, error) {
	use := fact.(lower.Use)
	tensor := c.Pass(use.Args[0])
	array := c.NewArray(use.Result, c.Emit(t.size, nil, []nir.Type{nir.I64}, tensor)[0])
	c.Emit(use.Family, use.Attrs(c), nil, tensor, array)
	return []*nir.Value{array}, nil
}

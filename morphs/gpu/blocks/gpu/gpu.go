// Package gpu is the statement form
//
//	gpu (prefer: discrete) { ... }
//
// whose tensor instructions ask to run on a device.
package gpu

import (
	"errors"

	"github.com/morphc/morphc/morphs/gpu/internal/scope"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
)

// Block is the form's component.
type Block struct{ begin, end route.FamilyID }

type fact struct {
	selector scope.Selector
	body     trail.Body
}

// Bind finds the families that Lower emits.
func (block *Block) Bind(r *sdk.Resolver) error {
	block.begin, block.end = r.Family(scope.BeginFamily), r.Family(scope.EndFamily)
	return nil
}

// Check reads the selector, and refuses a block inside another.
func (block *Block) Check(c trail.FormContext, view trail.FormView) (trail.FormFact, error) {
	for _, outer := range c.Enclosing() {
		if outer.Component == trail.FormComponent(block) {
			return nil, errors.New("a gpu block cannot be inside another")
		}
	}
	selector, err := readSelector(view.Args)
	return fact{selector, *view.Body}, err
}

// Lower enters a scope, and leaves it on every way out of the body.
func (block *Block) Lower(c trail.FormLoweringContext, recorded trail.FormFact) error {
	f := recorded.(fact)
	c.Emit(block.begin, nil, nil, f.selector.Operands(c.Builder().Func)...)
	c.LowerBody(f.body, scope.Hint, func() { c.Emit(block.end, f.selector.Attrs(), nil) })
	return nil
}

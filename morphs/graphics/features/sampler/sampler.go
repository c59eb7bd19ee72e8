// Package sampler is the root of Sampler.Create.
package sampler

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// Root is the root component.
type Root struct{}

// Fact is what the chain has asked for.
type Fact struct {
	Nearest, Clamp bool

	family route.FamilyID
	result *types.Type
}

// ResultType implements [trail.Fact].
func (f *Fact) ResultType() *types.Type { return f.result }

// Begin starts with linear filtering and repeat.
func (Root) Begin(_ trail.SemanticContext, view trail.View) (trail.Fact, error) {
	return &Fact{family: view.Family, result: view.Result}, nil
}

// Lower emits one instruction for the whole chain.
func (Root) Lower(c trail.LoweringContext, recorded trail.Fact) ([]*nir.Value, error) {
	f, b := recorded.(*Fact), c.Builder()
	return c.Emit(f.family, nil, c.Leaves(f.result), b.Bool(f.Nearest), b.Bool(f.Clamp)), nil
}

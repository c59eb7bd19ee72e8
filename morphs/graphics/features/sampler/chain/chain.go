// Package chain has the links that may follow Sampler.Create().
package chain

import (
	"github.com/morphc/morphc/morphs/graphics/features/sampler"
	"github.com/morphc/morphc/sdk/trail"
)

// Nearest takes the closest texel, in place of a blend of four.
type Nearest struct{}

// Apply implements [trail.ChainSemantic].
func (Nearest) Apply(_ trail.SemanticContext, _ trail.Segment, fact trail.Fact) error {
	fact.(*sampler.Fact).Nearest = true
	return nil
}

// Clamp extends a texture's edges, in place of repeating it.
type Clamp struct{}

// Apply implements [trail.ChainSemantic].
func (Clamp) Apply(_ trail.SemanticContext, _ trail.Segment, fact trail.Fact) error {
	fact.(*sampler.Fact).Clamp = true
	return nil
}

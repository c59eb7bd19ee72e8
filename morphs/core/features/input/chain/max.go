package chain

import (
	"github.com/morphc/morphc/morphs/core/features/input"
	"github.com/morphc/morphc/sdk/trail"
)

// Max is the link that gives the greatest number to accept.
type Max struct{}

// Apply records the bound.
func (Max) Apply(_ trail.SemanticContext, segment trail.Segment, fact trail.Fact) error {
	f := fact.(*input.Fact)
	return recordBound("Max", f, &f.Max, segment)
}

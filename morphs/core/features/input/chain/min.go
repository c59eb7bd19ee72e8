package chain

import (
	"github.com/morphc/morphc/morphs/core/features/input"
	"github.com/morphc/morphc/sdk/trail"
)

// Min is the link that gives the least number to accept.
type Min struct{}

// Apply records the bound.
func (Min) Apply(_ trail.SemanticContext, segment trail.Segment, fact trail.Fact) error {
	f := fact.(*input.Fact)
	return recordBound("Min", f, &f.Min, segment)
}

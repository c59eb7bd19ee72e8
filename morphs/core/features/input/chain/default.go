package chain

import (
	"github.com/morphc/morphc/morphs/core/features/input"
	"github.com/morphc/morphc/sdk/trail"
)

// Default is the link that gives the result for want of a good answer.
type Default struct{}

// Apply records the fallback.
func (Default) Apply(_ trail.SemanticContext, segment trail.Segment, fact trail.Fact) error {
	f := fact.(*input.Fact)
	f.Options |= input.HasDefault
	return record("Default", &f.Default, segment)
}

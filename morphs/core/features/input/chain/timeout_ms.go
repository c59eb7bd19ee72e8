package chain

import (
	"github.com/morphc/morphc/morphs/core/features/input"
	"github.com/morphc/morphc/sdk/trail"
)

// TimeoutMs is the link that limits the wait for each line.
type TimeoutMs struct{}

// Apply records the limit.
func (TimeoutMs) Apply(_ trail.SemanticContext, segment trail.Segment, fact trail.Fact) error {
	return record("TimeoutMs", &fact.(*input.Fact).TimeoutMs, segment)
}

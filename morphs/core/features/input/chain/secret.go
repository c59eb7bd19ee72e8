package chain

import (
	"fmt"

	"github.com/morphc/morphc/morphs/core/features/input"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// Secret is the link that keeps a terminal from showing the answer.
type Secret struct{}

// Apply marks the trail as secret.
func (Secret) Apply(_ trail.SemanticContext, _ trail.Segment, fact trail.Fact) error {
	f := fact.(*input.Fact)
	if f.Type != types.String {
		return fmt.Errorf("only an Input of a string can be Secret, not one of %s", f.Type)
	}
	if f.Options.Has(input.Secret) {
		return repeated("Secret")
	}
	f.Options |= input.Secret
	return nil
}

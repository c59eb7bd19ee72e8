// Package repl is what the Input trail does differently in the REPL.
package repl

import (
	"github.com/morphc/morphc/morphs/core/features/input"
	"github.com/morphc/morphc/sdk/trail"
)

// Behavior has an answer read through the REPL's own console, so that it can be
// edited as an entry can. It does not join the history.
type Behavior struct{}

// Adapt marks the trail as one for the console.
func (Behavior) Adapt(_ trail.SemanticContext, fact trail.Fact) error {
	fact.(*input.Fact).Options |= input.Console
	return nil
}

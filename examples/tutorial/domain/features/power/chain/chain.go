// Package chain has the links that may follow Num.Power.
package chain

import (
	"errors"

	"github.com/morphc/morphc/sdk/trail"

	"example.com/num/features/power"
)

// Times multiplies the power.
type Times struct{}

// Apply records the factor.
func (Times) Apply(_ trail.SemanticContext, segment trail.Segment, fact trail.Fact) error {
	f := fact.(*power.Fact)
	if f.Factor != nil || f.Modulus != nil {
		return errors.New("there can be one Times, before any Modulo")
	}
	f.Factor = &segment.Args[0]
	return nil
}

// Modulo reduces the result, which is then exact however large the power.
type Modulo struct{}

// Apply records the modulus.
func (Modulo) Apply(c trail.SemanticContext, segment trail.Segment, fact trail.Fact) error {
	f := fact.(*power.Fact)
	if f.Modulus != nil {
		return errors.New("there can be one Modulo")
	}
	f.Modulus = &segment.Args[0]
	if value, known := c.Constant(*f.Modulus); known && value.(int64) < 0 {
		return &trail.Error{Span: f.Modulus.Span, Message: "a modulus cannot be negative"}
	}
	return nil
}

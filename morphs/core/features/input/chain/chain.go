// Package chain has the links of the Input trail. Each checks that it suits the
// trail and records itself in the fact; none emits NIR.
package chain

import (
	"fmt"

	"github.com/morphc/morphc/morphs/core/features/input"
	"github.com/morphc/morphc/sdk/trail"
)

func repeated(link string) error { return fmt.Errorf("this Input already has a %s link", link) }

// record keeps a link's one argument in its place in the fact.
func record(link string, place **trail.Arg, segment trail.Segment) error {
	if *place != nil {
		return repeated(link)
	}
	*place = &segment.Args[0]
	return nil
}

func recordBound(link string, f *input.Fact, place **trail.Arg, segment trail.Segment) error {
	if !f.Type.IsNumeric() {
		return fmt.Errorf("%s needs an Input of a number, not of %s", link, f.Type)
	}
	return record(link, place, segment)
}

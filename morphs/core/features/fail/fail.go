// Package fail is the root of core.fail, by which any language stops a program as a trap
// does, but in its own words: FILE:LINE: error: MESSAGE, and status 1.
package fail

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// Root is the component of the feature.
type Root struct{}

type fact struct{ trail.View }

func (fact) ResultType() *types.Type { return types.Void }

// Begin has nothing to check.
func (Root) Begin(_ trail.SemanticContext, view trail.View) (trail.Fact, error) {
	return fact{view}, nil
}

// Lower adds the instruction and ends the block, so that passes know a check has passed in the code after it.
func (Root) Lower(c trail.LoweringContext, f trail.Fact) ([]*nir.Value, error) {
	b, view, heading := c.Builder(), f.(fact).View, "error: "
	if b.Pos.File != 0 {
		heading = fmt.Sprintf("%s:%d: %s", b.Module().FileName(b.Pos.File), b.Pos.Line, heading)
	}
	c.Emit(view.Family, nil, nil, slices.Concat(c.Text(heading), c.Value(view.Args[0]))...)
	b.Unreachable()
	return nil, nil
}

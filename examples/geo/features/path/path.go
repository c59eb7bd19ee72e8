// Package path is the root of Path.Of, which makes a path of any number of points.
package path

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// Of is the root component.
type Of struct{ create, add route.FamilyID }

type fact struct {
	path   *types.Type
	points []trail.Arg
}

func (f *fact) ResultType() *types.Type { return f.path }

// Bind finds the families that Lower emits.
func (of *Of) Bind(r *sdk.Resolver) error {
	of.create, of.add = r.Family("geo.path.new"), r.Family("geo.path.add")
	return nil
}

// Begin records the points.
func (*Of) Begin(_ trail.SemanticContext, view trail.View) (trail.Fact, error) {
	return &fact{view.Result, view.Args}, nil
}

// Lower makes an empty path and adds each point.
func (of *Of) Lower(c trail.LoweringContext, recorded trail.Fact) ([]*nir.Value, error) {
	f := recorded.(*fact)
	path := c.Emit(of.create, nil, c.Leaves(f.path))
	for _, point := range f.points {
		c.Emit(of.add, nil, nil, path[0], c.Pass(point))
	}
	return path, nil
}

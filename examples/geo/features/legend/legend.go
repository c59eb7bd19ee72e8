// Package legend is the root of Geo.Legend, which gives the text of a declared legend.
package legend

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// NameAttr is the instruction's attribute that names the legend.
const NameAttr = "legend"

// Root is the root component.
type Root struct{}

type fact struct {
	family route.FamilyID
	name   string
}

func (fact) ResultType() *types.Type { return types.String }

// Begin needs the name as a constant.
func (Root) Begin(c trail.SemanticContext, view trail.View) (trail.Fact, error) {
	name, ok := c.Constant(view.Args[0])
	if !ok {
		return nil, &trail.Error{Span: view.Args[0].Span, Message: "the name of a legend must be a constant"}
	}
	return fact{view.Family, name.(string)}, nil
}

// Lower emits an instruction that fills in a string.
func (Root) Lower(c trail.LoweringContext, recorded trail.Fact) ([]*nir.Value, error) {
	f := recorded.(fact)
	result := c.Temp(types.String)
	c.Emit(f.family, nir.Record{{Name: NameAttr, Value: nir.String(f.name)}}, nil, result)
	return c.Load(types.String, result), nil
}

// Package zoom is the statement form
//
//	zoom(2) { ... }
//
// which multiplies Geo.Scale() until its body is left, in whatever way.
package zoom

import (
	"errors"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// Form is the form's component.
type Form struct{ get, set route.FamilyID }

type fact struct {
	factor trail.Arg
	body   trail.Body
}

// Bind finds the families that Lower emits.
func (form *Form) Bind(r *sdk.Resolver) error {
	form.get, form.set = r.Family("geo.scale"), r.Family("geo.set_scale")
	return nil
}

// Check wants one number.
func (*Form) Check(c trail.FormContext, view trail.FormView) (trail.FormFact, error) {
	if len(view.Args) != 1 {
		return nil, errors.New("zoom takes one factor")
	}
	factor, _ := c.CheckArg(view.Args[0], types.Double)
	return fact{factor, *view.Body}, nil
}

// Lower sets the scale around the body.
func (form *Form) Lower(c trail.FormLoweringContext, recorded trail.FormFact) error {
	f := recorded.(fact)
	outer := c.Emit(form.get, nil, []nir.Type{nir.F64})[0]
	c.Emit(form.set, nil, nil, c.Builder().Binary(nir.OpFMul, outer, c.Pass(f.factor)))
	c.LowerBody(f.body, "", func() { c.Emit(form.set, nil, nil, outer) })
	return nil
}

// Package matrix is the root of Matrix4's constructors and products. A matrix
// is sixteen SSA values, column by column, so the passes see all of the arithmetic.
package matrix

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// Root is the root component.
type Root struct {
	formulas map[route.FamilyID]formula
	sin, cos route.FamilyID
}

// A formula computes a result from the floats of all its arguments.
type formula func(algebra, floats) floats

type floats = []*nir.Value

type fact struct {
	formula formula
	args    []trail.Arg
	result  *types.Type
}

func (f fact) ResultType() *types.Type { return f.result }

// Bind pairs each family with its formula.
func (root *Root) Bind(r *sdk.Resolver) error {
	family := func(verb string) route.FamilyID { return r.Family("graphics.matrix4." + verb) }
	root.sin, root.cos = family("sin"), family("cos")
	root.formulas = map[route.FamilyID]formula{
		family("identity"):     func(a algebra, _ floats) floats { return a.identity() },
		family("translation"):  algebra.translation,
		family("scale"):        algebra.scale,
		family("rotation_x"):   rotation(1, 2),
		family("rotation_y"):   rotation(2, 0),
		family("rotation_z"):   rotation(0, 1),
		family("orthographic"): algebra.orthographic,
		family("perspective"):  algebra.perspective,
		family("look_at"):      algebra.lookAt,
		family("mul"):          algebra.product,
		family("transform"):    algebra.transform,
	}
	return nil
}

// Begin records the arguments.
func (root *Root) Begin(_ trail.SemanticContext, view trail.View) (trail.Fact, error) {
	return fact{root.formulas[view.Family], view.Args, view.Result}, nil
}

// Lower writes the formula out.
func (root *Root) Lower(c trail.LoweringContext, recorded trail.Fact) ([]*nir.Value, error) {
	f := recorded.(fact)
	var args floats
	for _, arg := range f.args {
		args = append(args, c.Value(arg)...)
	}
	return f.formula(algebra{c, root}, args), nil
}

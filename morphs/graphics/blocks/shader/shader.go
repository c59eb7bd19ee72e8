// Package shader is the declaration form
//
//	Flat is shader { ink as Color; Vertex method(...) { ... } Fragment method() { ... } }
//
// It becomes a named artifact. The language of its two stages is in package shading.
package shader

import (
	"errors"

	"github.com/morphc/morphc/morphs/graphics/internal/shading"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/trail"
)

// Form is the form's component. Its fact is a [*shading.Shader].
type Form struct{ types shading.Types }

// Bind finds the types that shaders work with.
func (form *Form) Bind(r *sdk.Resolver) error {
	form.types = shading.FindTypes(r.Type)
	return nil
}

// Check compiles the stages, and leaves other methods to the front end.
func (form *Form) Check(c trail.FormContext, view trail.FormView) (trail.FormFact, error) {
	return shading.Compile(view.Name, view.Members, form.types, c.DeclareMethod)
}

// Lower stores the artifact in the module.
func (*Form) Lower(c trail.FormLoweringContext, fact trail.FormFact) error {
	fact.(*shading.Shader).Store(c.Builder().Module())
	return nil
}

// StrayPass is the component of `pass name;`. A shader reads those of its
// stages itself, so any that comes here is out of place.
type StrayPass struct{}

var errStrayPass = errors.New(shading.MisplacedPass)

// Check refuses the statement.
func (StrayPass) Check(trail.FormContext, trail.FormView) (trail.FormFact, error) {
	return nil, errStrayPass
}

// Lower is never reached, as Check refuses.
func (StrayPass) Lower(trail.FormLoweringContext, trail.FormFact) error { return errStrayPass }

// Package material has the roots of Material<S>() and of stores to its uniforms.
package material

import (
	"fmt"

	"github.com/morphc/morphc/morphs/graphics/internal/shading"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// ShaderAttr is the attribute of graphics.material.create that names the shader's artifact.
const ShaderAttr = "shader"

// Create is the root of Material<S>().
type Create struct{}

type creation struct {
	family route.FamilyID
	shader *shading.Shader
	result *types.Type
}

func (f creation) ResultType() *types.Type { return f.result }

func shaderOf(view trail.View) (*shading.Shader, error) {
	t := view.TypeArgs[0]
	if decl, ok := t.Decl.(*trail.TypeDecl); ok {
		if shader, ok := decl.Fact.(*shading.Shader); ok {
			return shader, nil
		}
	}
	return nil, fmt.Errorf("a material needs a shader, and %s is not one", t)
}

// Begin finds the shader.
func (Create) Begin(_ trail.SemanticContext, view trail.View) (trail.Fact, error) {
	shader, err := shaderOf(view)
	return creation{view.Family, shader, view.Result}, err
}

// Lower emits an instruction that names the shader's artifact.
func (Create) Lower(c trail.LoweringContext, recorded trail.Fact) ([]*nir.Value, error) {
	f := recorded.(creation)
	name := f.shader.Store(c.Builder().Module())
	return c.Emit(f.family, nir.Record{{Name: ShaderAttr, Value: nir.String(name)}}, c.Leaves(f.result)), nil
}

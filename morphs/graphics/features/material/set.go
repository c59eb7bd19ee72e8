package material

import (
	"github.com/morphc/morphc/morphs/graphics/internal/shading"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// Set is the root of `material.name is value;`.
type Set struct {
	types   shading.Types
	setters map[shading.Kind]route.FamilyID
}

type store struct {
	setter          route.FamilyID
	slot            int
	material, value trail.Arg
}

func (store) ResultType() *types.Type { return types.Void }

// Bind finds the family that sets each kind of uniform.
func (set *Set) Bind(r *sdk.Resolver) error {
	setter := func(name string) route.FamilyID { return r.Family("graphics.material.set_" + name) }
	set.types = shading.FindTypes(r.Type)
	set.setters = map[shading.Kind]route.FamilyID{
		shading.Float: setter("float"), shading.Int: setter("int"),
		shading.Vector2: setter("vec2"), shading.Vector3: setter("vec3"), shading.Vector4: setter("vec4"), shading.Color: setter("vec4"),
		shading.Matrix4: setter("matrix4"), shading.Texture2D: setter("texture"), shading.Sampler: setter("sampler"),
	}
	return nil
}

// Begin resolves the name to a slot, and converts the value to the uniform's type.
func (set *Set) Begin(c trail.SemanticContext, view trail.View) (trail.Fact, error) {
	shader, err := shaderOf(view)
	if err != nil {
		return nil, err
	}
	name, _ := c.Constant(view.Args[1])
	slot, kind, err := shader.Uniform(name.(string))
	if err != nil {
		return nil, err
	}
	value, _ := c.Convert(view.Args[2], set.types.Of(kind, c))
	return store{set.setters[kind], slot, view.Args[0], value}, nil
}

// Lower emits the setter.
func (*Set) Lower(c trail.LoweringContext, recorded trail.Fact) ([]*nir.Value, error) {
	f := recorded.(store)
	return c.Emit(f.setter, nil, nil, c.Pass(f.material), c.Builder().Int(nir.I64, int64(f.slot)), c.Pass(f.value)), nil
}

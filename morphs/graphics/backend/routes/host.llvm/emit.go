// Package hostllvm has the graphics emitter for the route host.llvm.
package hostllvm

import (
	"errors"
	"strings"

	"github.com/morphc/morphc/morphs/graphics/features/material"
	"github.com/morphc/morphc/morphs/graphics/internal/shading"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
)

// served lists the families that the package's components emit.
// Each graphics.object.verb calls the runtime symbol graphics.object_verb.
var served = []string{
	"canvas.create", "canvas.pump", "canvas.should_close", "canvas.take_resize",
	"canvas.begin_frame", "canvas.present", "canvas.end_frame", "canvas.free",
	"material.create", "material.set_float", "material.set_int", "material.set_vec2", "material.set_vec3",
	"material.set_vec4", "material.set_matrix4", "material.set_texture", "material.set_sampler",
	"sampler.create",
}

// Emitter serves all of those families from one table.
type Emitter struct {
	symbols        map[route.FamilyID]route.SymbolID
	createMaterial route.FamilyID
}

// Bind fills the table.
func (e *Emitter) Bind(r *sdk.Resolver) error {
	e.symbols = make(map[route.FamilyID]route.SymbolID, len(served))
	for _, name := range served {
		e.symbols[r.Family("graphics."+name)] = r.Symbol("graphics." + strings.Replace(name, ".", "_", 1)).ID
	}
	e.createMaterial = r.Family("graphics.material.create")
	return nil
}

// Emit calls the family's symbol on the operands. A new material also gets its shader's descriptor.
func (e *Emitter) Emit(api route.API, op route.OperationView) error {
	symbol, ok := e.symbols[op.Family]
	if !ok {
		return errors.New("the graphics emitter has no entry for this family")
	}
	args := api.MaterializeAllOperands()
	if op.Family == e.createMaterial {
		name, _ := op.Attrs.Get(material.ShaderAttr).(nir.String)
		if name == "" {
			return errors.New("the name of the material's shader is empty")
		}
		descriptor, err := api.NamedArtifactDescriptor(shading.Domain, string(name))
		if err != nil {
			return err
		}
		args = append(args, descriptor)
	}
	results, err := api.CallRuntime(symbol, args...)
	if err != nil {
		return err
	}
	return api.BindIfNamed(results...)
}

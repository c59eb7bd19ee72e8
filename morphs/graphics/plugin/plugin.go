// Package plugin is the table from the graphics package's component classes to Go values.
package plugin

import (
	hostcpp "github.com/morphc/morphc/morphs/graphics/backend/routes/host.cpp"
	hostllvm "github.com/morphc/morphc/morphs/graphics/backend/routes/host.llvm"
	"github.com/morphc/morphc/morphs/graphics/blocks/canvas"
	"github.com/morphc/morphc/morphs/graphics/blocks/shader"
	"github.com/morphc/morphc/morphs/graphics/features/material"
	"github.com/morphc/morphc/morphs/graphics/features/matrix"
	"github.com/morphc/morphc/morphs/graphics/features/sampler"
	"github.com/morphc/morphc/morphs/graphics/features/sampler/chain"
	"github.com/morphc/morphc/morphs/graphics/features/vector"
)

// Components returns a new value for each class that the manifests name.
func Components() map[string]any {
	return map[string]any{
		"graphics.vector.root":           &vector.Root{},
		"graphics.matrix4.root":          &matrix.Root{},
		"graphics.material.create.root":  material.Create{},
		"graphics.material.set.root":     &material.Set{},
		"graphics.sampler.root":          sampler.Root{},
		"graphics.sampler.chain.nearest": chain.Nearest{},
		"graphics.sampler.chain.clamp":   chain.Clamp{},
		"graphics.canvas.form":           &canvas.Form{},
		"graphics.shader.form":           &shader.Form{},
		"graphics.pass.form":             shader.StrayPass{},
		"graphics.backend.hostllvm":      &hostllvm.Emitter{},
		"graphics.backend.hostcpp":       &hostcpp.Emitter{},
	}
}

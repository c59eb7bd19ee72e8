// Package plugin is the table from the tensor package's component classes to Go values.
package plugin

import (
	hostcpp "github.com/morphc/morphc/morphs/tensor/backend/routes/host.cpp"
	hostllvm "github.com/morphc/morphc/morphs/tensor/backend/routes/host.llvm"
	"github.com/morphc/morphc/morphs/tensor/features/arithmetic"
	"github.com/morphc/morphc/morphs/tensor/features/creation"
	"github.com/morphc/morphc/morphs/tensor/features/elements"
	"github.com/morphc/morphc/morphs/tensor/features/reduction"
	"github.com/morphc/morphc/morphs/tensor/features/shape"
	"github.com/morphc/morphc/morphs/tensor/host"
)

// Components returns a new value for each class that the manifests name.
func Components() map[string]any {
	return map[string]any{
		"tensor.arithmetic.root":   &arithmetic.Root{},
		"tensor.creation.root":     creation.Root{},
		"tensor.creation.from":     creation.From{},
		"tensor.elements.root":     elements.Root{},
		"tensor.elements.store":    &elements.Store{},
		"tensor.elements.to_array": &elements.ToArray{},
		"tensor.reduction.root":    reduction.Root{},
		"tensor.shape.root":        shape.Root{},
		"tensor.backend.hostllvm":  &hostllvm.Emitter{},
		"tensor.backend.hostcpp":   &hostcpp.Emitter{},
		"tensor.fusion":            host.Fusion{},
		"tensor.early_release":     host.EarlyRelease{},
	}
}

// Package plugin is the table from the gpu package's component classes to Go values.
package plugin

import (
	"github.com/morphc/morphc/morphs/gpu/blocks/gpu"
	"github.com/morphc/morphc/morphs/gpu/host"
)

// Components returns a new value for each class that the manifests name.
func Components() map[string]any {
	return map[string]any{
		"gpu.block":         &gpu.Block{},
		"gpu.scope_lifting": host.ScopeLifting,
	}
}

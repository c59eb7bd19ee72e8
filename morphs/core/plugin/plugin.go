// Package plugin is the table from the core package's component classes to Go values.
package plugin

import (
	"maps"

	"github.com/morphc/morphc/morphs/core/host"
	"github.com/morphc/morphc/morphs/core/morphlang"
	"github.com/morphc/morphc/morphs/core/nirlang"
)

// Components returns a new value for each class that the manifests name.
func Components() map[string]any {
	components := map[string]any{
		"core.language.morph": morphlang.Language{},
		"core.language.nir":   nirlang.Language(),
	}
	maps.Copy(components, host.Providers())
	maps.Copy(components, host.Scalar())
	maps.Copy(components, host.Memory())
	maps.Copy(components, runtimeComponents())
	return components
}

// Package graphics adds vectors, windows, shaders, materials and 2D scenes to
// Morph, with a native runtime on OpenGL. docs/graphics.md is its manual.
package graphics

import (
	"embed"

	"github.com/morphc/morphc/morphs/graphics/plugin"
	"github.com/morphc/morphc/sdk"
)

//go:embed morph.toml features/*/feature.toml blocks/*/block.toml runtime
var files embed.FS

// Package returns the graphics package.
func Package() sdk.Package {
	return sdk.Package{Dir: "morphs/graphics", FS: files, Components: plugin.Components()}
}

// Package gpu adds the gpu block, which runs the tensor work in it on an OpenCL
// device, and a pass that keeps data on the device from one turn of a loop to the next.
package gpu

import (
	"embed"

	"github.com/morphc/morphc/morphs/gpu/plugin"
	"github.com/morphc/morphc/sdk"
)

//go:embed morph.toml features/*/feature.toml blocks/*/block.toml runtime
var files embed.FS

// Package returns the gpu package. It needs the tensor package.
func Package() sdk.Package {
	return sdk.Package{Dir: "morphs/gpu", FS: files, Components: plugin.Components()}
}

// Package tensor adds Tensor<T> and the NN functions to a language, with a
// native runtime and a pass that fuses element-wise work into generated kernels.
package tensor

import (
	"embed"

	"github.com/morphc/morphc/morphs/tensor/plugin"
	"github.com/morphc/morphc/sdk"
)

//go:embed morph.toml features/*/feature.toml runtime
var files embed.FS

// Package returns the tensor package.
func Package() sdk.Package {
	return sdk.Package{Dir: "morphs/tensor", FS: files, Components: plugin.Components()}
}

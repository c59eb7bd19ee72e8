// Package morphs lists the packages that come with morphc, and holds the order of their passes.
package morphs

import (
	_ "embed" // for pipelines.toml

	"github.com/morphc/morphc/morphs/core"
	"github.com/morphc/morphc/morphs/golang"
	"github.com/morphc/morphc/morphs/gpu"
	"github.com/morphc/morphc/morphs/graphics"
	"github.com/morphc/morphc/morphs/js"
	"github.com/morphc/morphc/morphs/markup"
	"github.com/morphc/morphc/morphs/tensor"
	"github.com/morphc/morphc/morphs/ui"
	"github.com/morphc/morphc/sdk"
)

//go:embed pipelines.toml
var pipelines string

// Standard returns the packages of the morphc command. They carry pipelines.toml.
func Standard() []sdk.Package {
	base := core.Package()
	base.Pipelines = sdk.File{Name: "morphs/pipelines.toml", Text: []byte(pipelines)}
	return []sdk.Package{base, tensor.Package(), gpu.Package(), graphics.Package(), golang.Package(), markup.Package(), js.Package(), ui.Package()}
}

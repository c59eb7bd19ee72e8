// Package whole is a pass that drops the rounding of numbers that are already whole.
package whole

import (
	"embed"

	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/sdk"
)

//go:embed morph.toml pipelines.toml
var files embed.FS

// Package returns the pass with its manifest and its pipeline.
func Package() sdk.Package {
	return sdk.Package{Dir: "whole", FS: files, Components: map[string]any{
		"whole.rounding": passes.ForEachFunc("whole.rounding", DropRounding),
	}}
}

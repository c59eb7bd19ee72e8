// Package geo is a small package for plane geometry, written as a third party
// would write one. It uses each part of the package model once; cmd/geoc is the
// compiler that has it.
package geo

import (
	"embed"

	"github.com/morphc/morphc/examples/geo/plugin"
	"github.com/morphc/morphc/sdk"
)

//go:embed morph.toml pipelines.toml features/*/feature.toml blocks/*/block.toml runtime
var files embed.FS

// Package returns the geo package.
func Package() sdk.Package {
	return sdk.Package{Dir: "geo", FS: files, Components: plugin.Components()}
}

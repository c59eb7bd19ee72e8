// Package ui compiles apps of components, with their CSS and Tailwind classes, to native programs
// that open a window. docs/components.md is its manual.
package ui

import (
	"embed"

	hostcpp "github.com/morphc/morphc/morphs/ui/backend/routes/host.cpp"
	hostllvm "github.com/morphc/morphc/morphs/ui/backend/routes/host.llvm"
	"github.com/morphc/morphc/sdk"
)

//go:embed morph.toml features/*/feature.toml library runtime interop dev
var files embed.FS

// Package returns the ui package.
func Package() sdk.Package {
	return sdk.Package{Dir: "morphs/ui", FS: files, Components: map[string]any{
		"ui.language": Language{}, "ui.backend.hostllvm": &hostllvm.Emitter{}, "ui.backend.hostcpp": &hostcpp.Emitter{},
	}}
}

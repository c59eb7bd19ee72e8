// Package core is the package that all others build on. It carries the
// languages, the native hosts, the domain-neutral passes and the base runtime.
package core

import (
	"embed"

	"github.com/morphc/morphc/morphs/core/plugin"
	"github.com/morphc/morphc/sdk"
)

//go:embed morph.toml library host/*.toml runtime features/*/feature.toml
var files embed.FS

// Package returns the core package.
func Package() sdk.Package {
	return sdk.Package{Dir: "morphs/core", FS: files, Components: plugin.Components()}
}

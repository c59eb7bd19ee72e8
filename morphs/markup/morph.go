// Package markup carries the markup language: its parser, its resolver and the web hosts.
package markup

import (
	"embed"

	"github.com/morphc/morphc/sdk"
)

//go:embed morph.toml
var files embed.FS

// Package returns the markup package.
func Package() sdk.Package {
	return sdk.Package{Dir: "morphs/markup", FS: files, Components: map[string]any{"markup.language": language{}}}
}

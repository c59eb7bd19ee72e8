// Package golang carries the Go language: its front end, its lowering and the
// runtime that the standard library runs on.
package golang

import (
	"embed"

	"github.com/morphc/morphc/sdk"
)

//go:embed morph.toml _library runtime
var files embed.FS

// Package returns the golang package.
func Package() sdk.Package {
	return sdk.Package{Dir: "morphs/golang", FS: files, Components: map[string]any{"golang.language": language{}}}
}

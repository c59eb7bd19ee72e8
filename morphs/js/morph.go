// Package js adds TypeScript and JavaScript: the language, its standard library,
// and the header through which a package's native code handles their values.
package js

import (
	"embed"

	"github.com/morphc/morphc/sdk"
)

//go:embed morph.toml library runtime
var files embed.FS

// Package returns the js package.
func Package() sdk.Package {
	return sdk.Package{Dir: "morphs/js", FS: files, Components: map[string]any{"js.language": Language{}}}
}

package sdk

import (
	"fmt"
	"testing/fstest"

	"github.com/morphc/morphc/sdk/lang"
)

const languageManifest = `[package]
domain = %[1]q
abi = %[2]d

[language.%[1]q]
source = "language.go"
component_class = "language"
`

// LanguagePackage returns a package that carries just a language, for an author who has no other use for a manifest.
func LanguagePackage(language lang.Language) Package {
	name := language.Info().Name
	return Package{
		Dir:        name,
		FS:         fstest.MapFS{rootManifest: {Data: fmt.Appendf(nil, languageManifest, name, ABI)}},
		Components: map[string]any{"language": language},
	}
}

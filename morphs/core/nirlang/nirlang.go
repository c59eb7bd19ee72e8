// Package nirlang makes NIR's text form a language of the compiler.
package nirlang

import (
	"github.com/morphc/morphc/nir/text"
	"github.com/morphc/morphc/sdk/lang"
)

// Language returns the language of .nir files.
func Language() lang.Language {
	return lang.Direct{Name: "nir", Extensions: []string{".nir"}, Compile: func(u *lang.Unit) error {
		u.Module = text.Parse(u.File, u.Diagnostics)
		return nil
	}}
}

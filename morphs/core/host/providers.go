// Package host registers the back ends and the domain-neutral passes.
package host

import (
	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/backend/cpp"
	"github.com/morphc/morphc/backend/llvm"
	"github.com/morphc/morphc/nir"
)

// Providers returns the native hosts by component class.
func Providers() map[string]any {
	return map[string]any{
		"core.host.llvm": provider{"llvm", ".ll", llvm.Emit},
		"core.host.cpp":  provider{"cpp", ".cpp", cpp.Emit},
	}
}

// provider is an sdk.Host.
type provider struct {
	name, extension string
	emit            backend.EmitFunc
}

func (p provider) Name() string      { return p.name }
func (p provider) Extension() string { return p.extension }

func (p provider) Emit(m *nir.Module, options backend.Options) ([]byte, error) {
	return p.emit(m, options)
}

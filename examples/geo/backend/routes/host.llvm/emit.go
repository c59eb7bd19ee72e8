// Package hostllvm has geo's emitters. The route API is the same for every
// host, so they serve host.cpp too.
package hostllvm

import (
	"github.com/morphc/morphc/examples/geo/features/legend"
	"github.com/morphc/morphc/examples/geo/features/snap"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
)

// Snap emits geo.snap.
type Snap struct{}

// Emit calls the symbol that lowering chose.
func (Snap) Emit(api route.API, op route.OperationView) error {
	symbol, err := api.Symbol(op.Attrs.Get(snap.SymbolAttr))
	if err != nil {
		return err
	}
	results, err := api.CallRuntime(symbol, api.MaterializeAllOperands()...)
	if err != nil {
		return err
	}
	return api.BindIfNamed(results...)
}

// Legend emits geo.legend.
type Legend struct{ text route.SymbolID }

// Bind finds the runtime symbol.
func (l *Legend) Bind(r *sdk.Resolver) error {
	l.text = r.Symbol("geo.legend_text").ID
	return nil
}

// Emit hands the legend's descriptor to the runtime.
func (l *Legend) Emit(api route.API, op route.OperationView) error {
	name, _ := op.Attrs.Get(legend.NameAttr).(nir.String)
	descriptor, err := api.NamedArtifactDescriptor("geo", string(name))
	if err != nil {
		return err
	}
	_, err = api.CallRuntime(l.text, append(api.MaterializeAllOperands(), descriptor)...)
	return err
}

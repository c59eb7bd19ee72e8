// Package hostllvm has num's emitter. The route API is the same for every host, so it serves host.cpp too.
package hostllvm

import (
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
)

// Power emits num.power.
type Power struct{ symbol route.SymbolID }

// Bind finds the runtime symbol, once, as the package loads.
func (p *Power) Bind(r *sdk.Resolver) error {
	p.symbol = r.Symbol("num.power").ID
	return nil
}

// Emit calls the runtime.
func (p *Power) Emit(api route.API, _ route.OperationView) error {
	results, err := api.CallRuntime(p.symbol, api.MaterializeAllOperands()...)
	if err != nil {
		return err
	}
	return api.BindIfNamed(results...)
}

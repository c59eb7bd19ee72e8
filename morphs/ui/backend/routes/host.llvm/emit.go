// Package hostllvm has the ui emitter for the route host.llvm.
package hostllvm

import (
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
)

// The named artifact that holds an app's plan.
const (
	Domain       = "ui"
	PlanArtifact = "plan"
)

// Emitter serves ui.app_open. Every other family is one call of the runtime.
type Emitter struct{ load, open route.SymbolID }

// Bind finds the symbols.
func (e *Emitter) Bind(r *sdk.Resolver) error {
	e.load, e.open = r.Symbol("ui.plan_load").ID, r.Symbol("ui.app_open").ID
	return nil
}

// Emit hands the plan to the runtime, and opens the app.
func (e *Emitter) Emit(api route.API, _ route.OperationView) error {
	plan, err := api.NamedArtifactDescriptor(Domain, PlanArtifact)
	if err != nil {
		return err
	}
	if _, err := api.CallRuntime(e.load, plan); err != nil {
		return err
	}
	results, err := api.CallRuntime(e.open)
	if err != nil {
		return err
	}
	return api.BindIfNamed(results...)
}

// Package hostllvm has the core package's emitters for the route host.llvm.
package hostllvm

import (
	"github.com/morphc/morphc/morphs/core/features/input"
	"github.com/morphc/morphc/sdk/route"
)

// Input emits the instruction of an Input trail.
type Input struct{}

// Emit calls the runtime symbol that lowering chose for the type.
func (Input) Emit(api route.API, op route.OperationView) error {
	reader, err := api.Symbol(op.Attrs.Get(input.ReaderAttr))
	if err != nil {
		return err
	}
	results, err := api.CallRuntime(reader, api.MaterializeAllOperands()...)
	if err != nil || !api.HasBindableResult() {
		return err
	}
	return api.BindIfNamed(results...)
}

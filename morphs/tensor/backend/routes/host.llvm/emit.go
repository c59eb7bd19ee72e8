// Package hostllvm has the tensor package's emitter for the route host.llvm.
package hostllvm

import (
	"errors"
	"fmt"

	"github.com/morphc/morphc/morphs/tensor/internal/kernel"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
)

// deviceHint is the execution hint of work that the runtime offers to an accelerator.
const deviceHint = "gpu"

// Emitter turns each tensor instruction into one call of the runtime.
type Emitter struct{ calls map[route.FamilyID]call }

// call is how one family reaches the runtime.
type call struct {
	// symbols is by the type of the elements, where one is passed or returned. Otherwise it has only Void.
	symbols map[nir.Type]route.SymbolID
	parts   []part
}

// A part gives some of the arguments of a call.
type part func(route.API, route.OperationView) ([]route.Value, error)

// Bind builds the table of families.
func (e *Emitter) Bind(r *sdk.Resolver) error {
	e.calls = map[route.FamilyID]call{}
	one := func(name string, parts ...part) {
		symbols := map[nir.Type]route.SymbolID{nir.Void: r.Symbol("tensor." + name).ID}
		e.calls[r.Family("tensor."+name)] = call{symbols, parts}
	}
	typed := func(name, stem string, elements []nir.Type, parts ...part) {
		symbols := map[nir.Type]route.SymbolID{}
		for _, t := range elements {
			symbols[t] = r.Symbol("tensor." + stem + "_" + t.String()).ID
		}
		e.calls[r.Family("tensor."+name)] = call{symbols, parts}
	}

	for _, op := range kernel.Ops {
		one(op.Name, operands, hint)
	}
	one("matmul", operands, hint)
	one("fused", fusedKernel, hint)
	one("matmul_fused", fusedKernel, hint)
	for _, name := range []string{"zeros", "ones", "random", "of"} {
		one(name, element, list(0, 0))
	}
	for _, name := range []string{"identity", "range", "from", "cast"} {
		one(name, element, operands)
	}
	for _, name := range []string{"index_set", "slice_set", "to_array"} {
		one(name, operands)
	}
	one("reshape", list(1, 0))
	for _, name := range []string{"scalar", "sum", "max", "min"} {
		typed(name, name, kernel.Elements, operands)
	}
	typed("mean", "mean", []nir.Type{nir.F32, nir.F64}, operands)
	typed("get", "get", kernel.Elements, list(1, 0))
	typed("at", "get", kernel.Elements, list(1, 0))
	typed("set", "set", kernel.Elements, list(1, 1))
	return nil
}

// Emit calls the symbol of the operation's family.
func (e *Emitter) Emit(api route.API, op route.OperationView) error {
	c, known := e.calls[op.Family]
	if !known {
		return errors.New("the tensor emitter does not know the family")
	}
	symbol, ok := c.symbols[nir.Void]
	if !ok {
		if symbol, ok = c.symbols[kernel.ElementOf(op.Attrs)]; !ok {
			return errNoElement
		}
	}
	var args []route.Value
	for _, part := range c.parts {
		values, err := part(api, op)
		if err != nil {
			return err
		}
		args = append(args, values...)
	}
	results, err := api.CallRuntime(symbol, args...)
	if err != nil {
		return err
	}
	return api.BindIfNamed(results...)
}

var errNoElement = fmt.Errorf("the attribute %q must name a type of element that the family takes", kernel.ElementAttr)

func operands(api route.API, _ route.OperationView) ([]route.Value, error) {
	return api.MaterializeAllOperands(), nil
}

func hint(api route.API, op route.OperationView) ([]route.Value, error) {
	var onDevice uint64
	if op.Hint == deviceHint {
		onDevice = 1
	}
	return []route.Value{api.Constant(nir.I8, onDevice)}, nil
}

func element(api route.API, op route.OperationView) ([]route.Value, error) {
	t := kernel.ElementOf(op.Attrs)
	if t == nir.Void {
		return nil, errNoElement
	}
	return []route.Value{api.Constant(nir.I32, uint64(kernel.Number(t)))}, nil
}

// list passes some leading and trailing operands as they are, and those between as an address and a count.
func list(leading, trailing int) part {
	return func(api route.API, _ route.OperationView) ([]route.Value, error) {
		all := api.MaterializeAllOperands()
		end := len(all) - trailing
		if end < leading {
			return nil, fmt.Errorf("it needs at least %d operands", leading+trailing)
		}
		address, err := api.Pack(all[leading:end]...)
		args := append(all[:leading:leading], address, api.Constant(nir.I64, uint64(end-leading)))
		return append(args, all[end:]...), err
	}
}

// fusedKernel passes the artifact, the operands, and the site of each step.
func fusedKernel(api route.API, op route.OperationView) ([]route.Value, error) {
	use, err := kernel.UseOf(op.Attrs)
	if err != nil {
		return nil, err
	}
	sites := make([]route.Value, len(use.Sites))
	for i, site := range use.Sites {
		sites[i] = api.Constant(nir.I64, uint64(site))
	}
	artifact, errArtifact := api.NamedArtifactDescriptor(kernel.Domain, use.Kernel)
	packedOperands, errOperands := api.Pack(api.MaterializeAllOperands()...)
	packedSites, errSites := api.Pack(sites...)
	return []route.Value{artifact, packedOperands, packedSites}, errors.Join(errArtifact, errOperands, errSites)
}

package backend

import (
	"errors"
	"fmt"
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/route"
)

// Route returns m as plain NIR: each operation that a package owns is replaced
// by what its route for the host emits. It never changes m, and returns m
// itself if there is nothing to replace. A failure is an [*Error].
func Route(m *nir.Module, table route.Table, host route.HostID) (*nir.Module, error) {
	if len(operations(m)) == 0 {
		return m, nil
	}
	r := &router{module: m.Clone(), table: table, host: host, descriptors: map[*nir.Artifact]*nir.Global{}}
	for _, in := range operations(r.module) {
		if err := r.replace(in); err != nil {
			return nil, errorAt(m, in.Pos, "family %s on %s: %v", in.Operation().Family.Name, table.HostName(host), err)
		}
	}
	return r.module, nil
}

func operations(m *nir.Module) []*nir.Instr {
	var found []*nir.Instr
	for _, f := range m.Funcs() {
		for in := range f.Instrs() {
			if in.Op() == nir.OpDomain {
				found = append(found, in)
			}
		}
	}
	return found
}

// RuntimeFamilies returns, in order of id, the runtime families whose symbols a routed module refers to.
func RuntimeFamilies(m *nir.Module, table route.Table) []route.RuntimeFamilyID {
	var families []route.RuntimeFamilyID
	for f := range Imports(m) {
		if symbol := table.NativeSymbol(f.Name()); symbol != nil {
			families = append(families, symbol.Family)
		}
	}
	slices.Sort(families)
	return slices.Compact(families)
}

// Imports returns the imported functions that code or data of m refers to.
func Imports(m *nir.Module) map[*nir.Func]bool {
	used := map[*nir.Func]bool{}
	note := func(s nir.Symbol) {
		if f, _ := s.(*nir.Func); f != nil && f.Linkage == nir.Imported {
			used[f] = true
		}
	}
	for _, g := range m.Globals() {
		for _, reloc := range g.Relocs {
			note(reloc.Target)
		}
	}
	for _, f := range m.Funcs() {
		for in := range f.Instrs() {
			note(in.Callee())
			for use := range in.Operands() {
				note(use.Value().Symbol())
			}
		}
	}
	return used
}

// router replaces the operations of one module.
type router struct {
	module      *nir.Module
	table       route.Table
	host        route.HostID
	descriptors map[*nir.Artifact]*nir.Global
}

func (r *router) replace(in *nir.Instr) error {
	op := in.Operation()
	family := r.table.Family(op.Family.Name)
	if family == 0 {
		return errors.New("no loaded package declares the family, so it has no route")
	}
	way := r.table.Route(family, r.host)
	if way == nil {
		return errors.New("the family has no route for this host")
	}
	emitter := way.Emitter
	if emitter == nil {
		emitter = runtimeCall(way.RuntimeCall)
	}
	api := &emission{router: r, route: way, in: in, builder: nir.Before(in)}
	err := emitter.Emit(api, route.OperationView{
		Family:     family,
		Operands:   nir.TypesOf(in.Args()),
		Attrs:      op.Attrs,
		Hint:       op.Hint,
		Results:    nir.TypesOf(in.Results()),
		ResultName: in.Result().Name,
	})
	if api.err != nil {
		return api.err // the cause, whatever the emitter made of it
	}
	if err != nil {
		return err
	}
	return api.finish()
}

// runtimeCall is the emitter of a route that is one call on the operands.
type runtimeCall route.SymbolID

func (symbol runtimeCall) Emit(api route.API, _ route.OperationView) error {
	results, err := api.CallRuntime(route.SymbolID(symbol), api.MaterializeAllOperands()...)
	if err != nil || !api.HasBindableResult() {
		return err
	}
	return api.BindIfNamed(results...)
}

// declare returns the import of a native function, which it adds on first use.
func (r *router) declare(name string, sig nir.Signature, effects nir.Effects) (*nir.Func, error) {
	if r.module.Lookup(name) == nil {
		f := r.module.NewFunc(name, sig)
		f.Linkage, f.Effects = nir.Imported, effects
		return f, nil
	}
	f := r.module.Func(name)
	if f == nil || f.Linkage != nir.Imported || !f.Sig.Equal(sig) {
		return nil, fmt.Errorf("the program has a different @%s than the runtime's", name)
	}
	f.Effects |= effects
	return f, nil
}

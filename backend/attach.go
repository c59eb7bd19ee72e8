package backend

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/route"
)

// NeedsRuntime reports whether the code of a routed module calls on the runtime, or has a @main for it to run.
func NeedsRuntime(m *nir.Module, table route.Table) bool {
	if m.Func("main") != nil || len(RuntimeFamilies(m, table)) > 0 {
		return true
	}
	for _, f := range m.Funcs() {
		for in := range f.Instrs() {
			switch op := in.Op(); {
			case op == nir.OpAlloc || op == nir.OpTrap || op == nir.OpUnwind:
				return true
			case op.IsDivision() && in.Effects().Has(nir.Traps):
				return true
			case in.HasUnwindEdge():
				return true
			}
		}
	}
	return false
}

// Attach prepares m to be called from a C program, which does not start the
// runtime: each exported function first has the runtime set up its thread, and
// the first that is called runs @main.
func Attach(m *nir.Module) error {
	attach := m.NewFunc(AttachSymbol, nir.Signature{})
	attach.Linkage = nir.Imported
	for _, f := range m.Funcs() {
		if f.Linkage == nir.Exported && f.Name() != "main" {
			f.Effects = nir.AllEffects
			nir.Before(f.Entry().First()).Call(attach)
		}
	}
	if m.Func("main") != nil {
		return nil
	}
	main := m.NewFunc("main", nir.Signature{})
	main.Linkage = nir.Exported
	b := nir.NewBuilder(main)
	b.Return()
	return b.Finish()
}

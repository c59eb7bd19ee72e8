package interp

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/morphc/morphc/nir"
)

// Reload replaces the module between calls. Symbols are matched by name and
// keep their addresses. Functions and read-only globals take their new
// contents; writable globals, the heap and symbols that next lacks stay.
func (m *Machine) Reload(next *nir.Module) error {
	if m.nesting > 0 {
		return errors.New("a module cannot be loaded during a call")
	}
	hosts, err := m.hostsOf(next)
	if err != nil {
		return err
	}
	if err := m.refuseUnsupported(next, hosts); err != nil {
		return err
	}
	if err := m.reserveGlobals(next); err != nil {
		return err
	}
	m.module = next
	for _, fn := range m.functions {
		fn.decoded = decoded{}
	}
	for _, f := range next.Funcs() {
		m.loadFunc(f, hosts[f])
	}
	var fresh []*nir.Global
	for _, g := range next.Globals() {
		if m.placeGlobal(g) {
			fresh = append(fresh, g)
		}
	}
	for _, g := range fresh {
		data := m.objectAt(m.Address(g)).data
		copy(data, g.Init)
		for _, r := range g.Relocs {
			binary.LittleEndian.PutUint64(data[r.Offset:], m.Address(r.Target)+uint64(r.Addend))
		}
	}
	return nil
}

// reserveGlobals makes sure that loading cannot run out of memory half way.
func (m *Machine) reserveGlobals(next *nir.Module) error {
	var growth int64
	for _, g := range next.Globals() {
		growth += g.Size - int64(len(m.objectAt(m.Address(g)).data))
		if g.Size > maxObjectSize || growth > m.config.MaxMemory-m.used {
			return fmt.Errorf("global @%s does not fit: %w", g.Name(), &Trap{Kind: nir.OutOfMemory})
		}
	}
	return nil
}

// hostsOf returns the Go function for each import that has one.
func (m *Machine) hostsOf(module *nir.Module) (hosts map[*nir.Func]HostFunc, err error) {
	hosts = map[*nir.Func]HostFunc{}
	for _, f := range module.Funcs() {
		switch function, given := m.config.Funcs[f.Name()]; {
		case f.Linkage != nir.Imported:
		case !given:
			hosts[f] = m.config.Host[f.Name()]
		default:
			if hosts[f], err = Adapt(function, f.Sig); err != nil {
				return nil, fmt.Errorf("the import @%s: %w", f.Name(), err)
			}
		}
	}
	return hosts, nil
}

func (m *Machine) loadFunc(f *nir.Func, host HostFunc) {
	fn := m.functionAt(m.Address(f))
	if fn == nil {
		fn = &function{}
		o := m.newObject(codeObject, 16)
		o.index, m.addresses[f.Name()] = int32(len(m.functions)), o.base
		m.functions = append(m.functions, fn)
	}
	fn.source, fn.host = f, host
}

// placeGlobal gives g its memory, and reports whether that needs its first contents.
func (m *Machine) placeGlobal(g *nir.Global) (fresh bool) {
	o := m.objectAt(m.Address(g))
	if o.kind != globalObject {
		o = m.newObject(globalObject, g.Align)
		m.addresses[g.Name()] = o.base
	}
	fresh = g.ReadOnly || !o.writable
	if fresh || g.Size > int64(len(o.data)) {
		data := make([]byte, g.Size)
		if !fresh {
			copy(data, o.data)
		}
		m.used += g.Size - int64(len(o.data))
		o.data, o.writable = data, !g.ReadOnly
	}
	return fresh
}

func (m *Machine) functionAt(address uint64) *function {
	if o := m.objectAt(address); o.kind == codeObject && o.base == address {
		return m.functions[o.index]
	}
	return nil
}

// refuseUnsupported names the first thing that module uses and the machine cannot supply.
func (m *Machine) refuseUnsupported(module *nir.Module, hosts map[*nir.Func]HostFunc) error {
	missing := map[nir.Symbol]bool{}
	for _, f := range module.Funcs() {
		if f.Linkage == nir.Imported && hosts[f] == nil {
			missing[f] = true
		}
	}
	for _, g := range module.Globals() {
		if g.Linkage == nir.Imported {
			missing[g] = true
		}
	}
	if len(missing) == 0 && len(module.Families()) == 0 {
		return nil
	}
	for _, f := range module.Funcs() {
		for in := range f.Instrs() {
			if what := m.lacks(in, missing); what != "" {
				return unsupported(placeOf(in), what)
			}
		}
	}
	for _, g := range module.Globals() {
		for _, r := range g.Relocs {
			if missing[r.Target] {
				return unsupported(Place{}, describeImport(r.Target)+", which @"+g.Name()+" points to")
			}
		}
	}
	return nil
}

func (m *Machine) lacks(in *nir.Instr, missing map[nir.Symbol]bool) string {
	if op := in.Operation(); op != nil && m.config.Domain == nil {
		return "the operation " + op.Family.Name
	}
	if callee := in.Callee(); callee != nil && missing[callee] {
		return describeImport(callee)
	}
	for use := range in.Operands() {
		if s := use.Value().Symbol(); s != nil && missing[s] {
			return describeImport(s)
		}
	}
	return ""
}

func describeImport(s nir.Symbol) string { return "the imported symbol @" + s.Name() }

func unsupported(at Place, what string) error { return &Unsupported{What: what, Place: at} }

package memory

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
)

// GlobalSimplification makes read-only the internal globals that nothing
// writes, so that loads of them fold, and removes the stores to those that nothing reads.
//
// It needs to see every use, so it leaves alone a global whose address is
// passed, stored or laid over another global.
var GlobalSimplification = passes.ForModule("core.global_simplification", simplifyGlobals)

// maxReadOnlyZeros is there because zeros take no room in an executable only while they are writable.
const maxReadOnlyZeros = 1 << 16

type globalUses struct {
	writes        []*nir.Instr
	readers       []*nir.Func
	addressIsKept bool
}

func simplifyGlobals(c *passes.Context, m *nir.Module) passes.Change {
	uses := findGlobalUses(m)
	changed := false
	for _, g := range m.Globals() {
		switch u := uses[g]; {
		case u == nil || u.addressIsKept:
		case len(u.writes) == 0 && len(u.readers) > 0 && g.Size-int64(len(g.Init)) <= maxReadOnlyZeros:
			g.ReadOnly, changed = true, true
			for _, f := range u.readers {
				c.Changed(f, passes.Instrs)
			}
		case len(u.readers) == 0:
			for _, in := range u.writes {
				if mayHoldPointer(in) {
					continue // the global keeps the object alive, perhaps for native code
				}
				c.Changed(in.Block().Func(), passes.Instrs)
				in.Remove()
				changed = true
			}
		}
	}
	return passes.Listed.If(changed)
}

func mayHoldPointer(write *nir.Instr) bool {
	return write.Op() == nir.OpMemCopy || write.Arg(1).Type().IsPointer() && write.Arg(1).Block() != nil
}

// findGlobalUses has an entry for each internal, writable global.
func findGlobalUses(m *nir.Module) map[nir.Symbol]*globalUses {
	uses := map[nir.Symbol]*globalUses{}
	for _, g := range m.Globals() {
		if g.Linkage == nir.Internal && !g.ReadOnly {
			uses[g] = &globalUses{}
		}
	}
	for _, g := range m.Globals() {
		for _, reloc := range g.Relocs {
			delete(uses, reloc.Target)
		}
	}
	for _, f := range m.Funcs() {
		for address := range f.Addrs() {
			if u := uses[address.Symbol()]; u != nil && !u.addressIsKept {
				u.add(f, address)
			}
		}
	}
	return uses
}

func (u *globalUses) add(f *nir.Func, address *nir.Value) {
	for pointers := []*nir.Value{address}; len(pointers) > 0; pointers = pointers[1:] {
		for use := range pointers[0].Uses() {
			switch in := use.User(); {
			case in.Op() == nir.OpPtrAdd:
				pointers = append(pointers, in.Result())
			case in.Op() == nir.OpLoad, in.Op() == nir.OpMemCopy && use.Index() == 1:
				u.readers = append(u.readers, f)
			case accessesOneRun(in) && use.Index() == 0:
				u.writes = append(u.writes, in)
			default:
				u.addressIsKept = true
			}
		}
	}
}

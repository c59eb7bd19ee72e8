package js

import (
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/nir"
)

// functionSite returns the site of the closures that outer makes of fn.
func (p *program) functionSite(fn *tsx.Function, outer *instance) *site {
	create := func() *site {
		s := p.newSite(functionSite, kFunction, fn.Name)
		s.code = newInstance(fn, outer)
		return s
	}
	if fn.Once {
		return entry(&p.functions, fn, create)
	}
	return entry(&outer.sites, any(fn), create)
}

func (f *function) makeClosure(fn *tsx.Function) value {
	s := f.p.functionSite(fn, f.in)
	if fn.Once {
		return f.static(s)
	}
	closure := f.Alloc(f.I64(f.p.layout.sizes["Closure"]+wordSize*int64(len(fn.Captures))), nir.FixedOffsets)
	f.Store(f.member(closure, "$shape"), f.Addr(f.out.instanceShape(f.p.builtinNamed("Function"))))
	f.Store(f.member(closure, "$code"), f.Addr(f.out.code(s)))
	for _, b := range fn.Captures {
		switch at := f.captureAt(closure, fn, b); {
		case isConstant(b):
		case isBoxed(b):
			f.Store(at, f.boxOf(b))
		default:
			f.storeAs(f.read(f.cellOf(b)), at, f.current(b))
		}
	}
	return f.wordOf(typeOf(s), closure)
}

// captureAt returns where a closure of fn keeps b.
func (f *function) captureAt(closure *nir.Value, fn *tsx.Function, b *tsx.Binding) nir.Mem {
	offset := f.p.layout.sizes["Closure"] + wordSize*int64(slices.Index(fn.Captures, b))
	return nir.Mem{Base: closure, Offset: offset, Class: f.out.module.Class("capture")}
}

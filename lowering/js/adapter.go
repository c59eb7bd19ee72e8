package js

import (
	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/nir"
)

// An adapter lets a function be called by code that does not know it. It takes
// the closure, this or new.target, and the number and address of the arguments.
var adapterSignature = signature{params: []rep{repWord, repWord, repInt, repWord}, result: repWord}

func (p *program) adapter(key any, name string, build func(*function)) *instance {
	return entry(&p.adapters, key, func() *instance { return p.synthesize(name+".adapter", adapterSignature, build) })
}

func (p *program) adapterOf(s *site) *instance {
	this := anything
	if s.code.fn.Role == tsx.Constructor {
		this = typ{kinds: kFunction}
		p.refusingAdapter()
	}
	return p.adapter(s, s.code.name, func(f *function) { f.adapt(s.code, f.wordOf(this, f.Args[1][0])) })
}

// refusingAdapter is what calling a class without new leads to.
func (p *program) refusingAdapter() *instance {
	return p.adapter("class", "class", func(f *function) { f.runtime("throwNeedsNew", f.ofKind(kFunction, f.Args[0][0])) })
}

func (p *program) builtinAdapter(b *builtin, constructs bool) *instance {
	return p.adapter([2]any{b.constructor, constructs}, b.name, func(f *function) {
		newTarget := f.undefined()
		if constructs {
			newTarget = f.ofKind(kFunction, f.Args[1][0])
		}
		f.adapt(b.constructor, newTarget)
	})
}

func (f *function) adapt(in *instance, this value) {
	f.moveTo(in.fn)
	f.checkStack()
	const mostOverloaded = 2
	for n := 0; n <= mostOverloaded; n++ {
		if overload := in.overload(n); overload != in {
			f.If(f.Binary(nir.OpEq, f.Args[2][0], f.I64(int64(n))), func() { f.unpack(overload, this) })
		}
	}
	f.unpack(in, this)
}

func (f *function) unpack(in *instance, this value) {
	closure, count, values := f.ofKind(kFunction, f.Args[0][0]), f.Args[2][0], f.Args[3][0]
	var args arguments
	for i := range int64(len(in.fn.Params)) {
		none := f.Addr(f.out.global("undefined", "js.undefined", func(g *nir.Global) { g.ReadOnly = true }))
		at := f.Select(f.Binary(nir.OpSLt, f.I64(i), count), f.PtrAdd(values, f.I64(i*wordSize)), none)
		args.list = append(args.list, f.loadElement(wordElement, at, f.I64(0)))
	}
	if in.fn.Rest != nil {
		args.array = f.generic(f.newArray(f.p.arraySite(f.in, in), nil))
		f.runtime("appendWords", args.array, f.raw(values), f.number(float64(len(args.list))), intValue(kNatural, count))
	}
	f.leave(f.generic(f.callInstance(in, closure, this, args)))
}

// export makes a function of the library callable from C, with words for its arguments and result.
func (p *program) export(name string, s *site) {
	if p.adapters[name] != nil {
		return
	}
	p.addEntry(name, make([]rep, len(s.code.fn.Params)), repWord, func(f *function) {
		var args arguments
		for _, arg := range f.Args {
			args.list = append(args.list, f.wordOf(anything, arg[0]))
		}
		f.leave(f.generic(f.callInstance(s.code, f.static(s), f.undefined(), args)))
	})
	p.adapters[name] = p.entries[len(p.entries)-1]
}

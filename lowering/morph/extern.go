package morph

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/types"
)

// callExtern calls a C function, or for the library a runtime symbol.
func (f *function) callExtern(method *facts.Func, args []kit.Value) kit.Value {
	var flat []*nir.Value
	for i, arg := range args {
		if method.Params[i].Type == types.String {
			arg = f.library("ToCString", arg)
		}
		flat = append(flat, arg...)
	}
	if symbol := f.p.Routes.NativeSymbol(method.Extern); symbol != nil && method.Library {
		result := f.callRuntime(symbol, flat...)
		if method.Result == types.Bool {
			return kit.Value{f.nonZero(result[0])}
		}
		return result
	}
	if method.Result == types.String {
		return f.library("FromCString", f.callC(method, []nir.Type{nir.Ptr}, flat))
	}
	return f.callC(method, f.shape(method.Result).Types(), flat)
}

func (f *function) callC(method *facts.Func, results []nir.Type, args []*nir.Value) kit.Value {
	sig := nir.Signature{Params: nir.TypesOf(args), Results: results}
	fn := f.p.imported(method.Extern, sig, nir.AllEffects&^nir.Unwinds, f.p.pos(method.Pos))
	switch {
	case fn == nil:
		f.moveTo(method.Pos)
		f.errorf("extern", "the C symbol %q is taken by the program itself", method.Extern)
		return f.CallIndirect(f.Zero(nir.Ptr), results).Results()
	case !fn.Sig.Equal(sig): // another extern declares the same symbol differently
		return f.CallIndirect(f.Addr(fn), results, args...).Results()
	}
	return f.Call(fn, args...).Results()
}

// callRuntime calls a runtime symbol, to which a bool is an i8.
func (f *function) callRuntime(symbol *route.Symbol, args ...*nir.Value) kit.Value {
	for i, arg := range args {
		if arg.Type() == nir.Bool {
			args[i] = f.Convert(nir.OpZExt, arg, nir.I8)
		}
	}
	if symbol.Effects.Has(nir.Unwinds) {
		f.p.raises.add(true)
		f.callRuntime(f.p.Routes.NativeSymbol("morph_set_site"), f.site()...)
	}
	fn := f.p.imported(symbol.Native, symbol.Sig, symbol.Effects, f.Pos)
	if !fn.Sig.Equal(symbol.Sig) {
		f.errorf("extern", "an extern declares the runtime's symbol %q with another signature", symbol.Native)
	}
	return f.Call(fn, args...).Results()
}

// imported returns the import of that name, which may already exist with
// another signature; nil if the name belongs to a symbol that is no import.
func (p *program) imported(name string, sig nir.Signature, effects nir.Effects, pos nir.Pos) *nir.Func {
	if p.module.Lookup(name) == nil {
		fn := p.module.NewFunc(name, sig)
		fn.Linkage, fn.Effects, fn.Pos = nir.Imported, effects, pos
	}
	if fn := p.module.Func(name); fn != nil && fn.Linkage == nir.Imported {
		return fn
	}
	return nil
}

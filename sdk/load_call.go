package sdk

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/internal/manifest"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// loadRuntimeCall reads a family that is only a call of a runtime symbol.
func (f *family) loadRuntimeCall(at *manifest.Value) {
	refuseKeys(f.table, "needs a root component, and this family is a runtime_call",
		"source", "component_class", "chain", "repl", "builtin_family", "builtins")
	if f.Variadic {
		refuseKeys(f.table, "needs a root component: a runtime_call has a fixed number of arguments", "variadic")
	}
	symbol, ok := f.loader.table.symbols.use(f.unit, at)
	if !ok {
		return
	}
	f.mayCall(symbol)
	f.deriveRoutes(symbol)
	if !f.HasSurface() && !f.table.Has("returns") && len(f.Params) == 0 {
		return // it declares no signature: the operands are those of the symbol
	}
	if sig, memory, ok := f.nativeSignature(at); ok {
		requireSignature(at, symbol, sig)
		// The author's "pure" is about values. Passes must still see the copies that carry them.
		f.Effects |= memory
		symbol.Effects |= memory
	}
}

// nativeSignature returns the signature that the family's receiver, parameters
// and result need, and how a call touches the copies that it is passed.
func (f *family) nativeSignature(at *manifest.Value) (sig nir.Signature, memory nir.Effects, ok bool) {
	result, ok := f.crossingOf(at, "the result", f.Returns)
	switch {
	case result.byAddress:
		sig.Params, memory = []nir.Type{nir.Ptr}, nir.Writes
	case result.native != nir.Void:
		sig.Results = []nir.Type{result.native}
	}
	for _, param := range f.Operands() {
		c, fits := f.crossingOf(at, "the parameter "+param.Name, param.Accepts...)
		sig.Params, ok = append(sig.Params, c.native), ok && fits
		if c.byAddress {
			memory |= nir.Reads
		}
	}
	return sig, memory, ok
}

// crossing is how a value reaches native code, as [trail.LoweringContext.Pass] passes it.
type crossing struct {
	native    nir.Type
	byAddress bool
}

// crossingOf returns the one way in which all types that fit some patterns cross.
func (f *family) crossingOf(at *manifest.Value, what string, patterns ...trail.Pattern) (crossing, bool) {
	var all []crossing
	for work := slices.Clone(patterns); len(work) > 0; work = work[1:] {
		switch p := work[0]; {
		case p.Type == types.Invalid:
			return crossing{}, false
		case p.Kind == trail.Parameter:
			work = append(work, f.Generics[p.Generic].Allowed...)
		case p.Kind == trail.AnyNumeric || p.Kind == trail.AnyType:
			all = append(all, crossingOfKind(types.KindInt), crossingOfKind(types.KindDouble))
		default:
			all = append(all, crossingOfKind(kindOf(p)))
		}
	}
	if len(slices.Compact(all)) > 1 {
		at.Errorf(codeSignature, "no one llvm_signature fits all the types of %s", what).
			Hint = "declare a family for each type, or a root component that picks from builtins"
		return crossing{}, false
	}
	return all[0], true
}

func kindOf(p trail.Pattern) types.Kind {
	switch p.Kind {
	case trail.Exact:
		return p.Type.Kind
	case trail.Declared:
		return p.Decl.Kind
	case trail.AnyEnum:
		return types.KindEnum
	}
	return types.KindArray
}

func crossingOfKind(kind types.Kind) crossing {
	switch kind {
	case types.KindVoid:
		return crossing{}
	case types.KindBool, types.KindByte:
		return crossing{native: nir.I8}
	case types.KindInt32, types.KindEnum:
		return crossing{native: nir.I32}
	case types.KindInt:
		return crossing{native: nir.I64}
	case types.KindFloat:
		return crossing{native: nir.F32}
	case types.KindDouble:
		return crossing{native: nir.F64}
	}
	return crossing{native: nir.Ptr, byAddress: !(&types.Type{Kind: kind}).IsReference()}
}

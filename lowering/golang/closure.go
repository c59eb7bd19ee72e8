package golang

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// A func value is the address of a closure: its code, and then what it captured. The code takes the closure first.

// closureSet has the code of the func values of one signature.
type closureSet struct {
	targetSet
	sig *types.Signature
	has map[*nir.Func]bool
}

func (l *lowerer) closuresOf(sig *types.Signature) *closureSet {
	set, _ := l.signatures.At(sig).(*closureSet)
	if set == nil {
		set = &closureSet{sig: sig, has: map[*nir.Func]bool{}}
		l.signatures.Set(sig, set)
		l.closureSets = append(l.closureSets, set)
	}
	return set
}

// addClosureCode notes that func values of a signature may have this code.
func (l *lowerer) addClosureCode(sig *types.Signature, code *nir.Func) *nir.Func {
	if set := l.closuresOf(sig); !set.has[code] {
		set.has[code], set.targets = true, append(set.targets, code)
		l.callable = append(l.callable, callable{code: code, sig: sig})
	}
	return code
}

func (l *lowerer) finishClosureCalls() {
	for _, set := range l.closureSets {
		if !mentionsStruct(set.sig) && !takesUnsafePointer(set.sig) {
			set.finish()
		}
	}
}

// takesUnsafePointer reports whether sig may be that of a descriptor's hash or equality. Their code
// is in no set under that signature, yet packages such as unique and hash/maphash call it.
func takesUnsafePointer(sig *types.Signature) bool {
	return sig.Params().Len() > 0 && sig.Params().At(0).Type().Underlying() == types.Typ[types.UnsafePointer]
}

// mentionsStruct reports whether the text of t has fields. A conversion may change their tags,
// and so move a func value to a signature that is not identical.
func mentionsStruct(t types.Type) bool {
	s, isStruct := types.Unalias(t).(*types.Struct)
	return isStruct && s.NumFields() > 0 || slices.ContainsFunc(mentionedTypes(types.Unalias(t)), mentionsStruct)
}

func closureShape(captures []*kit.Shape) *kit.Shape {
	return structShape(slices.Concat([]*kit.Shape{word}, captures)...)
}

func (l *lowerer) closureAt(address *nir.Value, captures []*kit.Shape) kit.Place {
	return kit.At(closureShape(captures), address, l.module.Class(closureClass))
}

func (f *function) codeOf(closure *nir.Value) *nir.Value {
	return f.Read(f.l.closureAt(closure, nil).Field(0))[0]
}

func (f *function) newClosure(code *nir.Func, shapes []*kit.Shape, captures []kit.Value) *nir.Value {
	closure := f.OnHeap("closure", closureShape(shapes), f.l.module.Class(closureClass))
	for i, v := range slices.Insert(captures, 0, kit.Value{f.Addr(code)}) {
		f.Write(closure.Field(i), v)
	}
	return closure.Mem.Base
}

func (f *function) makeClosure(v *ssa.MakeClosure) kit.Value {
	if f.isUnused(v) {
		return nil
	}
	fn := v.Fn.(*ssa.Function)
	return kit.Value{f.newClosure(f.l.closureCode(fn), f.l.captureShapes(fn), f.captures(v))}
}

// closureCode returns the code of fn for a func value. Call it only once for a function that was declared.
func (l *lowerer) closureCode(fn *ssa.Function) *nir.Func {
	if takesClosure(fn) {
		return l.addClosureCode(fn.Signature, l.function(fn))
	}
	sig := fn.Signature
	if sig.Recv() != nil {
		params := slices.Concat([]*types.Var{sig.Recv()}, slices.Collect(sig.Params().Variables()))
		sig = types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), sig.Results(), sig.Variadic())
	}
	code := l.generate(fn.String()+"$value", l.signature(sig, word), func(f *function) {
		f.Ret(f.callStatic(fn, f.Args[1:], f.forwardOffer))
	})
	code.Pos = l.position(fn.Pos())
	return l.addClosureCode(sig, code)
}

// funcValue returns the closure of a function that captures nothing. Its first relocation is the code.
func (l *lowerer) funcValue(fn *ssa.Function) *nir.Global {
	if l.funcValues[fn] == nil {
		var data kit.Data
		data.SetAddress(0, l.closureCode(fn))
		l.funcValues[fn] = l.constantData(fn.String()+"$closure", wordSize, &data)
	}
	return l.funcValues[fn]
}

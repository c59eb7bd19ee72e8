package golang

import (
	"go/token"
	"go/types"
	"math"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

func (f *function) convert(v *ssa.Convert) kit.Value {
	from, to, x := v.X.Type(), v.Type(), f.value(v.X)
	t := f.shapeOf(v).Types()[0]
	switch {
	case isString(to):
		return f.toString(v, x)
	case isString(from):
		return f.rt(pick(f.l.shape(elemOf(to)).Size == 1, "stringToBytes", "stringToRunes"), x...)
	case t == nir.Ptr && isInteger(from):
		return kit.Value{f.toPointer(v.X)}
	case t == nir.Ptr:
		return x
	case x[0].Type() == nir.Ptr:
		return kit.Value{f.Convert(nir.OpPtrToInt, x[0], nir.I64)}
	case isInteger(from) && isInteger(to):
		return kit.Value{f.resize(x[0], t, !isUnsigned(from))}
	case isInteger(to):
		return kit.Value{f.floatToInteger(x[0], t, isUnsigned(to))}
	case isInteger(from):
		x = kit.Value{f.Convert(pick(isUnsigned(from), nir.OpUIToFP, nir.OpSIToFP), x[0], t)}
	}
	if isComplex(to) && len(x) == 1 { // a constant, in an instance of a generic function
		x = kit.Value{x[0], f.Zero(x[0].Type())}
	}
	return f.resizeFloats(x, t)[:len(f.shapeOf(v).Types())]
}

func (f *function) toString(v *ssa.Convert, x kit.Value) kit.Value {
	switch from := v.X.Type(); {
	case isString(from):
		return x
	case isInteger(from):
		return f.rt("runeToString", f.int64(v.X))
	case f.l.shape(elemOf(from)).Size != 1:
		return f.rt("runesToString", x...)
	}
	// The bytes need no copy if they are only looked at, before they can change.
	switch user := f.promptUser(v).(type) {
	case *ssa.BinOp:
		if user.Op != token.ADD {
			return x[:2]
		}
	case *ssa.Lookup:
		return x[:2]
	}
	return f.rt("bytesToString", x...)
}

// toPointer keeps unsafe.Pointer(uintptr(p) + n) a pointer into p's object, as the language requires it to be.
func (f *function) toPointer(v ssa.Value) *nir.Value {
	address := f.int64(v)
	if sum := address.Def(); address.Op() == nir.OpAdd && sum.Arg(0).Op() == nir.OpPtrToInt && sum.Block() == sum.Arg(0).Block() {
		if base := sum.Arg(0).Def().Arg(0); !base.IsConst() {
			return f.PtrAdd(base, sum.Arg(1))
		}
	}
	return f.Convert(nir.OpIntToPtr, address, nir.Ptr)
}

func (f *function) resize(x *nir.Value, to nir.Type, signed bool) *nir.Value {
	switch from := x.Type(); {
	case from == to:
		return x
	case x.IsConst():
		return f.Const(to, pick(signed, uint64(x.Int()), x.Bits()))
	case to.Bits() < from.Bits():
		return f.Convert(nir.OpTrunc, x, to)
	}
	return f.Convert(pick(signed, nir.OpSExt, nir.OpZExt), x, to)
}

func (f *function) resizeFloats(x kit.Value, to nir.Type) (resized kit.Value) {
	for _, part := range x {
		if part.Type() != to {
			part = f.Convert(pick(to == nir.F64, nir.OpFPExt, nir.OpFPTrunc), part, to)
		}
		resized = append(resized, part)
	}
	return resized
}

// floatToInteger gives what gc does on amd64 for a value that does not fit, which the language leaves open.
func (f *function) floatToInteger(x *nir.Value, to nir.Type, unsigned bool) *nir.Value {
	// The processor's conversion gives the least integer for all that is out of range.
	signed := func(x *nir.Value, t nir.Type) (n, fits *nir.Value) {
		fits = f.Binary(nir.OpFLt, x, f.Float(x.Type(), math.Ldexp(1, t.Bits()-1)))
		return f.Select(fits, f.Convert(nir.OpFPToSI, x, t), f.Const(t, 1<<(t.Bits()-1))), fits
	}
	n, fits := signed(x, pick(to == nir.I64 || to == nir.I32 && unsigned, nir.I64, nir.I32))
	if to != nir.I64 || !unsigned {
		return f.resize(n, to, false)
	}
	excess, _ := signed(f.Binary(nir.OpFSub, x, f.Float(x.Type(), 1<<63)), nir.I64)
	return f.Select(fits, n, f.Binary(nir.OpOr, excess, f.I64(math.MinInt64)))
}

// keepsBits reports whether a conversion only gives a pointer another type.
func keepsBits(v *ssa.Convert) bool {
	isPointer := func(t types.Type) bool {
		return is[*types.Pointer](t) || t.Underlying() == types.Typ[types.UnsafePointer]
	}
	return isPointer(v.X.Type()) && isPointer(v.Type())
}

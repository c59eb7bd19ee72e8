package js

import (
	"math"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// convert changes how v is held. It checks nothing: the type of v must fit.
func (f *function) convert(v value, to rep) kit.Value {
	if v.parts == nil {
		return f.ZeroOf(to.shape())
	}
	if v.rep == to {
		return v.parts
	}
	switch to {
	case repBool:
		return kit.Value{f.boolean(v)}
	case repInt:
		return kit.Value{f.integer(v)}
	case repDouble:
		return kit.Value{f.double(v)}
	case repMaybeInt:
		return kit.Value{f.integer(v), f.missing(v)}
	case repMaybeDouble:
		return kit.Value{f.double(v), f.missing(v)}
	case repInt32:
		return kit.Value{f.Convert(nir.OpTrunc, f.integer(v), nir.I32)}
	}
	return kit.Value{f.word(v)}
}

func (f *function) bits(word *nir.Value) *nir.Value { return f.Convert(nir.OpPtrToInt, word, nir.I64) }

func (f *function) word(v value) *nir.Value {
	switch {
	case v.parts == nil:
		return f.Zero(nir.Ptr)
	case v.rep == repWord:
		return v.parts[0]
	case v.rep == repBool:
		return f.Convert(nir.OpIntToPtr, f.Binary(nir.OpOr, f.Convert(nir.OpZExt, v.parts[0], nir.I64), f.I64(wordFalse)), nir.Ptr)
	}
	number := value{typ{kinds: v.kinds &^ kUndefined}, v.rep, v.parts}
	bits := f.Binary(nir.OpAdd, f.Convert(nir.OpBitcast, f.double(number), nir.I64), f.I64(numberOffset))
	return f.pick(f.missing(v), f.Zero(nir.Ptr), f.Convert(nir.OpIntToPtr, bits, nir.Ptr))
}

func (f *function) boolean(v value) *nir.Value {
	if v.rep == repBool {
		return v.parts[0]
	}
	return f.Binary(nir.OpEq, f.word(v), f.immediate(wordFalse+1))
}

// missing returns whether v is undefined.
func (f *function) missing(v value) *nir.Value {
	switch all := v.all(); {
	case all.within(kUndefined) || !all.has(kUndefined):
		return f.Bool(all == kUndefined)
	case v.rep == repWord:
		return f.Binary(nir.OpEq, v.parts[0], f.Zero(nir.Ptr))
	case len(v.parts) == 2:
		return v.parts[1]
	}
	return f.Bool(false)
}

// double returns the number in v, and NaN for undefined.
func (f *function) double(v value) *nir.Value {
	var x *nir.Value
	switch v.rep {
	case repDouble, repMaybeDouble:
		return v.parts[0]
	case repInt, repMaybeInt:
		if v.parts[0].IsConst() {
			x = f.Float(nir.F64, float64(v.parts[0].Int()))
		} else {
			x = f.Convert(nir.OpSIToFP, v.parts[0], nir.F64)
		}
	default:
		x = f.Convert(nir.OpBitcast, f.Binary(nir.OpSub, f.bits(f.word(v)), f.I64(numberOffset)), nir.F64)
	}
	return f.pick(f.missing(v), f.Float(nir.F64, math.NaN()), x)
}

// rounder, added to a double of less than 2^51, leaves the nearest integer in the low bits of the sum.
const rounder = 3 << 51

// rounded returns the sum of x and rounder, and the integer in it.
func (f *function) rounded(x *nir.Value) (sum, n *nir.Value) {
	sum = f.Binary(nir.OpFAdd, x, f.Float(nir.F64, rounder))
	return sum, f.Binary(nir.OpSub, f.Convert(nir.OpBitcast, sum, nir.I64), f.I64(int64(math.Float64bits(rounder))))
}

// integer returns the number in v, without its fraction, and 0 for undefined.
func (f *function) integer(v value) *nir.Value {
	switch {
	case v.rep == repInt || v.rep == repMaybeInt:
		return v.parts[0]
	case v.kinds.has(kFraction):
		return f.Convert(nir.OpFPToSI, f.double(v), nir.I64)
	}
	_, n := f.rounded(f.double(value{typ{kinds: kNumber}, v.rep, v.parts}))
	return f.pick(f.missing(v), f.I64(0), n)
}

// loadAs reads a value of type t that was stored by storeAs.
func (f *function) loadAs(t typ, at nir.Mem) value {
	r := storedRepOf(t)
	return f.typed(value{rep: r, parts: kit.Value{f.Load(r.shape().Types()[0], at)}}, t)
}

func (f *function) storeAs(t typ, at nir.Mem, v value) {
	f.Store(at, f.convert(v, storedRepOf(t))[0])
}

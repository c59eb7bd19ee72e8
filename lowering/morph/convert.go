package morph

import (
	"math"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

// conversion is one conversion in progress. Its two ways of failing must not come back.
type conversion struct {
	*function
	isCast           bool
	invalid, missing func() // for a value that does not fit, and for a null
}

// convert changes v from one type to another, as the checker has allowed.
func (f *function) convert(v kit.Value, from, to *types.Type, mode facts.ConvertMode) kit.Value {
	c := conversion{f, mode != facts.Implicit, func() { f.library("FailCast") }, func() { f.library("FailNull") }}
	if mode != facts.CastOrNull {
		return c.convert(v, from, to)
	}
	result := f.Variable("", f.shape(to))
	null, done := f.NewBlock("null"), f.NewBlock("cast")
	c.invalid = func() { f.Jump(null) }
	c.missing = c.invalid
	f.Write(result, c.convert(v, from, to))
	f.Jump(done)
	f.SetBlock(null)
	f.Write(result, f.ZeroOf(result.Shape))
	f.FallTo(done)
	return f.Read(result)
}

func (c conversion) convert(v kit.Value, from, to *types.Type) kit.Value {
	switch {
	case from == to:
		return v
	case to == types.String && c.isCast:
		return c.text(v, from)
	case from == types.Null:
		return c.ZeroOf(c.shape(to))
	case to.Kind == types.KindMaybe || from.Kind == types.KindMaybe && to.AdmitsNull():
		return c.keepingNull(v, from, to)
	case from.Kind == types.KindMaybe:
		c.Check(c.present(v, from), c.missing)
		return c.convert(c.unwrap(v, from), from.Elem(), to)
	case to == types.Dynamic:
		return c.box(v, from)
	case from == types.Dynamic:
		return c.fromDynamic(v, to)
	case from == types.String:
		return kit.Value{c.parse(v, to)}
	case to.IsObject() && !from.Inherits(to):
		c.If(c.NotNull(v[0]), func() { c.Check(c.isInstance(v[0], to), c.invalid) })
		return v
	case to.IsReference() || to.Kind == types.KindStruct:
		return v
	}
	return kit.Value{c.scalar(v[0], from, to)}
}

// keepingNull converts to a type that admits null, to or from a maybe type.
func (c conversion) keepingNull(v kit.Value, from, to *types.Type) kit.Value {
	shape := c.shape(to)
	held := func() kit.Value {
		if from.Kind == types.KindMaybe {
			v, from = c.unwrap(v, from), from.Elem()
		}
		if to.Kind != types.KindMaybe {
			return c.convert(v, from, to)
		}
		return c.Make(shape, kit.Value{c.Bool(true)}, c.convert(v, from, to.Elem()))
	}
	if !from.AdmitsNull() {
		return held()
	}
	return c.Choose(shape, c.present(v, from), held, func() kit.Value { return c.ZeroOf(shape) })
}

// scalar converts among numbers, bools and enums.
func (c conversion) scalar(x *nir.Value, from, to *types.Type) *nir.Value {
	switch {
	case to == types.Bool:
		return c.nonZero(x)
	case to.Kind == types.KindEnum:
		x, from = c.number(x, from, types.Int), types.Int
		c.Check(c.Below(x, c.I64(int64(len(to.Members)))), c.invalid)
	case from.IsFloating() && to.IsInteger():
		c.Check(c.truncatesToFit(c.number(x, from, types.Double), to), c.invalid)
	}
	return c.number(x, from, to)
}

// truncatesToFit returns whether the whole part of a double fits an integer type; false for NaN.
func (f *function) truncatesToFit(x *nir.Value, to *types.Type) *nir.Value {
	low, high := to.Range()
	// The largest double that is too small. For int, subtracting 1 would round back up.
	tooSmall := min(float64(low)-1, math.Nextafter(float64(low), math.Inf(-1)))
	above := f.Binary(nir.OpFLt, f.Float(nir.F64, tooSmall), x)
	return f.Binary(nir.OpAnd, above, f.Binary(nir.OpFLt, x, f.Float(nir.F64, float64(high)+1)))
}

// number converts a number, bool or enum to a number or enum, and checks nothing.
func (f *function) number(x *nir.Value, from, to *types.Type) *nir.Value {
	source, target := scalarType(from), scalarType(to)
	choose := func(signed, unsigned nir.Op, subject *types.Type) nir.Op {
		if subject == types.Byte || subject == types.Bool {
			return unsigned
		}
		return signed
	}
	var op nir.Op
	switch {
	case source == target:
		return x
	case source.IsFloat() && target == nir.F64:
		op = nir.OpFPExt
	case source.IsFloat() && target == nir.F32:
		op = nir.OpFPTrunc
	case source.IsFloat():
		op = choose(nir.OpFPToSI, nir.OpFPToUI, to)
	case target.IsFloat():
		op = choose(nir.OpSIToFP, nir.OpUIToFP, from)
	case target.Bits() < source.Bits():
		op = nir.OpTrunc
	default:
		op = choose(nir.OpSExt, nir.OpZExt, from)
	}
	return f.Convert(op, x, target)
}

// parse casts a string to a number, bool or enum. Each parser returns a maybe.
func (c conversion) parse(s kit.Value, to *types.Type) *nir.Value {
	var parsed kit.Value
	read := types.Int
	switch {
	case to == types.Bool:
		parsed, read = c.library("ParseBool", s), types.Bool
	case to.IsFloating():
		parsed, read = c.library("ParseReal", s, kit.Value{c.Bool(to == types.Float)}), types.Double
	case to.IsInteger():
		parsed = c.library("ParseInt", s)
	default:
		parsed = c.library("ParseMember", s, kit.Value{c.memberNames(to)}, kit.Value{c.I64(int64(len(to.Members)))})
	}
	c.Check(parsed[maybePresent], c.invalid)
	n := parsed[maybeValue]
	if to == types.Byte || to == types.Int32 {
		low, high := to.Range()
		c.Check(c.Below(c.Binary(nir.OpSub, n, c.I64(low)), c.I64(high-low+1)), c.invalid)
	}
	return c.number(n, read, to)
}

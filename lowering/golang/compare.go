package golang

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

func (f *function) less(t types.Type, x, y kit.Value, orEqual bool) *nir.Value {
	op := pick(orEqual, nir.OpSLe, nir.OpSLt)
	switch {
	case isString(t):
		return f.Binary(op, f.rt("stringOrder", slices.Concat(x, y)...)[0], f.I64(0))
	case isFloat(t):
		op = pick(orEqual, nir.OpFLe, nir.OpFLt)
	case isUnsigned(t):
		op = pick(orEqual, nir.OpULe, nir.OpULt)
	}
	return f.op(op, x[0], y[0])
}

// negate turns a comparison that was just made, and has no uses yet, into its opposite.
func (f *function) negate(equal *nir.Value) *nir.Value {
	if in := equal.Def(); equal.Op() == nir.OpEq {
		in.Rewrite(nir.OpNe, in.Args()...)
		return equal
	}
	return f.Not(equal)
}

func (f *function) equalOperands(x, y ssa.Value) *nir.Value {
	if _, isConst := x.(*ssa.Const); isConst {
		x, y = y, x
	}
	switch t := x.Type(); {
	case !isZero(y) && !isZero(x), is[*types.Struct](t), is[*types.Array](t), basicInfo(t)&types.IsConstType != 0:
		return f.equal(t, f.value(x), f.value(y))
	default: // with nil, which the first word tells
		return f.Binary(nir.OpEq, f.scalar(x), f.scalar(y))
	}
}

func (f *function) equal(t types.Type, x, y kit.Value) *nir.Value {
	switch shape := f.l.shape(t); {
	case shape.Size == 0:
		return f.Bool(true)
	case shape.IsLarge() && f.l.isPlainMemory(t):
		return f.equalBytes(x[0], y[0], f.I64(shape.Size))
	case shape.IsLarge():
		return f.rt("valuesEqual", f.descriptor(t), x[0], y[0])[0]
	case isString(t):
		return f.equalStrings(x, y)
	case isFloat(t):
		return f.Binary(nir.OpFEq, x[0], y[0])
	case isComplex(t):
		return f.Binary(nir.OpAnd, f.Binary(nir.OpFEq, x[0], y[0]), f.Binary(nir.OpFEq, x[1], y[1]))
	case types.IsInterface(t):
		return f.rt(pick(isEmptyInterface(t), "interfacesEqual", "itabsEqual"), slices.Concat(x, y)...)[0]
	case is[*types.Struct](t), is[*types.Array](t):
		return f.equalFields(t, x, y)
	}
	return f.Binary(nir.OpEq, x[0], y[0])
}

func (f *function) equalBytes(p, q, size *nir.Value) *nir.Value {
	return f.Binary(nir.OpEq, f.rt("memcmp", p, q, size)[0], f.Zero(nir.I32))
}

// equalStrings leaves a comparison of a constant length in sight of the native compiler, which expands it.
func (f *function) equalStrings(x, y kit.Value) *nir.Value {
	if !y[1].IsConst() {
		return f.rt("stringsEqual", slices.Concat(x, y)...)[0]
	}
	sameLength := f.Binary(nir.OpEq, x[1], y[1])
	if y[1].IsInt(0) {
		return sameLength
	}
	return f.choose(sameLength, func() kit.Value { return kit.Value{f.equalBytes(x[0], y[0], y[1])} }, kit.Value{f.Bool(false)})[0]
}

// equalFields compares a small struct or array. It stops at the first difference where going on could panic or take long.
func (f *function) equalFields(t types.Type, x, y kit.Value) *nir.Value {
	shape, parts := f.l.shape(t), components(t)
	if array, ok := t.Underlying().(*types.Array); ok {
		parts = slices.Repeat(parts, int(array.Len()))
	}
	all := f.Bool(true)
	for i, part := range parts {
		if s, ok := t.Underlying().(*types.Struct); ok && s.Field(i).Name() == "_" {
			continue
		}
		compare := func() kit.Value { return kit.Value{f.equal(part, f.FieldOf(shape, x, i), f.FieldOf(shape, y, i))} }
		if contains(part, func(t types.Type) bool { return isString(t) || types.IsInterface(t) }) {
			all = f.choose(all, compare, kit.Value{f.Bool(false)})[0]
		} else {
			all = f.Binary(nir.OpAnd, all, compare()[0])
		}
	}
	return all
}

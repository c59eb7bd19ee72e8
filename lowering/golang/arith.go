package golang

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

var (
	integerOps = map[token.Token]nir.Op{
		token.ADD: nir.OpAdd, token.SUB: nir.OpSub, token.MUL: nir.OpMul, token.AND: nir.OpAnd, token.OR: nir.OpOr, token.XOR: nir.OpXor,
	}
	floatOps = map[token.Token]nir.Op{token.ADD: nir.OpFAdd, token.SUB: nir.OpFSub, token.MUL: nir.OpFMul, token.QUO: nir.OpFDiv}
)

func (f *function) unary(v *ssa.UnOp) kit.Value {
	switch {
	case v.Op == token.MUL:
		return f.load(v)
	case v.Op == token.ARROW:
		return f.receive(v)
	case v.Op != token.SUB:
		return kit.Value{f.Not(f.scalar(v.X))}
	case isInteger(v.Type()):
		x := f.scalar(v.X)
		return kit.Value{f.Binary(nir.OpSub, f.Zero(x.Type()), x)}
	}
	var negated kit.Value
	for _, part := range f.value(v.X) {
		negated = append(negated, f.Unary(nir.OpFNeg, part))
	}
	return negated
}

func (f *function) binary(v *ssa.BinOp) kit.Value {
	t := v.X.Type()
	switch v.Op {
	case token.EQL:
		return kit.Value{f.equalOperands(v.X, v.Y)}
	case token.NEQ:
		return kit.Value{f.negate(f.equalOperands(v.X, v.Y))}
	case token.LSS, token.LEQ:
		return kit.Value{f.less(t, f.value(v.X), f.value(v.Y), v.Op == token.LEQ)}
	case token.GTR, token.GEQ:
		return kit.Value{f.less(t, f.value(v.Y), f.value(v.X), v.Op == token.GEQ)}
	case token.SHL, token.SHR:
		return kit.Value{f.shift(v)}
	}
	switch {
	case isString(t):
		return f.concatenate(v)
	case isComplex(t):
		return f.complexOp(v.Op, f.value(v.X), f.value(v.Y))
	}
	x, y := f.scalar(v.X), f.scalar(v.Y)
	switch {
	case isFloat(t):
		return kit.Value{f.Binary(floatOps[v.Op], x, y)}
	case v.Op == token.QUO || v.Op == token.REM:
		return kit.Value{f.divide(v.Op, x, y, isUnsigned(t))}
	case v.Op == token.AND_NOT:
		return kit.Value{f.Binary(nir.OpAnd, x, f.Not(y))}
	}
	return kit.Value{f.Binary(integerOps[v.Op], x, y)}
}

func (f *function) divide(operator token.Token, x, y *nir.Value, unsigned bool) *nir.Value {
	op := pick(operator == token.QUO, pick(unsigned, nir.OpUDiv, nir.OpSDiv), pick(unsigned, nir.OpURem, nir.OpSRem))
	f.require(f.op(nir.OpNe, y, f.Zero(y.Type())), "panicDivide")
	result := f.Binary(op, x, y)
	if !y.IsConst() {
		result.Def().Flags |= nir.NonZero
	}
	return result
}

func pick[T any](cond bool, yes, no T) T {
	if cond {
		return yes
	}
	return no
}

// shift gives zero, or the sign, for a count of the width or more, where NIR would wrap the count.
func (f *function) shift(v *ssa.BinOp) *nir.Value {
	x, count := f.scalar(v.X), f.int64(v.Y)
	if !isUnsigned(v.Y.Type()) {
		f.require(f.op(nir.OpSLe, f.I64(0), count), "panicShift")
	}
	t := x.Type()
	fits, narrow := f.op(nir.OpULt, count, f.I64(int64(t.Bits()))), f.resize(count, t, false)
	if v.Op == token.SHR && !isUnsigned(v.X.Type()) {
		return f.Binary(nir.OpAShr, x, f.either(fits, narrow, f.Int(t, int64(t.Bits()-1))))
	}
	return f.either(fits, f.Binary(pick(v.Op == token.SHL, nir.OpShl, nir.OpLShr), x, narrow), f.Zero(t))
}

// either is Select, but folds a constant condition.
func (f *function) either(cond, yes, no *nir.Value) *nir.Value {
	if cond.IsConst() {
		return pick(cond.Bits() != 0, yes, no)
	}
	return f.Select(cond, yes, no)
}

// concatenate makes a chain of additions with one allocation, at its last.
func (f *function) concatenate(v *ssa.BinOp) kit.Value {
	var parts []kit.Value
	for _, operand := range []ssa.Value{v.X, v.Y} {
		switch pending := f.parts[operand]; {
		case pending == nil:
			parts = append(parts, f.value(operand))
		case parts == nil:
			parts = pending
		default:
			parts = append(parts, pending...)
		}
	}
	if next, ok := onlyUser(v).(*ssa.BinOp); ok && next.Op == token.ADD && next.Block() == v.Block() {
		f.parts[v] = parts
		return nil
	}
	return f.Concat(parts...)
}

// complexOp multiplies and divides in double precision, as gc does.
func (f *function) complexOp(op token.Token, x, y kit.Value) kit.Value {
	if op == token.ADD || op == token.SUB {
		return kit.Value{f.Binary(floatOps[op], x[0], y[0]), f.Binary(floatOps[op], x[1], y[1])}
	}
	t := x[0].Type()
	x, y = f.resizeFloats(x, nir.F64), f.resizeFloats(y, nir.F64)
	if op == token.QUO {
		return f.resizeFloats(f.rt("divideComplex", slices.Concat(x, y)...), t)
	}
	product := func(i, j int) *nir.Value { return f.Binary(nir.OpFMul, x[i], y[j]) }
	re := f.Binary(nir.OpFSub, product(0, 0), product(1, 1))
	return f.resizeFloats(kit.Value{re, f.Binary(nir.OpFAdd, product(0, 1), product(1, 0))}, t)
}

// extreme is the built-in min or max of two values.
func (f *function) extreme(t types.Type, x, y kit.Value, isMax bool) kit.Value {
	if isFloat(t) {
		result := f.rt(pick(isMax, "maxFloat", "minFloat"), f.resizeFloats(slices.Concat(x, y), nir.F64)...)
		return f.resizeFloats(result, x[0].Type())
	}
	takeY := f.less(t, pick(isMax, x, y), pick(isMax, y, x), false)
	result := make(kit.Value, len(x))
	for i := range result {
		result[i] = f.either(takeY, y[i], x[i])
	}
	return result
}

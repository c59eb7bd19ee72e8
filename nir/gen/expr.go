package gen

import (
	"math"

	"github.com/morphc/morphc/nir"
)

func (p *program) intType() nir.Type {
	if p.oneIn(3) {
		return pick(p.Rand, nir.I8, nir.I16, nir.I32, nir.I64)
	}
	return p.favourite
}

// anyType is never ptr.
func (p *program) anyType() nir.Type {
	if p.oneIn(4) {
		return pick(p.Rand, nir.Bool, nir.Bool, nir.F32, nir.F64)
	}
	return p.intType()
}

// constantBits favours small numbers, the edges of the type and the neighbours of earlier constants.
func (p *program) constantBits(t nir.Type) uint64 {
	near := uint64(p.IntN(3) - 1)
	var bits uint64
	switch p.IntN(9) {
	case 0, 1, 2:
		bits = uint64(p.IntN(12) - 2)
	case 3:
		bits = near
	case 4:
		bits = 1<<p.IntN(t.Bits()) + near
	case 5:
		bits = pick(p.Rand, 1<<(t.Bits()-1), uint64(t.Bits()), -(uint64(1)<<p.IntN(t.Bits()))) + near
	case 6:
		bits = p.Uint64() >> p.IntN(64)
	default:
		if len(p.constants) > 0 {
			bits = p.constants[max(0, len(p.constants)-1-p.IntN(4))] + near*uint64(p.IntN(2))
		}
	}
	p.constants = append(p.constants, bits)
	return t.Wrap(bits)
}

var edgeFloats = []float64{
	0, math.Copysign(0, -1), 1, -1, 2, 0.5, -2.5, 3, 0.1, 4, 1 << 24, 1 << 31, 1 << 63, -1 << 63, 1e30, 5e-324, 1e-45,
	math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN(),
}

func (f *function) constant(t nir.Type) *nir.Value {
	if t.IsFloat() {
		return f.b.Float(t, pick(f.Rand, edgeFloats...))
	}
	return f.b.Const(t, f.constantBits(t))
}

func (f *function) remember(v *nir.Value) *nir.Value {
	f.values = append(f.values, v)
	return v
}

// earlier returns a value of type t that is in scope, most likely a recent one; or nil.
func (f *function) earlier(t nir.Type) (found *nir.Value) {
	for i := len(f.values) - 1; i >= 0; i-- {
		if f.values[i].Type() == t {
			if found = f.values[i]; f.oneIn(2) {
				break
			}
		}
	}
	return found
}

func (f *function) leaf(t nir.Type) *nir.Value {
	switch f.IntN(10) {
	case 0:
		return f.constant(t)
	case 1:
		if at := f.readable(); at.typ == t {
			return f.remember(f.b.Load(t, at.Mem))
		}
	case 2, 3, 4, 5:
		for _, v := range f.vars {
			if v.typ == t && !f.oneIn(3) {
				return f.remember(f.b.Get(v.Var))
			}
		}
	}
	if v := f.earlier(t); v != nil {
		return v
	}
	return f.unknown(t)
}

// unknown returns a value of type t that depends on something which passes cannot see.
func (f *function) unknown(t nir.Type) *nir.Value {
	v := f.earlier(f.intType())
	if v == nil || f.oneIn(3) {
		bits := f.constantBits(f.favourite)
		v = f.b.Call(f.input, f.b.Int(nir.I64, f.favourite.Signed(bits))).Result()
	}
	switch {
	case t == nir.Bool:
		v = f.b.Binary(pick(f.Rand, nir.OpEq, nir.OpNe, nir.OpSLt, nir.OpULe), v, f.constant(v.Type()))
	case t.IsFloat():
		v = f.b.Convert(nir.OpSIToFP, v, t)
	default:
		v = f.convert(v, t)
	}
	return f.remember(v)
}

// expr returns a value of type t, made by up to depth ops on top of each other.
func (f *function) expr(t nir.Type, depth int) *nir.Value {
	if depth <= 0 {
		return f.leaf(t)
	}
	switch f.IntN(12) {
	case 0:
		return f.remember(f.b.Select(f.expr(nir.Bool, 1), f.operand(t, depth-1), f.operand(t, depth-1)))
	case 1:
		if v := f.earlier(t); v != nil && v.Op().Evaluator() != nil {
			return f.repeat(v.Def())
		}
	}
	for range 20 {
		if v := f.apply(pick(f.Rand, f.ops...), t, depth-1); v != nil {
			return f.remember(v)
		}
	}
	return f.leaf(t)
}

func (f *function) operand(t nir.Type, depth int) *nir.Value {
	if f.oneIn(2) {
		return f.constant(t)
	}
	return f.expr(t, f.IntN(depth+1))
}

// repeat computes again what in does, for value numbering to find; or nearly that.
func (f *function) repeat(in *nir.Instr) *nir.Value {
	args := in.Args()
	if len(args) == 2 && !in.Op().IsDivision() && f.oneIn(3) {
		args[0], args[1] = args[1], args[0]
	}
	if in.Op() == nir.OpBitcast {
		return in.Result()
	}
	return f.b.Insert(f.b.NewInstr(in.Op(), f.b.Pos, nir.TypesOf(in.Results()), args...)).Result()
}

// apply returns a use of op that gives type t, or nil if it finds none.
func (f *function) apply(op nir.Op, t nir.Type, depth int) *nir.Value {
	from := t
	switch op.Form() {
	case nir.FormCompare:
		if from = f.anyType(); t != nir.Bool {
			return nil
		}
	case nir.FormConvert:
		if from = nir.Bool + nir.Type(f.IntN(int(nir.F64))); !op.Converts(from, t) {
			return nil
		}
	}
	if !op.Accepts(from) {
		return nil
	}
	x := f.expr(from, depth)
	switch {
	case op == nir.OpBitcast:
		return f.b.Convert(op, f.withoutNaN(x), t)
	case op.Form() == nir.FormConvert:
		return f.b.Convert(op, x, t)
	case op.Form() == nir.FormUnary:
		return f.b.Unary(op, x)
	case op.IsDivision():
		return f.b.Binary(op, x, f.divisor(t))
	}
	y := f.operand(from, depth)
	if f.oneIn(4) {
		x, y = y, x
	}
	return f.b.Binary(op, x, y)
}

// algebra shows a few expressions in the same two unknowns, so that operands often match as rules want.
func (f *function) algebra() {
	t := f.anyType()
	x, y := f.unknown(t), f.unknown(t)
	vars := f.vars
	f.nested(func() {
		f.values, f.vars = []*nir.Value{y, x}, nil
		for range 3 {
			f.show(f.expr(pick(f.Rand, t, t, nir.Bool), 2+f.IntN(2)))
		}
	})
	f.vars = vars
}

// divisor is seldom zero, since a trap ends the program.
func (f *function) divisor(t nir.Type) *nir.Value {
	switch c := f.constant(t); {
	case f.oneIn(10):
		return f.operand(t, 0)
	case f.oneIn(4):
		return f.b.Int(t, pick[int64](f.Rand, 1, -1, 2, 2, -2, 4, 8))
	case f.oneIn(3) || c.IsInt(0):
		return f.b.Binary(nir.OpOr, f.leaf(t), f.b.Int(t, 1<<f.IntN(3)))
	default:
		return c
	}
}

// division is mostly guarded. If not, it may well trap, and its result may go unused.
func (f *function) division() {
	if t := f.intType(); f.oneIn(4) {
		f.remember(f.b.Binary(f.divisionOp(), f.operand(t, 0), f.leaf(t)))
	} else {
		f.guardedDivision()
	}
}

func (p *program) divisionOp() nir.Op {
	return pick(p.Rand, nir.OpSDiv, nir.OpUDiv, nir.OpSRem, nir.OpURem)
}

// guardedDivision divides only where the divisor is not zero.
func (f *function) guardedDivision() {
	t := f.intType()
	divisor := f.expr(t, f.IntN(2))
	f.when(f.b.Binary(pick(f.Rand, nir.OpNe, nir.OpSLt, nir.OpULt), f.b.Zero(t), divisor), func() {
		quotient := f.b.Binary(f.divisionOp(), f.leaf(t), divisor)
		quotient.Def().Flags = pick(f.Rand, 0, nir.NonZero)
		f.use(quotient)
	})
}

// use makes v likely to matter.
func (f *function) use(v *nir.Value) {
	f.remember(v)
	for _, variable := range f.vars {
		if variable.typ == v.Type() && f.oneIn(2) {
			f.b.Set(variable.Var, v)
			return
		}
	}
	if !f.oneIn(4) {
		f.show(v)
	}
}

// withoutNaN is for a float whose bits will be seen: those of a NaN are not defined.
func (f *function) withoutNaN(v *nir.Value) *nir.Value {
	if !v.Type().IsFloat() {
		return v
	}
	return f.b.Select(f.b.Binary(nir.OpFEq, v, v), v, f.b.Float(v.Type(), 12345))
}

func (f *function) bitsOf(v *nir.Value) *nir.Value {
	switch v.Type() {
	case nir.F32:
		return f.b.Convert(nir.OpBitcast, f.withoutNaN(v), nir.I32)
	case nir.F64:
		return f.b.Convert(nir.OpBitcast, f.withoutNaN(v), nir.I64)
	}
	return v
}

// convert makes an integer of type t from a bool or an integer.
func (f *function) convert(v *nir.Value, t nir.Type) *nir.Value {
	switch {
	case v.Type() == t:
		return v
	case v.Type() == nir.Bool:
		return f.b.Convert(nir.OpZExt, v, t)
	case v.Type().Bits() > t.Bits():
		return f.b.Convert(nir.OpTrunc, v, t)
	}
	return f.b.Convert(pick(f.Rand, nir.OpZExt, nir.OpSExt), v, t)
}

// below returns an unsigned value of type t under limit, which is a power of two.
func (f *function) below(t nir.Type, limit int64) *nir.Value {
	if f.oneIn(4) {
		return f.b.Binary(nir.OpURem, f.leaf(t), f.b.Int(t, limit))
	}
	return f.b.Binary(nir.OpAnd, f.leaf(t), f.b.Int(t, limit-1))
}

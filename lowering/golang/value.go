package golang

import (
	"go/constant"
	"go/types"
	"math"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

func (f *function) shapeOf(v ssa.Value) *kit.Shape { return f.l.shape(v.Type()) }

// value returns an operand. A reference to a function or variable is what makes that live.
func (f *function) value(v ssa.Value) kit.Value {
	switch v := v.(type) {
	case *ssa.Const:
		return f.constant(v)
	case *ssa.Global:
		return kit.Value{f.Addr(f.l.global(v))}
	case *ssa.Function:
		return kit.Value{f.Addr(f.l.funcValue(v))}
	}
	return f.values[v]
}

// valueAs is value where go/ssa may have left nil without a type.
func (f *function) valueAs(v ssa.Value, t types.Type) kit.Value {
	if isZero(v) {
		return f.ZeroOf(f.l.shape(t))
	}
	return f.value(v)
}

func (f *function) valuesOf(operands []ssa.Value) []kit.Value {
	list := make([]kit.Value, len(operands))
	for i, v := range operands {
		list[i] = f.value(v)
	}
	return list
}

func (f *function) scalar(v ssa.Value) *nir.Value { return f.value(v)[0] }

// int64 widens an index, a length or a count of any integer type.
func (f *function) int64(v ssa.Value) *nir.Value {
	return f.resize(f.scalar(v), nir.I64, !isUnsigned(v.Type()))
}

func (f *function) text(s string) kit.Value { return f.l.strings.Constant(f.Func, s) }

func isZero(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.Value == nil
}

func (f *function) constant(c *ssa.Const) kit.Value {
	shape := f.shapeOf(c)
	if c.Value == nil {
		return f.ZeroOf(shape)
	}
	if isString(c.Type()) {
		return f.text(constantText(c))
	}
	if shape.HasPointers { // go/ssa folds unsafe.Pointer(uintptr(1))
		return kit.Value{f.Convert(nir.OpIntToPtr, f.Const(nir.I64, constantBits(c, nir.I64, 0)), nir.Ptr)}
	}
	var v kit.Value
	for i, t := range shape.Types() {
		v = append(v, f.Const(t, constantBits(c, t, i)))
	}
	return v
}

// constantText also takes a rune, which an instance of a generic function can convert.
func constantText(c *ssa.Const) string {
	if c.Value.Kind() != constant.String {
		if r, exact := constant.Int64Val(constant.ToInt(c.Value)); exact && r == int64(rune(r)) {
			return string(rune(r))
		}
		return "\uFFFD"
	}
	return constant.StringVal(c.Value)
}

// constantBits returns a number or a bool as t. Part 1 is the imaginary one.
func constantBits(c *ssa.Const, t nir.Type, part int) uint64 {
	x := c.Value
	switch {
	case t == nir.Bool && constant.BoolVal(x):
		return 1
	case t == nir.Bool:
		return 0
	case part == 1:
		x = constant.Imag(x)
	default:
		x = constant.Real(x)
	}
	// Adding zero makes a tiny negative number, which has been rounded to -0, the constant 0.
	switch t {
	case nir.F32:
		rounded, _ := constant.Float32Val(x)
		return uint64(math.Float32bits(rounded + 0))
	case nir.F64:
		rounded, _ := constant.Float64Val(x)
		return math.Float64bits(rounded + 0)
	}
	if n, exact := constant.Int64Val(constant.ToInt(x)); exact {
		return uint64(n)
	}
	n, _ := constant.Uint64Val(constant.ToInt(x))
	return n
}

// setResults gives an instruction with an optional second result its value.
func (f *function) setResults(v ssa.Value, commaOk bool, result kit.Value, ok *nir.Value) kit.Value {
	if !commaOk {
		return result
	}
	f.parts[v] = []kit.Value{result, {ok}}
	return nil
}

func (f *function) extract(v *ssa.Extract) kit.Value {
	part := f.parts[v.Tuple][v.Index]
	if next, ok := v.Tuple.(*ssa.Next); ok && !next.IsString && v.Index > 0 {
		if f.isUnused(v) {
			return nil
		}
		return f.Read(f.at(v.Type(), part[0])) // only now is it known that there is an entry
	}
	return part
}

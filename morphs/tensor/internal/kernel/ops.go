// Package kernel defines the element-wise operations, and generates the kernel of a tree of them.
//
// Each operation is defined once, as straight-line NIR. A fused loop has that
// code inline, and the runtime's runtime/steps.inc is printed from it by this
// package's test. So fusing changes no bit of a result, and every loop can be vectorized.
package kernel

import "github.com/morphc/morphc/nir"

// Op is an element-wise operation. Its family is "tensor." and its name.
type Op struct {
	Name  string
	Arity int

	// floating and integer add the operation on one element. An operation with
	// no integer form is not for integers, or can fail on them.
	floating, integer definition
	// opencl is the expression on floats, with the operands as %[1]s and %[2]s.
	// A device has its own exp, log and tanh, and may have no doubles.
	opencl string
}

// A definition of an operation with one operand ignores y.
type definition func(c calc, x, y *nir.Value) *nir.Value

// Ops has every element-wise operation.
var Ops = []*Op{
	{"add", 2, binary(nir.OpFAdd), binary(nir.OpAdd), "%[1]s + %[2]s"},
	{"sub", 2, binary(nir.OpFSub), binary(nir.OpSub), "%[1]s - %[2]s"},
	{"mul", 2, binary(nir.OpFMul), binary(nir.OpMul), "%[1]s * %[2]s"},
	{"div", 2, binary(nir.OpFDiv), nil, "%[1]s / %[2]s"},
	{"maximum", 2, maximum, maximum, "%[1]s >= %[2]s || isnan(%[1]s) ? %[1]s : %[2]s"},
	{"minimum", 2, minimum, minimum, "%[1]s <= %[2]s || isnan(%[1]s) ? %[1]s : %[2]s"},
	{"neg", 1, unary(nir.OpFNeg), negateInteger, "-%[1]s"},
	{"abs", 1, unary(nir.OpFAbs), absInteger, "fabs(%[1]s)"},
	{"sqrt", 1, unary(nir.OpFSqrt), nil, "sqrt(%[1]s)"},
	{"exp", 1, function(calc.exp), nil, "exp(%[1]s)"},
	{"log", 1, function(calc.log), nil, "log(%[1]s)"},
	{"relu", 1, function(calc.relu), nil, "%[1]s < 0.0f ? 0.0f : %[1]s"},
	{"gelu", 1, function(calc.gelu), nil, "0.5f * %[1]s * (1.0f + tanh(0.7978845608028654f * (%[1]s + 0.044715f * (%[1]s * %[1]s * %[1]s))))"},
	{"sigmoid", 1, function(calc.sigmoid), nil, "1.0f / (1.0f + exp(-%[1]s))"},
	{"tanh", 1, function(calc.tanh), nil, "tanh(%[1]s)"},
}

// OpNamed returns the operation of that name, or nil.
func OpNamed(name string) *Op {
	for _, op := range Ops {
		if op.Name == name {
			return op
		}
	}
	return nil
}

// Takes reports whether the operation can be a step of a kernel on that type of element.
func (op *Op) Takes(element nir.Type) bool {
	return element.IsFloat() || element == nir.I64 && op.integer != nil
}

// apply adds the operation on one element of each operand.
func (op *Op) apply(b *nir.Builder, operands []*nir.Value) *nir.Value {
	x, y := operands[0], operands[op.Arity-1]
	if x.Type().IsFloat() {
		return op.floating(calc{b}, x, y)
	}
	return op.integer(calc{b}, x, y)
}

func binary(op nir.Op) definition {
	return func(c calc, x, y *nir.Value) *nir.Value { return c.Binary(op, x, y) }
}

func unary(op nir.Op) definition {
	return func(c calc, x, _ *nir.Value) *nir.Value { return c.Unary(op, x) }
}

func function(f func(calc, *nir.Value) *nir.Value) definition {
	return func(c calc, x, _ *nir.Value) *nir.Value { return f(c, x) }
}

func negateInteger(c calc, x, _ *nir.Value) *nir.Value {
	return c.Binary(nir.OpSub, c.Zero(nir.I64), x)
}

func absInteger(c calc, x, _ *nir.Value) *nir.Value {
	return c.Select(c.Binary(nir.OpSLt, x, c.Zero(nir.I64)), negateInteger(c, x, nil), x)
}

func maximum(c calc, x, y *nir.Value) *nir.Value { return c.Select(c.prefers(x, y, x), x, y) }
func minimum(c calc, x, y *nir.Value) *nir.Value { return c.Select(c.prefers(x, x, y), x, y) }

// prefers adds the test that low <= high, or that x is NaN. A NaN in the other operand fails both.
func (c calc) prefers(x, low, high *nir.Value) *nir.Value {
	if x.Type().IsInt() {
		return c.Binary(nir.OpSLe, low, high)
	}
	return c.Binary(nir.OpOr, c.Binary(nir.OpFLe, low, high), c.Binary(nir.OpFNe, x, x))
}

func (c calc) relu(x *nir.Value) *nir.Value { return c.atLeast(x, 0) }

func (c calc) sigmoid(x *nir.Value) *nir.Value {
	return c.div(c.like(x, 1), c.plus(c.exp(c.Unary(nir.OpFNeg, x)), 1))
}

func (c calc) gelu(x *nir.Value) *nir.Value {
	cube := c.mul(c.mul(x, x), x)
	inner := c.times(c.add(x, c.times(cube, 0.044715)), 0.7978845608028654)
	return c.mul(c.times(x, 0.5), c.plus(c.tanh(inner), 1))
}

package kernel

import (
	"math"

	"github.com/morphc/morphc/nir"
)

// This file has exp, log and tanh without branches, calls or tables, and with no
// operation that the oldest 64-bit vector units lack. All compute in doubles. A
// float needs fewer terms, and is then the nearest one all but very rarely.

const (
	// ln2High has so few digits that its product with any exponent is exact.
	ln2High = 0x1.62e42fp-1
	ln2Low  = math.Ln2 - ln2High

	// Adding rounder leaves the nearest integer in the low bits of the sum.
	rounder = 0x1.8p52

	fractionBits = 52
	exponentBias = 1023
)

// calc adds floating arithmetic.
type calc struct{ *nir.Builder }

func (c calc) add(x, y *nir.Value) *nir.Value  { return c.Binary(nir.OpFAdd, x, y) }
func (c calc) sub(x, y *nir.Value) *nir.Value  { return c.Binary(nir.OpFSub, x, y) }
func (c calc) mul(x, y *nir.Value) *nir.Value  { return c.Binary(nir.OpFMul, x, y) }
func (c calc) div(x, y *nir.Value) *nir.Value  { return c.Binary(nir.OpFDiv, x, y) }
func (c calc) less(x, y *nir.Value) *nir.Value { return c.Binary(nir.OpFLt, x, y) }

// like returns k in the type of x.
func (c calc) like(x *nir.Value, k float64) *nir.Value  { return c.Float(x.Type(), k) }
func (c calc) plus(x *nir.Value, k float64) *nir.Value  { return c.add(x, c.like(x, k)) }
func (c calc) times(x *nir.Value, k float64) *nir.Value { return c.mul(x, c.like(x, k)) }

// atLeast and atMost let a NaN through.
func (c calc) atLeast(x *nir.Value, k float64) *nir.Value {
	return c.Select(c.less(x, c.like(x, k)), c.like(x, k), x)
}

func (c calc) atMost(x *nir.Value, k float64) *nir.Value {
	return c.Select(c.less(c.like(x, k), x), c.like(x, k), x)
}

func (c calc) bits(x *nir.Value) *nir.Value     { return c.Convert(nir.OpBitcast, x, nir.I64) }
func (c calc) fromBits(n *nir.Value) *nir.Value { return c.Convert(nir.OpBitcast, n, nir.F64) }

func (c calc) withBits(op nir.Op, n *nir.Value, bits uint64) *nir.Value {
	return c.Binary(op, n, c.Const(nir.I64, bits))
}

func (c calc) widen(x *nir.Value) *nir.Value {
	if x.Type() == nir.F64 {
		return x
	}
	return c.Convert(nir.OpFPExt, x, nir.F64)
}

func (c calc) narrow(x *nir.Value, to nir.Type) *nir.Value {
	if to == nir.F64 {
		return x
	}
	return c.Convert(nir.OpFPTrunc, x, to)
}

// series adds the sum of coefficient(n)·xⁿ over that many terms, at least two.
// It pairs neighbours again and again (Estrin's scheme), so that few steps wait for another.
func (c calc) series(x *nir.Value, terms int, coefficient func(n int) float64) *nir.Value {
	parts := make([]*nir.Value, terms)
	for n := range parts {
		parts[n] = c.like(x, coefficient(n))
	}
	for {
		var paired []*nir.Value
		for ; len(parts) > 1; parts = parts[2:] {
			paired = append(paired, c.add(parts[0], c.mul(x, parts[1])))
		}
		if parts = append(paired, parts...); len(parts) == 1 {
			return parts[0]
		}
		x = c.mul(x, x)
	}
}

func (c calc) nearestInteger(x *nir.Value) *nir.Value { return c.plus(c.plus(x, rounder), -rounder) }

// powerOfTwo takes a whole number in the range of the normal exponents.
func (c calc) powerOfTwo(k *nir.Value) *nir.Value {
	return c.fromBits(c.withBits(nir.OpShl, c.bits(c.plus(k, rounder+exponentBias)), fractionBits))
}

// reduceExp splits eˣ into 2ᵏ·(1 + head + tail), well enough for a result of type t.
// The head is exact and at most ln(2)/2 in size, and the tail is much smaller.
func (c calc) reduceExp(x *nir.Value, t nir.Type) (k, head, tail *nir.Value) {
	k = c.nearestInteger(c.times(x, math.Log2E))
	inverseFactorial := func(n int) float64 { return 1 / math.Gamma(float64(n)+3) }
	if t == nir.F32 {
		head = c.sub(x, c.times(k, math.Ln2))
		return k, head, c.mul(c.mul(head, head), c.series(head, 8, inverseFactorial))
	}
	head = c.sub(x, c.times(k, ln2High))
	low := c.times(k, ln2Low)
	r := c.sub(head, low)
	return k, head, c.sub(c.mul(c.mul(r, r), c.series(r, 12, inverseFactorial)), low)
}

func (c calc) exp(x *nir.Value) *nir.Value {
	// Each pair of bounds lies where the result has become zero and infinite.
	if x.Type() == nir.F32 {
		k, head, tail := c.reduceExp(c.widen(c.atMost(c.atLeast(x, -105), 90)), nir.F32)
		return c.narrow(c.mul(c.add(c.plus(head, 1), tail), c.powerOfTwo(k)), nir.F32)
	}
	k, head, tail := c.reduceExp(c.atMost(c.atLeast(x, -746), 710), nir.F64)
	sum := c.plus(head, 1)
	lost := c.add(c.sub(c.like(x, 1), sum), head)
	// 2ᵏ itself may be out of range where the result is not.
	half := c.nearestInteger(c.times(k, 0.5))
	return c.mul(c.mul(c.add(sum, c.add(lost, tail)), c.powerOfTwo(half)), c.powerOfTwo(c.sub(k, half)))
}

// tanh is e / (e + 2) for e = exp(2|x|) - 1, which is found without cancellation.
func (c calc) tanh(x *nir.Value) *nir.Value {
	const saturated = 20 // from here on the result rounds to 1
	wide := c.widen(x)
	k, head, tail := c.reduceExp(c.times(c.atMost(c.Unary(nir.OpFAbs, wide), saturated), 2), x.Type())
	scale := c.powerOfTwo(k)
	e := c.add(c.add(c.plus(scale, -1), c.mul(scale, head)), c.mul(scale, tail))
	sign := c.withBits(nir.OpAnd, c.bits(wide), 1<<63)
	return c.narrow(c.fromBits(c.Binary(nir.OpOr, c.bits(c.div(e, c.plus(e, 2))), sign)), x.Type())
}

// split returns k and m such that a positive x is 2ᵏ·m, with m from √½ to below √2.
func (c calc) split(x *nir.Value) (k, m *nir.Value) {
	const lift = 54
	k = c.Float(nir.F64, -exponentBias)
	if x.Type() == nir.F64 {
		subnormal := c.less(x, c.like(x, 0x1p-1022))
		x, k = c.Select(subnormal, c.times(x, 1<<lift), x), c.Select(subnormal, c.like(k, -exponentBias-lift), k)
	}
	least := math.Float64bits(math.Sqrt2 / 2)
	shifted := c.withBits(nir.OpAdd, c.bits(c.widen(x)), math.Float64bits(1)-least)
	biased := c.withBits(nir.OpOr, c.withBits(nir.OpLShr, shifted, fractionBits), math.Float64bits(rounder))
	m = c.fromBits(c.withBits(nir.OpAdd, c.withBits(nir.OpAnd, shifted, 1<<fractionBits-1), least))
	return c.add(c.plus(c.fromBits(biased), -rounder), k), m
}

// log uses ln(1+f) = 2·atanh(s) for s = f/(2+f). As 2s = f - s·f, the exact f
// can be added last, which hides the rounding of all the rest.
func (c calc) log(x *nir.Value) *nir.Value {
	terms := 10
	if x.Type() == nir.F32 {
		terms = 6
	}
	k, m := c.split(x)
	f := c.plus(m, -1)
	s := c.div(f, c.plus(f, 2))
	square, halfSquare := c.mul(s, s), c.times(c.mul(f, f), 0.5)
	odd := c.mul(square, c.series(square, terms, func(n int) float64 { return 2 / float64(2*n+3) }))
	small := c.sub(c.add(c.mul(s, c.add(halfSquare, odd)), c.times(k, ln2Low)), halfSquare)
	y := c.narrow(c.add(c.times(k, ln2High), c.add(f, small)), x.Type())

	zero, infinity := c.like(x, 0), math.Inf(1)
	y = c.Select(c.less(x, c.like(x, infinity)), y, x) // infinity and NaN are their own logarithms
	y = c.Select(c.Binary(nir.OpFEq, x, zero), c.like(x, -infinity), y)
	return c.Select(c.less(x, zero), c.like(x, math.NaN()), y)
}

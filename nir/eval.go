package nir

import (
	"math"
	"math/bits"
)

// EvalFunc computes an op on the canonical bits of operands of type t, and
// returns the canonical bits of a result of type to. An op with one operand
// ignores b. The caller of a division rules out a zero divisor.
//
// The interpreter and constant folding both use these, so they cannot disagree.
type EvalFunc func(t, to Type, a, b uint64) uint64

func evalAdd(t, _ Type, a, b uint64) uint64 { return t.Wrap(a + b) }
func evalSub(t, _ Type, a, b uint64) uint64 { return t.Wrap(a - b) }
func evalMul(t, _ Type, a, b uint64) uint64 { return t.Wrap(a * b) }
func evalAnd(_, _ Type, a, b uint64) uint64 { return a & b }
func evalOr(_, _ Type, a, b uint64) uint64  { return a | b }
func evalXor(_, _ Type, a, b uint64) uint64 { return a ^ b }

func evalUMulH(t, _ Type, a, b uint64) uint64 {
	if t != I64 {
		return a * b >> t.Bits()
	}
	high, _ := bits.Mul64(a, b)
	return high
}

// The signed high half is the unsigned one, less each operand whose partner is negative.
func evalSMulH(t, to Type, a, b uint64) uint64 {
	return t.Wrap(evalUMulH(t, to, a, b) - uint64(t.Signed(a)>>63)&b - uint64(t.Signed(b)>>63)&a)
}

func evalSDiv(t, _ Type, a, b uint64) uint64 { return t.Wrap(uint64(t.Signed(a) / t.Signed(b))) }
func evalSRem(t, _ Type, a, b uint64) uint64 { return t.Wrap(uint64(t.Signed(a) % t.Signed(b))) }
func evalUDiv(_, _ Type, a, b uint64) uint64 { return a / b }
func evalURem(_, _ Type, a, b uint64) uint64 { return a % b }

func shiftCount(t Type, n uint64) uint64 { return n & uint64(t.Bits()-1) }

func evalShl(t, _ Type, a, n uint64) uint64  { return t.Wrap(a << shiftCount(t, n)) }
func evalLShr(t, _ Type, a, n uint64) uint64 { return a >> shiftCount(t, n) }
func evalAShr(t, _ Type, a, n uint64) uint64 { return t.Wrap(uint64(t.Signed(a) >> shiftCount(t, n))) }

func evalClz(t, _ Type, a, _ uint64) uint64    { return uint64(t.Bits() - bits.Len64(a)) }
func evalCtz(t, _ Type, a, _ uint64) uint64    { return uint64(min(t.Bits(), bits.TrailingZeros64(a))) }
func evalPopcnt(_, _ Type, a, _ uint64) uint64 { return uint64(bits.OnesCount64(a)) }

// An f32 op is computed in f64 and then rounded. For + - * / and the square root
// that equals rounding once, because 53 >= 2*24 + 2 (Figueroa, 1995).
func evalFAdd(t, _ Type, a, b uint64) uint64 { return floatBits(t, floatOf(t, a)+floatOf(t, b)) }
func evalFSub(t, _ Type, a, b uint64) uint64 { return floatBits(t, floatOf(t, a)-floatOf(t, b)) }
func evalFMul(t, _ Type, a, b uint64) uint64 { return floatBits(t, floatOf(t, a)*floatOf(t, b)) }
func evalFDiv(t, _ Type, a, b uint64) uint64 { return floatBits(t, floatOf(t, a)/floatOf(t, b)) }

func evalFRem(t, _ Type, a, b uint64) uint64 {
	return floatBits(t, math.Mod(floatOf(t, a), floatOf(t, b)))
}

func inDouble(f func(float64) float64) EvalFunc {
	return func(t, _ Type, a, _ uint64) uint64 { return floatBits(t, f(floatOf(t, a))) }
}

func signBit(t Type) uint64 { return 1 << (t.Bits() - 1) }

func evalFNeg(t, _ Type, a, _ uint64) uint64 { return a ^ signBit(t) }
func evalFAbs(t, _ Type, a, _ uint64) uint64 { return a &^ signBit(t) }

func evalEq(_, _ Type, a, b uint64) uint64  { return boolBits(a == b) }
func evalNe(_, _ Type, a, b uint64) uint64  { return boolBits(a != b) }
func evalSLt(t, _ Type, a, b uint64) uint64 { return boolBits(t.Signed(a) < t.Signed(b)) }
func evalSLe(t, _ Type, a, b uint64) uint64 { return boolBits(t.Signed(a) <= t.Signed(b)) }
func evalULt(_, _ Type, a, b uint64) uint64 { return boolBits(a < b) }
func evalULe(_, _ Type, a, b uint64) uint64 { return boolBits(a <= b) }
func evalFEq(t, _ Type, a, b uint64) uint64 { return boolBits(floatOf(t, a) == floatOf(t, b)) }
func evalFNe(t, _ Type, a, b uint64) uint64 { return boolBits(floatOf(t, a) != floatOf(t, b)) }
func evalFLt(t, _ Type, a, b uint64) uint64 { return boolBits(floatOf(t, a) < floatOf(t, b)) }
func evalFLe(t, _ Type, a, b uint64) uint64 { return boolBits(floatOf(t, a) <= floatOf(t, b)) }

func evalKeepBits(_, to Type, a, _ uint64) uint64  { return to.Wrap(a) }
func evalSExt(t, to Type, a, _ uint64) uint64      { return to.Wrap(uint64(t.Signed(a))) }
func evalFPConvert(t, to Type, a, _ uint64) uint64 { return floatBits(to, floatOf(t, a)) }

// An integer goes straight to f32: by way of f64 it would be rounded twice.
func evalSIToFP(t, to Type, a, _ uint64) uint64 {
	if to == F32 {
		return uint64(math.Float32bits(float32(t.Signed(a))))
	}
	return math.Float64bits(float64(t.Signed(a)))
}

func evalUIToFP(_, to Type, a, _ uint64) uint64 {
	if to == F32 {
		return uint64(math.Float32bits(float32(a)))
	}
	return math.Float64bits(float64(a))
}

func evalFPToSI(t, to Type, a, _ uint64) uint64 {
	x, limit := floatOf(t, a), float64(signBit(to))
	switch {
	case math.IsNaN(x):
		return 0
	case x >= limit:
		return signBit(to) - 1
	case x <= -limit:
		return signBit(to)
	}
	return to.Wrap(uint64(int64(x)))
}

func evalFPToUI(t, to Type, a, _ uint64) uint64 {
	x := floatOf(t, a)
	switch {
	case math.IsNaN(x) || x <= 0:
		return 0
	case x >= 2*float64(signBit(to)):
		return to.Wrap(math.MaxUint64)
	}
	return uint64(x)
}

package nir_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/morphc/morphc/nir"
)

var intTypes = []nir.Type{nir.I8, nir.I16, nir.I32, nir.I64}

// samples returns bit patterns around each power of two, and some random ones.
func samples(t nir.Type) (values []uint64) {
	random := rand.New(rand.NewPCG(1, 2))
	for shift := 0; shift < t.Bits(); shift += 1 + min(shift, t.Bits()-1-shift)/2 {
		for _, n := range []uint64{1<<shift - 1, 1 << shift, 1<<shift + 1, random.Uint64() >> shift} {
			values = append(values, t.Wrap(n), t.Wrap(-n))
		}
	}
	return append(values, t.Wrap(1<<60+1<<36+1))
}

func power(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func number(t nir.Type, bits uint64, signed bool) *big.Int {
	n := new(big.Int).SetUint64(bits)
	if signed && n.Bit(t.Bits()-1) == 1 {
		n.Sub(n, power(t.Bits()))
	}
	return n
}

func wrap(t nir.Type, n *big.Int) uint64 { return new(big.Int).Mod(n, power(t.Bits())).Uint64() }

func TestIntegerOpsAgreeWithBigIntegers(t *testing.T) {
	type exact = func(z, a, b *big.Int) *big.Int
	for _, typ := range intTypes {
		width := typ.Bits()
		count := func(n *big.Int) uint { return uint(new(big.Int).Mod(n, big.NewInt(int64(width))).Uint64()) }
		high := func(z, a, b *big.Int) *big.Int { return z.Rsh(z.Mul(a, b), uint(width)) }
		right := func(z, a, b *big.Int) *big.Int { return z.Rsh(a, count(b)) }
		small := func(f func(a, b *big.Int) int) exact {
			return func(z, a, b *big.Int) *big.Int { return z.SetInt64(int64(f(a, b))) }
		}
		holds := func(less, equal, greater int) exact {
			return small(func(a, b *big.Int) int { return []int{less, equal, greater}[a.Cmp(b)+1] })
		}
		unsigned := map[nir.Op]exact{
			nir.OpAdd: (*big.Int).Add, nir.OpSub: (*big.Int).Sub, nir.OpMul: (*big.Int).Mul, nir.OpUMulH: high,
			nir.OpUDiv: (*big.Int).Quo, nir.OpURem: (*big.Int).Rem,
			nir.OpAnd: (*big.Int).And, nir.OpOr: (*big.Int).Or, nir.OpXor: (*big.Int).Xor,
			nir.OpShl: func(z, a, b *big.Int) *big.Int { return z.Lsh(a, count(b)) }, nir.OpLShr: right,
			nir.OpEq: holds(0, 1, 0), nir.OpNe: holds(1, 0, 1), nir.OpULt: holds(1, 0, 0), nir.OpULe: holds(1, 1, 0),
			nir.OpClz:    small(func(a, _ *big.Int) int { return width - a.BitLen() }),
			nir.OpCtz:    small(func(a, _ *big.Int) int { return int(new(big.Int).Add(a, power(width)).TrailingZeroBits()) }),
			nir.OpPopcnt: small(func(a, _ *big.Int) int { return strings.Count(a.Text(2), "1") }),
		}
		signed := map[nir.Op]exact{
			nir.OpSMulH: high, nir.OpSDiv: (*big.Int).Quo, nir.OpSRem: (*big.Int).Rem, nir.OpAShr: right,
			nir.OpSLt: holds(1, 0, 0), nir.OpSLe: holds(1, 1, 0),
		}
		for op := range nir.Ops() {
			if op.Evaluator() == nil || op.Form() == nir.FormConvert || !op.Accepts(typ) {
				continue
			}
			oracle, isSigned := signed[op]
			if !isSigned {
				oracle = unsigned[op]
			}
			forPairs(samples(typ), func(a, b uint64) {
				if op.IsDivision() && b == 0 {
					return
				}
				want := wrap(typ, oracle(new(big.Int), number(typ, a, isSigned), number(typ, b, isSigned)))
				if got := op.Evaluator()(typ, typ, a, b); got != want || op.IsCommutative() && op.Evaluator()(typ, typ, b, a) != want {
					t.Fatalf("%s %s %#x, %#x = %#x, want %#x", op, typ, a, b, got, want)
				}
			})
		}
	}
}

func forPairs[T any](values []T, visit func(a, b T)) {
	for _, a := range values {
		for _, b := range values {
			visit(a, b)
		}
	}
}

// rounded returns the bits of the float of type t that is nearest to x.
func rounded(t nir.Type, x *big.Float) uint64 {
	if t == nir.F32 {
		nearest, _ := x.Float32()
		return uint64(math.Float32bits(nearest))
	}
	nearest, _ := x.Float64()
	return math.Float64bits(nearest)
}

// floatSamples are finite constants of type t.
func floatSamples(t nir.Type) (values []*nir.Value) {
	f, random := nir.NewModule().NewFunc("f", nir.Signature{}), rand.New(rand.NewPCG(3, 4))
	for _, x := range []float64{0, 0.1, 0.5, 1, 3, 127.5, 128, 255.9, 1 << 24, 1 << 31, 1<<32 - 1, 1 << 63, 1 << 64, 1e-40, 3e38} {
		noisy := x * random.Float64()
		values = append(values, f.Float(t, x), f.Float(t, -x), f.Float(t, noisy), f.Float(t, -noisy))
	}
	return values
}

func TestFloatOpsRoundOnce(t *testing.T) {
	const precision = 1000 // far more than rounding twice needs to be harmless
	oracles := map[nir.Op]func(z, a, b *big.Float) *big.Float{
		nir.OpFAdd: (*big.Float).Add, nir.OpFSub: (*big.Float).Sub, nir.OpFMul: (*big.Float).Mul, nir.OpFDiv: (*big.Float).Quo,
		nir.OpFSqrt: func(z, a, _ *big.Float) *big.Float { return z.Sqrt(a) },
	}
	for _, typ := range []nir.Type{nir.F32, nir.F64} {
		for op, oracle := range oracles {
			forPairs(floatSamples(typ), func(a, b *nir.Value) {
				if op == nir.OpFDiv && b.Float() == 0 || op == nir.OpFSqrt && (a.Float() < 0 || b.Bits() != 0) {
					return
				}
				want := rounded(typ, oracle(new(big.Float).SetPrec(precision), big.NewFloat(a.Float()), big.NewFloat(b.Float())))
				if got := op.Evaluator()(typ, typ, a.Bits(), b.Bits()); got != want {
					t.Fatalf("%s %s %v, %v = %#x, want %#x", op, typ, a.Float(), b.Float(), got, want)
				}
			})
		}
	}
}

func TestConversions(t *testing.T) {
	check := func(op nir.Op, from, to nir.Type, a, want uint64) {
		t.Helper()
		if got := op.Evaluator()(from, to, a, 0); op.Converts(from, to) && got != want {
			t.Fatalf("%s %s %#x to %s = %#x, want %#x", op, from, a, to, got, want)
		}
	}
	clamp := func(n, low, limit *big.Int) *big.Int {
		if n.Cmp(low) < 0 {
			return low
		}
		if n.Cmp(limit) >= 0 {
			return new(big.Int).Sub(limit, big.NewInt(1))
		}
		return n
	}
	forPairs(intTypes, func(from, to nir.Type) {
		for _, a := range samples(from) {
			check(nir.OpTrunc, from, to, a, wrap(to, number(from, a, false)))
			check(nir.OpZExt, from, to, a, a)
			check(nir.OpSExt, from, to, a, wrap(to, number(from, a, true)))
		}
	})
	for _, whole := range intTypes {
		for _, float := range []nir.Type{nir.F32, nir.F64} {
			for _, a := range samples(whole) {
				check(nir.OpSIToFP, whole, float, a, rounded(float, new(big.Float).SetInt(number(whole, a, true))))
				check(nir.OpUIToFP, whole, float, a, rounded(float, new(big.Float).SetInt(number(whole, a, false))))
			}
			half := power(whole.Bits() - 1)
			for _, x := range floatSamples(float) {
				n, _ := big.NewFloat(x.Float()).Int(nil)
				check(nir.OpFPToSI, float, whole, x.Bits(), wrap(whole, clamp(n, new(big.Int).Neg(half), half)))
				check(nir.OpFPToUI, float, whole, x.Bits(), wrap(whole, clamp(n, new(big.Int), power(whole.Bits()))))
				check(nir.OpFPTrunc, float, nir.F32, x.Bits(), rounded(nir.F32, big.NewFloat(x.Float())))
				check(nir.OpFPExt, float, nir.F64, x.Bits(), math.Float64bits(x.Float()))
			}
		}
	}
}

func TestFloatCorners(t *testing.T) {
	negativeZero, inf := math.Copysign(0, -1), math.Inf(1)
	f := nir.NewModule().NewFunc("f", nir.Signature{})
	for _, c := range []struct {
		op         nir.Op
		a, b, want float64
	}{
		{nir.OpFRem, -7, 2, -1}, {nir.OpFRem, -4, 2, negativeZero}, {nir.OpFRem, 5, inf, 5},
		{nir.OpFDiv, 1, negativeZero, -inf}, {nir.OpFNeg, 0, 0, negativeZero}, {nir.OpFAbs, negativeZero, 0, 0},
		{nir.OpFFloor, -0.5, 0, -1}, {nir.OpFCeil, -0.5, 0, negativeZero}, {nir.OpFTrunc, -1.5, 0, -1},
		{nir.OpFRound, 2.5, 0, 3}, {nir.OpFRound, -2.5, 0, -3}, {nir.OpFRound, -0.25, 0, negativeZero},
	} {
		for _, typ := range []nir.Type{nir.F32, nir.F64} {
			if got := f.Const(typ, c.op.Evaluator()(typ, typ, f.Float(typ, c.a).Bits(), f.Float(typ, c.b).Bits())); got != f.Float(typ, c.want) {
				t.Errorf("%s %s %v, %v = %v, want %v", c.op, typ, c.a, c.b, got.Float(), c.want)
			}
		}
	}
	nan := math.Float64bits(math.NaN())
	for op, want := range map[nir.Op]uint64{nir.OpFEq: 0, nir.OpFNe: 1, nir.OpFLt: 0, nir.OpFLe: 0, nir.OpFPToSI: 0, nir.OpFPToUI: 0} {
		if got := op.Evaluator()(nir.F64, nir.I32, nan, nan); got != want {
			t.Errorf("%s of NaN = %d, want %d", op, got, want)
		}
	}
}

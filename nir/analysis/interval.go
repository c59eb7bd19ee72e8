package analysis

import (
	"math"
	"math/bits"

	"github.com/morphc/morphc/nir"
)

// Range is the integers from Lo to Hi, read as signed. It is never empty.
// For a pointer it tells only of null, which is 0; a bool is 0 or 1.
type Range struct{ Lo, Hi int64 }

// FullRange returns the range of all values of type t.
func FullRange(t nir.Type) Range {
	switch {
	case t == nir.Bool:
		return Range{0, 1}
	case t.IsPointer():
		return Range{0, math.MaxInt64}
	}
	unused := 64 - t.Bits()
	return Range{math.MinInt64 >> unused, math.MaxInt64 >> unused}
}

// Contains reports whether n lies in r.
func (r Range) Contains(n int64) bool { return r.Lo <= n && n <= r.Hi }

// within reports whether all of r lies in other.
func (r Range) within(other Range) bool { return other.Lo <= r.Lo && r.Hi <= other.Hi }

func (r Range) hull(other Range) Range { return Range{min(r.Lo, other.Lo), max(r.Hi, other.Hi)} }

// clip narrows r to lo..hi. If nothing would be left the code is dead, and any answer is right.
func (r Range) clip(lo, hi int64) Range {
	if lo, hi = max(r.Lo, lo), min(r.Hi, hi); lo <= hi {
		return Range{lo, hi}
	}
	return r
}

// satisfying returns the part of r that can stand in the relation to a number of other.
func (r Range) satisfying(rel relation, other Range) Range {
	if rel.unsigned() {
		// Read as unsigned, the negative numbers lie above all others.
		if rel.below() && other.Lo >= 0 {
			r = r.clip(0, math.MaxInt64)
		} else if r.Lo < 0 || other.Lo < 0 {
			return r
		}
	}
	switch {
	case rel.op == nir.OpEq:
		return r.clip(other.Lo, other.Hi)
	case rel.op == nir.OpNe:
		return r.without(other)
	case rel.below():
		return r.clip(math.MinInt64, stepBy(other.Hi, -rel.gap()))
	}
	return r.clip(stepBy(other.Lo, rel.gap()), math.MaxInt64)
}

func (r Range) without(other Range) Range {
	switch {
	case other.Lo != other.Hi || r.Lo == r.Hi:
	case r.Lo == other.Lo:
		r.Lo++
	case r.Hi == other.Lo:
		r.Hi--
	}
	return r
}

func addExactly(a, b int64) (sum int64, ok bool) { return a + b, (a+b > a) == (b > 0) }

func subExactly(a, b int64) (difference int64, ok bool) { return a - b, (a-b < a) == (b > 0) }

func mulExactly(a, b int64) (product int64, ok bool) {
	high, low := bits.Mul64(uint64(a), uint64(b))
	signedHigh := int64(high) - a>>63&b - b>>63&a
	return int64(low), signedHigh == int64(low)>>63
}

// stepBy returns a+b for a b of -1, 0 or 1, and stops at the ends of int64.
func stepBy(a, b int64) int64 {
	if sum, ok := addExactly(a, b); ok {
		return sum
	}
	return a
}

// corners returns the range of an op that has its extremes where its operands
// do. If the op can wrap, it returns the full range and false.
func corners(op func(a, b int64) (int64, bool), a, b Range, t nir.Type) (result Range, exact bool) {
	result = Range{math.MaxInt64, math.MinInt64}
	for _, pair := range [...][2]int64{{a.Lo, b.Lo}, {a.Hi, b.Hi}, {a.Lo, b.Hi}, {a.Hi, b.Lo}} {
		n, ok := op(pair[0], pair[1])
		if !ok {
			return FullRange(t), false
		}
		result = result.hull(Range{n, n})
	}
	if !result.within(FullRange(t)) {
		return FullRange(t), false
	}
	return result, true
}

// binaryRange returns a range for the result of an integer op of type t.
func binaryRange(op nir.Op, t nir.Type, a, b Range) (result Range) {
	switch op {
	case nir.OpAdd:
		result, _ = corners(addExactly, a, b, t)
	case nir.OpSub:
		result, _ = corners(subExactly, a, b, t)
	case nir.OpMul:
		result, _ = corners(mulExactly, a, b, t)
	case nir.OpAnd, nir.OpOr, nir.OpXor:
		result = bitwiseRange(op, t, a, b)
	case nir.OpShl, nir.OpLShr, nir.OpAShr:
		result = shiftRange(op, t, a, b)
	case nir.OpSDiv, nir.OpUDiv, nir.OpSRem, nir.OpURem:
		result = divisionRange(op, t, a, b)
	default:
		result = FullRange(t)
	}
	return result
}

func bitwiseRange(op nir.Op, t nir.Type, a, b Range) Range {
	switch {
	case a.Lo >= 0 && b.Lo >= 0 && op == nir.OpAnd:
		return Range{0, min(a.Hi, b.Hi)}
	case a.Lo >= 0 && b.Lo >= 0:
		return Range{0, int64(uint64(1)<<bits.Len64(uint64(a.Hi|b.Hi)) - 1)}
	case a.Lo >= 0 && op == nir.OpAnd:
		return Range{0, a.Hi}
	case b.Lo >= 0 && op == nir.OpAnd:
		return Range{0, b.Hi}
	}
	return FullRange(t)
}

func shiftRange(op nir.Op, t nir.Type, a, count Range) Range {
	if counts := (Range{0, int64(t.Bits() - 1)}); !count.within(counts) {
		count = counts
	}
	switch {
	case op == nir.OpShl && count.Hi < 63:
		result, _ := corners(mulExactly, a, Range{1 << count.Lo, 1 << count.Hi}, t)
		return result
	case op == nir.OpAShr || op == nir.OpLShr && a.Lo >= 0:
		return Range{min(a.Lo>>count.Lo, a.Lo>>count.Hi), max(a.Hi>>count.Lo, a.Hi>>count.Hi)}
	case op == nir.OpLShr && count.Lo > 0:
		return Range{0, FullRange(t).Hi >> (count.Lo - 1)}
	}
	return FullRange(t)
}

// divisionRange may leave out a zero divisor, which gives no result.
func divisionRange(op nir.Op, t nir.Type, a, b Range) Range {
	positive := b.Lo >= 0 && b.Hi > 0
	least := max(b.Lo, 1)
	switch {
	case op == nir.OpSRem && positive:
		return Range{max(min(a.Lo, 0), 1-b.Hi), min(max(a.Hi, 0), b.Hi-1)}
	case op == nir.OpSRem:
		return a.hull(Range{})
	case op == nir.OpURem && positive && a.Lo >= 0:
		return Range{0, min(a.Hi, b.Hi-1)}
	case op == nir.OpURem && positive:
		return Range{0, b.Hi - 1}
	case positive && (op == nir.OpSDiv || a.Lo >= 0):
		return Range{min(a.Lo/least, a.Lo/b.Hi), max(a.Hi/least, a.Hi/b.Hi)}
	case op != nir.OpSDiv && a.Lo >= 0:
		return Range{0, a.Hi}
	}
	return FullRange(t)
}

// unaryRange returns a range for the result, of type to, of a conversion or a bit count.
func unaryRange(op nir.Op, from, to nir.Type, a Range) Range {
	switch op {
	case nir.OpClz, nir.OpCtz, nir.OpPopcnt:
		return Range{0, int64(from.Bits())}
	case nir.OpZExt:
		if a.Lo < 0 {
			return Range{0, 1<<from.Bits() - 1}
		}
		return a
	case nir.OpSExt, nir.OpTrunc:
		if a.within(FullRange(to)) {
			return a
		}
	}
	return FullRange(to)
}

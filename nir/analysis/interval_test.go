package analysis

import (
	"math/rand/v2"
	"testing"

	"github.com/morphc/morphc/nir"
)

// sample returns a range of type t and a number in it, with a liking for the ends of both.
func sample(random *rand.Rand, t nir.Type) (Range, int64) {
	number := func() int64 {
		full := FullRange(t)
		near := []int64{0, full.Lo, full.Hi, int64(t.Bits()), t.Signed(random.Uint64()) >> random.IntN(t.Bits())}[random.IntN(5)]
		return t.Signed(uint64(near + random.Int64N(5) - 2))
	}
	n := number()
	r := Range{n, n}
	for range random.IntN(3) {
		other := number()
		r = r.hull(Range{other, other})
	}
	return r, n
}

func TestRangesHoldEveryResult(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	types := []nir.Type{nir.I8, nir.I16, nir.I32, nir.I64}
	for op := range nir.Ops() {
		for range 20000 {
			from, to := types[random.IntN(4)], types[random.IntN(4)]
			if !op.Accepts(from) || op.Evaluator() == nil {
				break
			}
			ra, a := sample(random, from)
			rb, b := sample(random, from)
			eval := func(to nir.Type) int64 {
				return to.Signed(op.Evaluator()(from, to, from.Wrap(uint64(a)), from.Wrap(uint64(b))))
			}
			var claimed Range
			var actual int64
			switch form := op.Form(); {
			case form == nir.FormBinary && (b != 0 || !op.IsDivision()):
				claimed, actual = binaryRange(op, from, ra, rb), eval(from)
			case form == nir.FormUnary:
				claimed, actual = unaryRange(op, from, from, ra), eval(from)
			case form == nir.FormConvert && op.Converts(from, to):
				claimed, actual = unaryRange(op, from, to, ra), eval(to)
			case form == nir.FormCompare && eval(nir.Bool) != 0 && random.IntN(2) == 0:
				claimed, actual = ra.satisfying(relation{op, false}, rb), a
			case form == nir.FormCompare && eval(nir.Bool) != 0:
				claimed, actual = rb.satisfying(relation{op, true}, ra), b
			}
			if !claimed.Contains(actual) {
				t.Fatalf("%v %v of %d in %v and %d in %v: %d is not in %v", op, from, a, ra, b, rb, actual, claimed)
			}
		}
	}
}

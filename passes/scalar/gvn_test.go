package scalar_test

import (
	"math"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes/passtest"
	"github.com/morphc/morphc/passes/scalar"
)

func TestNumberingReusesOnlyWhatDominates(t *testing.T) {
	got := passtest.Run(t, scalar.NumberValues, `
		func @f(%x: i32, %y: i32, %c: bool) -> (i32, i32, i32) {
		entry:
			%sum = add %x, %y
			%q = sdiv %x, %y
			br %c, left, right
		left:
			%sum2 = add %y, %x
			%q2 = sdiv %x, %y
			%d = sub %x, %y
			ret %sum2, %q2, %d
		right:
			%d2 = sub %x, %y
			%d3 = sub %x, %y
			%flipped = sub %y, %x
			ret %d2, %d3, %flipped
		}`, passtest.Call(6, 2, true).Returns(8, 3, 4), passtest.Call(6, 2, false).Returns(4, 4, -4), passtest.Call(1, 0, true).Traps(nir.DivideByZero))
	got.Want("ret %sum, %q, %d", "ret %d2, %d2, %flipped")
}

func TestNumberingMergesOnlyPureAndEqualOperations(t *testing.T) {
	got := passtest.Run(t, scalar.NumberValues, `
		family geo.area effects()
		import func @sin(f64) -> f64 effects()
		import func @cos(f64) -> f64 effects()
		import func @next(f64) -> f64
		func @f(%x: f64, %p: ptr) {
		entry:
			%a = call @sin(%x)
			%b = call @sin(%x)
			%c = call @cos(%x)
			%d = call @next(%x)
			%e = call @next(%x)
			%g = op geo.area(%x) -> f64 attrs {bias: [0.0]}
			%h = op geo.area(%x) -> f64 attrs {bias: [0.0]}
			%i = op geo.area(%x) -> f64 attrs {bias: [-0.0]}
			%j = load i8 %p
			%k = load i8 %p
			%l = alloc 8
			%m = alloc 8
			ret
		}`)
	got.WantNo("%b =", "%h =")
	got.WantCount(10, " = ")
}

func TestBranchesSettleValues(t *testing.T) {
	got := passtest.Run(t, scalar.NumberValues, `
		func @f(%x: i32, %y: i32) -> (bool, bool, i32) {
		entry:
			%less = slt %x, %y
			%five = eq %y, 5
			%both = and %less, %five
			br %both, yes, no
		yes:
			%double = add %y, %y
			ret %less, %five, %double
		no:
			br %less, below, above
		below:
			%atLeast = sle %y, %x
			ret %atLeast, %five, %y
		above:
			switch %x, other [9: nine]
		nine:
			ret %less, %both, %x
		other:
			ret true, true, %x
		}`, passtest.Call(1, 5).Returns(true, true, 10), passtest.Call(1, 6).Returns(false, false, 6), passtest.Call(9, 5), passtest.Call(8, 5))
	got.Want("ret true, true, 10", "ret false, %five, %y", "ret false, false, 9", "ret true, true, %x")
}

func TestRepeatedNullCheckIsSettledInsideALoop(t *testing.T) {
	got := passtest.Run(t, scalar.NumberValues, `
		func @f(%p: ptr, %again: bool) {
		entry:
			%null = eq %p, null
			br %null, failed, head
		head:
			%null2 = eq %p, null
			br %null2, failed, latch
		latch:
			br %again, head, done
		failed:
			trap abort
		done:
			ret
		}`, passtest.Call(0, false).Traps(nir.Abort))
	got.WantIn("head", "br false")
	got.WantRemark("removed a check that was made earlier")
}

func TestEqualFloatsAreNotInterchangeable(t *testing.T) {
	passtest.Run(t, scalar.NumberValues, `
		func @f(%x: f64) -> f64 {
		entry:
			%zero = feq %x, 0.0
			br %zero, yes, no
		yes:
			%r = fdiv 1.0, %x
			ret %r
		no:
			ret %x
		}`, passtest.Call(minusZero).Returns(math.Inf(-1))).WantUnchanged()
}

func TestNothingIsSettledWhereEdgesMeet(t *testing.T) {
	passtest.Run(t, scalar.NumberValues, `
		func @f(%c: bool) -> bool {
		entry:
			br %c, join, join
		join:
			ret %c
		}`, passtest.Call(false).Returns(false), passtest.Call(true).Returns(true)).WantUnchanged()
}

func TestEqualParametersMerge(t *testing.T) {
	passtest.Run(t, scalar.NumberValues, `
		func @f(%c: bool) -> (i32, i32, i32) {
		entry:
			br %c, join(1, 1, 1), join(2, 2, 3)
		join(%a: i32, %b: i32, %other: i32):
			ret %a, %b, %other
		}`, passtest.Call(false).Returns(2, 2, 3)).Want("ret %a, %a, %other")
}

package scalar_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/passtest"
	"github.com/morphc/morphc/passes/scalar"
)

var minusZero = math.Copysign(0, -1)

func TestFoldsAsTheMachineComputes(t *testing.T) {
	for _, c := range []struct {
		name, typ, body string
		want            any
	}{
		{"rounds each f32 sum", "f32", "%a = fadd 16777216.0:f32, 1.0\n%r = fadd %a, 1.0", 16777216.0},
		{"rounds once to f32", "f32", "%r = sitofp 1152921573326323713:i64 to f32", float64(1<<60 + 1<<37)},
		{"wraps narrow products", "bool", "%a = mul 100:i8, 3\n%r = eq %a, 44", true},
		{"shifts in zeros at the width", "i8", "%r = lshr -1:i8, 1", 127},
		{"masks counts", "i32", "%r = shl 1:i32, 40", 256},
		{"minimum by minus one", "i32", "%r = sdiv -2147483648:i32, -1", math.MinInt32},
		{"its remainder", "i32", "%r = srem -2147483648:i32, -1", 0},
		{"divides toward zero", "i32", "%r = sdiv -7:i32, 2", -3},
		{"keeps the sign of zero", "f64", "%r = fmul -1.0:f64, 0.0", minusZero},
		{"an address is not null", "bool", "%r = eq @f, null", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			src := fmt.Sprintf("func @f() -> %s {\nentry:\n%s\nret %%r\n}", c.typ, c.body)
			for _, run := range []passes.FuncRunner{scalar.FoldConstants, scalar.Simplify, scalar.PropagateConstants, scalar.NumberValues} {
				passtest.Run(t, run, src, passtest.Call().Returns(c.want)).WantNo(" = ")
			}
		})
	}
}

func TestDivisionByZeroStaysToTrap(t *testing.T) {
	passtest.Run(t, scalar.FoldConstants, `
		func @f() -> i32 {
		entry:
			%r = sdiv 1:i32, 0
			ret %r
		}`, passtest.Call().Traps(nir.DivideByZero)).WantUnchanged()
}

func TestFoldsLoadsOfReadOnlyGlobalsOnly(t *testing.T) {
	got := passtest.Run(t, scalar.FoldConstants, `
		const global @table size 32 align 8 data "\x01\x02" relocs [8: @f, 16: @table+4]
		global @counter size 8 align 8 data "\x05"
		func @f() -> (i32, i64, bool, i64) {
		entry:
			%partly = load i32 @table+1
			%zero = load i64 @table+24
			%code = load ptr @table+8
			%isF = eq %code, @f
			%inner = load ptr @table+16
			%bits = load i32 @table+6
			%count = load i64 @counter
			ret %partly, %zero, %isF, %count
		}`, passtest.Call().Returns(2, 0, true, 5))
	got.Want("ret 2, 0, true, %count", "%inner =", "%bits =")
}

func TestSimplifyChainsRulesAndDropsWhatTheyFree(t *testing.T) {
	got := passtest.Run(t, scalar.Simplify, `
		func @f(%x: i32, %y: i32) -> bool {
		entry:
			%a = add 3, %x
			%b = sub %a, 3
			%c = mul 8, %b
			%less = slt %c, %y
			%r = xor %less, true
			ret %r
		}`, passtest.Call(1, 8).Returns(true), passtest.Call(1, 9).Returns(false))
	got.Want("%c = shl %x, 3", "%r = sle %y, %c")
	got.WantCount(2, " = ")
}

func TestSimplifyMovesConstantOffsetsIntoAccesses(t *testing.T) {
	got := passtest.Run(t, scalar.Simplify, `
		func @f(%x: i64) -> f64 {
		entry:
			%p = slot 32
			%q = ptradd %p, 8
			%r = ptradd %q, 8
			%s = ptradd %r, 0
			store %s+8, %x
			%v = load f64 %p+24
			%bits = bitcast %v to i64
			%again = bitcast %bits to f64
			ret %again
		}`, passtest.Call(0).Returns(0.0))
	got.Want("store %p+24, %x", "ret %v")
	got.WantNo("ptradd")
}

func TestSimplifyLeavesWhatOnlyLooksSimple(t *testing.T) {
	for _, c := range []struct {
		from, to, body string
		call           passtest.Case
	}{
		{"f64", "f64", "%r = fadd %x, 0.0", passtest.Call(minusZero).Returns(0.0)},
		{"f64", "f64", "%r = fsub 0.0, %x", passtest.Call(0.0).Returns(0.0)},
		{"f64", "f64", "%r = fmul %x, 0.0", passtest.Call(math.NaN()).Returns(math.NaN())},
		{"f64", "f64", "%r = fdiv %x, 3.0", passtest.Call(5.0).Returns(1.6666666666666667)},
		{"f64", "bool", "%r = feq %x, %x", passtest.Call(math.NaN()).Returns(false)},
		{"f64", "bool", "%a = flt %x, 1.0\n%r = xor %a, true", passtest.Call(math.NaN()).Returns(true)},
		{"f32", "f32", "%a = fadd %x, 1.0\n%r = fadd %a, 1.0", passtest.Call(16777216.0).Returns(16777216.0)},
		{"i32", "i32", "%r = sdiv %x, 2", passtest.Call(-7).Returns(-3)},
		{"i32", "i32", "%r = sdiv %x, %x", passtest.Call(0).Traps(nir.DivideByZero)},
		{"i8", "bool", "%a = add %x, 1\n%r = slt %x, %a", passtest.Call(127).Returns(false)},
	} {
		src := fmt.Sprintf("func @f(%%x: %s) -> %s {\nentry:\n%s\nret %%r\n}", c.from, c.to, c.body)
		passtest.Run(t, scalar.Simplify, src, c.call).WantUnchanged()
	}
}

func TestSimplifyKeepsTheTrapOfAnUnusedQuotient(t *testing.T) {
	got := passtest.Run(t, scalar.Cleanup, `
		func @f(%d: i32) -> i32 {
		entry:
			%q = sdiv 9, %d
			%r = mul %q, 0
			ret %r
		}`, passtest.Call(0).Traps(nir.DivideByZero), passtest.Call(3).Returns(0))
	got.Want("sdiv", "ret 0")
}

func TestPassesEndOnUnreachableCycles(t *testing.T) {
	for _, run := range []passes.FuncRunner{scalar.FoldConstants, scalar.Simplify, scalar.PropagateCopies, scalar.PropagateConstants, scalar.NumberValues, scalar.RemoveDeadCode} {
		passtest.Run(t, run, `
			func @f() -> i32 {
			entry:
				jump done(7)
			dead(%p: i32):
				%x: i32 = add %x, 1
				br true, dead(%p), done(%x)
			done(%r: i32):
				ret %r
			}`, passtest.Call().Returns(7))
	}
}

package ipo_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes/ipo"
	"github.com/morphc/morphc/passes/passtest"
)

var call = passtest.Call

// sized returns an exported function of %x that costs n instructions.
func sized(name, attributes string, n int) string {
	var body strings.Builder
	for i := range n {
		fmt.Fprintf(&body, "%%x%d = add %%x%d, 1\n", i+1, i)
	}
	return fmt.Sprintf("export func @%s(%%x0: i64) -> i64 %s {\nentry:\n%sret %%x%d\n}\n", name, attributes, &body, n)
}

func TestInliningNestsAndRemovesWhatItAbsorbs(t *testing.T) {
	got := passtest.RunPass(t, ipo.Inlining, `
		func @order(%a: i64, %b: i64) -> (i64, i64) source "Order" {
		entry:
			%less = slt %a, %b
			br %less, keep, swap
		keep:
			ret %a, %b
		swap:
			ret %b, %a
		}
		func @gap(%a: i64, %b: i64) -> i64 {
		entry:
			%low, %high = call @order(%a, %b)
			%gap = sub %high, %low
			ret %gap
		}
		func @f(%a: i64, %b: i64) -> i64 {
		entry:
			%x = call @gap(%a, %b)
			%y = call @gap(%x, %b)
			%z = call @gap(%x, %y)
			ret %z
		}`, call(1, 9).Returns(7), call(9, 1).Returns(1))
	got.WantNo("call", "func @gap", "func @order")
	got.WantRemark("Order is inlined")
}

func TestInliningFoldsConstantArgumentsButKeepsTheirTraps(t *testing.T) {
	got := passtest.RunPass(t, ipo.Inlining, `
		func @pick(%k: i64, %x: i64) -> i64 {
		entry:
			%j = sub %k, 1
			switch %j, other [0: square, 1: divide]
		square:
			%y = mul %x, %x
			ret %y
		divide:
			%z = sdiv 1:i64, 0
			ret %z
		other:
			%w = xor %x, 5
			ret %w
		}
		func @f(%x: i64, %fail: bool) -> i64 {
		entry:
			%y = call @pick(1, %x)
			br %fail, bad, good
		good:
			ret %y
		bad:
			%z = call @pick(2, %x)
			ret %z
		}`, call(3, false).Returns(9), call(3, true).Traps(nir.DivideByZero))
	got.WantNo("call", "switch", "xor")
}

func TestInlinedCallsTakeOnTheHandler(t *testing.T) {
	got := passtest.RunPass(t, ipo.Inlining, `
		import func @throw()
		import func @print(i64) effects(io)
		func @inner() {
		entry:
			call @throw()
			ret
		}
		func @outer(%how: i64) -> i64 {
		entry:
			switch %how, fine [1: calls, 2: itself, 3: cleansUp]
		fine:
			ret 7
		calls:
			call @inner()
			ret 0
		itself:
			unwind
		cleansUp:
			call @inner() to returned unwind cleanUp
		returned:
			ret 0
		cleanUp:
			call @print(1)
			unwind
		}
		func @f(%how: i64) -> i64 {
		entry:
			%code = add %how, 100
			%r = call @outer(%how) to fine unwind caught(%code)
		fine:
			ret %r
		caught(%why: i64):
			ret %why
		}`, call(0).Returns(7), call(1).Returns(101), call(2).Returns(102), call(3).Returns(103))
	got.WantNo("@outer", "@inner")
}

func TestInlinedSlotIsZeroEachTurn(t *testing.T) {
	got := passtest.RunPass(t, ipo.Inlining, `
		func @one() -> i64 {
		entry:
			%x = slot 8
			%old = atomic_add %x, 1:i64
			%new = load i64 %x
			ret %new
		}
		func @f() -> i64 {
		entry:
			jump head(0, 0)
		head(%i: i64, %sum: i64):
			%one = call @one()
			%total = add %sum, %one
			%next = add %i, 1
			%on = slt %next, 3
			br %on, head(%next, %total), done
		done:
			ret %total
		}`, call().Returns(3))
	got.WantNo("call")
}

func TestInliningACalleeThatNeverReturns(t *testing.T) {
	got := passtest.RunPass(t, ipo.Inlining, `
		func @spin() -> i64 {
		entry:
			jump again
		again:
			jump again
		}
		func @f() -> i64 {
		entry:
			%x = call @spin()
			ret %x
		}`, call().Diverges())
	got.WantNo("call", "ret")
}

func TestInliningWeighsTheSite(t *testing.T) {
	got := passtest.RunPass(t, ipo.Inlining, sized("medium", "", 100)+sized("small", "", 30)+sized("tiny", "", 2)+`
		func @f(%x: i64) -> i64 {
		entry:
			%once = call @medium(%x)
			%small = call @small(%once)
			jump head(%small)
		head(%i: i64):
			%often = call @medium(%i)
			%on = slt %often, 1000
			br %on, head(%often), done
		done:
			%fine = slt %often, 5000
			br %fine, good, bad
		good:
			ret %often
		bad:
			%seldom = call @small(%x)
			%tiny = call @tiny(%x)
			trap abort
		}`, call(0).Returns(1030))
	got.Want("%once = call", "%seldom = call")
	got.WantCount(2, "= call")
	got.WantRemark("it costs 100, and the limit here is 40")
	got.WantRemark("on a cold path")
}

func TestInliningFavoursCalleesGivenAFunction(t *testing.T) {
	apply := strings.Replace(sized("apply", "", 60), "%x0: i64) -> i64  {\nentry:", "%code: ptr, %x: i64) -> i64 {\nentry:\n%x0 = call_indirect %code(%x) -> i64", 1)
	got := passtest.RunPass(t, ipo.Inlining, apply+sized("g", "", 1)+`
		func @f(%x: i64) -> i64 {
		entry:
			%code = select true, @g, @g
			%known = call @apply(@g, %x)
			%unknown = call @apply(%code, %known)
			ret %unknown
		}`, call(0).Returns(122))
	got.WantCount(1, "call @apply")
	got.Want("%unknown = call")
}

func TestInliningSaysWhyNot(t *testing.T) {
	for reason, callee := range map[string]string{
		"noinline":        sized("g", "noinline", 1),
		"it is cold":      sized("g", "cold", 1),
		"it costs":        sized("g", "", 50),
		"frame would":     "func @g(%x: i64) -> i64 {\nentry:\n%s = slot 100000\nret %x\n}",
		"it is recursive": "func @g(%x: i64) -> i64 {\nentry:\n%c = eq %x, 0\nbr %c, done(1), more\nmore:\n%y = call @g(0)\njump done(%y)\ndone(%r: i64):\nret %r\n}",
	} {
		t.Run(reason, func(t *testing.T) {
			got := passtest.RunPass(t, ipo.Inlining, callee+"\nfunc @f(%x: i64) -> i64 {\nentry:\n%r = call @g(%x)\nret %r\n}", call(1))
			got.WantUnchanged()
			got.WantRemark(reason)
		})
	}
}

func TestInliningOpensMutualRecursionOnce(t *testing.T) {
	const template = `
		func @%s(%%n: i64) -> bool {
		entry:
			%%zero = eq %%n, 0
			br %%zero, done(%v), more
		more:
			%%m = sub %%n, 1
			%%r = call @%s(%%m)
			jump done(%%r)
		done(%%result: bool):
			ret %%result
		}`
	source := fmt.Sprintf(template, "f", true, "odd") + fmt.Sprintf(template, "odd", false, "f")
	got := passtest.RunPass(t, ipo.Inlining, source, call(6).Returns(true), call(7).Returns(false))
	got.WantCount(1, "call @f")
	got.WantNo("@odd")
}

func TestInliningADoublingNestGrowsLittle(t *testing.T) {
	source := sized("g0", "", 0)
	for i := range 60 {
		source += fmt.Sprintf("func @g%d(%%x: i64) -> i64 {\nentry:\n%%y = call @g%d(%%x)\n%%z = call @g%[2]d(%%y)\nret %%z\n}\n", i+1, i)
	}
	got := passtest.RunPass(t, ipo.Inlining, source, call(4).On("g0"))
	if lines := strings.Count(got.Text, "\n"); !got.Changed || lines > 2000 {
		t.Errorf("the result has %d lines; changed: %v", lines, got.Changed)
	}
}

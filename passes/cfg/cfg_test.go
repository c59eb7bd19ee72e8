package cfg_test

import (
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes/cfg"
	"github.com/morphc/morphc/passes/passtest"
)

const imports = `
	import func @print(i32)
	import func @throw()
	import func @quiet() effects(io)
`

func TestKnownBranchesCollapseToOneBlock(t *testing.T) {
	got := passtest.Run(t, cfg.Simplify, imports+`
		func @f(%c: bool) -> i32 {
		entry:
			br true, a(2), wrong
		a(%x: i32):
			switch %x, wrong [1: wrong, 2: b]
		b:
			br %c, same(%x), same(%x)
		same(%y: i32):
			br %c, never, done
		never:
			unreachable
		wrong:
			call @print(0)
			ret 0
		done:
			ret %y
		}`, passtest.Call(false).Returns(2))
	got.Want("entry:\n\tret 2\n}")
}

func TestEmptyBlocksAreBypassedAndNegationSwapsEdges(t *testing.T) {
	got := passtest.Run(t, cfg.Simplify, imports+`
		func @f(%c: bool) -> i32 {
		entry:
			%not = xor %c, true
			br %not, first(1), work
		work:
			call @print(0)
			jump first(2)
		first(%a: i32):
			jump second(%a, 9)
		second(%b: i32, %unused: i32):
			call @print(%b)
			ret %b
		}`, passtest.Call(true).Returns(2), passtest.Call(false).Returns(1))
	got.WantIn("entry", "br %c, work, ")
	got.WantNo("xor", "%unused")
}

func TestLoopsKeepTheirPreheaderAndDoNotEnd(t *testing.T) {
	passtest.Run(t, cfg.Simplify, `
		func @f(%c: bool) -> i32 {
		entry:
			br %c, pre, done
		pre:
			jump spin
		spin:
			jump spin
		done:
			ret 7
		}`, passtest.Call(true).Diverges()).WantUnchanged()
}

func TestNestedDiamondsBecomeSelects(t *testing.T) {
	got := passtest.Run(t, cfg.Simplify, `
		func @f(%x: i32, %c: bool, %d: bool) -> i32 {
		entry:
			br %c, inner, join(%x)
		inner:
			br %d, more, join(2)
		more:
			%next = add %x, 1
			jump join(%next)
		join(%r: i32):
			ret %r
		}`, passtest.Call(5, true, true).Returns(6), passtest.Call(5, true, false).Returns(2), passtest.Call(5, false, true).Returns(5))
	got.WantCount(2, "select")
	got.WantNo("br ")
}

func TestGuardedLoadsAndDivisionsAreNotSpeculated(t *testing.T) {
	passtest.Run(t, cfg.Simplify, `
		func @f(%p: ptr, %d: i32) -> i32 {
		entry:
			%null = eq %p, null
			br %null, middle(0), read
		read:
			%v = load i32 %p
			jump middle(%v)
		middle(%x: i32):
			%zero = eq %d, 0
			br %zero, done(%x), divide
		divide:
			%q = sdiv 9, %d nonzero
			jump done(%q)
		done(%r: i32):
			ret %r
		}`, passtest.Call(0, 0).Returns(0)).WantUnchanged()
}

func TestThreadingCopiesABlockAndMendsItsValues(t *testing.T) {
	got := passtest.Run(t, cfg.Simplify, imports+`
		func @f(%x: i32, %c: bool) -> i32 {
		entry:
			br %c, work, test(0)
		work:
			call @print(1)
			jump test(%x)
		test(%n: i32):
			%sum = add %n, %x
			%zero = eq %n, 0
			br %zero, yes, no
		yes:
			call @print(%sum)
			ret %n
		no:
			call @print(2)
			ret %sum
		}`, passtest.Call(4, false).Returns(0), passtest.Call(4, true).Returns(8), passtest.Call(0, true).Returns(0))
	got.WantIn("work", "br %zero")
}

func TestThreadingUsesAnEarlierBranchOnTheSameCondition(t *testing.T) {
	got := passtest.Run(t, cfg.Simplify, imports+`
		func @f(%c: bool) {
		entry:
			br %c, first, again
		first:
			call @print(1)
			jump again
		again:
			br %c, second, done
		second:
			call @print(2)
			jump done
		done:
			ret
		}`, passtest.Call(true), passtest.Call(false))
	got.WantCount(1, "br ")
}

func TestNoThreadingThroughALoopHeader(t *testing.T) {
	passtest.Run(t, cfg.Simplify, imports+`
		func @f() {
		entry:
			jump head(0)
		head(%i: i32):
			%more = slt %i, 3
			br %more, body, done
		body:
			call @print(%i)
			%next = add %i, 1
			jump head(%next)
		done:
			ret
		}`, passtest.Call()).WantUnchanged()
}

func TestOnlyUsefulUnwindEdgesStay(t *testing.T) {
	got := passtest.Run(t, cfg.Simplify, imports+`
		func @f() -> i32 {
		entry:
			call @quiet() to a unwind caught
		a:
			call @print(1) to b unwind onward
		b:
			call @throw() to done unwind caught
		onward:
			unwind
		caught:
			ret 1
		done:
			ret 0
		}`, passtest.Call().Returns(1))
	got.WantCount(1, "unwind")
	got.WantIn("entry", "call @throw() to done unwind caught")
}

func TestChainOfComparisonsBecomesASwitch(t *testing.T) {
	got := passtest.Run(t, cfg.Simplify, imports+`
		func @f(%x: i8) -> i32 {
		entry:
			%a = eq %x, 1
			br %a, done(10), second
		second:
			%b = ne %x, -2
			br %b, repeated, done(20)
		repeated:
			%c = eq %x, 1
			br %c, done(30), fourth
		fourth:
			%d = eq %x, 4
			br %d, done(40), failed
		failed:
			trap abort
		done(%r: i32):
			ret %r
		}`, passtest.Call(1).Returns(10), passtest.Call(-2).Returns(20), passtest.Call(4).Returns(40), passtest.Call(0).Traps(nir.Abort))
	got.Want("switch %x, failed [1: done(10), -2: done(20), 4: done(40)]")
}

func TestSwitchLosesCasesThatGoTheDefaultWay(t *testing.T) {
	got := passtest.Run(t, cfg.Simplify, `
		func @f(%x: i32) -> i32 {
		entry:
			switch %x, done(0) [1: done(0), 2: done(5), 3: done(0)]
		done(%r: i32):
			ret %r
		}`, passtest.Call(1).Returns(0), passtest.Call(2).Returns(5))
	got.Want("eq %x, 2")
}

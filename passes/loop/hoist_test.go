package loop_test

import (
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes/loop"
	"github.com/morphc/morphc/passes/passtest"
)

const declarations = `
	import func @print(i32) effects(io)
	import func @fail() noreturn
	global @g size 8 align 4
	global @h size 8 align 4
`

// while is `for i := 0; i < n; i++ { sum += step }`, where body defines %step.
func while(body string) string {
	return declarations + `
		func @f(%n: i32, %d: i32) -> i32 {
		entry:
			jump head(0, 0)
		head(%i: i32, %sum: i32):
			%more = slt %i, %n
			br %more, body, done
		body:
			` + body + `
			%total = add %sum, %step
			%next = add %i, 1
			jump head(%next, %total)
		done:
			ret %sum
		}`
}

// doWhile runs its body at least once, with %p pointing to a 3 unless d is 0.
func doWhile(body string) string {
	return declarations + `
		func @f(%n: i32, %d: i32) -> i32 {
		entry:
			store @g, 3:i32 class field
			%zero = eq %d, 0
			%p = select %zero, null, @g
			%q = select %zero, null, @h
			jump head(0, 0)
		head(%i: i32, %sum: i32):
			` + body + `
			%total = add %sum, %step
			%next = add %i, 1
			%more = slt %next, %n
			br %more, head(%next, %total), done
		done:
			ret %total
		}`
}

func TestHoistMovesProductButNotDivision(t *testing.T) {
	got := passtest.Run(t, loop.Hoist, while("%square = mul %d, %d\n%step = sdiv 100, %square"),
		passtest.Call(2, 2).Returns(50),
		passtest.Call(0, 0).Returns(0), // the body never runs, so nothing may trap
		passtest.Call(1, 0).Traps(nir.DivideByZero),
	)
	got.WantIn("entry", "%square")
	got.WantIn("body", "%step")
	got.WantRemark("hoisted an invariant computation out of the loop of line")
}

func TestHoistMovesADivisionOnlyIfItComesFirst(t *testing.T) {
	traps := passtest.Call(1, 0).Traps(nir.DivideByZero)
	passtest.Run(t, loop.Hoist, doWhile("%step = sdiv 9, %d"), traps).WantIn("entry", "%step")
	passtest.Run(t, loop.Hoist, doWhile("call @print(1)\n%step = sdiv 9, %d"), traps).WantUnchanged()
	passtest.Run(t, loop.Hoist, doWhile("store @h, %i\n%step = sdiv 9, %d"), traps).WantUnchanged()
}

// In reverse postorder the division precedes the block that leaves, yet that block can run first.
func TestHoistKnowsThatAnIrreducibleCycleMayLeaveFirst(t *testing.T) {
	got := passtest.Run(t, loop.Hoist, `
		func @f(%c: bool, %d: i32) -> i32 {
		entry:
			jump head
		head:
			br %c, leaving, turning
		turning:
			br %c, latch, leaving
		leaving:
			br %c, done, turning
		latch:
			%quotient = sdiv 9, %d
			jump head
		done:
			ret 1
		}`, passtest.Call(true, 0).Returns(1))
	got.WantUnchanged()
}

func TestHoistMovesALoadUnlessTheLoopWritesIt(t *testing.T) {
	got := passtest.Run(t, loop.Hoist, doWhile("store %q, %i class other\n%step = load i32 %p class field"), passtest.Call(2, 1).Returns(6))
	got.WantIn("entry", "%step")
	got = passtest.Run(t, loop.Hoist, doWhile("%step = load i32 %p class field\nstore @g, %i class field"), passtest.Call(2, 1).Returns(3))
	got.WantUnchanged()
	got.WantRemark("may write what it reads")
}

const guardedLoad = `
	%null = eq %p, null
	br %null, failed, safe
failed:
	call @fail()
	unreachable
safe:
	%step = load i32 %p class field`

func TestHoistSpeculatesOnlyLoadsThatCannotFault(t *testing.T) {
	passtest.Run(t, loop.Hoist, while("%step = load i32 @g+4"), passtest.Call(0, 0)).WantIn("entry", "%step")
	passtest.Run(t, loop.Hoist, while("%step = load i32 @g+8"), passtest.Call(0, 0)).WantUnchanged()
	got := passtest.Run(t, loop.Hoist, doWhile(guardedLoad), passtest.Call(1, 0).Unwinds())
	got.WantIn("safe", "%step")
	got.WantRemark("safe only after a test")
}

func TestHoistLeavesEachRoundItsOwnMemory(t *testing.T) {
	passtest.Run(t, loop.Hoist, while("%x = slot 4\n%old = load i32 %x\n%step = add %old, 1\nstore %x, %step"),
		passtest.Call(3, 0).Returns(3)).WantUnchanged()
}

func TestHoistCrossesANestAndMakesAPreheader(t *testing.T) {
	got := passtest.Run(t, loop.Hoist, `
		func @f(%n: i32, %c: bool) -> i32 {
		entry:
			br %c, outer(0), outer(1)
		outer(%i: i32):
			jump inner(%i)
		inner(%j: i32):
			%square = mul %n, %n
			%step = add %square, %i
			%k = add %j, %step
			%low = slt %k, 10
			br %low, inner(%k), latch
		latch:
			%more = slt %k, 50
			br %more, outer(%k), done
		done:
			ret %k
		}`, passtest.Call(2, true), passtest.Call(2, false))
	got.WantIn("outer", "%square")
	got.WantIn("outer.1", "%step")
}

func TestPeelLeavesChecksToTheFirstRoundInOrder(t *testing.T) {
	got := passtest.Run(t, loop.Peel, doWhile("call @print(%i)"+guardedLoad), passtest.Call(3, 1).Returns(9), passtest.Call(1, 1).Returns(3), passtest.Call(3, 0).Unwinds())
	got.WantCount(1, "load")
	got.WantCount(1, "br %null")
	got.WantCount(2, "call @print")
	got.WantRemark("hoisted an invariant check")
}

func TestPeelOnlyRehearsesARoundThatHasDoneNothingYet(t *testing.T) {
	got := passtest.Run(t, loop.Peel, doWhile(guardedLoad+"\ncall @print(%i)"), passtest.Call(3, 1).Returns(9), passtest.Call(1, 1).Returns(3), passtest.Call(3, 0).Unwinds())
	got.WantCount(1, "load")
	got.WantCount(1, "br %null")
	got.WantCount(1, "call @print")
}

func TestPeelLeavesALoopWithNothingToGain(t *testing.T) {
	passtest.Run(t, loop.Peel, doWhile("%step = load i32 %p\nstore %q, %i"), passtest.Call(3, 1)).WantUnchanged()
}

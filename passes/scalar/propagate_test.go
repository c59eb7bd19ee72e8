package scalar_test

import (
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes/passtest"
	"github.com/morphc/morphc/passes/scalar"
)

func TestCopiesGoThroughNestedLoops(t *testing.T) {
	got := passtest.Run(t, scalar.PropagateCopies, `
		func @f(%x: i32) -> i32 {
		entry:
			jump outer(%x, 0)
		outer(%a: i32, %i: i32):
			jump inner(%a, %i)
		inner(%b: i32, %j: i32):
			%next = add %j, 1
			%low = slt %next, 3
			br %low, inner(%b, %next), latch
		latch:
			%more = slt %next, 6
			br %more, outer(%b, %next), done
		done:
			ret %b
		}`, passtest.Call(5).Returns(5))
	got.Want("outer(%i: i32)", "inner(%j: i32)", "ret %x")
}

const swap = `
	func @f(%n: i32) -> (i32, i32) {
	entry:
		jump head(1, 2, %n)
	head(%a: i32, %b: i32, %left: i32):
		%next = add %left, -1
		%more = slt 0, %left
		br %more, head(%b, %a, %next), done
	done:
		ret %a, %b
	}`

const twoEdges = `
	func @f(%c: bool) -> i32 {
	entry:
		br %c, join(1), join(2)
	join(%r: i32):
		ret %r
	}`

func TestParametersThatVaryStay(t *testing.T) {
	passtest.Run(t, scalar.PropagateCopies, swap, passtest.Call(1).Returns(2, 1)).WantUnchanged()
	passtest.Run(t, scalar.PropagateConstants, swap, passtest.Call(1).Returns(2, 1)).WantUnchanged()
	passtest.Run(t, scalar.PropagateCopies, twoEdges, passtest.Call(false).Returns(2)).WantUnchanged()
	passtest.Run(t, scalar.PropagateConstants, twoEdges, passtest.Call(false).Returns(2)).WantUnchanged()
}

func TestConstantGoesRoundALoopPastADeadBranch(t *testing.T) {
	got := passtest.Run(t, scalar.PropagateConstants, `
		func @f(%n: i32) -> i32 {
		entry:
			jump head(1, 0)
		head(%x: i32, %i: i32):
			switch %x, never [1: same, 2: never]
		never:
			jump latch(%n)
		same:
			%odd = eq %i, 1
			%either = select %odd, %x, 1
			%twice = sub 2, %either
			jump latch(%twice)
		latch(%y: i32):
			%next = add %i, 1
			%more = slt %next, %n
			br %more, head(%y, %next), done
		done:
			ret %y
		}`, passtest.Call(4).Returns(1))
	got.Want("ret 1")
	got.WantNo("never", "switch")
	got.WantRemark("always goes one way")
}

func TestExitOfAnIrreducibleLoopIsLive(t *testing.T) {
	got := passtest.Run(t, scalar.PropagateConstants, `
		func @f() -> i32 {
		entry:
			br false, a(0), b(0)
		a(%i: i32):
			%next = add %i, 1
			jump b(%next)
		b(%j: i32):
			%more = slt %j, 3
			br %more, a(%j), exit
		exit:
			ret %j
		}`, passtest.Call().Returns(3))
	got.WantIn("entry", "jump b(0)")
}

func TestDeadCodeIncludesCyclesAndBlocks(t *testing.T) {
	got := passtest.Run(t, scalar.RemoveDeadCode, `
		func @f(%n: i32, %unused: i32) -> i32 {
		entry:
			%p = alloc 8
			jump head(0, 0)
		head(%i: i32, %sum: i32):
			%v = load i32 %p
			%half = sdiv %v, 2
			%total = add %sum, %half
			%next = add %i, 1
			%more = slt %next, %n
			br %more, head(%next, %total), done
		orphan:
			jump done
		done:
			ret %i
		}`, passtest.Call(3, 0).Returns(2))
	got.Want("head(%i: i32)", "%unused")
	got.WantNo("alloc", "load", "sdiv", "orphan")
}

func TestEffectsAreNotDead(t *testing.T) {
	passtest.Run(t, scalar.RemoveDeadCode, `
		global @g size 4 align 4
		func @spin() effects(diverges) {
		entry:
			jump again
		again:
			jump again
		}
		func @f(%d: i32) -> i32 {
		entry:
			store @g, 1:i32
			%q = sdiv 9, %d
			call @spin()
			ret 7
		}`, passtest.Call(0).Traps(nir.DivideByZero), passtest.Call(1).Diverges()).WantUnchanged()
}

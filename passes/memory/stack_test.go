package memory_test

import (
	"fmt"
	"testing"

	"github.com/morphc/morphc/passes/memory"
	"github.com/morphc/morphc/passes/passtest"
)

func TestStackAllocationMovesAClosureAndWhatItCaptures(t *testing.T) {
	got := passtest.RunPass(t, memory.StackAllocation, `
		func @increment(%closure: ptr) {
		entry:
			%box = load ptr %closure+8
			%old = load i64 %box
			%new = add %old, 1
			store %box, %new
			ret
		}
		func @apply(%closure: ptr) {
		entry:
			%code = load ptr %closure
			call_indirect %code(%closure) targets [@increment]
			ret
		}
		func @f(%n: i64) -> i64 {
		entry:
			jump head(0)
		head(%sum: i64):
			%box = alloc 8 noscan
			%closure = alloc 16
			store %closure, @increment
			store %closure+8, %box
			call @apply(%closure)
			%one = load i64 %box
			%next = add %sum, %one
			%on = slt %next, %n
			br %on, head(%next), done
		done:
			ret %next
		}`, call(4).Returns(4))
	got.Want("%box = slot 8", "%closure = slot 16")
	got.WantRemark("16 bytes moved to the stack")
}

func TestStackAllocationSaysWhyNot(t *testing.T) {
	const loop = `
			%%holder = slot 8
			store %%holder, @g
			jump head(0, @g)
		head(%%i: i64, %%carried: ptr):
			%%p = alloc 8
			store %%p, %%i
			%s
			%%r = load i64 %%old
			%%next = add %%i, 1
			%%on = slt %%next, %%n
			br %%on, head(%%next, %s), done
		done:`
	for _, c := range []struct{ reason, body string }{
		{"outlive the call", "%p = alloc 8\nstore @g, %p\n%r = load i64 %p"},
		{"not constant", "%p = alloc %n\n%r = add %n, 1"},
		{"grow past 2048", "%p = alloc 4000\n%r = load i64 %p"},
		{"grow past 256", "%p = alloc 400\n%zero = eq %n, 0\nbr %zero, done(0), again\nagain:\n%x = call @f(0)\njump done(%x)\ndone(%r: i64):"},
		{"outlive the turn", fmt.Sprintf(loop, "%old = ptradd %carried, 0", "%p")},
		{"outlive the turn", fmt.Sprintf(loop, "%old = load ptr %holder\nstore %holder, %p", "@g")},
		{"several ways in", `
			%c = eq %n, 0
			br %c, left(@g), right(@g)
		left(%old: ptr):
			%p = alloc 8
			%r = load i64 %old
			store %p, 1:i64
			%again = eq %r, 7
			br %again, right(%p), done
		right(%passed: ptr):
			jump left(%passed)
		done:`},
	} {
		t.Run(c.reason, func(t *testing.T) {
			got := passtest.RunPass(t, memory.StackAllocation, straight(c.body), call(5))
			got.WantUnchanged()
			got.WantRemark(c.reason)
		})
	}
}

package memory_test

import (
	"testing"

	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/memory"
	"github.com/morphc/morphc/passes/passtest"
)

func TestGlobalSimplification(t *testing.T) {
	got := passtest.RunPipeline(t, passes.Sequence(memory.LoadForwarding, memory.GlobalSimplification, memory.LoadForwarding), `
		global @unwritten size 16 align 8 data "\x05"
		global @unread size 8 align 8
		func @f() -> i64 {
		entry:
			store @unread, 1:i64
			%p = ptradd @unwritten, 8
			%r = load i64 %p-8
			ret %r
		}`, call().Returns(5))
	got.Want("const global @unwritten", "ret 5")
	got.WantNo("store")
}

func TestGlobalSimplificationLeavesWhatItCannotSeeAllOf(t *testing.T) {
	passtest.RunPass(t, memory.GlobalSimplification, `
		export global @exported size 8 align 8
		global @written size 8 align 8
		global @passed size 8 align 8
		global @pointedTo size 8 align 8
		global @atomic size 8 align 8
		global @root size 8 align 8
		const global @pointer size 8 align 8 relocs [0: @pointedTo]
		import func @unknown(ptr)
		func @f() -> i64 {
		entry:
			memfill @written, 1, 1
			call @unknown(@passed)
			%object = alloc 8
			store @root, %object
			%a = atomic_add @atomic, 1:i64
			%b = load i64 @atomic
			%c = load i64 @exported
			%d = load i64 @passed
			%e = load i64 @pointedTo
			%r = load i64 @written
			ret %r
		}`, call().Returns(1)).WantUnchanged()
}

func TestGlobalSimplificationKeepsManyZerosOutOfTheExecutable(t *testing.T) {
	passtest.RunPass(t, memory.GlobalSimplification, `
		global @g size 1000000
		func @f(%i: i64) -> i8 {
			%p = ptradd @g, %i
			%v = load i8 %p
			ret %v
		}`, passtest.Call(5).Returns(0)).WantUnchanged()
}

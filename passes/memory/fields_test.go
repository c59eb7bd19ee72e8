package memory_test

import (
	"testing"

	"github.com/morphc/morphc/passes/memory"
	"github.com/morphc/morphc/passes/passtest"
)

// listOf makes a list of two nodes, each a class, a number and a link. It runs extra on %head, then adds the numbers.
func listOf(extra string) string {
	return `
		const global @class size 16 align 8 relocs [8: @sum]
		global @kept size 24 align 8
		export global @shared size 8 align 8
		import func @native(ptr)
		func @node(%n: i64, %next: ptr) -> ptr {
			%p = alloc 24 fixedoffsets
			store %p, @class
			store %p+8, %n
			store %p+16, %next
			ret %p
		}
		func @sum(%p: ptr) -> i64 {
		entry:
			jump head(%p, 0)
		head(%at: ptr, %total: i64):
			%end = eq %at, null
			br %end, done, more
		more:
			%n = load i64 %at+8
			%next = load ptr %at+16
			%sum = add %total, %n
			jump head(%next, %sum)
		done:
			ret %total
		}
		func @f(%n: i64) -> i64 {
		entry:
			%tail = call @node(%n, null)
			%head = call @node(2, %tail)
			` + extra + `
			%r = call @sum(%head)
			ret %r
		}`
}

func TestDeadFieldEliminationClosesTheGap(t *testing.T) {
	for name, extra := range map[string]string{
		"plain":            "",
		"kept in a global": "store @kept+8, %head\n%again = load ptr @kept+8\nstore %again+8, 2:i64",
		"in an array":      "%array = alloc 80\n%at = ptradd %array, 16\nstore %at, %head\n%again = load ptr %array+16\nstore %again+8, 2:i64",
		"called by table":  "%code = load ptr @class+8\n%x = call_indirect %code(%tail) -> i64",
		"half a word":      "store %head+12, 0:i32",
	} {
		t.Run(name, func(t *testing.T) {
			got := passtest.RunPass(t, memory.DeadFieldElimination, listOf(extra), call(5).Returns(7))
			got.Want("alloc 16", "store %p, %n", "load ptr %at+8")
			got.WantNo("store %p, @class")
			got.WantRemark("24 bytes cut to 16")
		})
	}
}

func TestDeadFieldEliminationKeepsTheLayout(t *testing.T) {
	const hidden = "%box = alloc 8\nstore %box, %tail\n"
	for name, extra := range map[string]string{
		"read":                "%c = load ptr %tail",
		"read through a link": "%link = load ptr %head+16\n%c = load i8 %link+3",
		"keeps an object":     "%other = alloc 8\nstore %tail, %other",
		"indexed":             "%q = ptradd %tail, 8",
		"across two words":    "%x = load i32 %tail+14",
		"copied":              "%copy = alloc 24\nmemcopy %copy, %tail, 24",
		"filled":              "memfill %tail, 0, 8",
		"given to C":          "call @native(%tail)",
		"held by what C has":  hidden + "call @native(%box)",
		"exported":            "store @shared, %tail",
		"made a number":       "%bits = ptrtoint %tail to i64",
		"read as a number":    hidden + "%bits = load i64 %box",
		"atomic":              "%x = atomic_load i64 %tail+8",
		"like a global":       "%zero = eq %n, 0\n%either = select %zero, @kept, %tail",
		"called from C":       "call @native(@class)",
		"in a copied box":     hidden + "%copy = alloc 8\nmemcopy %copy, %box, 8\n%again = load ptr %copy\n%c = load ptr %again",
	} {
		t.Run(name, func(t *testing.T) {
			got := passtest.RunPass(t, memory.DeadFieldElimination, listOf(extra), call(5).Returns(7))
			got.Want("%p = alloc 24", "store %p, @class", "load ptr %at+16")
		})
	}
}

func TestDeadFieldEliminationLeavesEachObjectAnAddress(t *testing.T) {
	got := passtest.RunPass(t, memory.DeadFieldElimination, `
		func @f(%n: i64) -> bool {
			%a = alloc 32
			%b = slot 32
			store %a+8, %n
			%same = eq %a, %b
			ret %same
		}`, call(1).Returns(false))
	got.Want("alloc 8", "slot 8")
	got.WantNo("store")
}

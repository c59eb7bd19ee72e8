package memory_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/morphc/morphc/passes/memory"
	"github.com/morphc/morphc/passes/passtest"
)

// withPointers is a program in which @body gets two pointers, which are equal
// if the first argument of @f is true, and a number.
func withPointers(body string) string {
	return `
		const global @table size 32 align 8 data "\x01\x02\x03" relocs [8: @seven, 16: @table+2]
		global @kept size 8 align 8
		import func @throw() effects(unwinds)
		import func @print(i64) effects(io)
		func @seven() -> i64 {
		entry:
			ret 7
		}
		func @setKept() {
		entry:
			%p = load ptr @kept
			store %p, 5:i64 class a
			ret
		}
		func @setOrFail(%fail: bool) {
		entry:
			br %fail, bad, good
		good:
			ret
		bad:
			call @setKept()
			unwind
		}
		func @f(%same: bool, %n: i64) -> i64 {
		entry:
			%p = alloc 32
			%other = alloc 32
			%q = select %same, %p, %other
			store @kept, %p
			%r = call @body(%p, %q, %n)
			ret %r
		}
		func @body(%p: ptr, %q: ptr, %n: i64) -> i64 {
		entry:
			%c = ne %n, 0
			` + body + `
		}`
}

var everyWay = []passtest.Case{call(true, 0), call(false, 0), call(true, 3), call(false, 3)}

func TestLoadForwarding(t *testing.T) {
	for name, body := range map[string]string{
		"from a store":          "store %p, %n\nstore %p+8, 1:i64\n%r = load i64 %p\nret %r",
		"from a load":           "%a = load i64 %p\ncall @print(%a)\n%r = load i64 %p\nret %r",
		"past another class":    "store %p, %n class a\nstore %q+8, 1:i64 class b\n%r = load i64 %p class a\nret %r",
		"past a call":           "store %p+8, %n class b\ncall @setKept()\n%r = load i64 %p+8 class b\nret %r",
		"past a passed check":   "store %p, %n class a\ncall @setOrFail(false)\n%r = load i64 %p class a\nret %r",
		"from new memory":       "%new = alloc 16\n%at = ptradd %new, %n\nstore %p, %n\n%r = load i64 %at\nret %r",
		"from a fill":           "memfill %p, 2, 16\n%r = load i64 %p+4\nret %r",
		"from part of a store":  "store %p, 0x010203:i32\n%x = load i8 %p+1\n%y = zext %x to i64\nret %y",
		"as another type":       "%x = sitofp %n to f64\nstore %p, %x\n%r = load i64 %p\nret %r",
		"from constant data":    "%r = load i64 @table\nret %r",
		"through a descriptor":  "store %p, @table\n%d = load ptr %p\n%x = load ptr %d+8\n%y = call_indirect %x() -> i64\nret %y",
		"from an offset symbol": "%x = load ptr @table+16\n%y = load i8 %x\n%z = zext %y to i64\nret %z",
		"past a younger object": `
			%old = load ptr @kept
			store %old, %n
			jump next
		next:
			%new = alloc 8
			memfill %new, 1, %n
			store %old+24, %new
			%r = load i64 %old
			ret %r`,
		"at a join": `
			br %c, yes, no
		yes:
			store %p, 1:i64
			jump join
		no:
			store %p, %n
			br %c, join, join
		never:
			jump join
		join:
			%r = load i64 %p
			ret %r`,
		"around nested loops": `
			store %p, 10:i64
			jump outer(0)
		outer(%i: i64):
			jump inner(0)
		inner(%j: i64):
			%x = load i64 %p
			%more = add %x, %j
			store %p, %more
			%nextJ = add %j, 1
			%again = slt %nextJ, %n
			br %again, inner(%nextJ), step
		step:
			%nextI = add %i, 1
			%on = slt %nextI, %n
			br %on, outer(%nextI), done
		done:
			%r = load i64 %p
			ret %r`,
		"put back later in a loop": `
			store %p, 10:i64
			jump head(0)
		head(%i: i64):
			%r = load i64 %p
			store %p, 1:i64
			jump restore
		restore:
			%next = add %i, 1
			store %p, %r
			%on = slt %next, %n
			br %on, head(%next), done
		done:
			ret %r`,
		"around a cycle with two ways in": `
			store %p, 1:i64
			br %c, left, right
		left:
			store %p, 2:i64
			jump right
		right:
			%r = load i64 %p
			%first = eq %r, 1
			br %first, left, done
		done:
			ret %r`,
	} {
		t.Run(name, func(t *testing.T) {
			got := passtest.RunPass(t, memory.LoadForwarding, withPointers(body), everyWay...)
			got.WantNo("%r = load", "%x = load", "%y = load")
		})
	}
}

func TestLoadForwardingLeavesWhatMayDiffer(t *testing.T) {
	for name, body := range map[string]string{
		"another pointer":    "store %p, 1:i64\nstore %q, 2:i64\n%r = load i64 %p\nret %r",
		"a call that stores": "store %p, 1:i64 class a\ncall @setKept()\n%r = load i64 %p class a\nret %r",
		"partial overlap":    "store %p, 0:i64\nstore %p+1, 1:i8\n%r = load i64 %p\nret %r",
		"a copy":             "store %p, 1:i64\nmemcopy %q, @table, %n\n%r = load i64 %p\nret %r",
		"an atomic":          "store %p, 1:i64\n%x = atomic_load i64 %p+8\n%r = load i64 %p\nret %r",
		"half an address":    "%x = load i32 @table+8\nret 0",
		"a writable global":  "%x = load ptr @kept\n%r = load i64 %x\nret %r",
		"one path only":      "br %c, yes, join\nyes:\nstore %p, 1:i64\njump join\njoin:\n%r = load i64 %p\nret %r",
		"a failed check": `
			store %p, 1:i64 class a
			call @setOrFail(%c) to fine unwind caught
		fine:
			ret 0
		caught:
			%r = load i64 %p class a
			ret %r`,
		"the last turn's element": `
			store %p, 1:i64
			jump head(0)
		head(%i: i64):
			%at = ptradd %p, %i
			%r = load i64 %at
			store %at, 9:i64
			%next = add %i, 8
			%on = slt %next, 24
			br %on, head(%next), done
		done:
			ret %r`,
	} {
		t.Run(name, func(t *testing.T) {
			passtest.RunPass(t, memory.LoadForwarding, withPointers(body), everyWay...).WantUnchanged()
		})
	}
}

func TestLoadForwardingNeedsNoParameterForAnUntouchedLoop(t *testing.T) {
	got := passtest.RunPass(t, memory.LoadForwarding, withPointers(`
			store %p, %n
			jump head(0)
		head(%i: i64):
			%r = load i64 %p
			%next = add %i, 1
			%on = slt %next, %r
			br %on, head(%next), done
		done:
			ret %next`), everyWay...)
	got.Want("head(%i: i64):", "slt %next, %n")
}

func TestLoadForwardingCarriesACounterAroundItsLoop(t *testing.T) {
	const loop = `
			jump head(0)
		head(%%i: i64):
			%s
			%%count = load i64 %%p
			%%more = add %%count, %%i
			store %%p, %%more
			%%next = add %%i, 1
			%%on = slt %%next, %%n
			br %%on, head(%%next), done
		done:
			ret %%more`
	passtest.RunPass(t, memory.LoadForwarding, withPointers(fmt.Sprintf(loop, "")), everyWay...).WantIn("entry", "%count")
	for _, first := range []string{"call @print(%i)", "store %q, %i"} { // may exit before a bad address is read; may overwrite
		passtest.RunPass(t, memory.LoadForwarding, withPointers(fmt.Sprintf(loop, first)), everyWay...).WantUnchanged()
	}
}

func TestLoadForwardingRemovesStoresThatChangeNothing(t *testing.T) {
	got := passtest.RunPass(t, memory.LoadForwarding, withPointers(`
		%new = alloc 16
		store %new, 0:i64
		store %new+8, %n
		store %new+8, 0:i64
		%a = load i64 %p
		store %p, %a
		%b = load i64 %p+8
		store %q+8, 1:i64
		store %p+8, %b
		ret %a`), everyWay...)
	got.WantNo("store %new, 0", "store %p, %a")
	got.Want("store %new+8, 0", "store %p+8, %b")
}

func TestLoadForwardingGivesUpOnAFarStore(t *testing.T) {
	body := "store %p, %n\n" + strings.Repeat("store %p+8, %n\n", 1000) + "%r = load i64 %p\nret %r"
	passtest.RunPass(t, memory.LoadForwarding, withPointers(body), everyWay...).WantUnchanged()
}

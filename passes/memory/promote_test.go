package memory_test

import (
	"fmt"
	"testing"

	"github.com/morphc/morphc/passes/memory"
	"github.com/morphc/morphc/passes/passtest"
)

var call = passtest.Call

// straight puts body in the one block of @f, which takes %n and returns %r.
func straight(body string) string {
	return fmt.Sprintf(`
		global @g size 32 align 8 data "\x07\x00\x00\x00\x00\x00\x00\x00\x09"
		import func @unknown(ptr)
		func @f(%%n: i64) -> i64 {
		entry:
			%s
			ret %%r
		}`, body)
}

func TestScalarReplacementLeavesNoMemory(t *testing.T) {
	for name, c := range map[string]struct {
		body string
		want int
	}{
		"fields": {`
			%s = slot 16
			%second = ptradd %s, 8
			store %second, %n
			%a = load i64 %s
			%b = load i64 %s+8
			%r = add %a, %b`, 5},
		"objects within objects": {`
			%box = alloc 8
			%closure = alloc 16
			store %closure+8, %box
			%captured = load ptr %closure+8
			store %captured, %n
			%isNull = eq %box, null
			%x = load i64 %box
			%r = select %isNull, 0, %x`, 5},
		"a cell of several types": {`
			%s = slot 8
			store %s, 2.0:f64
			%r = load i64 %s`, 0x4000000000000000},
		"a pointer or a number": {`
			%s = slot 8
			store %s, @g
			store %s, %n
			%r = load i64 %s`, 5},
		"a fill": {`
			%s = slot 16
			store %s+8, %n
			memfill %s, 1, 16
			%x = load i16 %s+2
			%r = zext %x to i64`, 0x0101},
		"copies through a temporary": {`
			%from = slot 16
			%between = slot 16
			%to = slot 16
			store %from+4, 3:i32
			store %from+8, true
			memcopy %between, %from, 16
			memcopy %to, %between, 16
			%x = load i32 %to+4
			%flag = load bool %to+8
			%wide = zext %x to i64
			%r = select %flag, %wide, 0`, 3},
		"an overlapping copy": {`
			%s = slot 24
			%rest = ptradd %s, 8
			store %s, 1:i64
			store %s+8, %n
			memcopy %rest, %s, 16
			%r = load i64 %s+16`, 5},
	} {
		t.Run(name, func(t *testing.T) {
			got := passtest.RunPass(t, memory.ScalarReplacement, straight(c.body), call(5).Returns(c.want))
			got.WantNo("slot", "alloc", "load", "store", "memcopy", "memfill")
		})
	}
}

func TestScalarReplacementLeavesWhatMustStay(t *testing.T) {
	for name, body := range map[string]string{
		"passed":          "%s = slot 8\ncall @unknown(%s)\n%r = load i64 %s",
		"stored":          "%s = alloc 8\nstore @g, %s\n%r = load i64 %s",
		"indexed":         "%s = slot 16\n%p = ptradd %s, %n\n%r = load i64 %p",
		"partial overlap": "%s = slot 8\nstore %s+1, 1:i8\n%r = load i64 %s",
		"atomic":          "%s = slot 8\n%r = atomic_add %s, %n",
		"of unknown size": "%size = add %n, 8\n%s = alloc %size\n%r = load i64 %s",
		"compared":        "%s = slot 8\n%same = eq %s, @g\n%r = zext %same to i64",
		"copied in part":  "%s = slot 8\nmemcopy %s, @g, 4\n%r = load i64 %s",
		"too large":       "%s = slot 4000\n%t = slot 4000\ncall @unknown(%t)\nmemcopy %t, %s, 4000\n%r = load i64 %t",
	} {
		t.Run(name, func(t *testing.T) {
			passtest.RunPass(t, memory.ScalarReplacement, straight(body), call(5)).WantUnchanged()
		})
	}
}

func TestScalarReplacementCarriesBytesItNeverReads(t *testing.T) {
	got := passtest.RunPass(t, memory.ScalarReplacement, straight(`
		%s = slot 13
		%to = ptradd @g, 16
		memcopy %s, @g, 13
		store %s, %n
		memcopy %to, %s, 13
		%a = load i64 @g+16
		%b = load i64 @g+24
		%r = add %a, %b`), call(5).Returns(14))
	got.WantNo("slot", "memcopy")
}

func TestScalarReplacementZeroesASlotEachTurn(t *testing.T) {
	got := passtest.RunPass(t, memory.ScalarReplacement, `
		func @f(%n: i64) -> i64 {
		entry:
			%sum = alloc 8
			jump head(0)
		head(%i: i64):
			%more = slt %i, %n
			br %more, body, done
		body:
			%x = slot 8
			%old = load i64 %x
			%new = add %old, 1
			store %x, %new
			%a = load i64 %sum
			%b = load i64 %x
			%c = add %a, %b
			store %sum, %c
			%next = add %i, 1
			jump head(%next)
		done:
			%r = load i64 %sum
			ret %r
		never:
			%stale = load i64 %sum
			store %sum, %stale
			jump head(%stale)
		}`, call(3).Returns(3), call(0).Returns(0))
	got.WantNo("slot", "alloc", "load", "store")
	got.WantRemark("allocation removed")
}

func TestScalarReplacementShowsAHandlerTheLatestValue(t *testing.T) {
	got := passtest.RunPass(t, memory.ScalarReplacement, `
		import func @throw()
		func @f(%early: bool) -> i64 {
		entry:
			%s = slot 8
			store %s, 1:i64
			br %early, first, second
		first:
			call @throw() to between unwind caught
		between:
			jump second
		second:
			store %s, 2:i64
			call @throw() to last unwind caught
		last:
			ret 0
		caught:
			%r = load i64 %s
			ret %r
		}`, call(true).Returns(1), call(false).Returns(2))
	got.WantNo("slot")
}

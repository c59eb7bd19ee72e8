//go:build linux

package main

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/morphc/morphc/nir/text"
)

// A hardShape is a module whose middle is repeated, with its number for # and the one before for ^.
type hardShape struct{ name, before, repeated, after string }

const (
	hardPrelude = `
		import func @unknown(ptr)
		func @same(%x: i64) -> i64 {
		entry:
			ret %x
		}
		func @branching(%x: i64) -> i64 {
		entry:
			%negative = slt %x, 0
			br %negative, fail, done
		fail:
			unwind
		done:
			%y = mul %x, %x
			ret %y
		}
	`
	hardEntry = "export func @f(%p: ptr, %x0: i64) -> i64 {\nentry:\n%s = slot 8\n"
	hardExit  = "ret %x^\n}\n"
	hardLeaf  = "func @f0(%p: ptr, %x: i64, %unused: i64) -> i64 {\nentry:\nret %x\n}\n"
	hardLink  = "func @f#(%p: ptr, %x: i64, %unused: i64) -> i64 {\nentry:\nstore %p, %x\n%y = call @f^(%p, %x, %unused)\n%z = mul %y, %x\nret %z\n}\n"
)

// hardShapes would each show a pass that is not linear.
var hardShapes = []hardShape{
	{"chain of calls", hardLeaf, hardLink, hardEntry + "%r = call @f^(%p, %x0, 1)\nret %r\n}"},
	{"ring of calls", "", hardLink, "export " + strings.Replace(hardLeaf, "ret %x", "%r = call @f^(%p, %x, %unused)\nret %r", 1)},
	{"small calls in a block", hardEntry, "%x# = call @same(%x^)\nstore %p+#0, %x#\n", hardExit},
	{"branching calls in a block", hardEntry, "%x# = call @branching(%x^)\n", hardExit},
	{"calls under one handler", hardEntry, "%x# = call @branching(%x^) to b# unwind caught(%x^)\nb#:\n", "ret %x^\ncaught(%r: i64):\nret %r\n}"},
	{"guarded calls", hardEntry, "%x# = call_indirect %p(%x^) -> i64 targets [@same, @branching]\n", "call @unknown(@same)\ncall @unknown(@branching)\n" + hardExit},
	{"slots in a block", hardEntry, "%s# = slot 16\nstore %s#, %x^\nmemcopy %s, %s#, 8\n%y# = load i64 %s\n%x# = mul %y#, %y#\n", hardExit},
	{"one slot in many branches", hardEntry, "%c# = slt %x^, #\nbr %c#, a#, b#\na#:\nstore %s, %x^\njump b#\nb#:\n%y# = load i64 %s\n%x# = mul %y#, %x0\n", hardExit},
	{"stores and loads in a block", hardEntry, "store %p+#0, %x^\n%y# = load i64 %p-#0\n%x# = add %y#, %x^\n", hardExit},
	{"nested objects", hardEntry + "%o0 = alloc 8\n", "%o# = alloc 8\nstore %o#, %o^\n", "call @unknown(%o^)\nret 0\n}"},
	{"chain of addresses", hardEntry + "%a0 = alloc %x0\n", "%a# = ptradd %a^, %x0\n%y# = load i64 %a#\nstore %a#+8, %y#\n", "ret %y^\n}"},
}

func (s hardShape) source(n int) string {
	numbered := func(text string, i int) string {
		return strings.NewReplacer("#", strconv.Itoa(i), "^", strconv.Itoa(i-1)).Replace(text)
	}
	var source strings.Builder
	source.WriteString(hardPrelude + s.before)
	for i := 1; i <= n; i++ {
		source.WriteString(numbered(s.repeated, i))
	}
	return source.String() + numbered(s.after, n+1)
}

// BenchmarkHardShapes should show about the same time for each repeat at both sizes.
func BenchmarkHardShapes(b *testing.B) {
	compiler := newCompiler(b)
	for _, shape := range hardShapes {
		for _, n := range []int{3000, 30000} {
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				m, err := text.ParseString(shape.name, shape.source(n))
				if err != nil {
					b.Fatal(err)
				}
				optimizeClones(b, compiler, m)
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/repeat")
			})
		}
	}
}

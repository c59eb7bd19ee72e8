package ipo_test

import (
	"strings"
	"testing"

	"github.com/morphc/morphc/passes/ipo"
	"github.com/morphc/morphc/passes/passtest"
)

// fibonacci unwinds for a negative number, and catches that from its second call.
func fibonacci(attributes, extra string) string {
	return `
		func @f(%n: i64) -> i64 ` + attributes + ` {
		entry:
			` + extra + `
			%negative = slt %n, 0
			br %negative, fail, test
		test:
			%zero = eq %n, 0
			br %zero, done(1), more
		more:
			%m = sub %n, 1
			%a = call @f(%m)
			%k = sub %n, 2
			%b = call @f(%k) to sum unwind done(%a)
		sum:
			%total = add %a, %b
			jump done(%total)
		done(%r: i64):
			ret %r
		fail:
			unwind
		}`
}

func TestRecursionUnrollingInlinesOneLevel(t *testing.T) {
	got := passtest.RunPass(t, ipo.RecursionUnrolling, fibonacci("", ""), call(1).Returns(1), call(10).Returns(89), call(-1).Unwinds())
	got.WantCount(4, "call @f(")
	got.WantCount(1, "func ")
	got.WantRemark("inlined into itself")
}

func TestRecursionUnrollingLeavesAlone(t *testing.T) {
	for name, src := range map[string]string{
		"noinline": fibonacci("noinline", ""),
		"a slot":   fibonacci("", "%room = slot 8"),
		"large":    fibonacci("", strings.Repeat("call @other()\n", 30)) + "\nimport func @other()",
		"a loop":   fibonacci("", "jump spin\nspin:\nbr false, spin, on\non:"),
	} {
		t.Run(name, func(t *testing.T) {
			passtest.RunPass(t, ipo.RecursionUnrolling, src, call(3).Returns(3)).WantUnchanged()
		})
	}
}

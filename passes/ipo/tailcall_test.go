package ipo_test

import (
	"testing"

	"github.com/morphc/morphc/passes/ipo"
	"github.com/morphc/morphc/passes/passtest"
)

// recursive is a program whose @f counts %n down, and returns %a and %b once it is zero.
func recursive(step string) string {
	return `
		func @f(%n: i64, %a: i64, %b: i64) -> (i64, i64) {
		entry:
			%zero = eq %n, 0
			br %zero, done(%a, %b), more
		done(%x: i64, %y: i64):
			ret %x, %y
		more:
			%m = sub %n, 1
			` + step + `
		}`
}

func TestTailCallElimination(t *testing.T) {
	for name, step := range map[string]string{
		"before a return":     "%p, %q = call @f(%m, %b, %a)\nret %p, %q",
		"before a jump":       "%p, %q = call @f(%m, %b, %a)\njump done(%p, %q)",
		"before its own exit": "%p, %q = call @f(%m, %b, %a)\njump out\nout:\nret %p, %q",
		"with a private slot": "%s = slot 8\n%z = load i64 %s\nstore %s, %n\n%k = add %m, %z\n%p, %q = call @f(%k, %b, %a)\nret %p, %q",
	} {
		t.Run(name, func(t *testing.T) {
			got := passtest.RunPass(t, ipo.TailCallElimination, recursive(step), call(3, 1, 2).Returns(2, 1), call(0, 1, 2).Returns(1, 2))
			got.WantNo("call")
			got.Want("268435456", "trap stack_overflow")
		})
	}
}

func TestTailCallEliminationLeavesOtherCalls(t *testing.T) {
	for name, step := range map[string]string{
		"with work after it":       "%p, %q = call @f(%m, %b, %a)\n%r = add %p, 1\nret %r, %q",
		"with swapped results":     "%p, %q = call @f(%m, %b, %a)\njump done(%q, %p)",
		"under a handler":          "%p, %q = call @f(%m, %b, %a) to fine unwind done(0, 0)\nfine:\nret %p, %q",
		"that may be given a slot": "%s = slot 8\n%bits = ptrtoint %s to i64\n%p, %q = call @f(%m, %b, %a)\nret %p, %q",
	} {
		t.Run(name, func(t *testing.T) {
			passtest.RunPass(t, ipo.TailCallElimination, recursive(step), call(3, 1, 2)).WantUnchanged()
		})
	}
}

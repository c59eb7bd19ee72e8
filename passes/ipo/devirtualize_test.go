package ipo_test

import (
	"testing"

	"github.com/morphc/morphc/passes/ipo"
	"github.com/morphc/morphc/passes/passtest"
)

// choosing is a program whose @f loads %code from entry %k of a table, then runs body.
func choosing(body string) string {
	return sized("a", "", 1) + sized("b", "", 2) + sized("d", "", 4) + `
		const global @table size 32 align 8 relocs [0: @a, 8: @b, 16: @fails, 24: @d]
		func @fails(%x: i64) -> i64 {
		entry:
			unwind
		}
		func @f(%k: i64) -> i64 {
		entry:
			%bytes = mul %k, 8
			%at = ptradd @table, %bytes
			%code = load ptr %at
			` + body + `
		}`
}

func TestDevirtualizationOfOneTarget(t *testing.T) {
	got := passtest.RunPass(t, ipo.Devirtualization, choosing(`
			%x = call_indirect @b(10:i64) -> i64
			%y = call_indirect %code(%x) -> i64 targets [@a] to fine unwind caught(%x)
		fine:
			ret %y
		caught(%r: i64):
			ret %r`), call(0).Returns(13))
	got.Want("call @b(10)", "call @a(")
	got.WantNo("call_indirect")
	got.WantRemark("direct call of a")
}

func TestDevirtualizationGuardsAFewTargets(t *testing.T) {
	got := passtest.RunPass(t, ipo.Devirtualization, choosing(`
			%x = call_indirect %code(10:i64) -> i64 targets [@a, @b, @fails] to fine unwind caught(%k)
		fine:
			%y = call_indirect %code(%x) -> i64 targets [@a, @b]
			%z = call_indirect %code(%y) -> i64 targets [@a, @b]
			ret %z
		caught(%r: i64):
			ret %r`), call(0).Returns(13), call(1).Returns(16), call(2).Returns(2))
	got.WantNo("call_indirect")
	got.WantCount(4, "eq %code")
}

func TestDevirtualizationSaysWhyNot(t *testing.T) {
	for reason, body := range map[string]string{
		"targets are unknown": "%r = call_indirect %code(1:i64) -> i64\nret %r",
		"4 possible targets":  "%r = call_indirect %code(1:i64) -> i64 targets [@a, @b, @fails, @d]\nret %r",
		"cold path":           "%r = call_indirect %code(1:i64) -> i64 targets [@a, @b]\ntrap abort",
		"stays indirect":      "ret 0\nnever:\ncall_indirect @a()\nret 0", // of the wrong signature
	} {
		t.Run(reason, func(t *testing.T) {
			got := passtest.RunPass(t, ipo.Devirtualization, choosing(body), call(1))
			got.WantUnchanged()
			got.WantRemark(reason)
		})
	}
}

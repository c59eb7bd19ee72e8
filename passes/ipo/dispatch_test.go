package ipo_test

import (
	"strings"
	"testing"

	"github.com/morphc/morphc/passes/ipo"
	"github.com/morphc/morphc/passes/passtest"
)

const dispatchOfFour = "%r = call_indirect %code(%x) -> i64 targets [@a, @b, @fails, @d]\n"

const dispatchInLoop = `
		jump head(0)
	head(%x: i64):
		` + dispatchOfFour + `
		%on = slt %r, 7
		br %on, head(%r), done
	done:
		ret %r`

func TestDispatchExpansionInALoop(t *testing.T) {
	got := passtest.RunPass(t, ipo.DispatchExpansion, choosing(dispatchInLoop), call(0).Returns(7), call(1).Returns(8), call(2).Unwinds(), call(3).Returns(8))
	got.WantNo("call_indirect")
	got.WantRemark("choice of 4 small functions")
}

func TestDispatchExpansionLeavesWhatWouldStayCalls(t *testing.T) {
	for name, src := range map[string]string{
		"no loop":        choosing("%x = add %k, 1\n" + dispatchOfFour + "ret %r"),
		"a large target": strings.Replace(choosing(dispatchInLoop), sized("d", "", 4), sized("d", "", 200), 1),
		"noinline":       strings.Replace(choosing(dispatchInLoop), sized("d", "", 4), sized("d", "noinline", 4), 1),
	} {
		t.Run(name, func(t *testing.T) { passtest.RunPass(t, ipo.DispatchExpansion, src, call(1)).WantUnchanged() })
	}
}

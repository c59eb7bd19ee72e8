package cfg_test

import (
	"testing"

	"github.com/morphc/morphc/passes/cfg"
	"github.com/morphc/morphc/passes/passtest"
)

// finding gives a join the arguments early if %x is negative, and the join selects on the first.
func finding(early string) string {
	return `
		func @f(%x: i64) -> i64 {
		entry:
			%negative = slt %x, 0
			br %negative, join(` + early + `), search
		search:
			%half = sdiv %x, 2
			%big = slt 3, %half
			jump join(%big, %half)
		join(%found: bool, %value: i64):
			%best = select %found, %value, 100
			jump done
		done:
			ret %best
		}`
}

func TestSplitJoinsCopiesForAConstantFlag(t *testing.T) {
	got := passtest.Run(t, cfg.SplitJoins, finding("false, 0"), passtest.Call(-1).Returns(100), passtest.Call(10).Returns(5))
	got.WantCount(2, "select")
}

func TestSplitJoinsLeavesAnUnknownFlag(t *testing.T) {
	passtest.Run(t, cfg.SplitJoins, finding("%negative, 0"), passtest.Call(-1).Returns(0)).WantUnchanged()
}

func TestSplitJoinsLeavesALoopHeader(t *testing.T) {
	passtest.Run(t, cfg.SplitJoins, `
		func @f(%n: i64) -> i64 {
		entry:
			jump head(true, 0)
		head(%first: bool, %i: i64):
			%step = select %first, 10:i64, 1
			%next = add %i, %step
			%on = slt %next, %n
			br %on, head(false, %next), done
		done:
			ret %next
		}`, passtest.Call(12).Returns(12)).WantUnchanged()
}

package scalar_test

import (
	"testing"

	"github.com/morphc/morphc/passes/passtest"
	"github.com/morphc/morphc/passes/scalar"
)

// twoWebs carries %a and %b through a loop and a diamond, one arm of which passes the given arguments.
func twoWebs(arguments string) string {
	return `
		func @f(%n: i64) -> i64 {
		entry:
			jump head(1, 1, 1)
		head(%a: i64, %i: i64, %b: i64):
			%more = slt %i, %n
			br %more, body, done
		body:
			%next = add %i, 1
			%odd = eq %i, 3
			br %odd, join(` + arguments + `), join(%a, %b)
		join(%c: i64, %d: i64):
			jump head(%c, %next, %d)
		done:
			%tens = mul %a, 10
			%sum = add %tens, %b
			ret %sum
		}`
}

func TestMergeTwinsSeesThroughACycle(t *testing.T) {
	got := passtest.Run(t, scalar.MergeTwins, twoWebs("%next, %next"), passtest.Call(6).Returns(44))
	got.Want("head(%a: i64, %i: i64)", "join(%c: i64)", "add %tens, %a")
}

func TestMergeTwinsLeavesWhatDiffersOnOneEdge(t *testing.T) {
	passtest.Run(t, scalar.MergeTwins, twoWebs("%next, %b"), passtest.Call(6).Returns(41)).WantUnchanged()
}

package loop_test

import (
	"testing"

	"github.com/morphc/morphc/passes/loop"
	"github.com/morphc/morphc/passes/passtest"
)

// counting sums an index over a loop of 8-bit counters. body defines %index and %fits, and latch %next and %more.
func counting(body, latch string) string {
	return declarations + `
		func @f(%start: i8, %limit: i8, %k: i8, %length: i8) -> i32 {
		entry:
			jump head(%start, 0)
		head(%i: i8, %sum: i32):
			` + body + `
			br %fits, use, failed
		use:
			%wide = zext %index to i32
			%total = add %sum, %wide
			` + latch + `
			br %more, head(%next, %total), done
		failed:
			call @print(%sum)
			unwind
		done:
			ret %total
		}`
}

const (
	offsetIndex = "%index = add %k, %i\n%fits = ult %index, %length"
	countUp     = "%next = add %i, 1\n%more = slt %next, %limit"
)

// Every mix of edge values, so that counters, limits and indices all wrap.
func edgeCalls() (calls []passtest.Case) {
	edges := []int{-128, -127, -2, 0, 1, 5, 126, 127}
	for _, start := range edges {
		for _, limit := range edges {
			for _, k := range []int{-128, -1, 0, 1, 3} {
				for _, length := range []int{0, 5, 6, 127, -128, -2} {
					calls = append(calls, passtest.Call(start, limit, k, length))
				}
			}
		}
	}
	return calls
}

func TestVersionKeepsEveryErrorInItsRound(t *testing.T) {
	for name, text := range map[string]string{
		"up to":     counting(offsetIndex, countUp),
		"through":   counting(offsetIndex, "%next = add %i, 1\n%more = sle %next, %limit"),
		"down to":   counting(offsetIndex, "%next = add %i, -1\n%more = slt %limit, %next"),
		"down past": counting(offsetIndex, "%next = add %i, -1\n%more = sle %limit, %next"),
		"a slice":   counting("%low = sub %i, %k\n%index = add %low, 1\n%fits = ule %index, %length", countUp),
	} {
		t.Run(name, func(t *testing.T) {
			got := passtest.Run(t, loop.Version, text, edgeCalls()...)
			got.WantCount(1, "br true")
			got.WantCount(1, "br %fits")
			got.WantRemark("tested the bounds check ahead of the loop")
		})
	}
}

func TestVersionLeavesWhatItCannotBound(t *testing.T) {
	for name, text := range map[string]string{
		"a falling index":   counting("%index = sub %k, %i\n%fits = ult %index, %length", countUp),
		"a doubled index":   counting("%index = add %i, %i\n%fits = ult %index, %length", countUp),
		"a changing length": counting("%index = add %i, %k\n%room = xor %length, %i\n%fits = ult %index, %room", countUp),
		"a long step":       counting(offsetIndex, "%next = add %i, 2\n%more = slt %next, %limit"),
		"the wrong way":     counting(offsetIndex, "%next = add %i, -1\n%more = slt %next, %limit"),
		"a moving limit":    counting(offsetIndex, "%next = add %i, 1\n%more = slt %next, %index"),
	} {
		t.Run(name, func(t *testing.T) {
			passtest.Run(t, loop.Version, text, passtest.Call(0, 4, 1, 9)).WantUnchanged()
		})
	}
}

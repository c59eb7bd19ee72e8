package loop_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/morphc/morphc/passes/loop"
	"github.com/morphc/morphc/passes/passtest"
)

// interpreter runs %n steps of a program of eight opcodes, which lie spacing apart.
// In arm, K stands for the number of the case, and %r is the next total.
func interpreter(spacing int, arm string) string {
	var cases []string
	var arms strings.Builder
	for k := range 8 {
		cases = append(cases, fmt.Sprintf("%d: case%d", k*spacing, k))
		fmt.Fprintf(&arms, "case%d:\n%s\njump next(%%r%[1]d)\n", k, strings.NewReplacer("K", fmt.Sprint(k), "%r", fmt.Sprint("%r", k)).Replace(arm))
	}
	return fmt.Sprintf(`
		import func @say(i64)
		func @f(%%n: i64) -> i64 {
		entry:
			jump head(0, 1)
		head(%%pc: i64, %%total: i64):
			%%inside = ult %%pc, 20
			br %%inside, fetch, fail
		fetch:
			%%op = urem %%total, 9
			%%code = mul %%op, %d
			switch %%code, next(%%pc) [%s]
		%s
		next(%%sum: i64):
			%%step = add %%pc, 1
			%%on = slt %%step, %%n
			br %%on, head(%%step, %%sum), done
		done:
			%%result = add %%sum, %%op
			ret %%result
		fail:
			trap abort
		}`, spacing, strings.Join(cases, ", "), arms.String())
}

const workingArm = "call @say(K)\n%r = add %total, 1K"

func TestThreadDispatchCopiesTheSwitchToEachCase(t *testing.T) {
	got := passtest.Run(t, loop.ThreadDispatch, interpreter(1, workingArm), passtest.Call(2).Returns(28), passtest.Call(19), passtest.Call(30))
	got.WantCount(10, "switch ")
	got.WantRemark("copied the switch")
}

func TestThreadDispatchLeavesWhatWouldBeNoJumpTable(t *testing.T) {
	for name, src := range map[string]string{
		"sparse":      interpreter(100, workingArm),
		"only values": interpreter(1, "%r = add %total, 1K"),
	} {
		t.Run(name, func(t *testing.T) { passtest.Run(t, loop.ThreadDispatch, src, passtest.Call(19)).WantUnchanged() })
	}
}

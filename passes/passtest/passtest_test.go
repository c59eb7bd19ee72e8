package passtest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/passtest"
)

// recorder takes the failures that would have gone to the test.
type recorder struct {
	testing.TB
	failures string
}

func (r *recorder) Errorf(format string, args ...any) { r.failures += fmt.Sprintf(format, args...) }

const src = `
	import func @print(i32)
	func @f(%d: i32) -> i32 {
	entry:
		call @print(1)
		%q = sdiv 9, %d
		%r = add %d, 1
		ret %r
	}`

// breaking returns a pass that edits the first instruction with that op.
func breaking(op nir.Op, change passes.Change, edit func(*nir.Instr)) passes.FuncRunner {
	return func(_ *passes.Context, f *nir.Func) passes.Change {
		for in := range f.Instrs() {
			if in.Op() == op {
				edit(in)
			}
		}
		return change
	}
}

func TestCatchesWrongPassesAndWrongTests(t *testing.T) {
	idle := breaking(nir.OpInvalid, passes.Nothing, nil)
	subtract := func(in *nir.Instr) { in.Rewrite(nir.OpSub, in.Args()...) }
	for want, test := range map[string]func(testing.TB){
		"after the pass it returns 2": func(t testing.TB) {
			passtest.Run(t, breaking(nir.OpAdd, passes.Instrs, subtract), src, passtest.Call(3))
		},
		"it traps with divide_by_zero": func(t testing.TB) {
			passtest.Run(t, breaking(nir.OpSDiv, passes.Instrs, subtract), src, passtest.Call(0))
		},
		`with output ""`: func(t testing.TB) {
			passtest.Run(t, breaking(nir.OpCall, passes.Instrs, (*nir.Instr).Remove), src, passtest.Call(3))
		},
		"but said that it did not":      func(t testing.TB) { passtest.Run(t, breaking(nir.OpAdd, passes.Nothing, subtract), src) },
		"want no change":                func(t testing.TB) { passtest.Run(t, breaking(nir.OpAdd, passes.Instrs, subtract), src).WantUnchanged() },
		"the test says that it returns": func(t testing.TB) { passtest.Run(t, idle, src, passtest.Call(3).Returns(5)) },
		"in block body":                 func(t testing.TB) { passtest.Run(t, idle, src).WantIn("body", "%q") },
		`want "mul" in`:                 func(t testing.TB) { passtest.Run(t, idle, src).Want("mul") },
		`want "add" 0 times`:            func(t testing.TB) { passtest.Run(t, idle, src).WantNo("add") },
		"want a remark":                 func(t testing.TB) { passtest.Run(t, idle, src).WantRemark("hoisted") },
	} {
		r := &recorder{TB: t}
		if test(r); !strings.Contains(r.failures, want) {
			t.Errorf("want a failure with %q, got %q", want, r.failures)
		}
	}
}

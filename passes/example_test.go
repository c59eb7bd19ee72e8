package passes_test

import (
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/passtest"
)

// doubling is the pass of docs/passes.md.
var doubling = passes.ForEachFunc("mine.doubling", func(c *passes.Context, f *nir.Func) passes.Change {
	change := passes.Nothing
	for in := range f.Instrs() {
		if in.Op() == nir.OpMul && in.Arg(1).IsInt(2) {
			c.Remark(f, in.Pos, "made a product a sum")
			in.Rewrite(nir.OpAdd, in.Arg(0), in.Arg(0))
			change = passes.Instrs
		}
	}
	return change
})

func TestThePassOfTheManual(t *testing.T) {
	got := passtest.RunPass(t, doubling, `
		func @f(%n: i8) -> i8 {
			%twice = mul %n, 2
			ret %twice
		}`, passtest.Call(100).Returns(-56))
	got.Want("add %n, %n")
}

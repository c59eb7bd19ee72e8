// Package host has num's optimization pass.
package host

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"

	"example.com/num/arith"
)

// Fold computes powers of constants at compile time. One that would throw stays, and throws when it runs.
func Fold(_ *passes.Context, f *nir.Func) passes.Change {
	change := passes.Nothing
	for in := range f.Instrs() {
		if in.Op() != nir.OpDomain || in.Operation().Family.Name != "num.power" {
			continue
		}
		var args []int64
		for i := 0; i < in.NumArgs() && in.Arg(i).IsConst(); i++ {
			args = append(args, int64(in.Arg(i).Bits()))
		}
		if len(args) < in.NumArgs() {
			continue
		}
		if result, ok := arith.Power(args[0], args[1], args[2], args[3]); ok {
			in.ReplaceWith(f.Const(nir.I64, result))
			change = passes.CFG // it may have had an unwind edge
		}
	}
	return change
}

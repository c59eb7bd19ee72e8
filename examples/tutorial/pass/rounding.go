package whole

import (
	"math"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
)

// DropRounding removes floor, ceil, trunc and round where they would change nothing.
//
// Call a float whole if it is an integer, an infinity or a NaN: rounding leaves
// those alone. Sums and products of whole floats are whole even when inexact,
// because floats that are too large to be exact have no fraction.
func DropRounding(c *passes.Context, f *nir.Func) passes.Change {
	known := make([]bool, f.NumValues())
	isWhole := func(v *nir.Value) bool {
		if v.IsConst() {
			return v.Float() == math.Trunc(v.Float())
		}
		return known[v.ID()]
	}
	change := passes.Nothing
	for in := range f.Instrs() {
		switch in.Op() {
		case nir.OpSIToFP, nir.OpUIToFP:
			known[in.Result().ID()] = true
		case nir.OpFAdd, nir.OpFSub, nir.OpFMul:
			known[in.Result().ID()] = isWhole(in.Arg(0)) && isWhole(in.Arg(1))
		case nir.OpFFloor, nir.OpFCeil, nir.OpFTrunc, nir.OpFRound:
			known[in.Result().ID()] = true
			if isWhole(in.Arg(0)) {
				if maker := in.Arg(0).Def(); maker != nil {
					c.Remark(f, maker.Pos, "this number is already whole")
				}
				in.ReplaceWith(in.Arg(0))
				change = passes.Instrs
			}
		}
	}
	return change
}

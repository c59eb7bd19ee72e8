// Package host has geo's optimization pass.
package host

import (
	"math"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
)

// Fold returns the pass that computes Geo.Hypot of two constants at compile time.
func Fold() passes.OptimizationPass { return passes.ForEachFunc("geo.fold", fold) }

func fold(c *passes.Context, f *nir.Func) passes.Change {
	change := passes.Nothing
	for in := range f.Instrs() {
		if isHypot(in) && in.Arg(0).IsConst() && in.Arg(1).IsConst() {
			c.Remark(f, in.Pos, "computed Geo.Hypot")
			in.ReplaceWith(f.Float(nir.F64, Hypot(in.Arg(0).Float(), in.Arg(1).Float())))
			change = passes.Instrs
		}
	}
	return change
}

func isHypot(in *nir.Instr) bool {
	return in.Op() == nir.OpDomain && in.Operation().Family.Name == "geo.hypot"
}

// Hypot rounds each step as the runtime does: the conversions forbid fusing.
func Hypot(a, b float64) float64 { return math.Sqrt(float64(a*a) + float64(b*b)) }

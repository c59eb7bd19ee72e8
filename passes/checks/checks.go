// Package checks removes the run-time checks that can be proved never to fail.
package checks

import (
	"math/bits"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
)

// The steps that one proof may take. A check almost always passes, and earns more.
const (
	plainEffort = 3
	checkEffort = 40
)

// Eliminate settles the comparisons whose outcome follows from integer ranges,
// induction variables and the branches that lead to them: bounds, null and
// divisor checks above all. It marks the divisions that cannot trap or overflow,
// makes unsigned those that have no negative operand, and drops idle masks.
// The branches that it settles are left for branch simplification.
func Eliminate(c *passes.Context, f *nir.Func) passes.Change {
	if !hasCandidates(f) {
		return passes.Nothing
	}
	dom := c.Dom(f)
	e := eliminator{c: c, fn: f, ranges: c.Ranges(f)}
	for _, b := range dom.ReversePostorder() {
		for in := range b.Instrs() {
			e.examine(in)
		}
	}
	for _, edit := range e.edits {
		edit()
	}
	return passes.Instrs.If(len(e.edits) > 0)
}

func hasCandidates(f *nir.Func) bool {
	for in := range f.Instrs() {
		if isComparison(in.Result()) || in.Op().IsDivision() {
			return true
		}
	}
	return false
}

func isComparison(v *nir.Value) bool {
	if v.Op().Form() != nir.FormCompare {
		return false
	}
	t := v.Def().Arg(0).Type()
	return t.IsInt() || t.IsPointer()
}

type eliminator struct {
	c      *passes.Context
	fn     *nir.Func
	ranges *analysis.Ranges
	edits  []func() // made last, as the ranges describe the function unchanged
}

func (e *eliminator) examine(in *nir.Instr) {
	switch op := in.Op(); {
	case op == nir.OpBranch && isComparison(in.Arg(0)):
		e.examineBranch(in)
	case op.IsDivision():
		e.examineDivision(in)
	case op == nir.OpAnd && in.Result().Type().IsInt() && in.Arg(1).IsConst():
		e.examineMask(in)
	case isComparison(in.Result()) && !onlyBranchedOn(in.Result()):
		if outcome := e.decide(in, in.Block()); outcome != nil {
			e.edits = append(e.edits, func() { in.ReplaceWith(outcome) })
		}
	}
}

func onlyBranchedOn(v *nir.Value) bool {
	use := v.OnlyUse()
	return use != nil && use.Edge() == nil && use.User().Op() == nir.OpBranch
}

// proves reports whether the comparison surely has that outcome in b.
func (e *eliminator) proves(compare *nir.Instr, outcome bool, b *nir.Block, effort int) bool {
	op, x, y := compare.Op(), compare.Arg(0), compare.Arg(1)
	if !outcome {
		var swap bool
		if op, swap = analysis.Negate(op); swap {
			x, y = y, x
		}
	}
	return e.ranges.Holds(op, x, y, b, effort)
}

// decide returns the constant that the comparison gives in b, or nil.
func (e *eliminator) decide(compare *nir.Instr, b *nir.Block) *nir.Value {
	for _, outcome := range [...]bool{true, false} {
		if e.proves(compare, outcome, b, plainEffort) {
			return e.fn.Bool(outcome)
		}
	}
	return nil
}

func (e *eliminator) examineBranch(branch *nir.Instr) {
	compare, b := branch.Arg(0).Def(), branch.Block()
	var outcome *nir.Value
	if !analysis.IsCheck(branch) {
		outcome = e.decide(compare, b)
	} else if passing := analysis.IsFailure(branch.Edge(1).To()); e.proves(compare, passing, b, checkEffort) {
		outcome = e.fn.Bool(passing)
		e.c.Remark(e.fn, branch.Pos, "proved that the %s cannot fail", kindOf(compare))
	} else if e.c.WantsRemarks() {
		e.explain(branch)
	}
	if outcome != nil {
		e.edits = append(e.edits, func() { branch.SetArg(0, outcome) })
	}
}

func (e *eliminator) examineDivision(in *nir.Instr) {
	t, b := in.Result().Type(), in.Block()
	dividend, divisor := e.ranges.At(in.Arg(0), b), e.ranges.At(in.Arg(1), b)
	op, flags, constant := in.Op(), in.Flags, in.Arg(1).IsConst()
	if dividend.Lo >= 0 && divisor.Lo >= 0 {
		op = unsigned(op)
	}
	if !constant && e.ranges.Holds(nir.OpNe, in.Arg(1), e.fn.Zero(t), b, plainEffort) {
		flags |= nir.NonZero
	}
	if op == unsigned(op) {
		flags &^= nir.NoOverflow
	} else if !constant && (!divisor.Contains(-1) || dividend.Lo > analysis.FullRange(t).Lo) {
		flags |= nir.NoOverflow
	}
	if op != in.Op() || flags != in.Flags {
		e.edits = append(e.edits, func() {
			in.Rewrite(op, in.Arg(0), in.Arg(1))
			in.Flags = flags
		})
	}
}

func unsigned(division nir.Op) nir.Op {
	switch division {
	case nir.OpSDiv:
		return nir.OpUDiv
	case nir.OpSRem:
		return nir.OpURem
	}
	return division
}

// examineMask drops an `and` that keeps every bit which its operand can have.
func (e *eliminator) examineMask(in *nir.Instr) {
	known := e.ranges.At(in.Arg(0), in.Block())
	if known.Lo >= 0 && bits.Len64(uint64(known.Hi)) <= bits.TrailingZeros64(^in.Arg(1).Bits()) {
		e.edits = append(e.edits, func() { in.ReplaceWith(in.Arg(0)) })
	}
}

package checks

import "github.com/morphc/morphc/nir"

// checkKind is a guess, from the comparison alone, at what a check is for. Only remarks depend on it.
type checkKind string

const (
	nullCheck    checkKind = "null check"
	boundsCheck  checkKind = "bounds check"
	divisorCheck checkKind = "divisor check"
	otherCheck   checkKind = "check"
)

func kindOf(compare *nir.Instr) checkKind {
	switch op := compare.Op(); {
	case compare.Arg(0).Type().IsPointer():
		return nullCheck
	case op == nir.OpULt || op == nir.OpULe:
		return boundsCheck
	case !op.IsCommutative() || !compare.Arg(1).IsInt(0):
	case isDivisor(compare.Arg(0)):
		return divisorCheck
	case compare.Arg(0).Op() == nir.OpLoad && compare.Arg(0).Def().Is(nir.NonNegative): // a length, and the index is 0
		return boundsCheck
	}
	return otherCheck
}

func isDivisor(v *nir.Value) bool {
	for use := range v.Uses() {
		if use.User().Op().IsDivision() && use.Index() == 1 {
			return true
		}
	}
	return false
}

// explain says why a check stays, if it is in a loop and so worth a thought.
func (e *eliminator) explain(branch *nir.Instr) {
	compare, b := branch.Arg(0).Def(), branch.Block()
	if loop := e.c.Loops(e.fn).Of(b); loop != nil {
		e.c.Missed(e.fn, branch.Pos, "the %s stays in %s: %s", kindOf(compare), loop.Title(branch.Pos), e.whyNot(compare, b))
	}
}

func (e *eliminator) whyNot(compare *nir.Instr, b *nir.Block) string {
	switch kindOf(compare) {
	case nullCheck:
		return "the reference may be null"
	case divisorCheck:
		return "the divisor may be zero"
	case boundsCheck:
		if compare.Op() == nir.OpULt && e.ranges.At(compare.Arg(0), b).Lo < 0 {
			return "the index may be negative"
		}
		return "nothing shows that the index is below the length"
	}
	return "nothing shows that it passes"
}

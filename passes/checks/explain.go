package checks

import "github.com/morphc/morphc/nir"

// checkKind is a guess, from the comparison alone, at what a check is for. Only remarks depend on it.
type checkKind string

const (
	nullCheck    checkKind = "null check"
	boundsCheck  checkKind = "bounds check"
	divisorCheck checkKind = "check for zero"
	otherCheck   checkKind = "check"
)

func kindOf(compare *nir.Instr) checkKind {
	switch op := compare.Op(); {
	case compare.Arg(0).Type().IsPointer():
		return nullCheck
	case op == nir.OpULt || op == nir.OpULe:
		return boundsCheck
	case op.IsCommutative() && compare.Arg(1).IsInt(0):
		return divisorCheck
	}
	return otherCheck
}

func (e *eliminator) whyNot(compare *nir.Instr, b *nir.Block) string {
	switch kindOf(compare) {
	case nullCheck:
		return "the reference may be null"
	case divisorCheck:
		return "the value may be zero"
	case boundsCheck:
		if compare.Op() == nir.OpULt && e.ranges.At(compare.Arg(0), b).Lo < 0 {
			return "the index may be negative"
		}
		return "nothing shows that the index is below the length"
	}
	return "nothing shows that it passes"
}

package algebra

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
)

// Fold returns the constant or address that in gives when its operands are
// those that arg returns, or nil. A division by zero is left to trap.
func Fold(f *nir.Func, in *nir.Instr, arg func(i int) *nir.Value) *nir.Value {
	op, t := in.Op(), in.Result().Type()
	eval := op.Evaluator()
	if eval == nil {
		if op == nir.OpLoad {
			return foldLoad(f, t, arg(0), in.Imm)
		}
		return nil
	}
	a, b := arg(0), arg(in.NumArgs()-1)
	switch {
	case a.IsConst() && b.IsConst() && (b.Bits() != 0 || !op.IsDivision()):
		return f.Const(t, eval(a.Type(), t, a.Bits(), b.Bits()))
	case a.Type() == nir.Ptr && op.Form() == nir.FormCompare:
		if equal, known := samePointer(a, b); known {
			return f.Bool(equal == (op == nir.OpEq))
		}
	}
	return nil
}

func samePointer(a, b *nir.Value) (equal, known bool) {
	if a.Symbol() != nil && b.Symbol() != nil {
		return a == b, true
	}
	return false, a.IsConst() && analysis.NeverNull(b) || b.IsConst() && analysis.NeverNull(a)
}

// foldLoad reads a read-only global.
func foldLoad(f *nir.Func, t nir.Type, base *nir.Value, offset int64) *nir.Value {
	g, _ := base.Symbol().(*nir.Global)
	if g == nil || !g.ReadOnly {
		return nil
	}
	switch pattern, address, known := g.Initial(offset, t.Size()); {
	case !known:
	case address != nil && t == nir.Ptr && address.Addend == 0:
		return f.Addr(address.Target)
	case address == nil && (pattern == 0 || !t.IsPointer()):
		return f.Const(t, pattern)
	}
	return nil
}

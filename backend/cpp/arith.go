package cpp

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/backend/internal/list"
	"github.com/morphc/morphc/nir"
)

// operators are the ops that C++ has, with NIR's meaning unless an operand is promoted.
var operators = map[nir.Op]string{
	nir.OpAdd: "+", nir.OpSub: "-", nir.OpMul: "*", nir.OpAnd: "&", nir.OpOr: "|", nir.OpXor: "^",
	nir.OpFAdd: "+", nir.OpFSub: "-", nir.OpFMul: "*", nir.OpFDiv: "/",
	nir.OpEq: "==", nir.OpNe: "!=", nir.OpSLt: "<", nir.OpSLe: "<=", nir.OpULt: "<", nir.OpULe: "<=",
	nir.OpFEq: "==", nir.OpFNe: "!=", nir.OpFLt: "<", nir.OpFLe: "<=",
}

// shifts have NIR's meaning for a count below the width.
var shifts = map[nir.Op]string{nir.OpShl: "<<", nir.OpLShr: ">>"}

// helpers are the ops that the prelude has a function for, under the op's name.
var helpers = []nir.Op{
	nir.OpAdd, nir.OpSub, nir.OpMul, nir.OpSMulH, nir.OpUMulH, nir.OpSDiv, nir.OpUDiv, nir.OpSRem, nir.OpURem,
	nir.OpShl, nir.OpLShr, nir.OpAShr, nir.OpClz, nir.OpCtz, nir.OpPopcnt,
	nir.OpFRem, nir.OpFNeg, nir.OpFAbs, nir.OpFSqrt, nir.OpFFloor, nir.OpFCeil, nir.OpFTrunc, nir.OpFRound,
	nir.OpPtrAdd,
}

func (p *printer) helper(in *nir.Instr, variant string) {
	if !slices.Contains(helpers, in.Op()) {
		p.Refuse(in)
	}
	p.define(in, "nir::%s%s(%s)", variant, in.Op(), list.Of(in.Args(), p.value))
}

func (p *printer) Unary(in *nir.Instr) { p.helper(in, "") }

func (p *printer) PtrAdd(in *nir.Instr) { p.helper(in, "") }

func (p *printer) Binary(in *nir.Instr) {
	operator, ok := operators[in.Op()]
	switch t := in.Result().Type(); {
	case in.Op() == nir.OpAnd || in.Op() == nir.OpOr || in.Op() == nir.OpXor:
		p.define(in, "%s %s %s", p.mask(in.Arg(0)), operator, p.mask(in.Arg(1)))
	case shifts[in.Op()] != "" && in.Arg(1).IsConst() && t.Bits() >= 32:
		// Clang simplifies before it inlines, and a call at the head of a long sum makes that quadratic.
		p.define(in, "%s %s %d", p.value(in.Arg(0)), shifts[in.Op()], in.Arg(1).Bits()%uint64(t.Bits()))
	case !ok || t.Bits() < 32:
		p.helper(in, "")
	default:
		p.define(in, "%s %s %s", p.value(in.Arg(0)), operator, p.value(in.Arg(1)))
	}
}

// mask shows a constant by its bits.
func (p *printer) mask(v *nir.Value) string {
	if v.IsConst() && v.Type().IsInt() {
		return fmt.Sprintf("%#xu", v.Bits())
	}
	return p.value(v)
}

// signed returns v read as a signed number.
func (p *printer) signed(v *nir.Value) string {
	if v.IsConst() && v.Int() == int64(int16(v.Int())) {
		return fmt.Sprint(v.Int())
	}
	return fmt.Sprintf("%s(%s)", v.Type(), p.value(v))
}

// opposites negate the comparisons of integers. With a NaN, those of floats have none.
var opposites = map[string]string{"==": "!=", "!=": "==", "<": ">=", "<=": ">"}

func (p *printer) Compare(in *nir.Instr) {
	if !readsAsCondition(in.Result()) {
		p.define(in, "%s", p.comparison(in, true))
	}
}

// readsAsCondition reports whether v is a comparison that only the branch right after it uses.
func readsAsCondition(v *nir.Value) bool {
	use := v.OnlyUse()
	return v.Op().Form() == nir.FormCompare && use != nil && use.Edge() == nil &&
		use.User() == v.Def().Next() && use.User().Op() == nir.OpBranch
}

// condition returns an expression that is true when v is want.
func (p *printer) condition(v *nir.Value, want bool) string {
	switch {
	case readsAsCondition(v):
		return p.comparison(v.Def(), want)
	case want:
		return p.value(v)
	}
	return "!" + p.value(v)
}

func (p *printer) comparison(in *nir.Instr, want bool) string {
	operator, ok := operators[in.Op()]
	if !ok {
		p.Refuse(in)
	}
	operand := p.value
	if in.Op() == nir.OpSLt || in.Op() == nir.OpSLe {
		operand = p.signed
	}
	format := "%s %s %s"
	if !want && in.Arg(0).Type().IsFloat() {
		format = "!(%s %s %s)"
	} else if !want {
		operator = opposites[operator]
	}
	return fmt.Sprintf(format, operand(in.Arg(0)), operator, operand(in.Arg(1)))
}

func (p *printer) Divide(in *nir.Instr, guards backend.Guards) {
	if guards.Zero {
		p.do("if (NIR_UNLIKELY(%s == 0)) %s", p.value(in.Arg(1)), p.trap(nir.DivideByZero, in.Pos))
	}
	if guards.Overflow {
		p.helper(in, "wrapping_")
	} else {
		p.helper(in, "")
	}
}

func (p *printer) Convert(in *nir.Instr) {
	to := typeName(in.Result().Type())
	switch op := in.Op(); op {
	case nir.OpTrunc, nir.OpZExt, nir.OpUIToFP, nir.OpFPExt, nir.OpFPTrunc, nir.OpPtrToInt, nir.OpIntToPtr:
		p.define(in, "%s(%s)", to, p.value(in.Arg(0)))
	case nir.OpSExt, nir.OpSIToFP:
		p.define(in, "%s(%s)", to, p.signed(in.Arg(0)))
	case nir.OpFPToSI, nir.OpFPToUI, nir.OpBitcast:
		p.define(in, "nir::%s<%s>(%s)", op, to, p.value(in.Arg(0)))
	default:
		p.Refuse(in)
	}
}

func (p *printer) Select(in *nir.Instr) {
	p.define(in, "%s ? %s : %s", p.value(in.Arg(0)), p.value(in.Arg(1)), p.value(in.Arg(2)))
}

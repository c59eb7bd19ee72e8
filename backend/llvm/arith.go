package llvm

import (
	"strconv"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/backend/internal/list"
	"github.com/morphc/morphc/nir"
)

// instructions are the ops that one LLVM instruction does, given guarded operands.
var instructions = map[nir.Op]string{
	nir.OpAdd: "add", nir.OpSub: "sub", nir.OpMul: "mul",
	nir.OpSDiv: "sdiv", nir.OpUDiv: "udiv", nir.OpSRem: "srem", nir.OpURem: "urem",
	nir.OpAnd: "and", nir.OpOr: "or", nir.OpXor: "xor",
	nir.OpShl: "shl", nir.OpLShr: "lshr", nir.OpAShr: "ashr",
	nir.OpFAdd: "fadd", nir.OpFSub: "fsub", nir.OpFMul: "fmul", nir.OpFDiv: "fdiv", nir.OpFRem: "frem", nir.OpFNeg: "fneg",

	nir.OpEq: "icmp eq", nir.OpNe: "icmp ne",
	nir.OpSLt: "icmp slt", nir.OpSLe: "icmp sle", nir.OpULt: "icmp ult", nir.OpULe: "icmp ule",
	nir.OpFEq: "fcmp oeq", nir.OpFNe: "fcmp une", nir.OpFLt: "fcmp olt", nir.OpFLe: "fcmp ole",

	nir.OpTrunc: "trunc", nir.OpZExt: "zext", nir.OpSExt: "sext", nir.OpSIToFP: "sitofp", nir.OpUIToFP: "uitofp",
	nir.OpFPExt: "fpext", nir.OpFPTrunc: "fptrunc", nir.OpBitcast: "bitcast",
	nir.OpPtrToInt: "ptrtoint", nir.OpIntToPtr: "inttoptr",

	nir.OpAtomicAdd: "atomicrmw add", nir.OpAtomicSwap: "atomicrmw xchg",
}

// intrinsics are the ops of one operand that LLVM has a function for.
var intrinsics = map[nir.Op]string{
	nir.OpClz: "ctlz", nir.OpCtz: "cttz", nir.OpPopcnt: "ctpop",
	nir.OpFAbs: "fabs", nir.OpFSqrt: "sqrt",
	nir.OpFFloor: "floor", nir.OpFCeil: "ceil", nir.OpFTrunc: "trunc", nir.OpFRound: "round",
	nir.OpFPToSI: "fptosi.sat", nir.OpFPToUI: "fptoui.sat",
}

func (p *printer) instruction(in *nir.Instr) string {
	name, ok := instructions[in.Op()]
	if !ok {
		p.Refuse(in)
	}
	return name
}

// intrinsic prints in as a call, if it is one. LLVM spells the types in such names as NIR does.
func (p *printer) intrinsic(in *nir.Instr) bool {
	name, ok := intrinsics[in.Op()]
	if !ok {
		return false
	}
	from, to := in.Arg(0).Type(), in.Result().Type()
	name = "llvm." + name + "." + to.String()
	if from != to {
		name += "." + from.String()
	}
	params, args := typeName(from), p.typed(in.Arg(0))
	if in.Op() == nir.OpClz || in.Op() == nir.OpCtz {
		params, args = params+", i1", args+", i1 false" // zero is not poison
	}
	p.define(in, "call %s %s(%s)", typeName(to), p.external(typeName(to), name, params, ""), args)
	return true
}

func (p *printer) Unary(in *nir.Instr) {
	if !p.intrinsic(in) {
		p.define(in, "%s %s", p.instruction(in), p.typed(in.Arg(0)))
	}
}

func (p *printer) Convert(in *nir.Instr) {
	if !p.intrinsic(in) {
		p.define(in, "%s %s to %s", p.instruction(in), p.typed(in.Arg(0)), typeName(in.Result().Type()))
	}
}

func (p *printer) Binary(in *nir.Instr) {
	switch in.Op() {
	case nir.OpSMulH:
		p.highProduct(in, "sext")
	case nir.OpUMulH:
		p.highProduct(in, "zext")
	case nir.OpShl, nir.OpLShr, nir.OpAShr:
		p.operate(in, p.shiftCount(in.Arg(1)))
	default:
		p.operate(in, p.value(in.Arg(1)))
	}
}

func (p *printer) Compare(in *nir.Instr) { p.operate(in, p.value(in.Arg(1))) }

// operate prints in with another second operand.
func (p *printer) operate(in *nir.Instr, second string) {
	p.define(in, "%s %s, %s", p.instruction(in), p.typed(in.Arg(0)), second)
}

func (p *printer) shiftCount(n *nir.Value) string {
	mask := uint64(n.Type().Bits() - 1)
	if n.IsConst() {
		return strconv.FormatUint(n.Bits()&mask, 10)
	}
	return p.temp("and %s, %d", p.typed(n), mask)
}

func (p *printer) highProduct(in *nir.Instr, extend string) {
	t := in.Result().Type()
	wide := 2 * t.Bits()
	a := p.temp("%s %s to i%d", extend, p.typed(in.Arg(0)), wide)
	b := p.temp("%s %s to i%d", extend, p.typed(in.Arg(1)), wide)
	high := p.temp("lshr i%d %s, %d", wide, p.temp("mul i%d %s, %s", wide, a, b), t.Bits())
	p.define(in, "trunc i%d %s to %s", wide, high, typeName(t))
}

func (p *printer) Divide(in *nir.Instr, guards backend.Guards) {
	dividend, divisor := in.Arg(0), in.Arg(1)
	if guards.Zero {
		zero, nonzero := guardLabel(in, "zero"), guardLabel(in, "nonzero")
		isZero := p.temp("icmp eq %s, 0", p.typed(divisor))
		p.line("br i1 %s, label %%%s, label %%%s%s", isZero, zero, nonzero, p.profile(coldWeight+", "+hotWeight))
		p.printf("%s:\n", zero)
		p.trap(nir.DivideByZero, in.Pos)
		p.printf("%s:\n", nonzero)
	}
	if !guards.Overflow {
		p.operate(in, p.value(divisor))
		return
	}
	// Dividing by 1 in place of -1 gives the same remainder, and the quotient negated.
	t := typeName(dividend.Type())
	negates := p.temp("icmp eq %s, -1", p.typed(divisor))
	safe := p.temp("select i1 %s, %s 1, %s", negates, t, p.typed(divisor))
	if in.Op() == nir.OpSRem {
		p.operate(in, safe)
		return
	}
	quotient := p.temp("sdiv %s, %s", p.typed(dividend), safe)
	negated := p.temp("sub %s 0, %s", t, p.value(dividend))
	p.define(in, "select i1 %s, %s %s, %s %s", negates, t, negated, t, quotient)
}

func (p *printer) Select(in *nir.Instr) { p.define(in, "select %s", list.Of(in.Args(), p.typed)) }

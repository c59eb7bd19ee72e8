package algebra

import (
	"math"

	"github.com/morphc/morphc/nir"
)

// expr is a term of the language in which rules are written. The same terms
// serve as patterns, as results and as conditions.
type expr struct {
	kind exprKind
	op   nir.Op
	args []*expr
	slot int                   // of a variable, in a match
	bits func(nir.Type) uint64 // of a literal, whose type comes from its place

	known  bool // it holds only constants
	once   bool // in a pattern: it must have no other use, so that it dies with the rewrite
	narrow bool // a conversion to the type of x
}

type exprKind uint8

const (
	operation exprKind = iota
	anyValue
	anyBool
	anyConst
	literal
)

// The variables. One that appears twice in a pattern stands for one value.
var (
	x = &expr{kind: anyValue, slot: 0}
	y = &expr{kind: anyValue, slot: 1}
	z = &expr{kind: anyValue, slot: 2}
	p = &expr{kind: anyBool, slot: 3}
	q = &expr{kind: anyBool, slot: 4}
	c = &expr{kind: anyConst, slot: 5, known: true}
	d = &expr{kind: anyConst, slot: 6, known: true}
)

const numSlots = 7

// The literals.
var (
	zero, one, ones = num(0), num(1), num(-1)
	no, yes         = zero, ones

	least    = byType(func(t nir.Type) uint64 { return 1 << (t.Bits() - 1) })
	greatest = byType(func(t nir.Type) uint64 { return 1<<(t.Bits()-1) - 1 })
	topBit   = byType(func(t nir.Type) uint64 { return uint64(t.Bits() - 1) })

	minusZero = float(math.Copysign(0, -1))
)

func byType(bits func(nir.Type) uint64) *expr { return &expr{kind: literal, bits: bits, known: true} }

func num(n int64) *expr { return byType(func(t nir.Type) uint64 { return t.Wrap(uint64(n)) }) }

func float(f float64) *expr {
	return byType(func(t nir.Type) uint64 {
		if t == nir.F32 {
			return uint64(math.Float32bits(float32(f)))
		}
		return math.Float64bits(f)
	})
}

// The operations.
var (
	add, sub, mul          = term(nir.OpAdd), term(nir.OpSub), term(nir.OpMul)
	smulh, umulh           = term(nir.OpSMulH), term(nir.OpUMulH)
	sdiv, udiv, srem, urem = term(nir.OpSDiv), term(nir.OpUDiv), term(nir.OpSRem), term(nir.OpURem)
	and, or, xor           = term(nir.OpAnd), term(nir.OpOr), term(nir.OpXor)
	shl, lshr, ashr        = term(nir.OpShl), term(nir.OpLShr), term(nir.OpAShr)
	ctz, popcnt            = term(nir.OpCtz), term(nir.OpPopcnt)

	eq, ne             = term(nir.OpEq), term(nir.OpNe)
	slt, sle, ult, ule = term(nir.OpSLt), term(nir.OpSLe), term(nir.OpULt), term(nir.OpULe)

	fadd, fsub, fmul, fdiv = term(nir.OpFAdd), term(nir.OpFSub), term(nir.OpFMul), term(nir.OpFDiv)
	fneg, fabs             = term(nir.OpFNeg), term(nir.OpFAbs)
	feq, fne, flt, fle     = term(nir.OpFEq), term(nir.OpFNe), term(nir.OpFLt), term(nir.OpFLe)

	// In a result, zext and sext give whatever width is needed, even the same or a smaller one.
	trunc, zext, sext = term(nir.OpTrunc), term(nir.OpZExt), term(nir.OpSExt)
	sitofp            = term(nir.OpSIToFP)
	fpext, fptrunc    = term(nir.OpFPExt), term(nir.OpFPTrunc)

	choose = term(nir.OpSelect)
)

func term(op nir.Op) func(args ...*expr) *expr {
	return func(args ...*expr) *expr {
		e := &expr{op: op, args: args, known: true}
		for _, arg := range args {
			e.known = e.known && arg.known
		}
		return e
	}
}

func neg(e *expr) *expr { return sub(zero, e) }
func not(e *expr) *expr { return xor(e, ones) }

// count is the shift count that e amounts to.
func count(e *expr) *expr { return and(e, topBit) }

func once(e *expr) *expr {
	marked := *e
	marked.once = true
	return &marked
}

// narrow cuts e to the type of x.
func narrow(e *expr) *expr {
	cut := trunc(e)
	cut.narrow = true
	return cut
}

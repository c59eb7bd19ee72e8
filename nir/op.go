package nir

import (
	"iter"
	"math"
)

// Op says what an instruction does. The comments show the text form.
type Op uint8

// The ops.
const (
	OpInvalid Op = iota

	OpAdd   // %r = add %a, %b
	OpSub   // %r = sub %a, %b
	OpMul   // %r = mul %a, %b
	OpSMulH // %r = smulh %a, %b     the high half of the signed product
	OpUMulH // %r = umulh %a, %b
	OpSDiv  // %r = sdiv %a, %b      toward zero; the minimum by -1 is itself; traps on 0
	OpUDiv  // %r = udiv %a, %b
	OpSRem  // %r = srem %a, %b      has the sign of %a
	OpURem  // %r = urem %a, %b
	OpAnd   // %r = and %a, %b       also on bool, like or and xor
	OpOr    // %r = or %a, %b
	OpXor   // %r = xor %a, %b
	OpShl   // %r = shl %a, %n       %n has the type of %a, and counts modulo its width
	OpLShr  // %r = lshr %a, %n
	OpAShr  // %r = ashr %a, %n

	OpClz    // %r = clz %a           the width for 0, like ctz
	OpCtz    // %r = ctz %a
	OpPopcnt // %r = popcnt %a

	OpFAdd   // %r = fadd %a, %b
	OpFSub   // %r = fsub %a, %b
	OpFMul   // %r = fmul %a, %b
	OpFDiv   // %r = fdiv %a, %b
	OpFRem   // %r = frem %a, %b      C's fmod
	OpFNeg   // %r = fneg %a
	OpFAbs   // %r = fabs %a
	OpFSqrt  // %r = fsqrt %a
	OpFFloor // %r = ffloor %a
	OpFCeil  // %r = fceil %a
	OpFTrunc // %r = ftrunc %a        toward zero
	OpFRound // %r = fround %a        halves away from zero

	OpEq  // %c = eq %a, %b           integers, bools and pointers, like ne
	OpNe  // %c = ne %a, %b
	OpSLt // %c = slt %a, %b          for "greater", swap the operands
	OpSLe // %c = sle %a, %b
	OpULt // %c = ult %a, %b
	OpULe // %c = ule %a, %b
	OpFEq // %c = feq %a, %b          with a NaN, only fne is true
	OpFNe // %c = fne %a, %b
	OpFLt // %c = flt %a, %b
	OpFLe // %c = fle %a, %b

	OpTrunc    // %r = trunc %a to i8
	OpZExt     // %r = zext %a to i64      also from bool
	OpSExt     // %r = sext %a to i64
	OpSIToFP   // %r = sitofp %a to f32    one rounding, to nearest
	OpUIToFP   // %r = uitofp %a to f32
	OpFPToSI   // %r = fptosi %a to i32    toward zero, saturating; NaN gives 0
	OpFPToUI   // %r = fptoui %a to i32
	OpFPExt    // %r = fpext %a to f64
	OpFPTrunc  // %r = fptrunc %a to f32
	OpBitcast  // %r = bitcast %a to f64   integer and float of one width, or pointer and opaque
	OpPtrToInt // %r = ptrtoint %p to i64  lets the object escape, but does not keep it alive
	OpIntToPtr // %p = inttoptr %a to ptr  may point into any object that has escaped

	OpSelect // %r = select %c, %a, %b
	OpPtrAdd // %q = ptradd %p, %bytes     %q may be used only within %p's object

	OpSlot    // %p = slot 16              zeroed and 8-aligned; lasts until it runs again or the function ends
	OpAlloc   // %p = alloc %bytes         zeroed, 8-aligned and garbage collected; never null
	OpLoad    // %r = load i64 %p+8        any alignment; a bool in memory must be 0 or 1
	OpStore   // store %p+8, %v
	OpMemCopy // memcopy %to, %from, %bytes    may overlap; with 0 bytes, any pointers will do
	OpMemFill // memfill %to, %byte, %bytes

	OpAtomicLoad  // %r = atomic_load i64 %p+8       aligned and sequentially consistent, like the rest
	OpAtomicStore // atomic_store %p+8, %v
	OpAtomicAdd   // %old = atomic_add %p+8, %v
	OpAtomicSwap  // %old = atomic_swap %p+8, %v
	OpAtomicCAS   // %old = atomic_cas %p+8, %expected, %new

	OpCall         // %a, %b = call @f(%x)
	OpCallIndirect // %a = call_indirect %code(%x) -> i32
	OpDomain       // %a = op geo.distance(%x, %y) -> f64

	OpJump        // jump next(%x)
	OpBranch      // br %c, yes, no(%x)
	OpSwitch      // switch %x, otherwise [1: one, 2: two(%y)]
	OpReturn      // ret %a, %b
	OpUnwind      // unwind            leaves by the unwind edge of the nearest call that has one
	OpTrap        // trap abort        ends the program with a message and status 1
	OpUnreachable // unreachable       a promise that control never gets here

	numOps
)

// Form groups the ops that have the same operands and text form.
type Form uint8

// The forms.
const (
	FormUnary   Form = iota + 1 // one operand, and a result of its type
	FormBinary                  // two operands and a result, all of one type
	FormCompare                 // two operands of one type, and a bool
	FormConvert                 // one operand, and a result of a stated type
	FormSelect
	FormPtrAdd
	FormSlot
	FormAlloc
	FormLoad   // an address, and a result of a stated type
	FormStore  // an address and a value
	FormUpdate // an address and one or two values; the result is the old value
	FormMemCopy
	FormMemFill
	FormCall
	FormCallIndirect
	FormDomain
	FormJump
	FormBranch
	FormSwitch
	FormReturn
	FormTrap
	FormStop // a terminator with no operands
)

// opInfo is all that the parser, printer, verifier, interpreter and passes know of an op.
type opInfo struct {
	name        string
	form        Form
	from, to    typeSet // what its operands may be; for a conversion, its result
	effects     Effects
	commutative bool
	eval        EvalFunc
}

var ops = [numOps]opInfo{
	OpInvalid: {name: "invalid"},

	OpAdd:   commutative(binary("add", ints, evalAdd)),
	OpSub:   binary("sub", ints, evalSub),
	OpMul:   commutative(binary("mul", ints, evalMul)),
	OpSMulH: commutative(binary("smulh", ints, evalSMulH)),
	OpUMulH: commutative(binary("umulh", ints, evalUMulH)),
	OpSDiv:  division("sdiv", evalSDiv),
	OpUDiv:  division("udiv", evalUDiv),
	OpSRem:  division("srem", evalSRem),
	OpURem:  division("urem", evalURem),
	OpAnd:   commutative(binary("and", ints|bools, evalAnd)),
	OpOr:    commutative(binary("or", ints|bools, evalOr)),
	OpXor:   commutative(binary("xor", ints|bools, evalXor)),
	OpShl:   binary("shl", ints, evalShl),
	OpLShr:  binary("lshr", ints, evalLShr),
	OpAShr:  binary("ashr", ints, evalAShr),

	OpClz:    unary("clz", ints, evalClz),
	OpCtz:    unary("ctz", ints, evalCtz),
	OpPopcnt: unary("popcnt", ints, evalPopcnt),

	OpFAdd:   commutative(binary("fadd", floats, evalFAdd)),
	OpFSub:   binary("fsub", floats, evalFSub),
	OpFMul:   commutative(binary("fmul", floats, evalFMul)),
	OpFDiv:   binary("fdiv", floats, evalFDiv),
	OpFRem:   binary("frem", floats, evalFRem),
	OpFNeg:   unary("fneg", floats, evalFNeg),
	OpFAbs:   unary("fabs", floats, evalFAbs),
	OpFSqrt:  unary("fsqrt", floats, inDouble(math.Sqrt)),
	OpFFloor: unary("ffloor", floats, inDouble(math.Floor)),
	OpFCeil:  unary("fceil", floats, inDouble(math.Ceil)),
	OpFTrunc: unary("ftrunc", floats, inDouble(math.Trunc)),
	OpFRound: unary("fround", floats, inDouble(math.Round)),

	OpEq:  commutative(compare("eq", ints|bools|pointers, evalEq)),
	OpNe:  commutative(compare("ne", ints|bools|pointers, evalNe)),
	OpSLt: compare("slt", ints, evalSLt),
	OpSLe: compare("sle", ints, evalSLe),
	OpULt: compare("ult", ints, evalULt),
	OpULe: compare("ule", ints, evalULe),
	OpFEq: commutative(compare("feq", floats, evalFEq)),
	OpFNe: commutative(compare("fne", floats, evalFNe)),
	OpFLt: compare("flt", floats, evalFLt),
	OpFLe: compare("fle", floats, evalFLe),

	OpTrunc:    convert("trunc", ints, ints, evalKeepBits),
	OpZExt:     convert("zext", ints|bools, ints, evalKeepBits),
	OpSExt:     convert("sext", ints, ints, evalSExt),
	OpSIToFP:   convert("sitofp", ints, floats, evalSIToFP),
	OpUIToFP:   convert("uitofp", ints, floats, evalUIToFP),
	OpFPToSI:   convert("fptosi", floats, ints, evalFPToSI),
	OpFPToUI:   convert("fptoui", floats, ints, evalFPToUI),
	OpFPExt:    convert("fpext", 1<<F32, 1<<F64, evalFPConvert),
	OpFPTrunc:  convert("fptrunc", 1<<F64, 1<<F32, evalFPConvert),
	OpBitcast:  convert("bitcast", ints|floats|pointers, ints|floats|pointers, evalKeepBits),
	OpPtrToInt: convert("ptrtoint", 1<<Ptr, 1<<I64, nil),
	OpIntToPtr: convert("inttoptr", 1<<I64, 1<<Ptr, nil),

	OpSelect: {name: "select", form: FormSelect, from: anyType},
	OpPtrAdd: {name: "ptradd", form: FormPtrAdd},

	OpSlot:    {name: "slot", form: FormSlot, effects: Allocates},
	OpAlloc:   {name: "alloc", form: FormAlloc, effects: Allocates},
	OpLoad:    {name: "load", form: FormLoad, from: anyType, effects: Reads},
	OpStore:   {name: "store", form: FormStore, from: anyType, effects: Writes},
	OpMemCopy: {name: "memcopy", form: FormMemCopy, effects: Reads | Writes},
	OpMemFill: {name: "memfill", form: FormMemFill, effects: Writes},

	OpAtomicLoad:  atomic("atomic_load", FormLoad, ints|pointers),
	OpAtomicStore: atomic("atomic_store", FormStore, ints|pointers),
	OpAtomicAdd:   atomic("atomic_add", FormUpdate, ints),
	OpAtomicSwap:  atomic("atomic_swap", FormUpdate, ints|pointers),
	OpAtomicCAS:   atomic("atomic_cas", FormUpdate, ints|pointers),

	OpCall:         {name: "call", form: FormCall, effects: AllEffects},
	OpCallIndirect: {name: "call_indirect", form: FormCallIndirect, effects: AllEffects},
	OpDomain:       {name: "op", form: FormDomain, effects: AllEffects},

	OpJump:        {name: "jump", form: FormJump},
	OpBranch:      {name: "br", form: FormBranch},
	OpSwitch:      {name: "switch", form: FormSwitch, from: ints},
	OpReturn:      {name: "ret", form: FormReturn},
	OpUnwind:      {name: "unwind", form: FormStop, effects: Unwinds},
	OpTrap:        {name: "trap", form: FormTrap, effects: Traps},
	OpUnreachable: {name: "unreachable", form: FormStop},
}

func unary(name string, from typeSet, eval EvalFunc) opInfo {
	return opInfo{name: name, form: FormUnary, from: from, eval: eval}
}

func binary(name string, from typeSet, eval EvalFunc) opInfo {
	return opInfo{name: name, form: FormBinary, from: from, eval: eval}
}

func division(name string, eval EvalFunc) opInfo {
	return opInfo{name: name, form: FormBinary, from: ints, effects: Traps, eval: eval}
}

func compare(name string, from typeSet, eval EvalFunc) opInfo {
	return opInfo{name: name, form: FormCompare, from: from, eval: eval}
}

func convert(name string, from, to typeSet, eval EvalFunc) opInfo {
	return opInfo{name: name, form: FormConvert, from: from, to: to, eval: eval}
}

// An atomic access orders all other accesses, as if it read and wrote all shared memory.
func atomic(name string, form Form, from typeSet) opInfo {
	return opInfo{name: name, form: form, from: from, effects: Reads | Writes | Syncs}
}

func commutative(info opInfo) opInfo {
	info.commutative = true
	return info
}

// Ops yields every op.
func Ops() iter.Seq[Op] {
	return func(yield func(Op) bool) {
		for op := OpInvalid + 1; op < numOps && yield(op); op++ {
		}
	}
}

// String returns the op's name in the text form.
func (op Op) String() string { return ops[op].name }

// Form returns the shape of the op's operands.
func (op Op) Form() Form { return ops[op].form }

// IsCommutative reports whether the two operands may change places.
func (op Op) IsCommutative() bool { return ops[op].commutative }

// IsDivision reports whether op traps when its second operand is zero.
func (op Op) IsDivision() bool { return op.Form() == FormBinary && ops[op].effects.Has(Traps) }

// IsTerminator reports whether op always ends a block.
func (op Op) IsTerminator() bool { return op >= OpJump }

// Accepts reports whether op works on values of type t.
func (op Op) Accepts(t Type) bool { return ops[op].from.has(t) }

// Evaluator returns the meaning of an op that only computes, or nil.
func (op Op) Evaluator() EvalFunc { return ops[op].eval }

// TrapKind says why a program was stopped.
type TrapKind uint8

// The kinds of trap. The native runtime knows them by these numbers.
const (
	Abort TrapKind = iota
	DivideByZero
	StackOverflow
	OutOfMemory
	NumTrapKinds
)

var trapKinds = [NumTrapKinds]struct{ name, message string }{
	Abort:         {"abort", "aborted"},
	DivideByZero:  {"divide_by_zero", "division by zero"},
	StackOverflow: {"stack_overflow", "stack overflow"},
	OutOfMemory:   {"out_of_memory", "out of memory"},
}

// String returns the kind's name in the text form.
func (k TrapKind) String() string { return trapKinds[k].name }

// Message returns what the stopped program reports.
func (k TrapKind) Message() string { return trapKinds[k].message }

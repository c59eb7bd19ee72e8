package interp

import "github.com/morphc/morphc/nir"

// function is a symbol that can be called.
type function struct {
	source *nir.Func
	host   HostFunc // for an import
	decoded
}

// decoded is a function's register code; its zero value is not decoded yet.
//
// A frame's registers hold the parameters, then the constants, then the values
// that outlive their block, then the values of the block that is running.
type decoded struct {
	code      []instr
	origins   []*nir.Instr // what each instr stands for
	sites     []site
	constants []uint64
	registers int
	slots     int
	frameSize int64 // in bytes, with its slots
}

// reg is the number of a register in a frame.
type reg = uint32

// instr is a decoded instruction. Unless its opcode says otherwise, a, b and c
// are the operands and to is the result.
type instr struct {
	op       opcode
	unused   uint8  // 64 less the width of the operands
	cost     uint32 // the steps to charge: the instructions since the last charge
	to, a, b reg
	c        reg
	imm      uint64
}

// site holds the operands of an instr that has any number of them.
type site struct {
	args, results []reg
	callee        *function          // of a direct call
	checked       map[*function]bool // the callees that an indirect call has found to fit
	handler       uint32             // where a call goes on if it unwinds; 0 if it has no unwind edge
	cases         map[uint64]uint32  // of a switch: the place of each case among the jumps that follow it
}

type opcode uint8

const (
	// These run in step.go.
	opGeneral opcode = iota // whatever its origin says
	opCall                  // imm is a site, here and in the next two
	opReturn
	opSwitch // followed by a jump for each edge

	// Moves. A target is an index in the code.
	opMove
	opJump     // to the target `to`
	opMoveJump // c = a, then as opJump
	opTable    // followed by b+1 jumps: takes number a-imm, or else the last

	// Branches go to the target `to` if their condition holds, else to c.
	opIf
	opIfEq
	opIfULt
	opIfULe
	opIfSLt
	opIfSLe

	// Integers. imm masks the result.
	opAdd
	opSub
	opMul
	opAnd
	opOr
	opXor
	opShl
	opLShr
	opAShr
	opSDiv
	opSRem
	opUDiv
	opURem
	opMask
	opSExt
	opEq
	opNe
	opULt
	opULe
	opSLt
	opSLe
	opSelect

	// Floats are f64 unless the name says otherwise.
	opFAdd
	opFSub
	opFMul
	opFDiv
	opFSqrt
	opFLt
	opFLe
	opFAdd32
	opFSub32
	opFMul32
	opFDiv32
	opSIToFP

	// Memory. imm is the offset, and for a load b is the highest bit that may be set.
	opLoad8
	opLoad32
	opLoad64
	opStore8
	opStore32
	opStore64
	opStorePtr
)

// fastOps has the opcode for each op that needs only one, whatever its type.
var fastOps = map[nir.Op]opcode{
	nir.OpAdd: opAdd, nir.OpSub: opSub, nir.OpMul: opMul, nir.OpPtrAdd: opAdd,
	nir.OpAnd: opAnd, nir.OpOr: opOr, nir.OpXor: opXor,
	nir.OpShl: opShl, nir.OpLShr: opLShr, nir.OpAShr: opAShr,
	nir.OpSDiv: opSDiv, nir.OpSRem: opSRem, nir.OpUDiv: opUDiv, nir.OpURem: opURem,
	nir.OpTrunc: opMask, nir.OpZExt: opMove, nir.OpSExt: opSExt,
	nir.OpBitcast: opMove, nir.OpPtrToInt: opMove, nir.OpIntToPtr: opMove,
	nir.OpEq: opEq, nir.OpNe: opNe, nir.OpULt: opULt, nir.OpULe: opULe, nir.OpSLt: opSLt, nir.OpSLe: opSLe,
	nir.OpSelect: opSelect,
}

type typedOp struct {
	op  nir.Op
	typ nir.Type
}

// fastTypedOps has the opcodes for one type of result, or for a comparison or a store, of operand.
var fastTypedOps = map[typedOp]opcode{
	{nir.OpFAdd, nir.F64}: opFAdd, {nir.OpFSub, nir.F64}: opFSub, {nir.OpFMul, nir.F64}: opFMul, {nir.OpFDiv, nir.F64}: opFDiv,
	{nir.OpFAdd, nir.F32}: opFAdd32, {nir.OpFSub, nir.F32}: opFSub32, {nir.OpFMul, nir.F32}: opFMul32, {nir.OpFDiv, nir.F32}: opFDiv32,
	{nir.OpFSqrt, nir.F64}: opFSqrt, {nir.OpFLt, nir.F64}: opFLt, {nir.OpFLe, nir.F64}: opFLe, {nir.OpSIToFP, nir.F64}: opSIToFP,

	{nir.OpLoad, nir.Bool}: opLoad8, {nir.OpLoad, nir.I8}: opLoad8, {nir.OpLoad, nir.I32}: opLoad32, {nir.OpLoad, nir.F32}: opLoad32,
	{nir.OpLoad, nir.I64}: opLoad64, {nir.OpLoad, nir.F64}: opLoad64, {nir.OpLoad, nir.Ptr}: opLoad64,
	{nir.OpStore, nir.Bool}: opStore8, {nir.OpStore, nir.I8}: opStore8, {nir.OpStore, nir.I32}: opStore32, {nir.OpStore, nir.F32}: opStore32,
	{nir.OpStore, nir.I64}: opStore64, {nir.OpStore, nir.F64}: opStore64, {nir.OpStore, nir.Ptr}: opStorePtr,
}

// fusedBranches has the branch that does the work of a comparison too. For ne, the targets change places.
var fusedBranches = map[nir.Op]opcode{
	nir.OpEq: opIfEq, nir.OpNe: opIfEq, nir.OpULt: opIfULt, nir.OpULe: opIfULe, nir.OpSLt: opIfSLt, nir.OpSLe: opIfSLe,
}

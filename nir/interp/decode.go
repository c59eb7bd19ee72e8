package interp

import (
	"math"

	"github.com/morphc/morphc/nir"
)

// frameOverhead is the bytes of stack that a frame costs besides its registers and slots.
const frameOverhead = 32

const noReg = math.MaxUint32

// decoder turns one function into register code.
type decoder struct {
	decoded
	machine *Machine
	regs    []reg  // by value id
	nextReg reg    // the first that the current block has not used
	unpaid  uint32 // instructions that no instr has charged for yet
	links   []link
}

// link is a target that is set once all blocks have their place.
type link struct {
	to  *nir.Block
	set func(target uint32)
}

func (m *Machine) decode(f *nir.Func) decoded {
	d := &decoder{machine: m, regs: make([]reg, f.NumValues())}
	d.code, d.origins = make([]instr, 0, f.NumValues()), make([]*nir.Instr, 0, f.NumValues())
	d.links = make([]link, 0, 2*f.NumBlocks())
	d.assignShared(f)
	shared, starts := d.nextReg, make([]uint32, f.NumBlocks())
	for b := range f.Blocks() {
		starts[b.ID()], d.nextReg = uint32(len(d.code)), shared
		for in := range b.Instrs() {
			d.unpaid++
			d.instr(in)
		}
	}
	for _, l := range d.links {
		l.set(starts[l.to.ID()])
	}
	d.frameSize += frameOverhead + 8*int64(d.registers)
	return d.decoded
}

func (d *decoder) newReg() reg {
	d.nextReg++
	d.registers = max(d.registers, int(d.nextReg))
	return d.nextReg - 1
}

// reg returns the register of v, which it gets when it is first asked for.
func (d *decoder) reg(v *nir.Value) reg {
	if d.regs[v.ID()] == noReg {
		d.regs[v.ID()] = d.newReg()
	}
	return d.regs[v.ID()]
}

func (d *decoder) regsOf(values []*nir.Value) []reg {
	regs := make([]reg, len(values))
	for i, v := range values {
		regs[i] = d.reg(v)
	}
	return regs
}

// assignShared gives registers to the values that more than one block needs.
func (d *decoder) assignShared(f *nir.Func) {
	for i := range d.regs {
		d.regs[i] = noReg
	}
	d.regsOf(f.Params())
	var shared []*nir.Value
	for b := range f.Blocks() {
		shared = append(shared, b.Params()...)
		for in := range b.Instrs() {
			for use := range in.Operands() {
				switch v := use.Value(); {
				case d.regs[v.ID()] != noReg:
				case v.IsConst():
					d.addConstant(v, v.Bits())
				case v.Symbol() != nil:
					d.addConstant(v, d.machine.Address(v.Symbol()))
				case v.Def() != nil && v.Def().Block() != b:
					shared = append(shared, v)
				}
			}
		}
	}
	d.regsOf(shared)
}

func (d *decoder) addConstant(v *nir.Value, bits uint64) {
	d.reg(v)
	d.constants = append(d.constants, bits)
}

// emit adds an instr and returns its place.
func (d *decoder) emit(origin *nir.Instr, code instr) int {
	d.code, d.origins = append(d.code, code), append(d.origins, origin)
	return len(d.code) - 1
}

// pay returns the cost of an instr that transfers control.
func (d *decoder) pay() (cost uint32) {
	cost, d.unpaid = d.unpaid, 0
	return cost
}

func (d *decoder) instr(in *nir.Instr) {
	switch in.Op().Form() {
	case nir.FormCall, nir.FormCallIndirect, nir.FormDomain:
		d.call(in)
	case nir.FormReturn:
		d.emitSite(in, opReturn, site{})
	case nir.FormJump:
		d.jump(in.Edge(0))
	case nir.FormBranch:
		d.branch(in)
	case nir.FormSwitch:
		d.choose(in)
	default:
		if !isFused(in) {
			d.emit(in, d.simple(in))
		}
	}
}

// simple decodes an instruction that has at most three operands and no edges.
func (d *decoder) simple(in *nir.Instr) instr {
	var args [3]reg
	for i := range in.NumArgs() {
		args[i] = d.reg(in.Arg(i))
	}
	code := instr{op: d.opcode(in), a: args[0], b: args[1], c: args[2]}
	if in.NumArgs() > 0 {
		code.unused = uint8(64 - in.Arg(0).Type().Bits())
	}
	if in.NumResults() > 0 {
		code.to, code.imm = d.reg(in.Result()), in.Result().Type().Wrap(math.MaxUint64)
	}
	switch in.Op().Form() {
	case nir.FormLoad:
		code.imm, code.b = uint64(in.Imm), uint32(in.Result().Type().Bits()-1)
		if in.Is(nir.NonNegative) {
			code.b--
		}
	case nir.FormStore, nir.FormUpdate:
		code.imm = uint64(in.Imm)
	case nir.FormSlot:
		d.slots++
		d.frameSize += in.Imm + objectOverhead
		code.imm = uint64(d.slots) // counted back from the newest slot of the frame
	case nir.FormTrap, nir.FormStop:
		code.cost = d.pay()
	}
	return code
}

func (d *decoder) opcode(in *nir.Instr) opcode {
	if d.machine.promises != nil && in.Effects().Has(nir.Reads|nir.Writes) {
		return opGeneral
	}
	if op, ok := fastOps[in.Op()]; ok {
		return op
	}
	t := in.Result().Type()
	if form := in.Op().Form(); form == nir.FormCompare || form == nir.FormStore {
		t = in.Arg(1).Type()
	}
	return fastTypedOps[typedOp{in.Op(), t}]
}

func (d *decoder) emitSite(in *nir.Instr, op opcode, s site) int {
	regs := make([]reg, 0, in.NumArgs()+in.NumResults())
	for i := range in.NumArgs() {
		regs = append(regs, d.reg(in.Arg(i)))
	}
	for _, result := range in.Results() {
		regs = append(regs, d.reg(result))
	}
	s.args, s.results = regs[:in.NumArgs()], regs[in.NumArgs():]
	d.sites = append(d.sites, s)
	d.emit(in, instr{op: op, cost: d.pay(), imm: uint64(len(d.sites) - 1)})
	return len(d.sites) - 1
}

func (d *decoder) call(in *nir.Instr) {
	var s site
	if callee := in.Callee(); callee != nil {
		// After a reload, an old function may call a name that has become something else.
		if fn := d.machine.functionAt(d.machine.Address(callee)); fn != nil && fn.source.Sig.Equal(callee.Sig) {
			s.callee = fn
		}
	}
	index := d.emitSite(in, opCall, s)
	if in.HasUnwindEdge() {
		d.jump(in.Edge(0))
		d.target(in.Edge(1), func(target uint32) { d.sites[index].handler = target })
	}
}

// target arranges for set to be told where to go to follow e.
func (d *decoder) target(e *nir.Edge, set func(uint32)) {
	if e.NumArgs() == 0 {
		d.links = append(d.links, link{e.To(), set})
		return
	}
	set(uint32(len(d.code)))
	d.jump(e)
}

// jump emits the moves of e's arguments, and goes on to its block.
func (d *decoder) jump(e *nir.Edge) {
	origin, params, start := e.Instr(), e.To().Params(), len(d.code)
	args := e.Args()
	from := d.regsOf(args)
	mark := d.nextReg
	// An argument that is an earlier parameter would be overwritten, so it is saved first.
	for i, arg := range args {
		if arg.IsParam() && arg.Block() == e.To() && arg.Index() < i && args[arg.Index()] != arg {
			spare := d.newReg()
			d.emit(origin, instr{op: opMove, to: spare, a: from[i]})
			from[i] = spare
		}
	}
	d.nextReg = mark
	for i, p := range params {
		if args[i] != p {
			d.emit(origin, instr{op: opMove, to: d.reg(p), a: from[i]})
		}
	}
	at := len(d.code) - 1
	if at >= start {
		d.code[at] = instr{op: opMoveJump, c: d.code[at].to, a: d.code[at].a}
	} else {
		at = d.emit(origin, instr{op: opJump})
	}
	d.code[at].cost = d.pay()
	d.links = append(d.links, link{e.To(), func(target uint32) { d.code[at].to = target }})
}

// isFused reports whether in is a comparison that only the branch just after it needs.
func isFused(in *nir.Instr) bool {
	if in == nil || in.Op().Form() != nir.FormCompare || in.Next().Op() != nir.OpBranch {
		return false
	}
	_, fusable := fusedBranches[in.Op()]
	return fusable && in.Result().OnlyUse() != nil && in.Next().Arg(0) == in.Result()
}

func (d *decoder) branch(in *nir.Instr) {
	yes, no := in.Edge(0), in.Edge(1)
	var code instr
	if test := in.Prev(); isFused(test) {
		code = d.simple(test)
		code.op = fusedBranches[test.Op()]
		if test.Op() == nir.OpNe {
			yes, no = no, yes
		}
	} else {
		code = instr{op: opIf, a: d.reg(in.Arg(0))}
	}
	code.cost = d.pay()
	at := d.emit(in, code)
	d.target(yes, func(target uint32) { d.code[at].to = target })
	d.target(no, func(target uint32) { d.code[at].c = target })
}

// choose decodes a switch as a table if its cases lie close together, else as a search.
func (d *decoder) choose(in *nir.Instr) {
	otherwise, cases := in.Edge(0), in.Edges()[1:]
	low, high := uint64(math.MaxUint64), uint64(0)
	for _, e := range cases {
		low, high = min(low, e.Case), max(high, e.Case)
	}
	places := map[uint64]uint32{}
	size := uint32(len(cases))
	if len(cases) > 0 && high-low < 4*uint64(size) {
		size = uint32(high-low) + 1
		d.emit(in, instr{op: opTable, a: d.reg(in.Arg(0)), b: size, imm: low, cost: d.pay()})
		for _, e := range cases {
			places[e.Case] = uint32(e.Case - low)
		}
	} else {
		d.emitSite(in, opSwitch, site{cases: places})
		for i, e := range cases {
			places[e.Case] = uint32(i)
		}
	}
	table := uint32(len(d.code))
	for range size + 1 { // a gap in the table leads to its last jump, which is the default
		d.emit(in, instr{op: opJump, to: table + size})
	}
	d.target(otherwise, func(target uint32) { d.code[table+size].to = target })
	for _, e := range cases {
		d.target(e, func(target uint32) { d.code[table+places[e.Case]].to = target })
	}
}

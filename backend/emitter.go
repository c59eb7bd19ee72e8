package backend

import "github.com/morphc/morphc/nir"

// Options says what a host prints code for.
type Options struct {
	Debug  bool   // give debuggers source lines and function names
	Dir    string // the folder that relative source names start from
	Target string // a target triple; "" for this machine
	CPU    string // a processor's name or "native"; "" for the architecture's baseline
}

// EmitFunc prints a verified module of plain NIR in a host's language.
type EmitFunc func(*nir.Module, Options) ([]byte, error)

// Emitter is a host's side of [Drive]. No method is optional: an instruction
// that the host cannot express goes to [Unit.Refuse].
type Emitter interface {
	// BeginModule comes first. It prints the globals and declarations.
	BeginModule(*Unit)
	// EndModule comes last, and returns all the text.
	EndModule() []byte

	// BeginFunc and EndFunc surround the blocks of a function that has a body.
	BeginFunc(*Body)
	EndFunc()
	// BeginBlock is called for each of [Body.Blocks] in turn, before its instructions.
	BeginBlock(*nir.Block)
	// Locate gives the source position of the instruction that follows.
	Locate(nir.Pos)

	Unary(*nir.Instr)
	Binary(*nir.Instr)
	Divide(*nir.Instr, Guards)
	Compare(*nir.Instr)
	Convert(*nir.Instr)
	Select(*nir.Instr)
	PtrAdd(*nir.Instr)

	Slot(*nir.Instr)
	Alloc(*nir.Instr)
	Load(*nir.Instr)
	Store(*nir.Instr)
	MemCopy(*nir.Instr)
	MemFill(*nir.Instr)
	AtomicLoad(*nir.Instr)
	AtomicStore(*nir.Instr)
	AtomicUpdate(*nir.Instr) // add and swap
	AtomicCAS(*nir.Instr)

	// A call that has an unwind edge ends its block.
	Call(*nir.Instr)
	CallIndirect(*nir.Instr)

	Jump(*nir.Instr)
	Branch(*nir.Instr)
	Switch(*nir.Instr)
	Return(*nir.Instr)
	Unwind(*nir.Instr)
	Trap(*nir.Instr)
	Unreachable(*nir.Instr)
}

// Guards lists the cases of a division that NIR defines, the hosts' languages
// do not, and neither flags nor constants rule out.
type Guards struct {
	Zero     bool // the divisor may be zero, which traps
	Overflow bool // it may be the minimum by -1
}

// GuardsOf returns the guards that a division needs.
func GuardsOf(in *nir.Instr) Guards {
	divisor := in.Arg(1)
	signed := in.Op() == nir.OpSDiv || in.Op() == nir.OpSRem
	if divisor.IsConst() {
		return Guards{Zero: divisor.IsInt(0), Overflow: signed && divisor.IsInt(-1)}
	}
	return Guards{Zero: !in.Is(nir.NonZero), Overflow: signed && !in.Is(nir.NoOverflow)}
}

// Drive prints a verified module of plain NIR through e.
func Drive(m *nir.Module, options Options, e Emitter) ([]byte, error) {
	unit, err := newUnit(m, options)
	if err != nil {
		return nil, err
	}
	e.BeginModule(unit)
	for _, f := range m.Funcs() {
		if f.Linkage != nir.Imported {
			unit.driveFunc(newBody(f), e)
		}
		if unit.err != nil {
			return nil, unit.err
		}
	}
	return e.EndModule(), nil
}

func (u *Unit) driveFunc(body *Body, e Emitter) {
	e.BeginFunc(body)
	for _, b := range body.Blocks {
		e.BeginBlock(b)
		for in := range b.Instrs() {
			e.Locate(in.Pos)
			if !driveMemory(in, e) && !driveControl(in, e) && !driveValue(in, e) {
				u.Refuse(in)
			}
		}
	}
	e.EndFunc()
}

func driveValue(in *nir.Instr, e Emitter) bool {
	switch form := in.Op().Form(); {
	case in.Op().IsDivision():
		e.Divide(in, GuardsOf(in))
	case form == nir.FormUnary:
		e.Unary(in)
	case form == nir.FormBinary:
		e.Binary(in)
	case form == nir.FormCompare:
		e.Compare(in)
	case form == nir.FormConvert:
		e.Convert(in)
	case form == nir.FormSelect:
		e.Select(in)
	case form == nir.FormPtrAdd:
		e.PtrAdd(in)
	default:
		return false
	}
	return true
}

func driveMemory(in *nir.Instr, e Emitter) bool {
	switch in.Op() {
	case nir.OpSlot:
		e.Slot(in)
	case nir.OpAlloc:
		e.Alloc(in)
	case nir.OpLoad:
		e.Load(in)
	case nir.OpStore:
		e.Store(in)
	case nir.OpMemCopy:
		e.MemCopy(in)
	case nir.OpMemFill:
		e.MemFill(in)
	case nir.OpAtomicLoad:
		e.AtomicLoad(in)
	case nir.OpAtomicStore:
		e.AtomicStore(in)
	case nir.OpAtomicAdd, nir.OpAtomicSwap:
		e.AtomicUpdate(in)
	case nir.OpAtomicCAS:
		e.AtomicCAS(in)
	default:
		return false
	}
	return true
}

func driveControl(in *nir.Instr, e Emitter) bool {
	switch in.Op() {
	case nir.OpCall:
		e.Call(in)
	case nir.OpCallIndirect:
		e.CallIndirect(in)
	case nir.OpJump:
		e.Jump(in)
	case nir.OpBranch:
		e.Branch(in)
	case nir.OpSwitch:
		e.Switch(in)
	case nir.OpReturn:
		e.Return(in)
	case nir.OpUnwind:
		e.Unwind(in)
	case nir.OpTrap:
		e.Trap(in)
	case nir.OpUnreachable:
		e.Unreachable(in)
	default:
		return false
	}
	return true
}

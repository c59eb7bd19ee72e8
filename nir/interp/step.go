package interp

import (
	"encoding/binary"

	"github.com/morphc/morphc/nir"
)

// step runs an instruction that has no edges and is not a call or a return.
// code says which of the registers r hold its operands and its result.
func (m *Machine) step(in *nir.Instr, code *instr, r []uint64) (err error) {
	switch in.Op().Form() {
	case nir.FormSlot:
		r[code.to] = m.beginSlot(m.slotsUsed-int(code.imm), in.Imm)
	case nir.FormAlloc:
		r[code.to], err = m.alloc(r[code.a], in.Flags)
	case nir.FormLoad:
		r[code.to], err = m.load(in, r[code.a]+code.imm)
	case nir.FormStore:
		err = m.store(in, r[code.a]+code.imm, r[code.b])
	case nir.FormUpdate:
		r[code.to], err = m.update(in, r[code.a]+code.imm, r[code.b], r[code.c])
	case nir.FormMemCopy:
		err = m.memCopy(r[code.a], r[code.b], r[code.c])
	case nir.FormMemFill:
		err = m.memFill(r[code.a], byte(r[code.b]), r[code.c])
	case nir.FormTrap:
		err = m.trap(nir.TrapKind(in.Imm), in)
	case nir.FormStop:
		err = ErrUnwind
		if in.Op() == nir.OpUnreachable {
			err = faultf("control reached `unreachable`")
		}
	default:
		r[code.to], err = m.compute(in, r[code.a], r[code.b])
	}
	return err
}

func (m *Machine) trap(kind nir.TrapKind, in *nir.Instr) error {
	if err := m.promises.allow(nir.Traps, 0); err != nil {
		return err
	}
	return &Trap{kind, placeOf(in)}
}

// compute applies the op's evaluator. The few ops that have none only move bits, and never come here.
func (m *Machine) compute(in *nir.Instr, a, b uint64) (uint64, error) {
	op, t := in.Op(), in.Arg(0).Type()
	if op.IsDivision() {
		signed := op == nir.OpSDiv || op == nir.OpSRem
		switch {
		case b == 0 && in.Is(nir.NonZero):
			return 0, faultf("a division marked nonzero divides by zero")
		case b == 0:
			return 0, m.trap(nir.DivideByZero, in)
		case signed && in.Is(nir.NoOverflow) && a == 1<<(t.Bits()-1) && t.Signed(b) == -1:
			return 0, faultf("a division marked nooverflow divides the minimum by -1")
		}
	}
	return op.Evaluator()(t, in.Result().Type(), a, b), nil
}

// cell returns the bytes of the value of type t that in reads or writes.
func (m *Machine) cell(in *nir.Instr, t nir.Type, address uint64, effect nir.Effects) ([]byte, error) {
	if in.Effects().Has(nir.Syncs) && address%uint64(t.Size()) != 0 {
		return nil, faultf("an atomic access is not aligned")
	}
	return m.access(address, uint64(t.Size()), effect, in.Class)
}

func (m *Machine) load(in *nir.Instr, address uint64) (uint64, error) {
	t := in.Result().Type()
	cell, err := m.cell(in, t, address, nir.Reads)
	var word [8]byte
	copy(word[:], cell)
	if t == nir.Bool && word[0] > 1 {
		return 0, faultf("a bool in memory is %d", word[0])
	}
	bits := binary.LittleEndian.Uint64(word[:])
	if in.Is(nir.NonNegative) && t.Signed(bits) < 0 {
		return 0, faultf("a load marked nonnegative reads %d", t.Signed(bits))
	}
	return bits, err
}

func (m *Machine) store(in *nir.Instr, address, value uint64) error {
	t := in.Arg(1).Type()
	cell, err := m.cell(in, t, address, nir.Writes)
	if t.IsPointer() && m.objectAt(address).noScan && m.objectAt(value).kind == heapObject {
		return faultf("a pointer to the heap is stored in a noscan object")
	}
	var word [8]byte
	binary.LittleEndian.PutUint64(word[:], value)
	copy(cell, word[:])
	return err
}

func (m *Machine) update(in *nir.Instr, address, value, replacement uint64) (old uint64, err error) {
	if old, err = m.load(in, address); err != nil {
		return 0, err
	}
	switch {
	case in.Op() == nir.OpAtomicAdd:
		value += old
	case in.Op() == nir.OpAtomicCAS && old == value:
		value = replacement
	case in.Op() == nir.OpAtomicCAS:
		value = old
	}
	return old, m.store(in, address, value)
}

func (m *Machine) memCopy(to, from, size uint64) error {
	source, err := m.access(from, size, nir.Reads, nir.AnyClass)
	if err != nil {
		return err
	}
	target, err := m.access(to, size, nir.Writes, nir.AnyClass)
	m.chargeBytes(copy(target, source))
	return err
}

func (m *Machine) memFill(to uint64, fill byte, size uint64) error {
	target, err := m.access(to, size, nir.Writes, nir.AnyClass)
	if len(target) > 0 {
		target[0] = fill
		for done := 1; done < len(target); {
			done += copy(target[done:], target[:done])
		}
	}
	m.chargeBytes(len(target))
	return err
}

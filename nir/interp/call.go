package interp

import (
	"errors"
	"fmt"
	"slices"

	"github.com/morphc/morphc/nir"
)

// frame is a call in progress. While it waits for a callee, pc is at the call.
type frame struct {
	fn        *function
	base, end int // of its registers in the stack
	pc        uint32
}

func (f *frame) site() *site { return &f.fn.sites[f.fn.code[f.pc].imm] }

func (m *Machine) stackTop() int {
	if len(m.frames) == 0 {
		return 0
	}
	return m.frames[len(m.frames)-1].end
}

// push starts a frame and returns its registers, of which the parameters are still to be set.
func (m *Machine) push(fn *function) ([]uint64, error) {
	if fn.code == nil {
		fn.decoded = m.decode(fn.source)
	}
	if m.stackUsed+fn.frameSize > m.config.MaxStack {
		return nil, &Trap{Kind: nir.StackOverflow}
	}
	if fn.slots > 0 {
		if err := m.reserveSlots(fn.slots); err != nil {
			return nil, err
		}
	}
	m.stackUsed += fn.frameSize
	base := m.stackTop()
	end := base + fn.registers
	if end > len(m.stack) {
		m.stack = append(m.stack, make([]uint64, end)...)
	}
	m.frames = append(m.frames, frame{fn: fn, base: base, end: end})
	if m.promises != nil {
		m.promises.enter(fn.source, len(m.frames))
	}
	r := m.stack[base:end]
	copy(r[len(fn.source.Sig.Params):], fn.constants)
	return r, nil
}

func (m *Machine) pop() {
	depth := len(m.frames)
	fn := m.frames[depth-1].fn
	if fn.slots > 0 {
		m.endSlots(fn.slots)
	}
	if m.promises != nil {
		m.promises.leave(depth)
	}
	m.stackUsed -= fn.frameSize
	m.frames = m.frames[:depth-1]
}

// call starts a call of a function that has a body, and does the whole of any other.
func (m *Machine) call(in *nir.Instr, s *site, r []uint64) (err error) {
	callee, args := s.callee, s.args
	switch {
	case callee != nil:
	case in.Op() == nir.OpCallIndirect:
		if callee, err = m.indirectCallee(in, s, r[args[0]]); err != nil {
			return err
		}
		args = args[1:]
	case in.Op() == nir.OpCall:
		return faultf("@%s was reloaded with another signature", in.Callee().Name())
	}
	if callee == nil || callee.source.Linkage == nir.Imported {
		return m.callOut(in, callee, args, r)
	}
	params, err := m.push(callee)
	if err != nil {
		return err
	}
	for i, arg := range args {
		params[i] = r[arg]
	}
	return nil
}

func (m *Machine) indirectCallee(in *nir.Instr, s *site, address uint64) (*function, error) {
	callee := m.functionAt(address)
	if callee == nil {
		return nil, faultf("call of %#x, which is not a function", address)
	}
	if s.checked[callee] {
		return callee, nil
	}
	name := callee.source.Name()
	if !callee.source.Sig.Equal(in.CallSignature()) {
		return nil, faultf("@%s is called with a signature that is not its own", name)
	}
	isCallee := func(f *nir.Func) bool { return f.Name() == name }
	if len(in.Targets()) > 0 && !slices.ContainsFunc(in.Targets(), isCallee) {
		return nil, faultf("@%s is not among the targets of this call", name)
	}
	if s.checked == nil {
		s.checked = map[*function]bool{}
	}
	s.checked[callee] = true
	return callee, nil
}

// callOut calls an import, or if callee is nil runs a package's instruction.
func (m *Machine) callOut(in *nir.Instr, callee *function, args []reg, r []uint64) (err error) {
	mark := len(m.held)
	m.held = gather(m.held, r, args)
	values := slices.Clip(m.held[mark:])
	var one [1]uint64
	results := one[:]
	if callee != nil {
		one[0], err = m.callHost(callee, values)
	} else if results, err = m.config.Domain(m, in, values); err == nil && len(results) != in.NumResults() {
		err = fmt.Errorf("the operation %s gave %d results, not %d", in.Operation().Family.Name, len(results), in.NumResults())
	}
	m.held = m.held[:mark]
	if err != nil {
		return err
	}
	// The host may have called back and moved the stack.
	top := &m.frames[len(m.frames)-1]
	for i, to := range top.site().results {
		m.stack[top.base+int(to)] = in.Results()[i].Type().Wrap(results[i])
	}
	top.pc++
	return nil
}

func (m *Machine) callHost(fn *function, args []uint64) (uint64, error) {
	f := fn.source
	if fn.host == nil {
		return 0, unsupported(Place{}, describeImport(f))
	}
	if err := m.promises.allow(f.Effects&nir.IO, 0); err != nil {
		return 0, err
	}
	result, err := fn.host(m, args)
	switch {
	case errors.Is(err, ErrUnwind) && !f.Effects.Has(nir.Unwinds):
		return 0, undeclared(f, nir.Unwinds)
	case err != nil:
		return 0, err
	case f.Is(nir.NoReturn):
		return 0, faultf("@%s is marked noreturn, but returned", f.Name())
	case len(f.Sig.Results) == 0:
		return 0, nil
	}
	return f.Sig.Results[0].Wrap(result), nil
}

func (m *Machine) checkResults(f *nir.Func, values []reg, r []uint64) error {
	if m.promises == nil {
		return nil
	}
	for i, t := range f.Sig.Results {
		if t.IsPointer() {
			if err := m.promises.result(f, m.objectAt(r[values[i]])); err != nil {
				return err
			}
		}
	}
	return nil
}

// leave returns the values in the registers r of the newest frame to its caller.
func (m *Machine) leave(values []reg, r []uint64) {
	m.pop()
	caller := &m.frames[len(m.frames)-1]
	for i, to := range caller.site().results {
		m.stack[caller.base+int(to)] = r[values[i]]
	}
	caller.pc++
}

// unwind goes to the nearest unwind edge above floor, or returns thrown if there is none.
// atCall says whether the newest frame is at a call, and not at its own `unwind`.
func (m *Machine) unwind(floor int, atCall bool, thrown error) error {
	for ; len(m.frames) > floor; atCall = true {
		top := &m.frames[len(m.frames)-1]
		if atCall && top.site().handler != 0 {
			top.pc = top.site().handler
			return nil
		}
		if f := top.fn.source; !f.Effects.Has(nir.Unwinds) {
			return undeclared(f, nir.Unwinds)
		}
		m.pop()
	}
	return thrown
}

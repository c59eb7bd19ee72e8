package interp

import (
	"context"
	"errors"
	"fmt"

	"github.com/morphc/morphc/nir"
)

const (
	// maxNesting bounds calls that pass through host functions, which use Go's stack.
	maxNesting = 50_000
	// fuelRation is how many steps run between two looks at the context.
	fuelRation = 1 << 18
	// bytesPerStep is how much memory one step may clear or copy.
	bytesPerStep = 256
)

// invoke is a call from Go.
func (m *Machine) invoke(fn *function, args []uint64) (results []uint64, err error) {
	sig := fn.source.Sig
	if len(args) != len(sig.Params) {
		return nil, fmt.Errorf("@%s takes %d arguments, not %d", fn.source.Name(), len(sig.Params), len(args))
	}
	if m.nesting == maxNesting {
		return nil, &Trap{Kind: nir.StackOverflow}
	}
	if m.nesting == 0 {
		m.fuel, m.granted = 0, 0
	}
	floor := len(m.frames)
	m.nesting++
	defer func() {
		if failure := m.finish(floor, sig.Results, results); failure != nil {
			results, err = nil, failure
		}
	}()

	canonical := make([]uint64, len(args))
	for i, t := range sig.Params {
		canonical[i] = t.Wrap(args[i])
	}
	if fn.source.Linkage == nir.Imported {
		result, err := m.callHost(fn, canonical)
		if err != nil {
			return nil, err
		}
		return []uint64{result}[:len(sig.Results)], nil
	}
	registers, err := m.push(fn)
	if err != nil {
		return nil, err
	}
	copy(registers, canonical)
	return m.run(floor)
}

// finish ends a call from Go, however it went.
func (m *Machine) finish(floor int, types []nir.Type, results []uint64) (err error) {
	for len(m.frames) > floor {
		m.pop()
	}
	if m.nesting--; m.nesting > 0 {
		for i, result := range results {
			if types[i].IsPointer() {
				m.held = append(m.held, result)
			}
		}
		return nil
	}
	for _, f := range m.atExit {
		err = errors.Join(err, f())
	}
	m.held, m.ctx = m.held[:0], context.Background()
	return err
}

// run goes on until the frame above floor ends.
func (m *Machine) run(floor int) ([]uint64, error) {
	for {
		top := &m.frames[len(m.frames)-1]
		fn, r := top.fn, m.stack[top.base:top.end]
		top.pc = m.runFast(fn.code, r, top.pc)
		if m.fuel < 0 {
			if err := m.refuel(); err != nil {
				return nil, err
			}
			continue
		}
		pc := top.pc
		code := &fn.code[pc]
		m.fuel -= int64(code.cost)
		var err error
		switch code.op {
		case opCall:
			err = m.call(fn.origins[pc], &fn.sites[code.imm], r)
		case opReturn:
			values := fn.sites[code.imm].args
			if err = m.checkResults(fn.source, values, r); err != nil {
				break
			}
			if len(m.frames) == floor+1 {
				return gather(nil, r, values), m.checkSteps()
			}
			m.leave(values, r)
		case opSwitch:
			s := &fn.sites[code.imm]
			place, found := s.cases[r[s.args[0]]]
			if !found {
				place = uint32(len(s.cases))
			}
			top.pc += 1 + place
		default:
			top.pc++
			err = m.step(fn.origins[pc], code, r)
		}
		if err != nil && errors.Is(err, ErrUnwind) {
			err = m.unwind(floor, code.op == opCall, err)
		}
		if err != nil {
			return nil, locate(err, fn.origins[pc])
		}
	}
}

func gather(into, r []uint64, regs []reg) []uint64 {
	for _, reg := range regs {
		into = append(into, r[reg])
	}
	return into
}

// locate gives a fault that has no place yet that of in.
func locate(err error, in *nir.Instr) error {
	if fault, ok := errors.AsType[*Fault](err); ok && fault.Func == "" {
		fault.Func, fault.Place = in.Block().Func().Name(), placeOf(in)
	}
	return err
}

func (m *Machine) chargeBytes(n int) { m.fuel -= int64(n / bytesPerStep) }

func (m *Machine) checkSteps() error {
	if m.config.MaxSteps > 0 && m.Steps() > m.config.MaxSteps {
		return ErrStepLimit
	}
	return nil
}

func (m *Machine) refuel() error {
	if err := m.checkSteps(); err != nil {
		return err
	}
	ration := int64(fuelRation)
	if m.config.MaxSteps > 0 {
		ration = min(ration, m.config.MaxSteps-m.Steps())
	}
	m.granted, m.fuel = m.Steps()+ration, ration
	return m.ctx.Err()
}

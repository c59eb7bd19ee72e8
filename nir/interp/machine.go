// Package interp runs NIR. It is the definition of what a module means, the
// oracle for passes and hosts, and the back end that needs nothing but Go.
//
// It checks every memory access and every promise that costs little to check,
// and reports a broken one as a [Fault]. It has one thread, and cannot call C:
// imported functions come from [Config.Host].
//
// A function is decoded to register code when it is first called. step.go
// gives each op its meaning; fast.go runs the commonest cases in a tight loop,
// and leaves anything unusual to step.go.
package interp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/morphc/morphc/nir"
)

// Machine runs one module, and keeps its memory from call to call.
// Only one goroutine may use it at a time.
type Machine struct {
	memory
	config    Config
	module    *nir.Module
	addresses map[string]uint64 // of the symbols, by name
	functions []*function       // by object.index
	promises  *promises         // nil unless Config.CheckPromises
	state     map[any]any
	atExit    []func() error
	started   time.Time

	ctx     context.Context // of the outermost call
	nesting int             // calls from Go in progress
	frames  []frame
	stack   []uint64 // the registers of all frames
	fuel    int64    // steps left before the limits are looked at again
	granted int64    // all the fuel that the outermost call has had
}

// New loads a module that passes [nir.Verify]. The functions that it has now
// must not change while the machine is in use. It is an error for the module to
// use an import or a package's instruction that c does not implement.
func New(module *nir.Module, c Config) (*Machine, error) {
	c.MaxMemory = cmp.Or(c.MaxMemory, DefaultMaxMemory)
	c.MaxStack = cmp.Or(c.MaxStack, DefaultMaxStack)
	if c.Stdin == nil {
		c.Stdin = strings.NewReader("")
	}
	if c.Stdout == nil {
		c.Stdout = io.Discard
	}
	if c.Stderr == nil {
		c.Stderr = io.Discard
	}
	m := &Machine{memory: newMemory(), config: c, addresses: map[string]uint64{}, started: time.Now(), ctx: context.Background()}
	if c.CheckPromises {
		m.promises = &promises{shadows: map[uint64]*shadow{}}
	}
	if err := m.Reload(module); err != nil {
		return nil, err
	}
	return m, nil
}

// Run calls @main and returns the exit status. It reports a trap or an uncaught
// unwind on [Config.Stderr] as a native program does, with status 1. A [Fault],
// the step limit, the end of ctx and a host's own error come back as err.
func (m *Machine) Run(ctx context.Context) (status int, err error) {
	main := m.module.Func("main")
	if main == nil {
		return 1, errors.New("the program has no function @main")
	}
	if !main.Sig.Equal(nir.Signature{}) && !main.Sig.Equal(nir.Signature{Results: []nir.Type{nir.I32}}) {
		return 1, errors.New("@main must take nothing, and return nothing or an i32")
	}
	results, err := m.Call(ctx, main)
	if exit, ok := errors.AsType[*Exit](err); ok {
		return int(uint8(exit.Status)), nil
	}
	if trap, ok := errors.AsType[*Trap](err); ok {
		fmt.Fprintln(m.config.Stderr, trap)
		return 1, nil
	}
	switch {
	case errors.Is(err, ErrUnwind):
		fmt.Fprintln(m.config.Stderr, "error:", err)
		return 1, nil
	case err != nil:
		return 1, err
	case len(results) == 1:
		return int(uint8(results[0])), nil
	}
	return 0, nil
}

// Call runs f, or the loaded copy that has its name, on the canonical bits of its arguments. A pointer that it returns
// is good until the next call, unless it is given to [Machine.Pin].
func (m *Machine) Call(ctx context.Context, f *nir.Func, args ...uint64) ([]uint64, error) {
	if f == nil {
		return nil, errors.New("there is no such function to call")
	}
	fn := m.functionAt(m.Address(f))
	if fn == nil || !fn.source.Sig.Equal(f.Sig) {
		return nil, fmt.Errorf("@%s is not in the machine's module", f.Name())
	}
	if m.nesting == 0 {
		m.ctx = ctx
	}
	return m.invoke(fn, args)
}

// CallAddress runs the function at address code. A [HostFunc] may use it.
func (m *Machine) CallAddress(code uint64, args ...uint64) ([]uint64, error) {
	fn := m.functionAt(code)
	if fn == nil {
		return nil, faultf("call of %#x, which is not a function", code)
	}
	return m.invoke(fn, args)
}

// Module returns the module that was loaded last.
func (m *Machine) Module() *nir.Module { return m.module }

// Address returns the address of a function or global, or 0 if it is not loaded.
func (m *Machine) Address(s nir.Symbol) uint64 { return m.addresses[s.Name()] }

// Context returns the context of the call in progress, for a [HostFunc] that may block.
func (m *Machine) Context() context.Context { return m.ctx }

// Config returns the configuration, with its defaults filled in.
func (m *Machine) Config() Config { return m.config }

// Started returns when the machine was made.
func (m *Machine) Started() time.Time { return m.started }

// Steps returns how many instructions the latest outermost call has run.
func (m *Machine) Steps() int64 { return m.granted - m.fuel }

// State returns what host functions keep under key, which create makes the first time.
func (m *Machine) State(key any, create func() any) any {
	value, ok := m.state[key]
	if !ok {
		value = create()
		if m.state == nil {
			m.state = map[any]any{}
		}
		m.state[key] = value
	}
	return value
}

// AtExit has f run each time that an outermost call ends, however it ends.
// An error from f becomes the outcome of that call.
func (m *Machine) AtExit(f func() error) { m.atExit = append(m.atExit, f) }

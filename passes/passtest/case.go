package passtest

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
)

// maxSteps is how long a case runs before it counts as endless.
const maxSteps = 200_000

// Case is a call that must behave the same before and after a pass. Its
// arguments and results are written as Go ints, floats and bools.
type Case struct {
	fn      string
	args    []any
	results []any
	ending  string // "" if the test does not say
}

// Call returns a case that calls @f.
func Call(args ...any) Case { return Case{fn: "f", args: args} }

// On calls the named function, not @f.
func (c Case) On(fn string) Case { c.fn = fn; return c }

// Returns also requires these results.
func (c Case) Returns(results ...any) Case { c.ending, c.results = returns, results; return c }

// Traps also requires this trap.
func (c Case) Traps(kind nir.TrapKind) Case { c.ending = traps(kind); return c }

// Unwinds also requires that the call unwinds.
func (c Case) Unwinds() Case { c.ending = unwinds; return c }

// Diverges also requires that the call does not end.
func (c Case) Diverges() Case { c.ending = diverges; return c }

func (c Case) String() string { return fmt.Sprintf("@%s%v", c.fn, c.args) }

// How a call can end.
const (
	returns  = "returns"
	unwinds  = "unwinds"
	diverges = "does not end"
)

func traps(kind nir.TrapKind) string { return "traps with " + kind.String() }

// behaviour is all that can be seen of a call.
type behaviour struct{ ending, results, output string }

func (b behaviour) String() string {
	return fmt.Sprintf("%s%s, with output %q", b.ending, b.results, b.output)
}

// judge says what is wrong with the behaviours, or "".
func (c Case) judge(m *nir.Module, before, after behaviour) string {
	want := before
	if c.ending != "" {
		types := m.Func(c.fn).Sig.Results
		if c.ending == returns && len(types) != len(c.results) {
			return fmt.Sprintf("the test gives %d results for %d", len(c.results), len(types))
		}
		want.ending, want.results = c.ending, show(types, encode(types, c.results))
	}
	switch {
	case before != want:
		return fmt.Sprintf("the test says that it %v, but before the pass it %v", want, before)
	case after != want:
		return fmt.Sprintf("it %v, but after the pass it %v", want, after)
	}
	return ""
}

func (c Case) observe(t testing.TB, m *nir.Module) behaviour {
	t.Helper()
	f := m.Func(c.fn)
	if f == nil || len(f.Sig.Params) != len(c.args) {
		t.Fatalf("%s: no function of that name takes that many arguments", c)
	}
	var output strings.Builder
	machine, err := interp.New(m, interp.Config{Host: standIns(m, &output), MaxSteps: maxSteps, CheckPromises: true})
	if err != nil {
		t.Fatal(err)
	}
	results, err := machine.Call(t.Context(), f, encode(f.Sig.Params, c.args)...)
	trap, trapped := errors.AsType[*interp.Trap](err)
	switch {
	case err == nil:
		return behaviour{returns, show(f.Sig.Results, results), output.String()}
	case trapped:
		return behaviour{ending: traps(trap.Kind), output: output.String()}
	case errors.Is(err, interp.ErrUnwind):
		return behaviour{ending: unwinds, output: output.String()}
	case errors.Is(err, interp.ErrStepLimit):
		return behaviour{ending: diverges} // how far it got depends on how fast it is
	}
	t.Errorf("%s: %v", c, err)
	return behaviour{ending: "fails"}
}

// standIns implements each import of m by writing its calls to output.
func standIns(m *nir.Module, output *strings.Builder) map[string]interp.HostFunc {
	host := map[string]interp.HostFunc{}
	for _, f := range m.Funcs() {
		if f.Linkage != nir.Imported {
			continue
		}
		host[f.Name()] = func(_ *interp.Machine, args []uint64) (uint64, error) {
			fmt.Fprintf(output, "%s%s;", f.Name(), show(f.Sig.Params, args))
			if f.Is(nir.NoReturn) || f.Name() == "throw" {
				return 0, interp.ErrUnwind
			}
			return 0, nil
		}
	}
	return host
}

func encode(types []nir.Type, values []any) []uint64 {
	bits := make([]uint64, len(values))
	for i, value := range values {
		switch value := value.(type) {
		case int:
			bits[i] = types[i].Wrap(uint64(value))
		case bool:
			if value {
				bits[i] = 1
			}
		case float64:
			if bits[i] = math.Float64bits(value); types[i] == nir.F32 {
				bits[i] = uint64(math.Float32bits(float32(value)))
			}
		default:
			panic(fmt.Sprintf("passtest: %v is a %T, but must be an int, a float64 or a bool", value, value))
		}
	}
	return bits
}

// show leaves out what a pass may change: the payload of a NaN, and where an object lies.
func show(types []nir.Type, bits []uint64) (shown string) {
	for i, b := range bits {
		var value any
		switch t := types[i]; {
		case t == nir.F32:
			value = math.Float32frombits(uint32(b))
		case t == nir.F64:
			value = math.Float64frombits(b)
		case t == nir.Bool:
			value = b != 0
		case t.IsPointer() && b != 0:
			value = "pointer"
		default:
			value = t.Signed(b)
		}
		shown += fmt.Sprint(" ", value)
	}
	return shown
}

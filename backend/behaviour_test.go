package backend_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
)

// interpret checks the values that behaviour.nir states against the interpreter, and returns them.
func interpret(t *testing.T, m *nir.Module) []line {
	t.Helper()
	var lines []line
	var test *nir.Func
	machine, err := interp.New(m, interp.Config{Host: map[string]interp.HostFunc{
		"expect": func(_ *interp.Machine, args []uint64) (uint64, error) {
			if args[0] != args[1] {
				t.Errorf("%s: the interpreter gives %d, want %d", test.Name(), int64(args[0]), int64(args[1]))
			}
			lines = append(lines, line{fmt.Sprintf("%x", args[1]), test.Name()})
			return 0, nil
		},
		"throw_if": func(_ *interp.Machine, args []uint64) (uint64, error) {
			if args[0] != 0 {
				return 0, interp.ErrUnwind
			}
			return 0, nil
		},
		"sum_narrow": func(_ *interp.Machine, args []uint64) (uint64, error) {
			return args[0] + args[1] + args[2] + uint64(nir.I32.Signed(args[3])), nil
		},
		"call_back": func(m *interp.Machine, args []uint64) (uint64, error) {
			results, err := m.CallAddress(args[0], nir.I8.Wrap(args[1]), 1)
			if err != nil {
				return 0, err
			}
			return results[0], nil
		},
	}})
	if err != nil {
		t.Fatal(err)
	}
	for _, test = range testFuncs(m) {
		if _, err := machine.Call(t.Context(), test); err != nil {
			t.Fatalf("%s: %v", test.Name(), err)
		}
	}
	return lines
}

func testFuncs(m *nir.Module) (tests []*nir.Func) {
	for _, f := range m.Funcs() {
		if strings.HasPrefix(f.Name(), "test_") {
			tests = append(tests, f)
		}
	}
	return tests
}

func TestBehaviour(t *testing.T) {
	t.Parallel()
	m := load(t, "behaviour.nir")
	want := interpret(t, m)
	main := newMain(m)
	for _, test := range testFuncs(m) {
		main.Call(test)
	}
	finish(t, main)
	onEach(t, natives, func(t *testing.T, n native) { wantLines(t, n.build(t, m), want) })
}

func TestEndings(t *testing.T) {
	t.Parallel()
	const file = `dir/odd "name"??/.mx`
	endings := []struct {
		about, output string
		status        int
	}{
		{"main's result is the status", "", 77},
		{"a trap without a position", ":0: trap 3\n", 1},
		{"an unused remainder still traps", "1\n" + file + ":12: trap 1\n", 1},
		{"a constant zero divisor", file + ":13: trap 1\n", 1},
		{"unwinding out of main", "uncaught\n", 1},
		{"recursion with an accumulator", "stack overflow\n", 1},
		{"mutual tail calls with no effect", "stack overflow\n", 1},
		{"an indirect tail call", "stack overflow\n", 1},
		{"recursion that misses its base case", "stack overflow\n", 1},
		{"frames larger than the guard", "stack overflow\n", 1},
		{"an empty loop", "still running\n", 1},
		{"an irreducible loop that misses its end", "still running\n", 1},
		{"the C library under other signatures", "", 5},
	}
	m := load(t, "endings.nir")
	onEach(t, natives, func(t *testing.T, n native) {
		program := n.build(t, m)
		for i, want := range endings {
			if output, status := run(t, program, strconv.Itoa(i)); output != want.output || status != want.status {
				t.Errorf("%s: got %q and status %d, want %q and %d", want.about, output, status, want.output, want.status)
			}
		}
	})
}

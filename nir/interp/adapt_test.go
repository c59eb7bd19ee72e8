package interp_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/nir/text"
)

func callGo(t *testing.T, signature, call string, function any) (uint64, error) {
	t.Helper()
	result := signature[strings.LastIndex(signature, " ")+1:]
	m, err := text.ParseString("a.nir", "import func @go"+signature+"\nfunc @f() -> "+result+" {\n%r = call @go"+call+"\nret %r\n}")
	if err != nil {
		t.Fatal(err)
	}
	machine, err := interp.New(m, interp.Config{Funcs: map[string]any{"go": function}})
	if err != nil {
		return 0, err
	}
	results, err := machine.Call(t.Context(), m.Func("f"))
	if err != nil {
		return 0, err
	}
	return results[0], nil
}

func TestOrdinaryGoFunctionsServeAsImports(t *testing.T) {
	for _, c := range []struct {
		signature, call string
		function        any
		want            uint64
	}{
		{"(f64, f64) -> f64", "(3.0, 4.0)", math.Hypot, math.Float64bits(5)},
		{"(f32) -> f32", "(1.5)", func(x float32) float32 { return -x }, uint64(math.Float32bits(-1.5))},
		{"(i8) -> i64", "(-2)", func(x int8) int64 { return int64(x) }, math.MaxUint64 - 1},
		{"(i8) -> i32", "(-2)", func(x uint8) int32 { return -int32(x) }, 1<<32 - 254},
		{"(bool, i8) -> bool", "(true, 0)", func(a, b bool) bool { return a && !b }, 1},
		{"(ptr) -> i64", "(null)", func(m *interp.Machine, p uint64) (int, error) { return len(m.Module().Funcs()) + int(p), nil }, 2},
	} {
		if got, err := callGo(t, c.signature, c.call, c.function); got != c.want || err != nil {
			t.Errorf("%s: got %#x, %v; want %#x", c.signature, got, err, c.want)
		}
	}
}

func TestAGoFunctionsErrorEndsTheCall(t *testing.T) {
	failure := errors.New("no such row")
	if _, err := callGo(t, "() -> i64", "()", func() (int64, error) { return 0, failure }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

func TestAGoFunctionThatDoesNotFitIsRefusedAtLoad(t *testing.T) {
	for _, function := range []any{
		7, (func(int64) int64)(nil), math.Abs, func(int32) int64 { return 0 }, func(int64) {}, func(string) int64 { return 0 },
		func(int64, int64) int64 { return 0 }, func(...int64) int64 { return 0 },
	} {
		if _, err := callGo(t, "(i64) -> i64", "(1)", function); err == nil || !strings.Contains(err.Error(), "@go") {
			t.Errorf("%T: got %v", function, err)
		}
	}
}

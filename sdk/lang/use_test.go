package lang_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/examples/geo"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/sdk/lang"
)

func start(t *testing.T) (*driver.Compiler, *nir.Builder) {
	compiler, err := driver.New(driver.Config{Packages: append(morphs.Standard(), geo.Package())})
	if err != nil {
		t.Fatal(err)
	}
	return compiler, nir.NewBuilder(nir.NewModule().NewFunc("f", nir.Signature{Results: []nir.Type{nir.I64, nir.F64}}))
}

func TestUseReachesRootsRuntimeCallsAndHandles(t *testing.T) {
	c, b := start(t)
	empty := c.Use(b, "geo.path.count", nil, c.Use(b, "geo.path.of", nil))
	snapped := c.Use(b, "geo.snap", []nir.Type{nir.I64}, b.Int(nir.I64, 47), b.Int(nir.I64, 10))
	c.Use(b, "core.show.int", nil, b.Int(nir.I64, math.MinInt64))
	b.Return(b.Binary(nir.OpAdd, snapped, empty), c.Use(b, "geo.hypot", nil, b.Float(nir.F64, 3), b.Float(nir.F64, 4)))
	if err := b.Finish(); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	machine, err := c.Machine(b.Module(), interp.Config{Stdout: &out})
	if err != nil {
		t.Fatal(err)
	}
	got, err := machine.Call(t.Context(), b.Func)
	if err != nil || got[0] != 40 || got[1] != math.Float64bits(5) || out.String() != "-9223372036854775808" {
		t.Errorf("got %v, %v and the output %q", got, err, &out)
	}
}

func TestUseTakesAndGivesStrings(t *testing.T) {
	c, b := start(t)
	age := c.Use(b, "core.input", []nir.Type{nir.I64}, lang.Text(b, "Age? ")...)
	c.Use(b, "core.show.string", nil, lang.Text(b, "é\x00")...)
	c.Use(b, "core.show.int", nil, age)
	c.Use(b, "core.fail", nil, c.UseText(b, "core.input", nil, lang.Text(b, "")...)...)
	if err := b.Finish(); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	machine, err := c.Machine(b.Module(), interp.Config{Stdin: strings.NewReader("41\nenough\n"), Stdout: &out, Stderr: &out})
	if err != nil {
		t.Fatal(err)
	}
	_, err = machine.Call(t.Context(), b.Func)
	if exit, ok := errors.AsType[*interp.Exit](err); !ok || exit.Status != 1 || out.String() != "Age? é\x0041error: enough\n" {
		t.Errorf("got %v and the output %q", err, &out)
	}
}

func TestAUseThatDoesNotFitIsAMisuseOfTheBuilder(t *testing.T) {
	for _, c := range []struct {
		family         string
		generics, args []nir.Type
		want           string
	}{
		{"geo.hipot", nil, nil, "@f: geo.hipot: no loaded package has this family"},
		{"geo.hypot", nil, []nir.Type{nir.F64}, "it has 1 arguments but needs 2"},
		{"geo.hypot", nil, []nir.Type{nir.F64, nir.I64}, "argument 2 does not fit"},
		{"core.fail", nil, []nir.Type{nir.Ptr}, "it has 1 arguments but needs 2"},
		{"core.fail", nil, []nir.Type{nir.I64, nir.Ptr}, "argument 1 does not fit its parameter message"},
		{"geo.snap", nil, nil, "it has 0 type arguments but needs 1"},
		{"geo.snap", []nir.Type{nir.F32}, nil, "its type argument t cannot be f32"},
		{"geo.path.at", nil, []nir.Type{nir.Ptr, nir.I64}, "its result is not a number, a bool, a string or a handle"},
		{"core.input", nil, []nir.Type{nir.Ptr, nir.I64}, "its result is a string, which UseText returns"},
		{"geo.path.of", nil, []nir.Type{nir.Ptr}, "argument 1 does not fit its parameter point"},
	} {
		compiler, b := start(t)
		var args []*nir.Value
		for _, arg := range c.args {
			args = append(args, b.Zero(arg))
		}
		compiler.Use(b, c.family, c.generics, args...)
		if err := b.Finish(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

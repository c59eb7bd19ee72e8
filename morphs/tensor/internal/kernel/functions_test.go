package kernel

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
)

// interpreted returns an operation as a function on doubles.
func interpreted(t *testing.T, name string, element nir.Type) func(float64) float64 {
	t.Helper()
	f := scalarFunc(t, OpNamed(name), element)
	machine, err := interp.New(f.Module(), interp.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return func(x float64) float64 {
		results, err := machine.Call(t.Context(), f, f.Float(element, x).Bits())
		if err != nil {
			t.Fatal(err)
		}
		return f.Const(element, results[0]).Float()
	}
}

// samples returns edge cases, and numbers of every size and sign.
func samples() []float64 {
	xs := []float64{
		0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.Inf(-1), math.NaN(), math.MaxFloat64, math.MaxFloat32,
		math.SmallestNonzeroFloat64, math.SmallestNonzeroFloat32, 88.72, 88.73, -103.9, -104, 709, 709.79, -745.1, -745.2,
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		xs = append(xs, math.Float64frombits(r.Uint64()), r.NormFloat64(), 1+r.NormFloat64()/100, math.Ldexp(r.Float64()*2-1, r.IntN(40)-31))
	}
	return xs
}

// log is math.Log, which on some processors is wrong for subnormal numbers.
func log(x float64) float64 {
	if x > 0 && x < 0x1p-1022 {
		return math.Log(x*0x1p60) - 60*math.Ln2
	}
	return math.Log(x)
}

func TestFunctionsAreAccurate(t *testing.T) {
	for name, reference := range map[string]func(float64) float64{"exp": math.Exp, "log": log, "tanh": math.Tanh} {
		for element, mostUnits := range map[nir.Type]uint64{nir.F32: 1, nir.F64: 3} {
			ours, constants := interpreted(t, name, element), scalarFunc(t, Ops[0], element)
			for _, x := range samples() {
				x = constants.Float(element, x).Float()
				got, want := constants.Float(element, ours(x)), constants.Float(element, reference(x))
				units := max(got.Bits(), want.Bits()) - min(got.Bits(), want.Bits())
				if isNaN := math.IsNaN(want.Float()); isNaN != math.IsNaN(got.Float()) || !isNaN && units > mostUnits {
					t.Errorf("%s(%v) as %s is %v, want %v", name, x, element, got.Float(), want.Float())
				}
			}
		}
	}
}

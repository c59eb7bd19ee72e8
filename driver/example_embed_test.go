package driver_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/nir/text"
)

// must keeps the examples short.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A Go program builds a function, optimizes it, runs it and prints it as LLVM IR.
func Example() {
	ctx, sig := context.Background(), nir.Signature{Params: []nir.Type{nir.F64}, Results: []nir.Type{nir.F64}}
	m := nir.NewModule()
	exp, square := m.NewFunc("exp", sig), m.NewFunc("exp_square", sig)
	exp.Linkage, square.Linkage = nir.Imported, nir.Exported
	b := nir.NewBuilder(square)
	b.Return(b.Call(exp, b.Binary(nir.OpFMul, b.Params()[0], b.Params()[0])).Result())
	must(0, b.Finish())

	compiler := must(driver.New(driver.Config{Packages: morphs.Standard()}))
	must(compiler.Optimize(ctx, m, driver.Options{}))

	// The import is a Go function, and the code runs under limits.
	machine := must(compiler.Machine(m, interp.Config{Funcs: map[string]any{"exp": math.Exp}, MaxSteps: 1000, MaxMemory: 1 << 20}))
	results := must(machine.Call(ctx, square, math.Float64bits(2)))
	fmt.Printf("%.3f\n", math.Float64frombits(results[0]))

	llvm := must(compiler.Emit(m, "llvm", driver.Options{})) // or "cpp"; Object makes an object file
	fmt.Println(strings.Contains(string(llvm), "double @exp_square(double"))
	// Output:
	// 54.598
	// true
}

func TestAnyLanguageCanUseTensors(t *testing.T) {
	testtool.Find(t, "clang-19", "clang")
	compiler, m := must(driver.New(driver.Config{Packages: morphs.Standard()})), nir.NewModule()
	main := m.NewFunc("main", nir.Signature{Results: []nir.Type{nir.I32}})
	main.Linkage = nir.Exported
	b := nir.NewBuilder(main)
	floats := []nir.Type{nir.F32}
	a := compiler.Use(b, "tensor.ones", floats, b.Int(nir.I64, 3), b.Int(nir.I64, 4))
	twice := compiler.Use(b, "tensor.mul", floats, a, b.Float(nir.F32, 2))
	sum := compiler.Use(b, "tensor.sum", floats, compiler.Use(b, "tensor.add", floats, a, twice))
	b.Return(b.Convert(nir.OpFPToSI, sum, nir.I32))
	must(0, b.Finish())

	must(compiler.Optimize(t.Context(), m, driver.Options{}))
	if optimized := text.String(m); !strings.Contains(optimized, "op tensor.fused") {
		t.Errorf("nothing was fused:\n%s", optimized)
	}
	for _, host := range []string{"llvm", "cpp"} {
		if status := must(compiler.Run(t.Context(), m, host, driver.Options{}, driver.Process{})); status != 36 {
			t.Errorf("%s: the sum is %d, want 36", host, status)
		}
	}
}

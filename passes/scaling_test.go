package passes_test

import (
	"errors"
	"fmt"
	"runtime"
	"testing"

	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/gen"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/sdk/sdktest"
	"github.com/morphc/morphc/tests/fuzz"
)

// BenchmarkScaling runs the default pipeline on shapes that tempt a pass to be
// quadratic. The cost of an instruction should not depend on the size.
func BenchmarkScaling(b *testing.B) {
	pipeline, err := sdktest.Load(b, morphs.Standard()...).Pipelines().Named("")
	if err != nil {
		b.Fatal(err)
	}
	for _, shape := range shapes {
		for _, size := range []int{10_000, 100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, size), func(b *testing.B) {
				var instrs int
				var result *passes.Result
				for b.Loop() {
					b.StopTimer()
					m := build(b, size, shape.fill)
					instrs = countInstrs(m)
					runtime.GC()
					b.StartTimer()
					if result, err = passes.Run(b.Context(), m, pipeline, passes.Options{Workers: 1}); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*instrs), "ns/instr")
				if testing.Verbose() {
					b.Log("\n", result.Timings)
				}
			})
		}
	}
}

// BenchmarkPass runs each pass alone, on generated programs.
func BenchmarkPass(b *testing.B) {
	_, optimizer := fuzz.Standard(b)
	for _, pass := range optimizer.Passes {
		b.Run(pass.Name(), func(b *testing.B) {
			const programs = 100
			var instrs, seed int
			for b.Loop() {
				b.StopTimer()
				m := gen.Module(uint64(seed % programs))
				instrs, seed = instrs+countInstrs(m), seed+1
				b.StartTimer()
				if _, err := passes.Run(b.Context(), m, passes.Sequence(pass), passes.Options{Workers: 1}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(instrs), "ns/instr")
		})
	}
}

// TestShapesStayValid keeps the benchmark's programs, and the passes on them, in working order.
func TestShapesStayValid(t *testing.T) {
	pipeline, err := sdktest.Load(t, morphs.Standard()...).Pipelines().Named("")
	if err != nil {
		t.Fatal(err)
	}
	for _, shape := range shapes {
		t.Run(shape.name, func(t *testing.T) { run(t, build(t, 1000, shape.fill), pipeline, passes.Options{VerifyEach: true}) })
	}
}

func countInstrs(m *nir.Module) (n int) {
	for _, f := range m.Funcs() {
		for range f.Instrs() {
			n++
		}
	}
	return n
}

// shapes each add about size instructions to a function.
var shapes = []struct {
	name string
	fill func(w *writer, size int)
}{
	{"chain", func(w *writer, size int) {
		for i := range size / 2 {
			w.update(nir.OpXor, w.Binary(nir.OpMul, w.Get(w.sum), w.num(i|1)))
		}
	}},
	{"equalTerms", func(w *writer, size int) {
		w.Set(w.sum, w.n)
		for range size / 2 {
			w.update(nir.OpAdd, w.Binary(nir.OpMul, w.n, w.num(3)))
		}
	}},
	{"operations", func(w *writer, size int) { // alike but for an attribute
		family := w.Module().Family("test.pure")
		family.Effects = nir.Pure
		for i := range size / 2 {
			operation := &nir.Operation{Family: family, Attrs: nir.Record{{Name: "k", Value: nir.Int(i)}}}
			w.update(nir.OpXor, w.Domain(operation, []nir.Type{nir.I64}, w.n).Result())
		}
	}},
	{"handler", func(w *writer, size int) { // one for all calls, as a deferred call makes
		handler, end := w.NewBlock("handler"), w.NewBlock("end")
		w.Handler = handler
		for range size / 3 {
			w.update(nir.OpAdd, w.observe())
			w.Store(nir.Mem{Base: w.array}, w.Get(w.sum))
		}
		w.Handler = nil
		w.Jump(end)
		w.SetBlock(handler)
		w.update(nir.OpXor, w.Load(nir.I64, nir.Mem{Base: w.array}))
		w.Jump(end)
		w.SetBlock(end)
	}},
	{"objects", func(w *writer, size int) {
		previous := w.array
		for range size / 5 {
			object := w.Alloc(w.num(16), 0)
			w.Store(nir.Mem{Base: object}, previous)
			w.Store(nir.Mem{Base: object, Offset: 8}, w.Get(w.sum))
			w.update(nir.OpAdd, w.Load(nir.I64, nir.Mem{Base: previous, Offset: 8}))
			previous = object
		}
	}},
	{"fields", func(w *writer, size int) {
		table := w.Slot(int64(size))
		for i := range int64(size / 8) {
			w.when(w.Binary(nir.OpSLt, w.observe(), w.n), func() { w.Store(nir.Mem{Base: table, Offset: 8 * i}, w.Get(w.sum)) })
		}
		for i := range int64(size / 8) {
			w.update(nir.OpAdd, w.Load(nir.I64, nir.Mem{Base: table, Offset: 8 * i}))
		}
	}},
	{"elseIfs", func(w *writer, size int) {
		for i := range size / 5 {
			w.when(w.Binary(nir.OpEq, w.n, w.num(i)), func() {
				w.Return(w.observeValue(w.num(i)))
				w.SetBlock(w.NewBlock("dead"))
			})
		}
	}},
	{"states", func(w *writer, size int) { // a machine whose every step sets the next one
		state, head, end := w.Declare("state", nir.I64), w.NewBlock("head"), w.NewBlock("end")
		w.Set(state, w.n)
		w.Jump(head)
		w.SetBlock(head)
		choice := w.Switch(w.Get(state), end)
		for k := range size / 6 {
			w.SetBlock(w.NewBlock("step"))
			choice.AddCase(int64(k), w.Block())
			w.when(w.Binary(nir.OpSLt, w.observe(), w.n), func() { w.update(nir.OpAdd, w.element(w.n)) })
			w.Set(state, w.num(k+1))
			w.Jump(head)
		}
		w.SetBlock(end)
	}},
	{"callChain", func(w *writer, size int) {
		previous := w.Module().Func("observe")
		for i := range size / 6 {
			callee := newWriter(w.Module(), fmt.Sprint("f", i))
			if callee.Linkage = nir.Internal; i > 0 {
				callee.update(nir.OpAdd, callee.Call(previous, callee.array, callee.Get(callee.sum)).Result())
			}
			previous, w.err = callee.Func, errors.Join(w.err, callee.finish())
		}
		w.update(nir.OpAdd, w.Call(previous, w.array, w.n).Result())
	}},
	{"jumps", func(w *writer, size int) {
		for range size / 2 {
			w.update(nir.OpMul, w.n)
			w.jumpOn()
		}
	}},
	{"diamonds", func(w *writer, size int) {
		for i := range size / 6 {
			w.when(w.Binary(nir.OpSLt, w.Get(w.sum), w.num(i)), func() { w.update(nir.OpAdd, w.element(w.num(i))) })
		}
	}},
	{"threads", func(w *writer, size int) {
		flag := w.Declare("flag", nir.Bool)
		for range size / 7 {
			w.Set(flag, w.Bool(false))
			w.when(w.Binary(nir.OpSLt, w.Get(w.sum), w.n), func() { w.Set(flag, w.Binary(nir.OpEq, w.observe(), w.n)) })
			w.when(w.Get(flag), func() { w.Set(w.sum, w.observe()) })
		}
	}},
	{"checks", func(w *writer, size int) {
		for range size / 8 {
			w.update(nir.OpAdd, w.checkedElement(w.Get(w.sum)))
		}
	}},
	{"loops", func(w *writer, size int) {
		for range size / 14 {
			w.loop(w.n, func(i *nir.Value) { w.update(nir.OpAdd, w.checkedElement(i)) })
		}
	}},
	{"ladder", func(w *writer, size int) { // threading the loops' equal guards makes two rails with rungs between
		for range size / 9 {
			w.loop(w.n, func(i *nir.Value) { w.update(nir.OpXor, w.element(i)) })
			w.update(nir.OpMul, w.n)
		}
	}},
	{"constantLoops", func(w *writer, size int) {
		for range size / 8 {
			w.loop(w.num(3), func(i *nir.Value) { w.update(nir.OpMul, w.element(i)) })
		}
	}},
	{"loopNest", func(w *writer, size int) {
		var ends []func()
		for range size / 6 {
			i, end := w.openLoop(w.n)
			w.update(nir.OpXor, i)
			ends = append(ends, end)
		}
		w.close(ends)
	}},
	{"ifNest", func(w *writer, size int) {
		var ends []func()
		for range size / 5 {
			ends = append(ends, w.openIf(w.Binary(nir.OpSLt, w.Get(w.sum), w.n)))
			w.Set(w.sum, w.observe())
		}
		w.close(ends)
	}},
	{"switch", func(w *writer, size int) {
		w.loop(w.n, func(i *nir.Value) {
			join := w.NewBlock("join")
			choice := w.Switch(w.element(i), join)
			for k := range size / 3 {
				w.SetBlock(w.NewBlock("case"))
				choice.AddCase(int64(k), w.Block())
				w.update(nir.OpXor, w.Binary(nir.OpMul, w.n, w.num(k)))
				w.Jump(join)
			}
			w.SetBlock(join)
		})
	}},
	{"functions", func(w *writer, size int) {
		for i := range size / 30 {
			callee := newWriter(w.Module(), fmt.Sprint("f", i))
			for range 2 {
				callee.loop(callee.n, func(i *nir.Value) { callee.update(nir.OpAdd, callee.checkedElement(i)) })
			}
			w.err = errors.Join(w.err, callee.finish())
		}
	}},
}

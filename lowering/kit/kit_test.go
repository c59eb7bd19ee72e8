package kit_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
)

var (
	i8  = kit.Scalar(nir.I8)
	i64 = kit.Scalar(nir.I64)
	ptr = kit.Scalar(nir.Ptr)

	intToInt = kit.Signature{Params: []*kit.Shape{i64}, Result: i64}
)

func define(t *testing.T, m *nir.Module, sig kit.Signature, body func(*kit.Func)) *nir.Func {
	t.Helper()
	fn := m.NewFunc("f", sig.NIR())
	f := kit.NewFunc(fn, sig)
	body(f)
	if err := f.Finish(); err != nil {
		t.Fatal(err)
	}
	return fn
}

func machine(t *testing.T, m *nir.Module) *interp.Machine {
	t.Helper()
	machine, err := interp.New(m, interp.Config{CheckPromises: true})
	if err != nil {
		t.Fatal(err)
	}
	return machine
}

func wantResult(t *testing.T, fn *nir.Func, arg, want uint64) {
	t.Helper()
	got, err := machine(t, fn.Module()).Call(t.Context(), fn, arg)
	if err != nil || got[0] != want {
		t.Errorf("f(%d) = %v, %v; want %d", arg, got, err, want)
	}
}

func TestALargeCopyGoesOnTheHeapPastMaxSlot(t *testing.T) {
	for size, want := range map[int64]nir.Op{64: nir.OpSlot, 72: nir.OpAlloc} {
		block, sig := kit.Block(size, 8, false), kit.Signature{Result: kit.Empty}
		f := kit.NewFunc(nir.NewModule().NewFunc("f", sig.NIR()), sig)
		f.MaxSlot = 64
		if got := f.ZeroOf(block)[0].Op(); !block.IsLarge() || got != want {
			t.Errorf("a copy of %d bytes comes from %v, want %v", size, got, want)
		}
	}
}

func TestStructIsLaidOutAsInC(t *testing.T) {
	s := kit.Tuple(i8, kit.Tuple(kit.Scalar(nir.I32), i8), ptr, i8)
	if got := []int64{s.Offset(0), s.Offset(1), s.Offset(2), s.Offset(3), s.Size, s.Align}; !slices.Equal(got, []int64{0, 4, 16, 24, 32, 8}) {
		t.Errorf("offsets, size and alignment are %v", got)
	}
	if s.AllocFlags() != 0 || kit.Tuple(i64, i8).AllocFlags() != nir.NoScan {
		t.Error("only a shape without pointers may go unscanned")
	}
}

func TestStructThatKeepsDoublingDoesNotOverflow(t *testing.T) {
	s := i64
	for range 100 {
		s = kit.Tuple(s, s)
	}
	if s.Size != kit.MaxSize+1 {
		t.Errorf("size is %d", s.Size)
	}
}

func TestSmallAndLargeStructsAreValues(t *testing.T) {
	for _, fields := range []int{2, 40} {
		s, m := kit.Tuple(slices.Repeat([]*kit.Shape{i64}, fields)...), nir.NewModule()
		double := define(t, m, kit.Signature{Params: []*kit.Shape{s}, Result: s}, func(f *kit.Func) {
			own := f.Variable("own", s)
			f.Write(own, f.Args[0])
			n := f.Read(own.Field(1))[0]
			f.Write(own.Field(1), kit.Value{f.Binary(nir.OpAdd, n, n)})
			f.Ret(f.Read(own))
		})
		wantResult(t, define(t, m, intToInt, func(f *kit.Func) {
			place := f.OnHeap("place", s, nir.AnyClass)
			f.Write(place.Field(1), f.Args[0])
			before := f.Read(place)
			f.Write(place, f.ZeroOf(s))
			after := f.Invoke(double, s, before)
			f.Return(f.Binary(nir.OpAdd, f.FieldOf(s, before, 1)[0], f.FieldOf(s, after, 1)[0]))
		}), 5, 15)
	}
}

func TestClosureCarriesItsTagAndCaptures(t *testing.T) {
	m := nir.NewModule()
	sig := kit.Signature{Params: []*kit.Shape{ptr, i64}, Result: i64}
	var layout *kit.Closure
	define(t, m, sig, func(f *kit.Func) {
		layout = kit.NewClosure(f.Func, 7, i64)
		f.Return(f.Binary(nir.OpMul, layout.Capture(f, 0)[0], f.Args[1][0]))
	})
	wantResult(t, define(t, m, intToInt, func(f *kit.Func) {
		closure := layout.Make(f, f.Args[0])
		product, _ := f.InvokeAt(f.CodeOf(closure), i64, kit.Value{closure}, kit.Value{f.TagOf(closure)})
		f.Ret(product)
	}), 6, 42)
}

func TestConcatJoinsEmptyStringsToo(t *testing.T) {
	m := nir.NewModule()
	pool := kit.NewStrings(m)
	fn := define(t, m, kit.Signature{Result: kit.String}, func(f *kit.Func) {
		f.Ret(f.Concat(pool.Constant(f, ""), pool.Constant(f, "a\x00"), pool.Constant(f, "b"), pool.Constant(f, "")))
	})
	run := machine(t, m)
	joined, err := run.Call(t.Context(), fn)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := run.Bytes(joined[0], int64(joined[1])); string(got) != "a\x00b" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFinallyRunsOnceOnEachWayOut(t *testing.T) {
	const ends, jumps, returns, unwinds = 0, 1, 2, 3
	m := nir.NewModule()
	log := m.NewGlobal("log", 8, 8)
	note := func(f *kit.Func, digit int64) {
		at := nir.Mem{Base: f.Addr(log)}
		f.Store(at, f.Binary(nir.OpAdd, f.Binary(nir.OpMul, f.Load(nir.I64, at), f.I64(10)), f.I64(digit)))
	}
	fn := define(t, m, kit.Signature{Params: []*kit.Shape{i64}, Result: kit.Empty}, func(f *kit.Func) {
		when := func(way int64, then func()) { f.If(f.Binary(nir.OpEq, f.Args[0][0], f.I64(way)), then) }
		finally := func(digit int64, body func()) {
			f.Finally(body, func() { note(f, digit) }, func() func() { return f.Unwind })
		}
		out := f.NewTarget("out")
		finally(3, func() {
			finally(1, func() {
				when(jumps, func() { f.Goto(out) })
				when(returns, func() { f.Ret(nil) })
				when(unwinds, f.Unwind)
			})
			note(f, 2)
		})
		note(f, 4)
		f.FallTo(out.Block)
		note(f, 5)
		f.Ret(nil)
	})
	read := define(t, m, kit.Signature{Result: i64}, func(f *kit.Func) { f.Return(f.Load(nir.I64, nir.Mem{Base: f.Addr(log)})) })
	for way, want := range map[uint64]uint64{ends: 12345, jumps: 135, returns: 13, unwinds: 13} {
		run := machine(t, m)
		_, err := run.Call(t.Context(), fn, way)
		if got, _ := run.Call(t.Context(), read); got[0] != want || errors.Is(err, interp.ErrUnwind) != (way == unwinds) {
			t.Errorf("way %d logged %d and ended with %v; want %d", way, got[0], err, want)
		}
	}
}

package passes_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/morphc/morphc/nir"
)

// writer builds func(array ptr, n i64) i64, which returns a running sum.
type writer struct {
	*nir.Builder
	array, n *nir.Value
	sum      nir.Var
	failed   *nir.Block // shared by all checks
	err      error
}

func build(t testing.TB, size int, fill func(*writer, int)) *nir.Module {
	m := nir.NewModule()
	m.NewFunc("observe", nir.Signature{Params: []nir.Type{nir.I64}, Results: []nir.Type{nir.I64}}).Linkage = nir.Imported
	w := newWriter(m, "f")
	fill(w, size)
	if err := w.finish(); err != nil {
		t.Fatal(err)
	}
	return m
}

func newWriter(m *nir.Module, name string) *writer {
	f := m.NewFunc(name, nir.Signature{Params: []nir.Type{nir.Ptr, nir.I64}, Results: []nir.Type{nir.I64}})
	f.Linkage = nir.Exported
	w := &writer{Builder: nir.NewBuilder(f)}
	w.array, w.n, w.sum, w.failed = f.Params()[0], f.Params()[1], w.Declare("sum", nir.I64), w.NewBlock("failed")
	w.Set(w.sum, w.observeValue(w.n))
	nir.AtEnd(w.failed, nir.Pos{}).Trap(nir.Abort)
	return w
}

func (w *writer) finish() error {
	w.Return(w.Get(w.sum))
	return errors.Join(w.err, w.Finish())
}

func (w *writer) num(n int) *nir.Value { return w.Int(nir.I64, int64(n)) }

func (w *writer) update(op nir.Op, v *nir.Value) { w.Set(w.sum, w.Binary(op, w.Get(w.sum), v)) }

func (w *writer) observe() *nir.Value { return w.observeValue(w.Get(w.sum)) }

func (w *writer) observeValue(v *nir.Value) *nir.Value {
	return w.Call(w.Module().Func("observe"), v).Result()
}

func (w *writer) element(i *nir.Value) *nir.Value {
	return w.Load(nir.I64, nir.Mem{Base: w.PtrAdd(w.array, w.Binary(nir.OpMul, i, w.num(8))), Offset: 8})
}

func (w *writer) checkedElement(i *nir.Value) *nir.Value {
	w.check(w.Binary(nir.OpNe, w.array, w.Zero(nir.Ptr)))
	w.check(w.Binary(nir.OpULt, i, w.Load(nir.I64, nir.Mem{Base: w.array})))
	return w.element(i)
}

func (w *writer) check(ok *nir.Value) {
	passed := w.NewBlock("passed")
	w.Branch(ok, passed, w.failed)
	w.SetBlock(passed)
}

func (w *writer) jumpOn() {
	next := w.NewBlock("next")
	w.Jump(next)
	w.SetBlock(next)
}

func (w *writer) openIf(cond *nir.Value) (end func()) {
	then, join := w.NewBlock("then"), w.NewBlock("join")
	w.Branch(cond, then, join)
	w.SetBlock(then)
	return func() {
		w.Jump(join)
		w.SetBlock(join)
	}
}

func (w *writer) openLoop(limit *nir.Value) (i *nir.Value, end func()) {
	head, body, done := w.NewBlock("head"), w.NewBlock("body"), w.NewBlock("done")
	i = head.AddParam(nir.I64)
	w.Jump(head, w.num(0))
	w.SetBlock(head)
	w.Branch(w.Binary(nir.OpSLt, i, limit), body, done)
	w.SetBlock(body)
	return i, func() {
		w.Jump(head, w.Binary(nir.OpAdd, i, w.num(1)))
		w.SetBlock(done)
	}
}

func (w *writer) when(cond *nir.Value, body func()) {
	end := w.openIf(cond)
	body()
	end()
}

func (w *writer) loop(limit *nir.Value, body func(i *nir.Value)) {
	i, end := w.openLoop(limit)
	body(i)
	end()
}

func (w *writer) close(ends []func()) {
	for _, end := range slices.Backward(ends) {
		end()
	}
}

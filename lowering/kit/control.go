package kit

import "github.com/morphc/morphc/nir"

// Choose returns the value, of shape s, of whichever of yes and no cond selects.
func (f *Func) Choose(s *Shape, cond *nir.Value, yes, no func() Value) Value {
	chosen := f.Variable("", s)
	f.IfElse(cond, func() { f.Write(chosen, yes()) }, func() { f.Write(chosen, no()) })
	return f.Read(chosen)
}

// Check goes on only if ok is true. Otherwise it runs the code of fail, which
// must not come back: it jumps away, or calls a function that never returns.
func (f *Func) Check(ok *nir.Value, fail func()) {
	if ok.IsInt(1) {
		return
	}
	passed, failed := f.NewBlock("ok"), f.NewBlock("fail")
	f.Branch(ok, passed, failed)
	f.SetBlock(failed)
	fail()
	if !f.Finished() {
		f.Unreachable()
	}
	f.SetBlock(passed)
}

// NotNull returns whether p points anywhere.
func (f *Func) NotNull(p *nir.Value) *nir.Value { return f.Binary(nir.OpNe, p, f.Zero(p.Type())) }

// Below returns whether 0 <= index < length, for a length that is not negative.
func (f *Func) Below(index, length *nir.Value) *nir.Value { return f.Binary(nir.OpULt, index, length) }

// Count runs body for each i64 from low up to, but not including, the value that
// high gives before each turn. The body may go to next, or to done to leave.
func (f *Func) Count(name string, low *nir.Value, high func() *nir.Value, body func(i *nir.Value, next, done *Target)) {
	counter := f.Declare(name, nir.I64)
	f.Set(counter, low)
	head, turn, next, done := f.NewBlock("for"), f.NewBlock("body"), f.NewTarget("next"), f.NewTarget("endfor")
	f.FallTo(head)
	i := f.Get(counter)
	f.Branch(f.Binary(nir.OpSLt, i, high()), turn, done.Block)
	f.SetBlock(turn)
	body(i, next, done)
	f.FallTo(next.Block)
	f.Set(counter, f.Binary(nir.OpAdd, i, f.I64(1)))
	f.Jump(head)
	f.SetBlock(done.Block)
}

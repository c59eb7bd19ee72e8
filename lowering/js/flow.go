package js

import (
	"slices"

	"github.com/morphc/morphc/nir"
)

// live reports whether control can get here. Code that it cannot reach adds nothing to any type.
func (f *function) live() bool { return !f.Finished() && f.reaches(f.Block()) }

// reaches relies on a block's forward edges being there before code is added to it.
func (f *function) reaches(b *nir.Block) bool {
	reached, known := f.reach[b]
	if !known {
		f.reach[b] = false
		reached = b == f.Entry() || slices.ContainsFunc(b.Preds(), func(e *nir.Edge) bool { return f.reaches(e.From()) })
		f.reach[b] = reached
	}
	return reached
}

// stop ends code that control never leaves.
func (f *function) stop() value {
	if !f.Finished() {
		f.Unreachable()
	}
	return value{}
}

// goOn continues in a block, and reports whether control can get there.
func (f *function) goOn(b *nir.Block) bool {
	f.SetBlock(b)
	if f.live() {
		return true
	}
	f.stop()
	return false
}

func (f *function) branch(cond *nir.Value, yes, no *nir.Block) {
	switch {
	case !cond.IsConst():
		f.Branch(cond, yes, no)
	case cond.Bits() != 0:
		f.Jump(yes)
	default:
		f.Jump(no)
	}
}

// A merge joins the values of several paths. How the result is held is known only when all have been seen.
type merge struct {
	blocks []*nir.Block
	values []value
}

// arrive leaves the current block open, for finish to end.
func (f *function) arrive(m *merge, v value) {
	if !f.live() || v.parts == nil {
		f.stop()
		return
	}
	m.blocks, m.values = append(m.blocks, f.Block()), append(m.values, v)
}

func (f *function) finish(m *merge) value {
	switch len(m.blocks) {
	case 0:
		return f.stop()
	case 1:
		f.SetBlock(m.blocks[0])
		return m.values[0]
	}
	var t typ
	for _, v := range m.values {
		t = f.p.join(t, v.typ)
	}
	r, done := repOf(t), f.NewBlock("merge")
	result := f.Variable("", r.shape())
	for i, b := range m.blocks {
		f.SetBlock(b)
		f.Write(result, f.convert(m.values[i], r))
		f.Jump(done)
	}
	f.SetBlock(done)
	return f.typed(value{rep: r, parts: f.Read(result)}, t)
}

// when adds a path on which cond is true to m, and goes on where it is false. It reports whether that can happen.
func (f *function) when(m *merge, cond *nir.Value, then func() value) bool {
	if cond.IsInt(0) {
		return f.live()
	}
	yes, no := f.NewBlock("then"), f.NewBlock("else")
	f.branch(cond, yes, no)
	if f.goOn(yes) {
		f.arrive(m, then())
	}
	return f.goOn(no)
}

func (f *function) choose(cond *nir.Value, yes, no func() value) value {
	switch {
	case !f.live():
		return f.stop()
	case cond.IsInt(0):
		return no()
	case cond.IsConst():
		return yes()
	}
	var m merge
	if f.when(&m, cond, yes) {
		f.arrive(&m, no())
	}
	return f.finish(&m)
}

// split goes one way for a value of some kinds, and another for the rest.
func (f *function) split(v value, mask kinds, yes, no func(value) value) value {
	return f.choose(f.is(v, mask), func() value { return yes(f.narrow(v, mask)) }, func() value { return no(f.narrow(v, ^mask)) })
}

// require returns v where it is of some kinds. For the rest it calls fail, which throws.
func (f *function) require(v value, mask kinds, fail func(value) value) value {
	return f.split(v, mask, same, fail)
}

func same(v value) value { return v }

// andThen is a short-circuit and.
func (f *function) andThen(first *nir.Value, second func() *nir.Value) *nir.Value {
	return f.condition(f.choose(first, func() value { return boolValue(second()) }, func() value { return boolValue(f.Bool(false)) }))
}

func (f *function) condition(v value) *nir.Value { return f.convert(v, repBool)[0] }

// The next four fold constants, so that a path which the types rule out is never lowered.

func (f *function) pick(cond, yes, no *nir.Value) *nir.Value {
	switch {
	case cond.IsInt(0):
		return no
	case cond.IsConst():
		return yes
	}
	return f.Select(cond, yes, no)
}

func (f *function) not(a *nir.Value) *nir.Value {
	if a.IsConst() {
		return f.Bool(a.IsInt(0))
	}
	return f.Not(a)
}

func (f *function) and(a, b *nir.Value) *nir.Value {
	switch {
	case a.IsConst():
		return f.pick(a, b, a)
	case b.IsConst():
		return f.pick(b, a, b)
	}
	return f.Binary(nir.OpAnd, a, b)
}

func (f *function) or(a, b *nir.Value) *nir.Value {
	switch {
	case a.IsConst():
		return f.pick(a, a, b)
	case b.IsConst():
		return f.pick(b, b, a)
	}
	return f.Binary(nir.OpOr, a, b)
}

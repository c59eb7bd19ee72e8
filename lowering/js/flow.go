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
	if f.SetBlock(b); f.live() {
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
	if f.branch(cond, yes, no); f.goOn(yes) {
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

// is returns whether v is of one of some kinds. The mask has all of kNumber or none of it.
func (f *function) is(v value, mask kinds) *nir.Value {
	yes, no := v.all()&mask, v.all()&^mask
	switch {
	case yes == 0 || no == 0:
		return f.Bool(yes != 0)
	case no == kUndefined:
		return f.not(f.missing(v))
	case yes == kUndefined:
		return f.missing(v)
	case !yes.has(kCell):
		return f.isImmediate(f.word(v), yes)
	case !no.has(kCell) && (!yes.within(kCell) || no.within(kNullish)):
		return f.not(f.isImmediate(f.word(v), no))
	case !no.has(kCell):
		return f.Binary(nir.OpULt, f.Binary(nir.OpSub, f.bits(f.word(v)), f.I64(firstCell)), f.I64(numberOffset-firstCell))
	}
	f.needShape(v)
	return f.condition(f.choose(f.is(v, kCell), func() value {
		kind := f.Load(nir.I64, f.member(f.shapeOf(f.word(v)), "$kind"))
		return boolValue(f.Binary(nir.OpNe, f.Binary(nir.OpAnd, kind, f.I64(int64(yes&kCell))), f.I64(0)))
	}, func() value { return boolValue(f.is(value{v.only(^kCell), v.rep, v.parts}, mask)) }))
}

func (f *function) isImmediate(word *nir.Value, k kinds) *nir.Value {
	is := f.Bool(false)
	if k.has(kUndefined) {
		is = f.Binary(nir.OpEq, word, f.Zero(nir.Ptr))
	}
	if k.has(kNull) {
		is = f.or(is, f.Binary(nir.OpEq, word, f.immediate(wordNull)))
	}
	if k.has(kBool) {
		is = f.or(is, f.Binary(nir.OpEq, f.Binary(nir.OpOr, f.bits(word), f.I64(1)), f.I64(wordFalse+1)))
	}
	if k.has(kNumber) {
		is = f.or(is, f.Binary(nir.OpULe, f.I64(numberOffset), f.bits(word)))
	}
	return is
}

// hasShape returns whether v is a cell with that shape.
func (f *function) hasShape(v value, shape func() *nir.Value) *nir.Value {
	f.needShape(v)
	return f.andThen(f.is(v, kCell), func() *nir.Value { return f.Binary(nir.OpEq, f.shapeOf(f.word(v)), shape()) })
}

// bySite calls each for the value as one of each of its sites, and then for what is left. Arrays are left.
func (f *function) bySite(v value, each func(value) value) value {
	var m merge
	v = f.typed(v, v.typ)
	for _, s := range v.sitesWhere(func(s *site) bool { return s.role != arraySite }) {
		if v.site() == s {
			break
		}
		if !f.when(&m, f.isSite(v, s), func() value { return each(f.typed(v, typeOf(s))) }) {
			return f.finish(&m)
		}
		v.sites = v.sitesWhere(func(other *site) bool { return other != s })
	}
	if v = f.typed(v, v.typ); f.live() {
		f.arrive(&m, each(v))
	}
	return f.finish(&m)
}

func (f *function) isSite(v value, s *site) *nir.Value {
	switch {
	case s.isStatic():
		return f.Binary(nir.OpEq, f.word(v), f.Addr(f.out.object(s)))
	case len(v.only(s.kind).sites) == 1:
		return f.is(v, s.kind)
	case s.role == recordSite:
		return f.hasShape(v, func() *nir.Value { return f.Addr(f.out.recordShape(s)) })
	}
	return f.andThen(f.is(v, kFunction), func() *nir.Value {
		return f.Binary(nir.OpEq, f.Load(nir.Ptr, f.member(f.word(v), "$code")), f.Addr(f.out.code(s)))
	})
}

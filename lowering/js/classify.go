package js

import "github.com/morphc/morphc/nir"

// This file finds out, as the program runs, which kind or site a value is of.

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
	v = f.typed(v, v.typ)
	if f.live() {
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

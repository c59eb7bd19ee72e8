package js

import (
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/nir"
)

var typedElements = []struct {
	kind kinds
	element
}{{kFloat64s, doubleElement}, {kInt32s, int32Element}, {kUint8s, byteElement}}

func (p *program) arraySite(owner *instance, key any) *site {
	return entry(&owner.sites, key, func() *site {
		s := p.newSite(arraySite, kArray, "Array")
		s.items = &cell{}
		return s
	})
}

// itemsOf returns the type of the items of an array.
func (f *function) itemsOf(array value) (t typ) {
	if array.typ = f.resolve(array.typ); array.kinds.has(kArray) {
		return anything
	}
	for _, s := range array.only(kArray).sites {
		t = f.p.join(t, f.read(s.items))
	}
	return t
}

// flowItems notes that v may be put in an array.
func (f *function) flowItems(array, v value) {
	if array.typ = f.resolve(array.typ); array.kinds.has(kArray) {
		f.generic(v)
	}
	for _, s := range array.only(kArray).sites {
		f.flow(s.items, v)
	}
}

func (f *function) plainArrayShape() *nir.Value {
	return f.Addr(f.out.instanceShape(f.p.builtinNamed("Array")))
}

// isPlain returns whether v is an array that is not frozen and has no other properties. A closed one counts as that.
func (f *function) isPlain(v value) *nir.Value {
	if t := f.resolve(v.typ); !t.kinds.has(kArray) {
		return f.is(v, kArray)
	}
	return f.hasShape(v, f.plainArrayShape)
}

func (f *function) newArray(s *site, items []value) value {
	if !f.live() {
		return f.stop()
	}
	address, length := f.Alloc(f.I64(f.p.layout.sizes["List"]), nir.FixedOffsets), f.I64(int64(len(items)))
	array := f.wordOf(typeOf(s), address)
	f.Store(f.member(address, "$shape"), f.plainArrayShape())
	if len(items) == 0 {
		return array
	}
	data := f.Alloc(f.I64(wordSize*length.Int()), 0)
	for i, item := range items {
		f.flowItems(array, item)
		f.Store(f.elementAt(wordElement, data, f.I64(int64(i))), f.word(item))
	}
	f.Store(f.member(address, "$length"), length)
	f.Store(f.member(address, "$capacity"), length)
	f.Store(f.member(address, "$data"), data)
	return array
}

func isSpread(e tsx.Expr) bool {
	_, spreads := e.(*tsx.Spread)
	return spreads
}

// minTable is the size from which an array of literals is copied from data, rather than built by code.
const minTable = 16

// array lowers a list of items, some of which may be spread. key tells its site from others of the function.
func (f *function) array(key any, items []tsx.Expr) value {
	s := f.p.arraySite(f.in, key)
	if len(items) >= minTable && !slices.ContainsFunc(items, func(e tsx.Expr) bool { _, ok := e.(*tsx.Literal); return !ok }) {
		return f.table(s, items)
	}
	var first []value
	for len(items) > 0 && !isSpread(items[0]) {
		first, items = append(first, f.expr(items[0])), items[1:]
	}
	array := f.newArray(s, first)
	for _, item := range items {
		if spread, spreads := item.(*tsx.Spread); spreads {
			f.appendAll(array, f.iterate(f.expr(spread.Value), spread.Value))
		} else {
			f.append(array, f.expr(item))
		}
	}
	return array
}

func (f *function) table(s *site, items []tsx.Expr) value {
	array := f.newArray(s, nil)
	for _, item := range items {
		f.flowItems(array, f.literal(item.(*tsx.Literal)))
	}
	words := f.out.global(staticKey{s, "table"}, "js.table", func(g *nir.Global) {
		var words []datum
		for _, item := range items {
			words = append(words, f.out.constant(item.(*tsx.Literal)))
		}
		setWords(g, words)
		g.ReadOnly = true
	})
	f.runtime("appendWords", f.borrowed(array), f.raw(f.Addr(words)), f.number(0), f.number(float64(len(items))))
	return array
}

// append adds to an array that is plain.
func (f *function) append(array, v value) {
	if !f.live() {
		return
	}
	f.flowItems(array, v)
	length := f.lengthOf(array)
	next := f.Binary(nir.OpAdd, length, f.I64(1))
	f.choose(f.Binary(nir.OpSLt, length, f.Load(nir.I64, f.member(f.word(array), "$capacity"))), f.undefined, func() value {
		return f.runtime("reserve", f.borrowed(array), intValue(kInteger, next))
	})
	f.Store(f.elementAt(wordElement, f.dataOf(array), length), f.word(v))
	f.Store(f.member(f.word(array), "$length"), next)
}

func (f *function) appendAll(array value, items cursor) {
	head, done := f.NewBlock("spread"), f.NewBlock("done")
	if f.fallTo(head) {
		f.append(array, items(done))
		f.JumpIfOpen(head)
	}
	f.goOn(done)
}

// inBounds returns whether key, a number or undefined, is an index of v, and that index.
func (f *function) inBounds(v, key value) (ok, index *nir.Value) {
	if !key.kinds.has(kFraction) {
		index = f.integer(key)
		return f.and(f.not(f.missing(key)), f.Below(index, f.lengthOf(v))), index
	}
	x := f.double(key)
	sum, index := f.rounded(x)
	exact := f.Binary(nir.OpFEq, f.Binary(nir.OpFSub, sum, f.Float(nir.F64, rounder)), x)
	return f.and(exact, f.Below(index, f.lengthOf(v))), index
}

// itemAt returns an item, of an array or a typed array, whose index is in bounds.
func (f *function) itemAt(v value, index *nir.Value) value {
	var m merge
	for _, e := range typedElements {
		if !f.when(&m, f.is(v, e.kind), func() value { return f.loadElement(e.element, f.dataOf(v), index) }) {
			return f.finish(&m)
		}
		v = f.narrow(v, ^e.kind)
	}
	f.arrive(&m, f.wordOf(f.itemsOf(v), f.Load(nir.Ptr, f.elementAt(wordElement, f.dataOf(v), index))))
	return f.finish(&m)
}

// setItemAt is the store that matches itemAt. An array must not be frozen.
func (f *function) setItemAt(v value, index *nir.Value, item value) {
	var m merge
	store := func(e element, converted *nir.Value) value {
		f.Store(f.elementAt(e, f.dataOf(v), index), converted)
		return f.undefined()
	}
	for _, e := range typedElements {
		if !f.when(&m, f.is(v, e.kind), func() value { return store(e.element, f.asElement(e.element, item)) }) {
			f.finish(&m)
			return
		}
		v = f.narrow(v, ^e.kind)
	}
	f.flowItems(v, item)
	f.arrive(&m, store(wordElement, f.word(item)))
	f.finish(&m)
}

// hasNoItems reports whether v is a closed literal whose only property is length, as Array.from is often given.
func (f *function) hasNoItems(v value) bool {
	s := f.resolve(v.typ).site()
	if s == nil || s.role != recordSite || s.class != nil {
		return false
	}
	s.size.add(f.in)
	return !slices.ContainsFunc(s.order, func(fl *field) bool { return fl.key != lengthKey })
}

// keyed chooses the way to object[key]. The fast one is for an index into a value of some kinds.
func (f *function) keyed(object, key value, thrower string, indexed kinds, fast func(object, key value) value, slow func(object, key value) value) value {
	object = f.present(object, thrower, func() value { return key })
	if !f.live() {
		return f.stop()
	}
	if object.kinds.has(kOpaque) {
		if indexed = kArray; !f.repeats() {
			return slow(object, key)
		}
	}
	byObject := func(key value) value {
		return f.split(object, indexed, func(v value) value { return fast(v, key) }, func(v value) value { return slow(v, key) })
	}
	if key.all().within(kNumber | kUndefined) {
		return byObject(key)
	}
	return f.split(key, kNumber, byObject, func(key value) value { return slow(object, key) })
}

func (f *function) getKeyed(object, key value) value {
	return f.keyed(object, key, "throwCannotRead", kString|kArray|kTyped, func(object, key value) value {
		ok, index := f.inBounds(object, key)
		return f.choose(ok, func() value {
			return f.split(object, kString,
				func(text value) value { return f.runtime("characterAt", text, intValue(kNatural, index)) },
				func(v value) value { return f.itemAt(v, index) })
		}, func() value {
			return f.split(object, kArray, func(array value) value {
				odd := f.runtime("getOddItem", f.borrowed(array), key)
				return f.typed(odd, f.p.join(f.itemsOf(array), typ{kinds: kUndefined}))
			}, func(value) value { return f.undefined() })
		})
	}, func(object, key value) value {
		f.lookUpAny(key, object.all())
		return f.runtime("getKeyed", object, key)
	})
}

func (f *function) setKeyed(object, key, v value) {
	f.keyed(object, key, "throwCannotSet", kArray|kTyped, func(object, key value) value {
		var m merge
		for _, e := range typedElements {
			if !f.when(&m, f.is(object, e.kind), func() value { return f.setTyped(e.element, object, key, v) }) {
				return f.finish(&m)
			}
			object = f.narrow(object, ^e.kind)
		}
		f.flowItems(object, v)
		f.flowItems(object, f.undefined()) // an index past the end leaves holes
		ok, index := f.inBounds(object, key)
		f.arrive(&m, f.choose(f.and(ok, f.isPlain(object)), func() value {
			f.Store(f.elementAt(wordElement, f.dataOf(object), index), f.word(v))
			return f.undefined()
		}, func() value { return f.runtime("setOddItem", f.borrowed(object), key, f.borrowed(v)) }))
		return f.finish(&m)
	}, func(object, key value) value { return f.runtime("setKeyed", object, key, v) })
}

func (f *function) setTyped(e element, object, key, v value) value {
	converted := f.asElement(e, v)
	ok, index := f.inBounds(object, key)
	f.If(ok, func() { f.Store(f.elementAt(e, f.dataOf(object), index), converted) })
	return f.undefined()
}

// A cursor adds code that gives the next item, or goes to done.
type cursor func(done *nir.Block) value

func (f *function) iterate(source value, named tsx.Expr) cursor {
	name := func() value {
		if call, isCall := named.(*tsx.Call); isCall {
			return f.text(describe(call.Callee) + " is not a function or its return value")
		}
		return f.text(describe(named))
	}
	if !source.all().within(kArray | kTyped | kNullish) {
		return f.cursorOver(f.runtime("iterate", source, name()))
	}
	source = f.require(source, ^kNullish, func(nullish value) value { return f.runtime("throwNotIterable", nullish, name()) })
	position := f.Declare("position", nir.I64)
	f.Set(position, f.I64(0))
	return func(done *nir.Block) value {
		index, more := f.Get(position), f.NewBlock("item")
		if f.Branch(f.Binary(nir.OpSLt, index, f.lengthOf(source)), more, done); !f.goOn(more) {
			return f.stop()
		}
		f.Set(position, f.Binary(nir.OpAdd, index, f.I64(1)))
		return f.itemAt(source, index)
	}
}

func (f *function) cursorOver(iterator value) cursor {
	return func(done *nir.Block) value {
		more := f.NewBlock("item")
		if f.branch(f.truthy(f.runtime("advance", iterator)), more, done); !f.goOn(more) {
			return f.stop()
		}
		return f.wordOf(anything, f.Load(nir.Ptr, f.member(f.word(iterator), "$current")))
	}
}

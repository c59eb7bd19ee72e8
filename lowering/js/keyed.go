package js

import "github.com/morphc/morphc/nir"

// This file lowers object[key], and the items of arrays, typed arrays and strings.

var typedElements = []struct {
	kind kinds
	element
}{{kFloat64s, doubleElement}, {kInt32s, int32Element}, {kUint8s, byteElement}}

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

// keyed chooses the way to object[key]. The fast one is for an index into a value of some kinds.
func (f *function) keyed(object, key value, thrower string, indexed kinds, fast func(object, key value) value, slow func(object, key value) value) value {
	object = f.present(object, thrower, func() value { return key })
	if !f.live() {
		return f.stop()
	}
	if object.kinds.has(kOpaque) {
		if !f.repeats() {
			return slow(object, key)
		}
		indexed = kArray // of a value that may be anything, only the likeliest kind is worth the code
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

package js

import (
	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/nir"
)

// kOpaque are the kinds of which any property has to be looked up.
const kOpaque = kObject | kFunction

var lengthKey = tsx.Key{Name: "length"}

// keyValue returns a key as a string.
func (f *function) keyValue(key tsx.Key) value {
	if key.Computed != nil {
		return f.toText(f.expr(key.Computed))
	}
	return f.ofKind(kString, f.Addr(f.out.key(key)))
}

func (f *function) lookUpKey(key tsx.Key, v value, on kinds) {
	if key.Computed != nil {
		f.lookUpAny(v, on)
	} else {
		f.lookUp(key.Name, on)
	}
}

// present returns object, or throws if it has no properties. The slow paths of opaque objects do that themselves.
func (f *function) present(object value, thrower string, key func() value) value {
	if object = f.typed(object, object.typ); object.kinds.has(kOpaque) {
		return object
	}
	return f.require(object, ^kNullish, func(nullish value) value { return f.runtime(thrower, nullish, key()) })
}

// knownMember returns the method, accessor or constant that key is for every value of type t, or nil.
func (f *function) knownMember(t typ, key tsx.Key) *member {
	var m *member
	switch s := t.site(); {
	case s != nil && s.role == builtinSite:
		m = s.builtin.find(key, true)
	case s != nil && s.class != nil:
		m = s.class.find(key, s.role == classSite)
		if s.role == classSite && key.Private != 0 {
			m = s.class.own(key, true)
		}
	case t.kinds.has(kReference) && f.p.Stored[key.Name] && !f.inLibrary(): // an own property may hide it
	case f.p.builtinFor(t.all()) != nil:
		m = f.p.builtinFor(t.all()).find(key, false)
	}
	if m == nil || m.isField() && m.constant == nil {
		return nil
	}
	return m
}

func (f *function) get(object value, key tsx.Key) value {
	if t, isRaw := f.rawMember(key); isRaw {
		return f.loadAs(t, f.member(f.word(f.generic(object)), key.Name))
	}
	object = f.present(object, "throwCannotRead", func() value { return f.keyValue(key) })
	if fields, t := f.sharedField(object, key, nil); fields != nil {
		return f.loadAs(t, f.fieldAt(object, fields[0]))
	}
	return f.bySite(object, func(object value) value {
		if fields, t := f.sharedField(object, key, nil); fields != nil {
			return f.loadAs(t, f.fieldAt(object, fields[0]))
		}
		switch s, m := object.site(), f.knownMember(object.typ, key); {
		case m != nil && m.constant != nil:
			return f.literal(m.constant)
		case m != nil && m.method != nil:
			return f.static(m.method)
		case m != nil && m.getter != nil:
			return f.callInstance(m.getter.code, value{}, object, arguments{})
		case m != nil || s == nil || s.class == nil:
		case s.role == recordSite && key == tsx.Key{Name: "constructor"} && s.class.find(key, false) == nil:
			return f.static(s.class.object)
		case s.role == classSite && key == tsx.Key{Name: "name"} && s.class.find(key, true) == nil:
			return f.text(s.name)
		}
		if key != lengthKey {
			return f.getOpen(object, key)
		}
		return f.split(object, kString|kArray|kTyped,
			func(v value) value { return intValue(kNatural, f.lengthOf(v)) },
			func(v value) value { return f.getOpen(v, key) })
	})
}

// newCache returns the cache of one access. The library fills it in; see Cache in layout.d.ts.
func (f *function) newCache() *nir.Value {
	size := f.p.layout.sizes["Cache"]
	return f.Addr(f.out.module.NewGlobal("js.cache", size, wordSize))
}

func (f *function) hitsCache(object value, cache *nir.Value, shape string) *nir.Value {
	if !f.repeats() {
		return f.Bool(false)
	}
	return f.hasShape(object, func() *nir.Value { return f.Load(nir.Ptr, f.member(cache, shape)) })
}

func (f *function) getOpen(object value, key tsx.Key) value {
	f.lookUp(key.Name, object.all())
	object, cache := f.generic(object), f.newCache()
	return f.choose(f.hitsCache(object, cache, "$seen"), func() value {
		holder := f.Load(nir.Ptr, f.member(cache, "$holder"))
		slots := f.Select(f.NotNull(holder), holder, f.word(object))
		return f.loadElement(wordElement, slots, f.Load(nir.I64, f.member(cache, "$slot")))
	}, func() value { return f.runtime("getCached", object, f.keyValue(key), f.raw(cache)) })
}

func (f *function) set(object value, key tsx.Key, v value) {
	if t, isRaw := f.rawMember(key); isRaw {
		f.storeAs(t, f.member(f.word(f.generic(object)), key.Name), f.generic(v))
		return
	}
	object = f.present(object, "throwCannotSet", func() value { return f.keyValue(key) })
	if fields, t := f.sharedField(object, key, &v); fields != nil {
		f.storeAs(t, f.fieldAt(object, fields[0]), v)
		return
	}
	f.bySite(object, func(object value) value {
		fields, t := f.sharedField(object, key, &v)
		switch m := f.knownMember(object.typ, key); {
		case fields != nil:
			f.storeAs(t, f.fieldAt(object, fields[0]), v)
		case m != nil && m.setter != nil:
			f.callInstance(m.setter.code, value{}, object, arguments{list: []value{v}})
		case key == lengthKey && object.all() == kArray:
			f.flowItems(object, f.undefined())
			f.runtime("setLength", f.borrowed(object), v)
		default:
			f.lookUp(key.Name, object.all()&^kObject) // it may be an accessor of a built-in
			f.storeOpen("setCached", object, key, v)
		}
		return f.undefined()
	})
}

// storeOpen sets or defines a property. A hit may also add it, by changing the shape.
func (f *function) storeOpen(slow string, object value, key tsx.Key, v value) {
	object, v = f.generic(object), f.generic(v)
	cache := f.newCache()
	f.choose(f.hitsCache(object, cache, "$seen"), func() value {
		f.Store(f.elementAt(wordElement, f.word(object), f.Load(nir.I64, f.member(cache, "$slot"))), f.word(v))
		f.Store(f.member(f.word(object), "$shape"), f.Load(nir.Ptr, f.member(cache, "$becomes")))
		return f.undefined()
	}, func() value { return f.runtime(slow, object, f.keyValue(key), v, f.raw(cache)) })
}

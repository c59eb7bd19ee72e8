package js

import (
	"fmt"
	"slices"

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

// isField reports whether key is a field of the objects of a closed site: one that they have, or could be given.
func (f *function) isField(s *site, key tsx.Key) bool {
	switch {
	case s.role == classSite:
		m := s.class.own(key, true)
		return m != nil && m.isField()
	case s.role != recordSite:
		return false
	case s.class != nil && s.class.find(key, false) != nil:
		return s.class.find(key, false).isField() && (s.settled[key] || !f.isUniversal(key))
	}
	return s.settled[key] && key.Private == 0 || key.Private == 0 && !f.isUniversal(key)
}

// isUniversal reports whether every object inherits key.
func (f *function) isUniversal(key tsx.Key) bool {
	return key.Name == "constructor" || f.p.builtinNamed("Object").own(key, false) != nil
}

// sharedField returns the fields of v's sites for key, if they lie alike, so that the site does not matter.
func (f *function) sharedField(v value, key tsx.Key, stored *value) (fields []*field, t typ) {
	if v.kinds != 0 || slices.ContainsFunc(v.sites, func(s *site) bool { return !f.isField(s, key) }) {
		return nil, t
	}
	for _, s := range v.sites {
		fl := f.fieldOf(s, key)
		if stored != nil {
			f.flow(&fl.cell, *stored)
		}
		fields, t = append(fields, fl), f.p.join(t, f.read(&fl.cell))
	}
	if slices.ContainsFunc(fields, func(fl *field) bool {
		return fl.offset != fields[0].offset || storedRepOf(fl.typ) != storedRepOf(t)
	}) {
		return nil, t
	}
	return fields, t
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
	return f.Addr(f.out.module.NewGlobal(f.out.unique("js.cache"), size, wordSize))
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
			f.runtime("setLength", borrowed(object), v)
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

// spareSlots is the room for more properties that an open literal has if it is likely to get some.
const spareSlots = 4

func (f *function) object(e *tsx.Object) value {
	var keys []string
	var values []value
	seen := map[string]bool{}
	for _, p := range e.Properties {
		if p.Kind != tsx.FieldProperty && p.Kind != tsx.MethodProperty || p.Key.Computed != nil || seen[p.Key.Name] {
			break
		}
		seen[p.Key.Name] = true
		keys, values = append(keys, p.Key.Name), append(values, f.expr(p.Value))
	}
	if !f.live() {
		return f.stop()
	}
	rest := e.Properties[len(keys):]
	if s := f.recordSite(keys, rest); s != nil {
		for _, name := range keys {
			f.fieldOf(s, tsx.Key{Name: name})
		}
		record := f.newRecord(s)
		for i, name := range keys {
			f.set(record, tsx.Key{Name: name}, values[i])
		}
		return record
	}
	object := f.openObject(keys, values, len(rest))
	for _, p := range rest {
		f.addProperty(object, p)
	}
	return object
}

// recordSite returns the closed site of the literals that have just those keys, or nil.
func (f *function) recordSite(keys []string, rest []*tsx.Property) *site {
	if len(rest) > 0 {
		return nil
	}
	s := entry(&f.p.records, fmt.Sprintf("%t%q", f.inLibrary(), keys), func() *site {
		s := f.p.newSite(recordSite, kObject, "Object")
		for _, name := range keys {
			s.settled[tsx.Key{Name: name}] = true
		}
		return s
	})
	return f.resolve(typeOf(s)).site()
}

func (f *function) openObject(keys []string, values []value, more int) value {
	inline := len(keys)
	if more > 0 || inline == 0 {
		inline += max(min(more, 2*spareSlots), spareSlots)
	}
	head := f.p.layout.sizes["Cell"] / wordSize
	object := f.Alloc(f.I64(wordSize*(head+int64(inline))), nir.FixedOffsets)
	f.Store(f.member(object, "$shape"), f.Addr(f.out.literalShape(keys, inline)))
	for i, v := range values {
		f.Store(f.elementAt(wordElement, object, f.I64(head+int64(i))), f.asElement(wordElement, v))
	}
	return f.raw(object)
}

func (f *function) addProperty(object value, p *tsx.Property) {
	if p.Kind == tsx.SpreadProperty {
		f.runtime("copyProperties", object, f.expr(p.Value), f.undefined())
		return
	}
	key := f.keyValue(p.Key)
	if p.Kind == tsx.FieldProperty {
		f.runtime("defineProperty", object, key, f.namedAfter(p, key, f.expr(p.Value)), f.number(0))
	} else {
		f.defineMethod(object, p, key, 0)
	}
}

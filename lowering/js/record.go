package js

import (
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/nir"
)

// headOf returns the size of what comes before the fields of a closed record or class.
func (p *program) headOf(s *site) int64 {
	switch {
	case s.role == classSite:
		return p.layout.sizes["Closure"]
	case s.shaped:
		return wordSize
	}
	return 0
}

func (p *program) offsetOf(fl *field) int64 { return p.headOf(fl.site) + wordSize*fl.index }

// fieldOf returns a field, which it adds if need be.
func (f *function) fieldOf(s *site, key tsx.Key) *field {
	return entry(&s.fields, key, func() *field {
		fl := &field{key: key, site: s, index: int64(len(s.order))}
		if !s.settled[key] {
			fl.typ.kinds = kUndefined
		}
		s.order = append(s.order, fl)
		f.p.wake(&s.size)
		return fl
	})
}

func (f *function) fieldAt(object value, fl *field) nir.Mem {
	return nir.Mem{Base: f.word(object), Offset: f.p.offsetOf(fl), Class: f.out.module.Class("." + fl.key.Name)}
}

func (f *function) newRecord(s *site) value {
	s.size.add(f.in)
	record := f.Alloc(f.I64(max(f.p.headOf(s)+wordSize*int64(len(s.order)), 1)), nir.FixedOffsets)
	if s.shaped {
		f.Store(f.member(record, "$shape"), f.Addr(f.out.recordShape(s)))
	}
	return f.wordOf(typeOf(s), record)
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
		return f.p.offsetOf(fl) != f.p.offsetOf(fields[0]) || storedRepOf(fl.typ) != storedRepOf(t)
	}) {
		return nil, t
	}
	return fields, t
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

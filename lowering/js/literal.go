package js

import (
	"fmt"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/nir"
)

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

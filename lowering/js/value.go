package js

import (
	"math"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// A word holds any value; morph/js/value.h has the same numbers. A heap cell is
// its own address, so that the collector follows it, and zeroed memory is undefined.
const (
	wordNull     = 1
	wordFalse    = 2 // and 3 is true
	firstCell    = 4
	numberOffset = 1 << 49 // is added to the bits of a double
	wordSize     = 8
)

// rep is how a value is held.
type rep uint8

const (
	repWord rep = iota
	repBool
	repInt
	repDouble
	// The next two add a flag for undefined. The number is then 0, and NaN: what arithmetic would make of it.
	repMaybeInt
	repMaybeDouble
	repInt32 // only for the result of main
)

var repShapes = [...]*kit.Shape{
	repWord: kit.Scalar(nir.Ptr), repBool: kit.Scalar(nir.Bool), repInt: kit.Scalar(nir.I64), repDouble: kit.Scalar(nir.F64),
	repMaybeInt:    kit.Tuple(kit.Scalar(nir.I64), kit.Scalar(nir.Bool)),
	repMaybeDouble: kit.Tuple(kit.Scalar(nir.F64), kit.Scalar(nir.Bool)),
	repInt32:       kit.Scalar(nir.I32),
}

func (r rep) shape() *kit.Shape { return repShapes[r] }

func repOf(t typ) rep {
	switch k := t.all(); {
	case k == kBool:
		return repBool
	case !k.has(kNumber):
		return repWord
	case k.within(kInteger):
		return repInt
	case k.within(kNumber):
		return repDouble
	case k.within(kInteger | kUndefined):
		return repMaybeInt
	case k.within(kNumber | kUndefined):
		return repMaybeDouble
	}
	return repWord
}

// storedRepOf is repOf for memory, where a value has one word.
func storedRepOf(t typ) rep {
	if r := repOf(t); r <= repDouble {
		return r
	}
	return repWord
}

// value is the result of an expression. The zero value is that of code that never runs.
type value struct {
	typ
	rep   rep
	parts kit.Value
}

func (f *function) wordOf(t typ, word *nir.Value) value {
	return f.typed(value{parts: kit.Value{word}}, t)
}

func (f *function) ofKind(k kinds, word *nir.Value) value { return f.wordOf(typ{kinds: k}, word) }
func (f *function) undefined() value                      { return f.ofKind(kUndefined, f.Zero(nir.Ptr)) }
func (f *function) text(s string) value                   { return f.ofKind(kString, f.Addr(f.out.text(s))) }

// raw wraps an address that only the library's primitives look at.
func (f *function) raw(address *nir.Value) value { return f.ofKind(kObject, address) }

func boolValue(b *nir.Value) value         { return value{typ{kinds: kBool}, repBool, kit.Value{b}} }
func intValue(k kinds, n *nir.Value) value { return value{typ{kinds: k}, repInt, kit.Value{n}} }
func doubleValue(x *nir.Value) value       { return value{typ{kinds: kNumber}, repDouble, kit.Value{x}} }

func (f *function) number(x float64) value {
	switch {
	case x != math.Trunc(x) || math.Abs(x) >= 1<<32 || x == 0 && math.Signbit(x):
		return doubleValue(f.Float(nir.F64, x))
	case x < 0:
		return intValue(kInt32, f.I64(int64(x)))
	}
	return intValue(kNatural, f.I64(int64(x)))
}

func (f *function) literal(l *tsx.Literal) value {
	switch v := l.Value.(type) {
	case tsx.Null:
		return f.ofKind(kNull, f.immediate(wordNull))
	case bool:
		return boolValue(f.Bool(v))
	case float64:
		return f.number(v)
	case string:
		return f.text(v)
	}
	return f.undefined()
}

func (f *function) immediate(bits int64) *nir.Value {
	return f.Convert(nir.OpIntToPtr, f.I64(bits), nir.Ptr)
}

// typed returns v, which is known to be of type t.
func (f *function) typed(v value, t typ) value {
	if t = f.resolve(t); t.never() || v.parts == nil {
		return f.stop()
	}
	v.typ = t
	if s := t.site(); s != nil && s.isStatic() {
		return value{t, repWord, kit.Value{f.Addr(f.out.object(s))}}
	}
	if r := repOf(t); v.rep != repWord && v.rep != r {
		return value{t, r, f.convert(v, r)}
	}
	return v
}

// resolve brings t up to date, and has this function lowered again if one of its sites opens.
func (f *function) resolve(t typ) typ {
	t = f.p.join(t, typ{})
	for _, s := range t.sites {
		s.add(f.in)
	}
	return t
}

func (f *function) read(c *cell) typ {
	c.add(f.in)
	return c.typ
}

func (f *function) flow(c *cell, v value) {
	if f.live() {
		f.p.flow(c, v.typ)
	}
}

// narrow returns v, which is known to be of one of some kinds.
func (f *function) narrow(v value, mask kinds) value {
	if v.all().within(mask) {
		return v
	}
	return f.typed(v, v.only(mask))
}

// generic returns v for code that knows nothing of sites, which it therefore opens.
func (f *function) generic(v value) value {
	if f.live() {
		for _, s := range v.sites {
			f.p.open(s)
		}
	}
	v.typ = typ{kinds: v.all()}
	return v
}

// borrowed returns v for library code that neither keeps it nor looks at what its site describes.
func (f *function) borrowed(v value) value {
	f.needShape(v)
	v.typ = typ{kinds: v.all()}
	return v
}

// needShape notes that the shape of v may be read. Records have one only if it is.
func (f *function) needShape(v value) {
	for _, s := range v.sites {
		if s.role == recordSite && !s.shaped && f.live() {
			s.shaped = true
			f.p.wake(&s.watchers)
			f.p.wake(&s.size)
		}
	}
}

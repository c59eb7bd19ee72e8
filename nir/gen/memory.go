package gen

import "github.com/morphc/morphc/nir"

// life says how long a record is known to last, and so where its address may go.
type life uint8

const (
	forScope life = iota // a slot that may run again: it may be passed to calls
	forCall              // it may also be kept in variables
	forEver              // it may also be returned, and stored in records
)

// pointer is the address of a record; never null.
type pointer struct {
	*nir.Value
	life life
}

// area is bytes that may be accessed at any offset and width.
type area struct {
	base *nir.Value
	size int64
}

// place is where a value of one type may be loaded and stored.
type place struct {
	nir.Mem
	typ nir.Type
	raw bool // whether its bytes may also be read as another type
}

// pointer returns a record that lasts at least that long.
func (f *function) pointer(atLeast life) pointer {
	for i := len(f.pointers) - 1; i >= 0; i-- {
		if f.pointers[i].life >= atLeast && f.oneIn(2) {
			return f.pointers[i]
		}
	}
	for _, v := range f.vars {
		if v.typ == nir.Ptr && v.life >= atLeast && f.oneIn(2) {
			return f.hold(f.b.Get(v.Var), v.life)
		}
	}
	return pointer{f.b.Addr(pick(f.Rand, f.records...)), forEver}
}

func (f *function) hold(v *nir.Value, l life) pointer {
	f.pointers = append(f.pointers, pointer{v, l})
	return pointer{v, l}
}

func (f *function) bytes(n int64) *nir.Value { return f.b.Int(nir.I64, n) }

func (f *function) newRecord() {
	switch {
	case f.oneIn(2):
		f.hold(f.b.Alloc(f.bytes(f.record.size), 0), forEver)
	case f.nesting == 0:
		f.hold(f.b.Slot(f.record.size), forCall)
	default:
		f.hold(f.b.Slot(f.record.size), forScope)
	}
	f.update()
}

func (f *function) newScratch() {
	a := area{size: pick[int64](f.Rand, 8, 8, 12, 16, 32)}
	switch f.IntN(6) {
	case 0:
		a.base = f.b.Alloc(f.bytes(a.size), nir.NoScan)
	case 1:
		a.base = f.b.Alloc(f.b.Binary(nir.OpAdd, f.below(nir.I64, 8), f.bytes(a.size)), nir.NoScan)
	default:
		a.base = f.b.Slot(a.size)
	}
	f.scratch = append(f.scratch, a)
	f.places = append(f.places, f.within(a))
	f.update()
}

// area is 8-aligned and has at least 8 bytes.
func (f *function) area() area {
	switch {
	case len(f.scratch) > 0 && !f.oneIn(3):
		return pick(f.Rand, f.scratch...)
	case f.oneIn(12):
		return area{f.b.Load(nir.Ptr, nir.Mem{Base: f.b.Addr(f.index), Offset: 8}), 8}
	case f.oneIn(3):
		return area{f.b.Addr(pick(f.Rand, f.scalars...)), 8}
	}
	return area{f.pointer(forScope).Value, rawSize}
}

// within returns a place in a, mostly aligned and at a constant offset.
func (f *function) within(a area) place {
	at := place{Mem: nir.Mem{Base: a.base}, typ: f.anyType(), raw: true}
	if at.typ == nir.Bool {
		at.typ = nir.I8
	}
	room := a.size - at.typ.Size()
	if at.Offset = f.Int64N(room + 1); !f.oneIn(4) {
		at.Offset &^= at.typ.Size() - 1
	}
	switch shift := f.Int64N(a.size); f.IntN(12) {
	case 0:
		at.Base, at.Offset = f.b.PtrAdd(a.base, f.bytes(shift)), at.Offset-shift
	case 1:
		if room-at.Offset >= 3 {
			at.Base = f.b.PtrAdd(a.base, f.below(nir.I64, 4))
		}
	case 2: // a variable index with a constant part
		if room-at.Offset >= 3 {
			at.Base = f.b.PtrAdd(a.base, f.b.Binary(nir.OpSub, f.below(nir.I64, 4), f.bytes(shift)))
			at.Offset += shift
		}
	}
	return at
}

// element returns the place of an index that is in range.
func (f *function) element(record, index *nir.Value) place {
	array := f.record.array
	offset := f.b.Binary(nir.OpMul, f.convert(index, nir.I64), f.bytes(array.typ.Size()))
	return place{Mem: array.of(f.b.PtrAdd(record, offset)), typ: array.typ}
}

// place returns somewhere writable, often one that was used a moment ago.
func (f *function) place() (at place) {
	switch n := f.IntN(10); {
	case n < 5 && len(f.places) > 0:
		return f.places[max(0, len(f.places)-1-f.IntN(3)*f.IntN(2))]
	case n%5 < 2:
		at = f.within(f.area())
	case n == 9:
		at = f.element(f.pointer(forScope).Value, f.below(f.intType(), arrayLength))
	default:
		fl := pick(f.Rand, f.record.fields...)
		at = place{Mem: fl.of(f.pointer(forScope).Value), typ: fl.typ}
	}
	f.places = append(f.places, at)
	return at
}

func (f *function) readable() place {
	switch f.IntN(10) {
	case 0:
		return f.within(area{f.b.Addr(f.table), tableSize})
	case 1:
		return f.within(area{f.b.Load(nir.Ptr, nir.Mem{Base: f.b.Addr(f.index)}), tableSize / 2})
	}
	return f.place()
}

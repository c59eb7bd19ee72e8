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
	switch shift := f.Int64N(a.size); f.IntN(8) {
	case 0:
		at.Base, at.Offset = f.b.PtrAdd(a.base, f.bytes(shift)), at.Offset-shift
	case 1:
		if room-at.Offset >= 3 {
			at.Base = f.b.PtrAdd(a.base, f.below(nir.I64, 4))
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
	if f.oneIn(6) {
		return f.within(area{f.b.Addr(f.table), tableSize})
	}
	return f.place()
}

func (f *function) put(at place, v *nir.Value) {
	if at.raw {
		v = f.withoutNaN(v)
	}
	f.b.Store(at.Mem, v)
}

func (f *function) store() {
	at := f.place()
	f.put(at, f.operand(at.typ, 1))
	if f.oneIn(3) {
		other := f.readable()
		f.use(f.b.Load(other.typ, other.Mem))
	}
}

// update loads a value, uses it, and stores what may depend on it.
func (f *function) update() {
	at := f.place()
	f.use(f.b.Load(at.typ, at.Mem))
	f.put(at, f.expr(at.typ, 1))
}

func (f *function) bulk() {
	to, from := f.area(), f.area()
	size := f.Int64N(min(to.size, from.size) + 1)
	if f.oneIn(2) {
		size = min(to.size, from.size)
	}
	count := f.bytes(size)
	if size >= 7 && f.oneIn(5) {
		count = f.below(nir.I64, 8)
	}
	start := func(a area) *nir.Value {
		if skip := f.Int64N(a.size - size + 1); skip > 0 {
			return f.b.PtrAdd(a.base, f.bytes(skip))
		}
		return a.base
	}
	switch f.IntN(7) {
	case 0:
		f.b.MemCopy(f.pointer(forScope).Value, f.pointer(forScope).Value, f.bytes(f.record.size))
	case 1:
		f.b.MemFill(f.pointer(forScope).Value, f.b.Zero(nir.I8), f.bytes(f.record.size))
	case 2:
		f.b.MemFill(start(to), f.operand(nir.I8, 0), count)
	case 3:
		f.b.MemCopy(start(to), f.b.Addr(f.table), f.bytes(min(size, tableSize)))
	default:
		f.b.MemCopy(start(to), start(from), count)
	}
	at := f.within(to)
	f.use(f.b.Load(at.typ, at.Mem))
}

func (f *function) atomic() {
	t, at := f.intType(), nir.Mem{Base: f.area().base}
	switch f.IntN(4) {
	case 0:
		f.use(f.b.AtomicLoad(t, at))
	case 1:
		f.b.AtomicStore(at, f.operand(t, 0))
	case 2:
		f.use(f.b.AtomicUpdate(pick(f.Rand, nir.OpAtomicAdd, nir.OpAtomicSwap), at, f.operand(t, 0)))
	default:
		f.use(f.b.AtomicCAS(at, pick(f.Rand, f.b.Zero(t), f.leaf(t)), f.operand(t, 0)))
	}
}

// movePointer makes a pointer that is one of two others, in a way that analyses must see through or give up on.
func (f *function) movePointer() {
	p, q := f.pointer(forScope), f.pointer(forScope)
	switch f.IntN(5) {
	case 0:
		f.hold(f.b.Select(f.condition(), p.Value, q.Value), min(p.life, q.life))
	case 1:
		v := f.b.Declare("either", nir.Ptr)
		f.branch(f.condition(), func() { f.b.Set(v, p.Value) }, func() { f.b.Set(v, q.Value) })
		f.hold(f.b.Get(v), min(p.life, q.life))
	case 2:
		f.hold(f.b.Convert(nir.OpIntToPtr, f.b.Convert(nir.OpPtrToInt, p.Value, nir.I64), nir.Ptr), p.life)
	case 3:
		handle := f.b.Convert(nir.OpBitcast, p.Value, f.module.OpaqueType("handle"))
		f.hold(f.b.Convert(nir.OpBitcast, handle, nir.Ptr), p.life)
	default:
		f.use(f.b.Binary(pick(f.Rand, nir.OpEq, nir.OpNe), p.Value, q.Value))
	}
	f.update()
}

// follow sets a link, or goes along one after a null check.
func (f *function) follow() {
	if f.oneIn(2) {
		f.b.Store(f.record.link.of(f.pointer(forScope).Value), f.pointer(forEver).Value)
		f.some()
	}
	next := f.b.Load(nir.Ptr, f.record.link.of(f.pointer(forScope).Value))
	f.when(f.b.Binary(nir.OpNe, next, f.b.Zero(nir.Ptr)), func() {
		f.hold(next, forEver)
		if f.oneIn(2) {
			f.check(f.b.Binary(nir.OpNe, next, f.b.Zero(nir.Ptr)))
		}
		f.update()
	})
}

// box keeps a pointer in memory for a while, as a closure does.
func (f *function) box() {
	p, box := f.pointer(forScope), nir.Mem{Offset: 8}
	if f.oneIn(2) {
		box.Base = f.b.Slot(16)
	} else {
		box.Base = f.b.Alloc(f.bytes(16), 0)
	}
	f.b.Store(box, p.Value)
	f.nested(f.some)
	if f.oneIn(3) {
		copied := f.b.Slot(16)
		f.b.MemCopy(copied, box.Base, f.bytes(16))
		box.Base = copied
	}
	f.hold(f.b.Load(nir.Ptr, box), p.life)
	f.update()
}

// escape lets a call change the first bytes of an area, between two accesses to them.
func (f *function) escape() {
	first := nir.Mem{Base: f.area().base}
	if f.oneIn(2) {
		f.b.Store(first, f.operand(f.favourite, 0))
	}
	if f.oneIn(2) {
		f.b.Call(f.touch, first.Base)
	} else {
		f.b.Store(nir.Mem{Base: f.b.Addr(f.stash)}, first.Base)
		f.b.Call(f.poke)
	}
	f.use(f.b.Load(f.favourite, first))
}

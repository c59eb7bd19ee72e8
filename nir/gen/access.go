package gen

import "github.com/morphc/morphc/nir"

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

// overlap loads and stores a few places within the same eight bytes.
func (f *function) overlap() {
	a := area{f.area().base, 8}
	places := []place{f.within(a), f.within(a), f.within(a)}
	access := func() {
		if at := pick(f.Rand, places...); f.oneIn(3) {
			f.show(f.b.Load(at.typ, at.Mem))
		} else {
			f.put(at, f.operand(at.typ, 0))
		}
	}
	for range 2 + f.IntN(3) {
		if f.oneIn(6) {
			f.when(f.condition(), access)
		} else {
			access()
		}
	}
	f.show(f.b.Load(places[0].typ, places[0].Mem))
}

// pun reads a bool as a byte and a byte as a bool, or a pointer as a handle.
func (f *function) pun() {
	if f.oneIn(2) {
		from, to := ordered(f.oneIn(2), nir.Bool, nir.I8)
		at, v := nir.Mem{Base: f.area().base, Offset: f.Int64N(8)}, f.condition()
		if from == nir.I8 {
			v = f.convert(v, from)
		}
		f.b.Store(at, v)
		f.use(f.b.Load(to, at))
		return
	}
	at, p := nir.Mem{Base: f.b.Slot(8)}, f.pointer(forScope)
	f.b.Store(at, p.Value)
	f.show(f.b.Binary(nir.OpEq, at.Base, f.b.Zero(nir.Ptr)))
	f.hold(f.b.Convert(nir.OpBitcast, f.b.Load(f.module.OpaqueType("handle"), at), nir.Ptr), p.life)
	f.update()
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

// smuggle links a new record to another by way of numbers, as code does that copies memory blindly.
func (f *function) smuggle() {
	object, box := f.b.Alloc(f.bytes(f.record.size), 0), nir.Mem{Base: f.b.Slot(8)}
	f.b.Store(nir.Mem{Base: object}, f.operand(f.favourite, 0))
	f.b.Store(box, object)
	link, piece := f.record.link.of(f.pointer(forScope).Value), pick(f.Rand, nir.I64, nir.I32)
	for link.Class = nir.AnyClass; box.Offset < 8; box.Offset, link.Offset = box.Offset+piece.Size(), link.Offset+piece.Size() {
		f.b.Store(link, f.b.Binary(nir.OpXor, f.b.Load(piece, box), f.convert(f.b.Call(f.input, f.bytes(0)).Result(), piece)))
	}
	f.follow()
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

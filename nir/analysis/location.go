package analysis

import "github.com/morphc/morphc/nir"

// Location is a run of bytes: Size of them, from Base + Index*Scale + Offset.
type Location struct {
	// Object is the pointer that the address was derived from by ptradd alone.
	Object *nir.Value
	Base   *nir.Value
	Index  *nir.Value // nil if the distance from Base is constant
	Scale  int64
	Offset int64
	Size   int64 // larger than any object if the end is not known
	Class  nir.AliasClass
}

// unknownSize is the size of a [Location] whose end is not known.
const unknownSize = 1 << 62

// maxDerivation bounds the ptradds followed from an address, which keeps a query constant in time.
const maxDerivation = 12

// LocationOf returns the bytes that a load, store or atomic instruction
// accesses, or that a memcopy or memfill writes.
func LocationOf(in *nir.Instr) Location {
	switch in.Op().Form() {
	case nir.FormLoad:
		return Locate(in.Mem(), in.Result().Type().Size())
	case nir.FormStore, nir.FormUpdate:
		return Locate(in.Mem(), in.Arg(1).Type().Size())
	}
	return Locate(nir.Mem{Base: in.Arg(0)}, bulkSize(in))
}

// sourceOf returns the bytes that a memcopy reads.
func sourceOf(in *nir.Instr) Location { return Locate(nir.Mem{Base: in.Arg(1)}, bulkSize(in)) }

func bulkSize(in *nir.Instr) int64 {
	if n := in.Arg(2); n.IsConst() && n.Bits() < unknownSize {
		return n.Int()
	}
	return unknownSize
}

// Locate returns the location of size bytes at an address.
func Locate(at nir.Mem, size int64) Location {
	l := Location{Object: at.Base, Base: at.Base, Offset: at.Offset, Size: size, Class: at.Class}
	for range maxDerivation {
		add := l.Object.Def()
		if add == nil || add.Op() != nir.OpPtrAdd {
			break
		}
		if bytes := add.Arg(1); l.Base == l.Object && bytes.IsConst() {
			l.Base, l.Offset = add.Arg(0), l.Offset+bytes.Int()
		} else if l.Base == l.Object && l.Index == nil {
			l.Base = add.Arg(0)
			l.setIndex(bytes)
		}
		l.Object = add.Arg(0)
	}
	return l
}

// ObjectOf returns the pointer that p was derived from by ptradd alone.
func ObjectOf(p *nir.Value) *nir.Value { return Locate(nir.Mem{Base: p}, 0).Object }

// setIndex takes constant terms and factors out of bytes, so that a[i] and a[i+1] share an index.
func (l *Location) setIndex(bytes *nir.Value) {
	l.Index, l.Scale = bytes, 1
	for range 3 {
		def := l.Index.Def()
		if def == nil || def.Op().Form() != nir.FormBinary || !def.Arg(1).IsConst() {
			return
		}
		switch n := def.Arg(1).Int(); def.Op() {
		case nir.OpAdd:
			l.Offset += n * l.Scale
		case nir.OpSub:
			l.Offset -= n * l.Scale
		case nir.OpMul:
			l.Scale *= n
		case nir.OpShl:
			l.Scale <<= n & 63
		default:
			return
		}
		l.Index = def.Arg(0)
	}
}

// Comparable reports whether the two locations lie a constant distance apart: that of their offsets.
func (l *Location) Comparable(other *Location) bool {
	return l.Base == other.Base && l.Index == other.Index && l.Scale == other.Scale
}

// Covers reports whether every byte of other is surely one of l.
func (l *Location) Covers(other *Location) bool {
	distance := other.Offset - l.Offset
	return l.Comparable(other) && l.Size != unknownSize && distance >= 0 && distance <= l.Size-other.Size
}

// Exact reports whether l lies a constant distance, its Offset, from its Object.
func (l *Location) Exact() bool { return l.Base == l.Object && l.Index == nil }

// Global returns the global that holds l, or nil if none is known to.
func (l *Location) Global() *nir.Global {
	g, _ := l.Object.Symbol().(*nir.Global)
	return g
}

// ReadOnly reports whether l lies in a read-only global.
func (l *Location) ReadOnly() bool {
	g := l.Global()
	return g != nil && g.ReadOnly
}

// Local reports whether l lies in a slot or an allocation that its function makes.
func (l *Location) Local() bool { return isLocal(l.Object) }

// Dereferenceable reports whether l may be read wherever its address is
// available, as it lies within an object of known size.
func (l *Location) Dereferenceable() bool {
	size, known := ObjectSize(l.Object)
	return known && l.Exact() && l.Offset >= 0 && l.Offset <= size-l.Size
}

// ObjectSize returns the size of a global, a slot or an allocation, if it is constant.
func ObjectSize(object *nir.Value) (size int64, known bool) {
	if g, ok := object.Symbol().(*nir.Global); ok {
		return g.Size, true
	}
	switch def := object.Def(); object.Op() {
	case nir.OpSlot:
		return def.Imm, true
	case nir.OpAlloc:
		if n := def.Arg(0); n.IsConst() && n.Int() >= 0 {
			return n.Int(), true
		}
	}
	return 0, false
}

func isLocal(object *nir.Value) bool {
	op := object.Op()
	return op == nir.OpSlot || op == nir.OpAlloc
}

package memory

import (
	"math/bits"

	"github.com/morphc/morphc/nir"
)

// intOfSize returns the integer type of 1, 2, 4 or 8 bytes.
func intOfSize(size int64) nir.Type { return nir.I8 + nir.Type(bits.TrailingZeros64(uint64(size))) }

func repeatByte(b uint64) uint64 { return b * 0x0101010101010101 }

// constant returns the value of type t that the low bytes of pattern hold, or nil if NIR has no such constant.
func constant(f *nir.Func, t nir.Type, pattern uint64) *nir.Value {
	if t.IsPointer() && pattern != 0 || t == nir.Bool && uint8(pattern) > 1 {
		return nil
	}
	return f.Const(t, pattern)
}

// reinterpret returns what storing v and loading it as a type of the same size
// gives. It adds the conversions in front of next.
func reinterpret(v *nir.Value, to nir.Type, next *nir.Instr) *nir.Value {
	if v.Type() == to {
		return v
	}
	b, integer := nir.Before(next), intOfSize(to.Size())
	convert := func(op nir.Op, t nir.Type) {
		if v.Type() != t {
			v = b.Convert(op, v, t)
		}
	}
	switch from := v.Type(); {
	case from.IsPointer() && to.IsPointer():
	case from.IsPointer():
		convert(nir.OpBitcast, nir.Ptr)
		convert(nir.OpPtrToInt, integer)
	case to.IsPointer():
		convert(nir.OpBitcast, integer)
		convert(nir.OpIntToPtr, nir.Ptr)
	case from == nir.Bool:
		convert(nir.OpZExt, integer)
	case to == nir.Bool:
		return b.Binary(nir.OpNe, v, b.Zero(integer))
	}
	convert(nir.OpBitcast, to)
	return v
}

// initialValue returns what a load of type t finds at an offset in g before
// anything is stored there, or nil. It may add an instruction in front of next.
func initialValue(g *nir.Global, offset int64, t nir.Type, next *nir.Instr) *nir.Value {
	f := next.Block().Func()
	pattern, reloc, known := g.Initial(offset, t.Size())
	switch {
	case !known || reloc != nil && !t.IsPointer():
		return nil
	case reloc == nil:
		return constant(f, t, pattern)
	}
	address := f.Addr(reloc.Target)
	if reloc.Addend != 0 {
		address = nir.Before(next).PtrAdd(address, f.Int(nir.I64, reloc.Addend))
	}
	return reinterpret(address, t, next)
}

package kit

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/morphc/morphc/nir"
)

const wordSize = 8

// Data is memory as it is when the program starts: bytes, and addresses laid over them. What has not been set is zero.
type Data struct {
	Bytes    []byte // the first ones
	pointers map[int64]Pointer
}

// Object is a symbol, or else memory that becomes a global only if one comes to refer to it.
type Object struct {
	Symbol nir.Symbol

	Data
	Size     int64
	ReadOnly bool
}

// Pointer is a place in an object.
type Pointer struct {
	Object *Object
	Offset int64
}

// PointerTo returns the place where a symbol starts.
func PointerTo(symbol nir.Symbol) Pointer { return Pointer{Object: &Object{Symbol: symbol}} }

// Add returns the place that is so many bytes further on.
func (p Pointer) Add(bytes int64) Pointer { return Pointer{p.Object, p.Offset + bytes} }

// SetBytes puts bytes at an offset.
func (d *Data) SetBytes(at int64, bytes []byte) {
	if len(bytes) > 0 {
		d.Bytes = append(d.Bytes, make([]byte, max(0, int(at)+len(bytes)-len(d.Bytes)))...)
		copy(d.Bytes[at:], bytes)
	}
}

// SetInt puts an integer of size bytes at an offset.
func (d *Data) SetInt(at, size, n int64) {
	d.SetBytes(at, binary.LittleEndian.AppendUint64(nil, uint64(n))[:size])
}

// SetPointer puts an address at an offset, which is a multiple of its size.
func (d *Data) SetPointer(at int64, to Pointer) {
	if d.pointers == nil {
		d.pointers = map[int64]Pointer{}
	}
	d.pointers[at] = to
}

// SetAddress puts the address of a symbol at such an offset.
func (d *Data) SetAddress(at int64, symbol nir.Symbol) { d.SetPointer(at, PointerTo(symbol)) }

// Pointer returns the address at an offset. It has no object if there is none.
func (d *Data) Pointer(at int64) Pointer { return d.pointers[at] }

// Copy replaces size bytes at an offset with those of other data from start on.
func (d *Data) Copy(at int64, from *Data, start, size int64) {
	clear(d.known(at, size))
	for offset := RoundUp(at, wordSize); offset < at+size && len(d.pointers) > 0; offset += wordSize {
		delete(d.pointers, offset)
	}
	d.SetBytes(at, from.known(start, size))
	for offset, to := range from.pointers {
		if offset >= start && offset < start+size {
			d.SetPointer(at+offset-start, to)
		}
	}
}

// known returns as much of a range as Bytes has.
func (d *Data) known(at, size int64) []byte {
	n := int64(len(d.Bytes))
	return d.Bytes[min(at, n):min(at+size, n)]
}

// Fill makes d the contents of g, a global of m. The objects that it reaches become globals too.
func (d *Data) Fill(m *nir.Module, g *nir.Global) {
	g.Init, g.Relocs = d.Bytes, nil
	for _, at := range slices.Sorted(maps.Keys(d.pointers)) {
		to := d.pointers[at]
		if o := to.Object; o.Symbol == nil {
			made := m.NewGlobal("data", o.Size, wordSize)
			o.Symbol, made.ReadOnly = made, o.ReadOnly
			o.Fill(m, made)
		}
		g.Relocs = append(g.Relocs, nir.Reloc{Offset: at, Target: to.Object.Symbol, Addend: to.Offset})
	}
}

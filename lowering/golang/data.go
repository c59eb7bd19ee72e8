package golang

import (
	"encoding/binary"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/nir"
)

// blob is memory as it is when the program starts.
type blob struct {
	bytes     []byte // the rest are zero
	addresses map[int64]address
}

// address is a place in an object.
type address struct {
	object *object
	offset int64
}

// object is a symbol, or memory that becomes a global only if another one refers to it.
type object struct {
	symbol nir.Symbol

	blob
	size     int64
	readOnly bool
}

func (b *blob) setBytes(at int64, bytes []byte) {
	if missing := int(at) + len(bytes) - len(b.bytes); missing > 0 && len(bytes) > 0 {
		b.bytes = append(b.bytes, make([]byte, missing)...)
	}
	copy(b.bytes[min(int(at), len(b.bytes)):], bytes)
}

func (b *blob) setInt(at, size, n int64) {
	b.setBytes(at, binary.LittleEndian.AppendUint64(nil, uint64(n))[:size])
}

func (b *blob) point(at int64, to address) {
	if b.addresses == nil {
		b.addresses = map[int64]address{}
	}
	b.addresses[at] = to
}

func (b *blob) setAddress(at int64, symbol nir.Symbol, offset int64) {
	b.point(at, address{&object{symbol: symbol}, offset})
}

// copyFrom puts size bytes of another blob in a part of b that is still zero.
func (b *blob) copyFrom(at int64, from *blob, start, size int64) {
	known := int64(len(from.bytes))
	b.setBytes(at, from.bytes[min(start, known):min(start+size, known)])
	for offset, to := range from.addresses {
		if offset >= start && offset < start+size {
			b.point(at+offset-start, to)
		}
	}
}

// fill gives a global its contents.
func (l *lowerer) fill(g *nir.Global, b *blob) {
	g.Init, g.Relocs = b.bytes, nil
	for _, at := range slices.Sorted(maps.Keys(b.addresses)) {
		to := b.addresses[at]
		if o := to.object; o.symbol == nil {
			made := l.module.NewGlobal("data", o.size, wordSize)
			o.symbol, made.ReadOnly = made, o.readOnly
			l.fill(made, &o.blob)
		}
		g.Relocs = append(g.Relocs, nir.Reloc{Offset: at, Target: to.object.symbol, Addend: to.offset})
	}
}

// constantData returns a new read-only global.
func (l *lowerer) constantData(name string, size int64, b *blob) *nir.Global {
	g := l.module.NewGlobal(name, size, wordSize)
	g.ReadOnly = true
	l.fill(g, b)
	return g
}

func (l *lowerer) setText(b *blob, at int64, text string) {
	if text != "" {
		b.setAddress(at, l.strings.Global(text), 0)
		b.setInt(at+wordSize, wordSize, int64(len(text)))
	}
}

// setSlice writes the header of a slice that is full.
func (b *blob) setSlice(at int64, data address, length int64) {
	b.point(at, data)
	b.setInt(at+wordSize, wordSize, length)
	b.setInt(at+2*wordSize, wordSize, length)
}

func (l *lowerer) constantBlob(c *ssa.Const) *blob {
	b := new(blob)
	switch {
	case c.Value == nil:
	case isString(c.Type()):
		l.setText(b, 0, constantText(c))
	default:
		for i, t := range l.shape(c.Type()).Types() {
			b.setInt(int64(i)*t.Size(), t.Size(), int64(constantBits(c, t, i)))
		}
	}
	return b
}

// constantBox returns the copy of a constant that an interface points to.
func (l *lowerer) constantBox(c *ssa.Const) *nir.Global {
	data := l.constantBlob(c)
	key := boxKey{size: l.shape(c.Type()).Size, bytes: string(data.bytes)}
	if len(data.addresses) > 0 {
		key.text = constantText(c)
	}
	if l.boxes[key] == nil {
		l.boxes[key] = l.constantData("box", key.size, data)
	}
	return l.boxes[key]
}

type boxKey struct {
	size        int64
	bytes, text string
}

// record is a struct in a blob. Its fields are set by name, at the offsets that the loaded package gives them.
type record struct {
	l    *lowerer
	data *blob
	at   int64
	typ  types.Type
}

func (l *lowerer) record(data *blob, at int64, t types.Type) record { return record{l, data, at, t} }

func (r record) size() int64 { return r.l.shape(r.typ).Size }

func (r record) end() int64 { return r.at + r.size() }

func (r record) field(name string) record {
	fields := r.typ.Underlying().(*types.Struct)
	for i := range fields.NumFields() {
		if fields.Field(i).Name() == name {
			return r.l.record(r.data, r.at+r.l.shape(r.typ).Offset(i), fields.Field(i).Type())
		}
	}
	panic(r.typ.String() + " has no field " + name)
}

func (r record) setInt(name string, n int64) {
	field := r.field(name)
	r.data.setInt(field.at, field.size(), n)
}

func (r record) setAddress(name string, symbol nir.Symbol) {
	r.data.setAddress(r.field(name).at, symbol, 0)
}

package golang

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// constantData returns a new read-only global.
func (l *lowerer) constantData(name string, size int64, b *kit.Data) *nir.Global {
	g := l.module.NewGlobal(name, size, wordSize)
	g.ReadOnly = true
	b.Fill(l.module, g)
	return g
}

// setSlice writes the header of a slice that is full.
func setSlice(b *kit.Data, at int64, data kit.Pointer, length int64) {
	b.SetPointer(at, data)
	b.SetInt(at+wordSize, wordSize, length)
	b.SetInt(at+2*wordSize, wordSize, length)
}

func (l *lowerer) constantValue(c *ssa.Const) *kit.Data {
	b := new(kit.Data)
	switch {
	case c.Value == nil:
	case isString(c.Type()):
		l.strings.Set(b, 0, constantText(c))
	default:
		for i, t := range l.shape(c.Type()).Types() {
			b.SetInt(int64(i)*t.Size(), t.Size(), int64(constantBits(c, t, i)))
		}
	}
	return b
}

// constantBox returns the copy of a constant that an interface points to.
func (l *lowerer) constantBox(c *ssa.Const) *nir.Global {
	data := l.constantValue(c)
	key := boxKey{size: l.shape(c.Type()).Size, bytes: string(data.Bytes)}
	if data.Pointer(0).Object != nil {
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

// record is a struct in static data. Its fields are set by name, at the offsets that the loaded package gives them.
type record struct {
	l    *lowerer
	data *kit.Data
	at   int64
	typ  types.Type
}

func (l *lowerer) record(data *kit.Data, at int64, t types.Type) record {
	return record{l, data, at, t}
}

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
	r.data.SetInt(field.at, field.size(), n)
}

func (r record) setAddress(name string, symbol nir.Symbol) {
	r.data.SetAddress(r.field(name).at, symbol)
}

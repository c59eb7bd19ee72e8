package gen

import (
	"fmt"

	"github.com/morphc/morphc/nir"
)

// record is the layout of every object whose address is passed around, so that
// any such pointer can be used in any way, and any two can be the same.
//
// It starts with rawSize bytes that are accessed at any offset and width. The
// other fields are accessed only whole, and so can have alias classes.
type record struct {
	fields []field
	link   field // null, or a record that lasts for ever
	vtable field // null, or one of the program's vtables
	array  field // the first of arrayLength integers
	size   int64
}

type field struct {
	typ    nir.Type
	offset int64
	class  nir.AliasClass
}

const (
	rawSize     = 16
	arrayLength = 8
	tableSize   = 24
	vtableSlots = 2
)

func (fl field) of(base *nir.Value) nir.Mem {
	return nir.Mem{Base: base, Offset: fl.offset, Class: fl.class}
}

func (p *program) layOutRecord() {
	r := &p.record
	r.size = rawSize
	add := func(t nir.Type, count int64) field {
		fl := field{typ: t, offset: (r.size + t.Size() - 1) &^ (t.Size() - 1)}
		if !p.oneIn(4) {
			fl.class = p.module.Class(pick(p.Rand, t.String(), fmt.Sprint("field", fl.offset)))
		}
		r.size = fl.offset + count*t.Size()
		return fl
	}
	for range 1 + p.IntN(4) {
		r.fields = append(r.fields, add(p.anyType(), 1))
	}
	r.link, r.vtable, r.array = add(nir.Ptr, 1), add(nir.Ptr, 1), add(p.intType(), arrayLength)
}

func (p *program) randomBytes(n int) []byte {
	data := make([]byte, n)
	for i := range data {
		data[i] = byte(p.constantBits(nir.I8))
	}
	return data
}

func (p *program) addGlobals() {
	for i := range 1 + p.IntN(2) {
		g := p.module.NewGlobal(fmt.Sprint("record", i), p.record.size, 8)
		g.Init = p.randomBytes(p.IntN(rawSize))
		p.records = append(p.records, g)
		if p.oneIn(2) {
			g.Relocs = []nir.Reloc{{Offset: p.record.link.offset, Target: pick(p.Rand, p.records...)}}
		}
	}
	for i := range 1 + p.IntN(2) {
		g := p.module.NewGlobal(fmt.Sprint("scalar", i), 8, 8)
		g.Init = p.randomBytes(p.IntN(9))
		g.Linkage = pick(p.Rand, nir.Internal, nir.Internal, nir.Exported)
		p.scalars = append(p.scalars, g)
	}
	p.table = p.module.NewGlobal("table", tableSize, 1)
	p.table.Init, p.table.ReadOnly = p.randomBytes(p.IntN(tableSize+1)), true
	p.index = p.module.NewGlobal("index", 16, 8)
	p.index.ReadOnly = !p.oneIn(3)
	p.index.Relocs = []nir.Reloc{{Offset: 0, Target: p.table, Addend: tableSize / 2}, {Offset: 8, Target: p.scalars[0]}}
	p.stash = p.module.NewGlobal("stash", 8, 8)
}

func (p *program) addVtables() {
	for i := 0; i < 2 && len(p.methods) > 0; i++ {
		g := p.module.NewGlobal(fmt.Sprint("vtable", i), 8*vtableSlots, 8)
		g.ReadOnly = !p.oneIn(4)
		for slot := range int64(vtableSlots) {
			g.Relocs = append(g.Relocs, nir.Reloc{Offset: 8 * slot, Target: pick(p.Rand, p.methods...).Func})
		}
		p.vtables = append(p.vtables, g)
	}
}

// addHelpers adds @fail, which a failed check calls, and @poke, which changes
// the record that @stash points to.
func (p *program) addHelpers() {
	p.fail = p.module.NewFunc("fail", nir.Signature{Params: []nir.Type{nir.I64}})
	p.fail.Attrs = nir.Cold | nir.NoReturn
	b := nir.NewBuilder(p.fail)
	b.Call(p.print, b.Params()[0])
	b.Unwind()

	p.poke = p.newFunc("poke", nir.Signature{})
	b = nir.NewBuilder(p.poke)
	first := nir.Mem{Base: b.Load(nir.Ptr, nir.Mem{Base: b.Addr(p.stash)})}
	b.Store(first, b.Binary(nir.OpAdd, b.Load(p.favourite, first), b.Int(p.favourite, 5)))
	b.Return()
}

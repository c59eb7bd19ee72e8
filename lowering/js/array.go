package js

import (
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/nir"
)

func (p *program) arraySite(owner *instance, key any) *site {
	return entry(&owner.sites, key, func() *site {
		s := p.newSite(arraySite, kArray, "Array")
		s.items = &cell{}
		return s
	})
}

// itemsOf returns the type of the items of an array.
func (f *function) itemsOf(array value) (t typ) {
	array.typ = f.resolve(array.typ)
	if array.kinds.has(kArray) {
		return anything
	}
	for _, s := range array.only(kArray).sites {
		t = f.p.join(t, f.read(s.items))
	}
	return t
}

// flowItems notes that v may be put in an array.
func (f *function) flowItems(array, v value) {
	array.typ = f.resolve(array.typ)
	if array.kinds.has(kArray) {
		f.generic(v)
	}
	for _, s := range array.only(kArray).sites {
		f.flow(s.items, v)
	}
}

func (f *function) plainArrayShape() *nir.Value {
	return f.Addr(f.out.instanceShape(f.p.builtinNamed("Array")))
}

// isPlain returns whether v is an array that is not frozen and has no other properties. A closed one counts as that.
func (f *function) isPlain(v value) *nir.Value {
	if t := f.resolve(v.typ); !t.kinds.has(kArray) {
		return f.is(v, kArray)
	}
	return f.hasShape(v, f.plainArrayShape)
}

func (f *function) newArray(s *site, items []value) value {
	if !f.live() {
		return f.stop()
	}
	address, length := f.Alloc(f.I64(f.p.layout.sizes["List"]), nir.FixedOffsets), f.I64(int64(len(items)))
	array := f.wordOf(typeOf(s), address)
	f.Store(f.member(address, "$shape"), f.plainArrayShape())
	if len(items) == 0 {
		return array
	}
	data := f.Alloc(f.I64(wordSize*length.Int()), 0)
	for i, item := range items {
		f.flowItems(array, item)
		f.Store(f.elementAt(wordElement, data, f.I64(int64(i))), f.word(item))
	}
	f.Store(f.member(address, "$length"), length)
	f.Store(f.member(address, "$capacity"), length)
	f.Store(f.member(address, "$data"), data)
	return array
}

func isSpread(e tsx.Expr) bool {
	_, spreads := e.(*tsx.Spread)
	return spreads
}

// minTable is the size from which an array of literals is copied from data, rather than built by code.
const minTable = 16

// array lowers a list of items, some of which may be spread. key tells its site from others of the function.
func (f *function) array(key any, items []tsx.Expr) value {
	s := f.p.arraySite(f.in, key)
	if len(items) >= minTable && !slices.ContainsFunc(items, func(e tsx.Expr) bool { _, ok := e.(*tsx.Literal); return !ok }) {
		return f.table(s, items)
	}
	var first []value
	for len(items) > 0 && !isSpread(items[0]) {
		first, items = append(first, f.expr(items[0])), items[1:]
	}
	array := f.newArray(s, first)
	for _, item := range items {
		if spread, spreads := item.(*tsx.Spread); spreads {
			f.appendAll(array, f.iterate(f.expr(spread.Value), spread.Value))
		} else {
			f.append(array, f.expr(item))
		}
	}
	return array
}

func (f *function) table(s *site, items []tsx.Expr) value {
	array := f.newArray(s, nil)
	for _, item := range items {
		f.flowItems(array, f.literal(item.(*tsx.Literal)))
	}
	words := f.out.global(staticKey{s, "table"}, "js.table", func(g *nir.Global) {
		var words []datum
		for _, item := range items {
			words = append(words, f.out.constant(item.(*tsx.Literal)))
		}
		f.out.fill(g, words...)
		g.ReadOnly = true
	})
	f.runtime("appendWords", f.borrowed(array), f.raw(f.Addr(words)), f.number(0), f.number(float64(len(items))))
	return array
}

// append adds to an array that is plain.
func (f *function) append(array, v value) {
	if !f.live() {
		return
	}
	f.flowItems(array, v)
	length := f.lengthOf(array)
	next := f.Binary(nir.OpAdd, length, f.I64(1))
	f.choose(f.Binary(nir.OpSLt, length, f.Load(nir.I64, f.member(f.word(array), "$capacity"))), f.undefined, func() value {
		return f.runtime("reserve", f.borrowed(array), intValue(kInteger, next))
	})
	f.Store(f.elementAt(wordElement, f.dataOf(array), length), f.word(v))
	f.Store(f.member(f.word(array), "$length"), next)
}

func (f *function) appendAll(array value, items cursor) {
	head, done := f.NewBlock("spread"), f.NewBlock("done")
	if f.fallTo(head) {
		f.append(array, items(done))
		f.JumpIfOpen(head)
	}
	f.goOn(done)
}

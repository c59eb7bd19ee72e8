//go:build linux

package main

import (
	"strconv"

	"github.com/morphc/morphc/nir"
)

// shapes make modules of about a given number of instructions, from one kind of unit.
var shapes = map[string]func(instrs int) (*nir.Module, error){"many": manyFunctions, "huge": hugeFunction}

// unitSize is how many instructions [shaper.unit] adds.
const unitSize = 30

var unitSignature = nir.Signature{Params: []nir.Type{nir.Ptr, nir.I64}, Results: []nir.Type{nir.I64}}

// shaper writes code like that which a front end for a safe language gives.
type shaper struct {
	m            *nir.Module
	fail, helper *nir.Func
}

func newShaper() (*shaper, error) {
	s := &shaper{m: nir.NewModule()}
	s.fail = s.m.NewFunc("fail", nir.Signature{Params: []nir.Type{nir.I64}})
	s.fail.Linkage, s.fail.Attrs = nir.Imported, nir.Cold|nir.NoReturn
	s.helper = s.m.NewFunc("helper", unitSignature)
	b := nir.NewBuilder(s.helper)
	b.Return(b.Binary(nir.OpXor, b.Load(nir.I64, nir.Mem{Base: b.Params()[0], Class: s.m.Class("field")}), b.Params()[1]))
	return s, b.Finish()
}

// manyFunctions has a function for each unit. A table holds them all, as descriptors
// hold methods, and seven in eight call the one before.
func manyFunctions(instrs int) (*nir.Module, error) {
	s, err := newShaper()
	count := instrs / (unitSize + 2)
	table := s.m.NewGlobal("table", 8*int64(count), 8)
	table.Linkage, table.ReadOnly = nir.Exported, true
	var previous *nir.Func
	for i := 0; i < count && err == nil; i++ {
		f := s.m.NewFunc("f"+strconv.Itoa(i), unitSignature)
		table.Relocs = append(table.Relocs, nir.Reloc{Offset: 8 * int64(i), Target: f})
		b := nir.NewBuilder(f)
		x := s.unit(b, b.Params()[1], int64(i))
		if i%8 != 0 {
			x = b.Call(previous, b.Params()[0], x).Result()
		}
		b.Return(x)
		previous, err = f, b.Finish()
	}
	return s.m, err
}

func hugeFunction(instrs int) (*nir.Module, error) {
	s, err := newShaper()
	if err != nil {
		return nil, err
	}
	f := s.m.NewFunc("huge", unitSignature)
	f.Linkage = nir.Exported
	b := nir.NewBuilder(f)
	x := b.Params()[1]
	for i := range instrs / unitSize {
		x = s.unit(b, x, int64(i))
	}
	b.Return(x)
	return s.m, b.Finish()
}

// unit adds a struct on the stack, a small call, and a loop with a branch over
// the checked elements of the array that is the function's first parameter.
func (s *shaper) unit(b *nir.Builder, x *nir.Value, n int64) *nir.Value {
	number := func(n int64) *nir.Value { return b.Int(nir.I64, n) }
	array, local := b.Params()[0], b.Slot(16)
	length, field := nir.Mem{Base: array, Class: s.m.Class("length")}, nir.Mem{Base: local, Class: s.m.Class("field")}
	b.Store(field, b.Binary(nir.OpAdd, x, b.Binary(nir.OpMul, number(n%100), number(3))))
	i, sum := b.Declare("i", nir.I64), b.Declare("sum", nir.I64)
	b.Set(i, number(0))
	b.Set(sum, b.Call(s.helper, local, number(n)).Result())
	head, body, odd, next, done := b.NewBlock("head"), b.NewBlock("body"), b.NewBlock("odd"), b.NewBlock("next"), b.NewBlock("done")
	b.Jump(head)

	b.SetBlock(head)
	b.Branch(b.Binary(nir.OpSLt, b.Get(i), b.Load(nir.I64, length)), body, done)

	b.SetBlock(body)
	s.check(b, b.Binary(nir.OpULt, b.Get(i), b.Load(nir.I64, length)), n)
	data := b.Load(nir.Ptr, nir.Mem{Base: array, Offset: 8, Class: s.m.Class("data")})
	element := nir.Mem{Base: b.PtrAdd(data, b.Binary(nir.OpMul, b.Get(i), number(8))), Class: s.m.Class("element")}
	isOdd := b.Binary(nir.OpNe, b.Binary(nir.OpAnd, b.Load(nir.I64, element), number(1)), number(0))
	b.Branch(isOdd, odd, next)

	b.SetBlock(odd)
	b.Set(sum, b.Binary(nir.OpAdd, b.Get(sum), b.Binary(nir.OpSDiv, b.Load(nir.I64, element), number(7))))
	b.Store(element, b.Binary(nir.OpXor, b.Get(sum), b.Load(nir.I64, field)))
	b.Jump(next)

	b.SetBlock(next)
	b.Set(i, b.Binary(nir.OpAdd, b.Get(i), number(1)))
	b.Jump(head)

	b.SetBlock(done)
	return b.Get(sum)
}

func (s *shaper) check(b *nir.Builder, ok *nir.Value, site int64) {
	good, bad := b.NewBlock("good"), b.NewBlock("bad")
	b.Branch(ok, good, bad)
	b.SetBlock(bad)
	b.Call(s.fail, b.Int(nir.I64, site))
	b.Unreachable()
	b.SetBlock(good)
}

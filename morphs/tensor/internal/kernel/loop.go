package kernel

import "github.com/morphc/morphc/nir"

// loop adds the function
//
//	func(out ptr, inputs ptr, count i64)
//
// where inputs has an address for each input: of count elements, or of one for a scalar.
// The runtime lets none overlap out, and the alias classes pass that on to the vectorizer.
// cost is how many instructions one element takes.
func (t *Tree) loop(m *nir.Module, name string, pos nir.Pos) (f *nir.Func, cost int, err error) {
	f = m.NewFunc(name, nir.Signature{Params: []nir.Type{nir.Ptr, nir.Ptr, nir.I64}})
	f.Pos = pos
	b := nir.NewBuilder(f)
	out, addresses, count := f.Params()[0], f.Params()[1], f.Params()[2]
	out.Name, addresses.Name, count.Name = "out", "inputs", "count"
	read, written := m.Class("tensor input"), m.Class("tensor output")

	inputs := make([]*nir.Value, len(t.Inputs))
	for i, kind := range t.Inputs {
		inputs[i] = b.Load(nir.Ptr, nir.Mem{Base: addresses, Offset: int64(i) * nir.Ptr.Size()})
		if kind == Scalar {
			inputs[i] = b.Load(t.Element, nir.Mem{Base: inputs[i]})
		}
	}
	head, body, done := b.NewBlock("head"), b.NewBlock("body"), b.NewBlock("done")
	index := b.Declare("i", nir.I64)
	b.Jump(head)
	b.SetBlock(head)
	b.Branch(b.Binary(nir.OpSLt, b.Get(index), count), body, done)

	b.SetBlock(body)
	offset := b.Binary(nir.OpMul, b.Get(index), b.Int(nir.I64, t.Element.Size()))
	for i, kind := range t.Inputs {
		if kind != Scalar {
			inputs[i] = b.Load(t.Element, nir.Mem{Base: b.PtrAdd(inputs[i], offset), Class: read})
		}
	}
	before := length(body)
	result := evaluate(t, inputs, func(op *Op, operands []*nir.Value) *nir.Value { return op.apply(b, operands) })
	cost = length(body) - before
	b.Store(nir.Mem{Base: b.PtrAdd(out, offset), Class: written}, result)
	b.Set(index, b.Binary(nir.OpAdd, b.Get(index), b.Int(nir.I64, 1)))
	b.Jump(head)

	b.SetBlock(done)
	b.Return()
	return f, cost, b.Finish()
}

func length(b *nir.Block) (instructions int) {
	for range b.Instrs() {
		instructions++
	}
	return instructions
}

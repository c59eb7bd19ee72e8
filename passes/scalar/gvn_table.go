package scalar

import (
	"hash/crc32"
	"math"
	"math/bits"
	"slices"

	"github.com/morphc/morphc/nir"
)

// table is an open-addressed set of computations.
type table []*nir.Instr

// newTable returns a table with room for all the instructions of f.
func newTable(f *nir.Func) table {
	return make(table, 1<<bits.Len(uint(f.NumValues()+f.NumValues()/4)))
}

// key is what two equal computations share. Only calls have more than three operands.
type key struct {
	op   nir.Op
	typ  nir.Type
	args [3]int32
}

func keyOf(in *nir.Instr) key {
	k := key{op: in.Op(), typ: in.Result().Type()}
	for i := range in.NumArgs() {
		k.args[i%3] = k.args[i%3]*31 + int32(in.Arg(i).ID())
	}
	if k.op.IsCommutative() && k.args[0] > k.args[1] {
		k.args[0], k.args[1] = k.args[1], k.args[0]
	}
	return k
}

// find returns the place of the computation that has key k and otherwise resembles in.
func (t table) find(k key, in *nir.Instr) **nir.Instr {
	const golden = 0x9e3779b97f4a7c15
	hash := uint64(k.op)<<16 | uint64(k.typ)
	for _, id := range k.args {
		hash = (hash + uint64(id)) * golden
		hash ^= hash >> 32
	}
	if callee := in.Callee(); callee != nil {
		hash += uint64(crc32.ChecksumIEEE([]byte(callee.Name())))
	}
	for mask := uint64(len(t) - 1); ; hash++ {
		entry := &t[hash&mask]
		if other := *entry; other == nil || other.Op() == k.op && other.Block() != nil && keyOf(other) == k && sameCall(other, in) {
			return entry
		}
	}
}

// sameCall compares what a key leaves out.
func sameCall(a, b *nir.Instr) bool {
	if a.Op() != nir.OpCall && a.Op() != nir.OpDomain {
		return true
	}
	return a.Callee() == b.Callee() && sameOperation(a.Operation(), b.Operation()) &&
		slices.Equal(a.Args(), b.Args()) && slices.Equal(nir.TypesOf(a.Results()), nir.TypesOf(b.Results()))
}

func sameOperation(a, b *nir.Operation) bool {
	return a == b || a.Family == b.Family && a.Hint == b.Hint && sameDatum(a.Attrs, b.Attrs)
}

func sameDatum(a, b nir.Datum) bool {
	switch a := a.(type) {
	case nir.Float:
		b, ok := b.(nir.Float)
		return ok && math.Float64bits(float64(a)) == math.Float64bits(float64(b))
	case nir.List:
		b, ok := b.(nir.List)
		return ok && slices.EqualFunc(a, b, sameDatum)
	case nir.Record:
		b, ok := b.(nir.Record)
		return ok && slices.EqualFunc(a, b, func(x, y nir.Field) bool { return x.Name == y.Name && sameDatum(x.Value, y.Value) })
	}
	return a == b
}

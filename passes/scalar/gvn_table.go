package scalar

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
)

// table is an open-addressed set of computations. A search looks at an entry
// only if its tag fits, as in a large function each look is a cache miss.
type table struct {
	tags    []uint8 // 0 if the entry is empty, else some bits of its hash
	entries []*nir.Instr
}

// place is where a computation is in the table, or would be.
type place struct {
	index uint64
	tag   uint8
}

func (t *table) reset(f *nir.Func) {
	size := tableSize(f)
	t.tags, t.entries = reuse.Zeroed(t.tags, size), reuse.Sized(t.entries, size)
}

func (t *table) put(at place, in *nir.Instr) { t.tags[at.index], t.entries[at.index] = at.tag, in }

// tableSize is a power of two with room for all the computations of f.
func tableSize(f *nir.Func) int {
	n := f.NumValues()
	if n > 1<<12 { // counting pays only where it saves much
		n = 0
		for in := range f.Instrs() {
			if in.NumResults() > 0 && in.Op() != nir.OpLoad {
				n++
			}
		}
	}
	return 1 << bits.Len(uint(n+n/4))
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

// find returns the computation that has key k and otherwise resembles in, or nil; and its place.
func (t *table) find(k key, in *nir.Instr) (*nir.Instr, place) {
	hash := uint64(k.op)<<16 | uint64(k.typ)
	for _, id := range k.args {
		hash = mix(hash, uint64(id))
	}
	if callee := in.Callee(); callee != nil {
		hash = mixDatum(hash, callee)
	} else if operation := in.Operation(); operation != nil {
		hash = mixDatum(mixText(hash, operation.Family.Name), operation.Attrs)
	}
	var vacant place // of an entry that was removed: else equal ones could pile up without end
	for mask, tag := uint64(len(t.tags)-1), uint8(hash>>56)|1; ; hash++ {
		switch at := (place{hash & mask, tag}); t.tags[at.index] {
		case 0:
			return nil, cmp.Or(vacant, at)
		case tag:
			if other := t.entries[at.index]; other.Block() == nil {
				vacant = at
			} else if other.Op() == k.op && keyOf(other) == k && sameCall(other, in) {
				return other, at
			}
		}
	}
}

func mix(hash, n uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	hash = (hash + n) * golden
	return hash ^ hash>>32
}

func mixText(hash uint64, s string) uint64 {
	for i := range len(s) {
		hash = mix(hash, uint64(s[i]))
	}
	return hash
}

func mixDatum(hash uint64, d nir.Datum) uint64 {
	switch d := d.(type) {
	case nir.Int:
		return mix(hash, uint64(d))
	case nir.Float:
		return mix(hash, math.Float64bits(float64(d)))
	case nir.String:
		return mixText(hash, string(d))
	case *nir.Func:
		return mixText(hash, d.Name())
	case nir.List:
		for _, item := range d {
			hash = mixDatum(hash, item)
		}
	case nir.Record:
		for _, field := range d {
			hash = mixDatum(hash, field.Value)
		}
	}
	return hash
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

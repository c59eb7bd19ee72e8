package golang

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

func (f *function) beginRange(v *ssa.Range) kit.Value {
	if isString(v.X.Type()) {
		f.positions[v] = f.Declare("at", nir.I64)
		f.Set(f.positions[v], f.I64(0))
		return nil
	}
	iterator := f.Slot(f.l.shape(f.l.program.Package("internal/runtime/maps").Type("Iter").Type()).Size)
	f.rt("mapStart", iterator, f.mapType(v.X.Type()), f.scalar(v.X))
	return kit.Value{iterator}
}

// next gives the addresses of a map's key and element, which extract reads.
func (f *function) next(v *ssa.Next) kit.Value {
	if v.IsString {
		f.parts[v] = f.nextRune(v.Iter.(*ssa.Range))
		return nil
	}
	entry := f.rt("mapNext", f.scalar(v.Iter))
	f.parts[v] = []kit.Value{{f.NotNull(entry[0])}, entry[:1], entry[1:]}
	return nil
}

// nextRune takes one step of a range over a string.
func (f *function) nextRune(loop *ssa.Range) []kit.Value {
	s, at := f.value(loop.X), f.Get(f.positions[loop])
	more := f.Binary(nir.OpULt, at, s[1])
	step := f.choose(more, func() kit.Value {
		first := f.resize(f.Read(f.at(types.Typ[types.Uint8], f.PtrAdd(s[0], at)))[0], nir.I32, false)
		ascii := kit.Value{first, f.Binary(nir.OpAdd, at, f.I64(1))}
		return f.choose(f.Binary(nir.OpULe, f.Int(nir.I32, 0x80), first), func() kit.Value { return f.rt("decodeRune", s[0], s[1], at) }, ascii)
	}, kit.Value{f.Zero(nir.I32), at})
	f.Set(f.positions[loop], step[1])
	return []kit.Value{{more}, {at}, step[:1]}
}

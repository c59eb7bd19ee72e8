package golang

import (
	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// appendedBy returns the stores that fill go/ssa's array for the arguments of append(s, x, y), or nil if the call is another.
func appendedBy(array *ssa.Alloc) (stores []*ssa.Store) {
	users := *array.Referrers()
	slice, ok := users[len(users)-1].(*ssa.Slice)
	if !ok {
		return nil
	}
	if call, ok := onlyUser(slice).(*ssa.Call); !ok || builtinName(call.Common()) != "append" || call.Call.Args[1] != slice {
		return nil
	}
	for _, address := range users[:len(users)-1] {
		stores = append(stores, onlyUser(address.(ssa.Value)).(*ssa.Store))
	}
	return stores
}

// foldAppended leaves such an array out, and reports whether it was one.
func (f *function) foldAppended(array *ssa.Alloc) bool {
	stores := appendedBy(array)
	if stores == nil {
		return false
	}
	for _, store := range stores {
		f.folded[store] = true
	}
	for _, user := range *array.Referrers() {
		f.folded[user] = true
	}
	return true
}

func (f *function) append(to, from ssa.Value) kit.Value {
	elem, s := elemOf(to.Type()), f.value(to)
	shape := f.l.shape(elem)
	if slice, ok := from.(*ssa.Slice); ok && f.folded[slice] {
		stores := appendedBy(slice.X.(*ssa.Alloc))
		grown := f.grow(s, shape, f.I64(int64(len(stores))))
		end := f.advance(grown[0], shape, s[1])
		for i, store := range stores {
			f.Write(f.at(elem, f.offset(end, int64(i)*shape.Size)), f.valueAs(store.Val, elem))
		}
		return grown
	}
	more := f.valueAs(from, to.Type())
	grown := f.grow(s, shape, more[1])
	f.MemCopy(f.advance(grown[0], shape, s[1]), more[0], f.Scale(shape, more[1]))
	return grown
}

// grow returns s with count more elements, which the caller sets.
func (f *function) grow(s kit.Value, elem *kit.Shape, count *nir.Value) kit.Value {
	length := f.Binary(nir.OpAdd, s[1], count)
	room := f.choose(f.Binary(nir.OpULt, s[2], length), func() kit.Value {
		return f.rt("growSlice", s[0], s[1], s[2], length, f.I64(elem.Size), f.Bool(elem.HasPointers))
	}, kit.Value{s[0], s[2]})
	return kit.Value{room[0], length, room[1]}
}

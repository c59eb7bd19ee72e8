package golang

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/frontend/golang"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// maxAlloc is gc's bound on the size of one object.
const maxAlloc = 1 << 48

func arrayLength(t types.Type) int64 { return t.Underlying().(*types.Array).Len() }

// sequence returns the address, length and capacity of a string, a slice or a pointer to an array, and the type of its elements.
func (f *function) sequence(v ssa.Value) (data, length, capacity *nir.Value, elem types.Type) {
	if is[*types.Pointer](v.Type()) {
		array := elemOf(v.Type())
		length = f.I64(arrayLength(array))
		return f.nonNil(v), length, length, elemOf(array)
	}
	x := f.value(v)
	return x[0], x[1], x[len(x)-1], elemOf(v.Type())
}

// boundsCheck panics unless ok. code names a constant of internal/abi, and x is the bound that does not fit y.
func (f *function) boundsCheck(ok *nir.Value, code string, x, y *nir.Value, signed bool) {
	if code == "BoundsIndex" && signed {
		f.require(ok, "panicIndex", x, y)
		return
	}
	f.require(ok, "panicBounds", x, y, f.Int(nir.I8, f.l.abi(code)), f.Bool(signed))
}

// element returns the address of an element, after checking its index.
func (f *function) element(data, length *nir.Value, elem types.Type, index ssa.Value) *nir.Value {
	i := f.int64(index)
	f.boundsCheck(f.op(nir.OpULt, i, length), "BoundsIndex", i, length, !isUnsigned(index.Type()))
	return f.advance(data, f.l.shape(elem), i)
}

func (f *function) advance(data *nir.Value, elem *kit.Shape, count *nir.Value) *nir.Value {
	if count.IsConst() {
		return f.offset(data, count.Int()*elem.Size)
	}
	return f.PtrAdd(data, f.Scale(elem, count))
}

func (f *function) indexAddress(v *ssa.IndexAddr) kit.Value {
	data, length, _, elem := f.sequence(v.X)
	return kit.Value{f.element(data, length, elem, v.Index)}
}

// index reads from a string, or from an array that is not in a variable.
func (f *function) index(v *ssa.Index) kit.Value {
	var data, length *nir.Value
	if isString(v.X.Type()) {
		data, length, _, _ = f.sequence(v.X)
	} else {
		data, length = f.spill(v.X), f.I64(arrayLength(v.X.Type()))
	}
	return f.Read(f.at(v.Type(), f.element(data, length, v.Type(), v.Index)))
}

func (f *function) slice(v *ssa.Slice) kit.Value {
	if f.l.program.IsTemporary(v.X, golang.ForMake) {
		return f.makeSlice(v.Type(), f.int64(v.High), f.I64(arrayLength(elemOf(v.X.Type()))))
	}
	data, length, capacity, elem := f.sequence(v.X)
	bound := func(given ssa.Value, otherwise, limit *nir.Value, code string) *nir.Value {
		if given == nil {
			return otherwise
		}
		x := f.int64(given)
		if !x.IsInt(0) {
			f.boundsCheck(f.op(nir.OpULe, x, limit), code, x, limit, !isUnsigned(given.Type()))
		}
		return x
	}
	outer, lowCode := pick(is[*types.Slice](v.X.Type()), "Acap", "Alen"), "BoundsSliceB"
	highCode := "BoundsSlice" + outer
	if v.Max != nil {
		capacity = bound(v.Max, nil, capacity, "BoundsSlice3"+outer)
		highCode, lowCode = "BoundsSlice3B", "BoundsSlice3C"
	}
	length = bound(v.High, length, capacity, highCode)
	if isString(v.Type()) {
		capacity = length
	}
	if low := bound(v.Low, f.I64(0), length, lowCode); !low.IsInt(0) {
		length, capacity = f.op(nir.OpSub, length, low), f.op(nir.OpSub, capacity, low)
		// With no capacity left the address stays put, since one past the array would keep its neighbour alive.
		data = f.advance(data, f.l.shape(elem), f.either(f.op(nir.OpEq, capacity, f.I64(0)), f.I64(0), low))
	}
	if isString(v.Type()) {
		return kit.Value{data, length}
	}
	return kit.Value{data, length, capacity}
}

func (f *function) sliceToArrayPointer(v *ssa.SliceToArrayPointer) kit.Value {
	x, length := f.value(v.X), f.I64(arrayLength(elemOf(v.Type())))
	f.boundsCheck(f.op(nir.OpULe, length, x[1]), "BoundsConvert", length, x[1], true)
	return x[:1]
}

func (f *function) makeSlice(t types.Type, length, capacity *nir.Value) kit.Value {
	elem := f.l.shape(elemOf(t))
	limit := f.I64(1<<63 - 1)
	if elem.Size > 0 {
		limit = f.I64(maxAlloc / elem.Size)
	}
	f.require(f.op(nir.OpULe, capacity, limit), "panicMakeSlice", length, limit)
	if length != capacity {
		f.require(f.op(nir.OpULe, length, capacity), "panicMakeSlice", length, limit)
	}
	if elem.Size == 0 || capacity.IsInt(0) {
		return kit.Value{f.zerobase(), length, capacity}
	}
	return kit.Value{f.Alloc(f.op(nir.OpMul, capacity, f.I64(elem.Size)), elem.AllocFlags()), length, capacity}
}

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

func (f *function) copy(to, from ssa.Value) kit.Value {
	x, y := f.value(to), f.valueAs(from, to.Type())
	count := f.extreme(types.Typ[types.Int], x[1:2], y[1:2], false)
	f.MemCopy(x[0], y[0], f.Scale(f.l.shape(elemOf(to.Type())), count[0]))
	return count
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

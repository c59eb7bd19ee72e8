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

func (f *function) copy(to, from ssa.Value) kit.Value {
	x, y := f.value(to), f.valueAs(from, to.Type())
	count := f.extreme(types.Typ[types.Int], x[1:2], y[1:2], false)
	f.MemCopy(x[0], y[0], f.Scale(f.l.shape(elemOf(to.Type())), count[0]))
	return count
}

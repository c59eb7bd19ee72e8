package golang

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/frontend/golang"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// at returns the place of a value of type t. It takes a constant offset off the address, where passes expect it.
func (f *function) at(t types.Type, address *nir.Value) kit.Place {
	place := kit.At(f.l.shape(t), address, nir.AnyClass)
	if in := address.Def(); address.Op() == nir.OpPtrAdd && in.Arg(1).IsConst() {
		place.Mem.Base, place.Mem.Offset = in.Arg(0), in.Arg(1).Int()
	}
	return place
}

func (f *function) offset(address *nir.Value, bytes int64) *nir.Value {
	if in := address.Def(); address.Op() == nir.OpPtrAdd && in.Arg(1).IsConst() {
		address, bytes = in.Arg(0), bytes+in.Arg(1).Int()
	}
	if bytes == 0 {
		return address
	}
	return f.PtrAdd(address, f.I64(bytes))
}

// zerobase is the address of everything that has no size.
func (f *function) zerobase() *nir.Value { return f.Addr(f.l.runtimeGlobal("zerobase")) }

// zeros returns the address of a zero value that must not be written.
func (f *function) zeros(s *kit.Shape) *nir.Value {
	if s.Size > f.l.abi("ZeroValSize") {
		return f.OnStack("", s, nir.AnyClass).Mem.Base
	}
	return f.Addr(f.l.runtimeGlobal("zeroVal"))
}

// spill returns the address of a copy of v, which lasts until this code runs again.
func (f *function) spill(v ssa.Value) *nir.Value {
	if f.shapeOf(v).IsLarge() {
		return f.scalar(v)
	}
	place := f.OnStack("", f.shapeOf(v), nir.AnyClass)
	f.Write(place, f.value(v))
	return place.Mem.Base
}

// alloc trusts go/ssa only where that says that a variable stays local. NIR's escape analysis judges the rest.
func (f *function) alloc(v *ssa.Alloc) kit.Value {
	if p := f.l.program; p.IsTemporary(v, golang.ForMake) || p.IsTemporary(v, golang.ForArguments) && f.foldAppended(v) {
		return nil
	}
	switch shape := f.l.shape(elemOf(v.Type())); {
	case shape.Size == 0:
		return kit.Value{f.zerobase()}
	case v.Heap && !isHiddenFromEscape(v):
		return kit.Value{f.onHeap(v.Comment, elemOf(v.Type())).Mem.Base}
	default:
		return kit.Value{f.OnStack(v.Comment, shape, nir.AnyClass).Mem.Base}
	}
}

// onHeap returns a new place. Only one without arrays is reached at fixed offsets alone.
func (f *function) onHeap(name string, t types.Type) kit.Place {
	place := f.OnHeap(name, f.l.shape(t), nir.AnyClass)
	if contains(t, is[*types.Array]) {
		place.Mem.Base.Def().Flags &^= nir.FixedOffsets
	}
	return place
}

// isHiddenFromEscape reports whether the address of a variable goes only through abi.NoEscape, which promises that it is not kept.
func isHiddenFromEscape(v *ssa.Alloc) bool {
	return !slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.Store:
			return user.Val == v
		case *ssa.UnOp:
			return false
		case *ssa.Convert:
			call, ok := onlyUser(user).(*ssa.Call)
			return !ok || call.Call.StaticCallee() == nil || golang.LinkName(call.Call.StaticCallee()) != "internal/abi.NoEscape"
		}
		return true
	})
}

func (f *function) load(v *ssa.UnOp) kit.Value {
	if _, isGlobal := v.X.(*ssa.Global); isGlobal && f.isUnused(v) {
		return nil
	}
	place := f.at(v.Type(), f.nonNil(v.X))
	if f.isUnused(v) {
		return nil
	}
	if place.Shape.IsLarge() && f.isConsumedAtOnce(v) {
		return kit.Value{f.Address(place)}
	}
	return f.Read(place)
}

// isConsumedAtOnce reports whether a large value is done with before its source can change, so that it needs no copy.
func (f *function) isConsumedAtOnce(v ssa.Value) bool {
	switch user := f.promptUser(v).(type) {
	case *ssa.Store, *ssa.BinOp, *ssa.MakeInterface, *ssa.Return:
		return true
	case *ssa.Field, *ssa.Index:
		return !f.shapeOf(user.(ssa.Value)).IsLarge()
	}
	return false
}

func (f *function) store(instr *ssa.Store) {
	if isBlankField(instr.Addr) {
		return
	}
	t := elemOf(instr.Addr.Type())
	place := f.at(t, f.nonNil(instr.Addr))
	if place.Shape.IsLarge() && isZero(instr.Val) {
		f.clear(f.Address(place), f.I64(place.Shape.Size))
		return
	}
	f.Write(place, f.valueAs(instr.Val, t))
}

// isBlankField reports whether v is the address of a field named _. A literal may give one a value, but it stays zero.
func isBlankField(v ssa.Value) bool {
	field, ok := v.(*ssa.FieldAddr)
	return ok && elemOf(field.X.Type()).Underlying().(*types.Struct).Field(field.Field).Name() == "_"
}

func (f *function) clear(address, bytes *nir.Value) { f.MemFill(address, f.Zero(nir.I8), bytes) }

func (f *function) field(v *ssa.Field) kit.Value {
	return f.FieldOf(f.shapeOf(v.X), f.value(v.X), v.Field)
}

func (f *function) fieldAddress(v *ssa.FieldAddr) kit.Value {
	return kit.Value{f.offset(f.nonNil(v.X), f.l.shape(elemOf(v.X.Type())).Offset(v.Field))}
}

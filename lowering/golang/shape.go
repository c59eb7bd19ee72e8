package golang

import (
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

const wordSize = 8

// maxSmallArray is the length of the longest array that is flattened. Indexing one by a variable needs a copy.
const maxSmallArray = 4

// word is a pointer without an alias class.
var word = kit.Scalar(nir.Ptr)

// Safe code reaches memory only through the underlying type that it was made with, so each kind of
// scalar has an alias class. These are the ones that are not named for a basic type.
const (
	pointerClass = "pointer"
	dataClass    = "data"   // of a slice or string
	lengthClass  = "length" // or capacity
	typeClass    = "type"   // the first word of an interface
	closureClass = "closure"
	itabClass    = "itab"
)

var basicTypes = map[types.BasicKind]nir.Type{
	types.Bool: nir.Bool, types.Float32: nir.F32, types.Float64: nir.F64,
	types.Int8: nir.I8, types.Int16: nir.I16, types.Int32: nir.I32, types.Int64: nir.I64, types.Int: nir.I64,
	types.Uint8: nir.I8, types.Uint16: nir.I16, types.Uint32: nir.I32, types.Uint64: nir.I64, types.Uint: nir.I64, types.Uintptr: nir.I64,
}

// shape returns how values of t lie in memory, as under gc, and in SSA values.
func (l *lowerer) shape(t types.Type) *kit.Shape {
	s := l.shapes[t]
	if s == nil {
		if underlying := types.Default(t.Underlying()).Underlying(); underlying != t {
			s = l.shape(underlying)
		} else {
			s = l.newShape(t)
		}
		l.shapes[t] = s
	}
	return s
}

func (l *lowerer) classed(t nir.Type, class string) kit.Field {
	return kit.Field{Shape: kit.Scalar(t), Class: l.module.Class(class)}
}

func (l *lowerer) newShape(t types.Type) *kit.Shape {
	switch t := t.(type) {
	case *types.Basic:
		return l.basicShape(t)
	case *types.Pointer, *types.Map, *types.Chan, *types.Signature:
		return kit.Struct(l.classed(nir.Ptr, pointerClass))
	case *types.Slice:
		return kit.Struct(l.classed(nir.Ptr, dataClass), l.classed(nir.I64, lengthClass), l.classed(nir.I64, lengthClass))
	case *types.Interface:
		return kit.Struct(l.classed(nir.Ptr, typeClass), l.classed(nir.Ptr, pointerClass))
	case *types.Array:
		return arrayShape(l.shape(t.Elem()), t.Len())
	case *types.Struct:
		var fields []*kit.Shape
		for field := range t.Fields() {
			fields = append(fields, l.shape(field.Type()))
		}
		return structShape(fields...)
	case *types.Tuple:
		if t.Len() == 1 {
			return l.shape(t.At(0).Type())
		}
		return structShape(l.shapesOf(t)...)
	}
	panic(fmt.Sprintf("a value has the type %s", t))
}

func (l *lowerer) basicShape(t *types.Basic) *kit.Shape {
	switch t.Kind() {
	case types.String:
		return kit.Struct(l.classed(nir.Ptr, dataClass), l.classed(nir.I64, lengthClass))
	case types.Complex64:
		return arrayShape(l.shape(types.Typ[types.Float32]), 2)
	case types.Complex128:
		return arrayShape(l.shape(types.Typ[types.Float64]), 2)
	case types.UnsafePointer, types.UntypedNil:
		return kit.Struct(l.classed(nir.Ptr, pointerClass))
	}
	return kit.Struct(l.classed(basicTypes[t.Kind()], types.Typ[t.Kind()].Name()))
}

func (l *lowerer) shapesOf(tuple *types.Tuple) (shapes []*kit.Shape) {
	for v := range tuple.Variables() {
		shapes = append(shapes, l.shape(v.Type()))
	}
	return shapes
}

// arrayShape gives an array without size no SSA values, however long it is.
func arrayShape(elem *kit.Shape, length int64) *kit.Shape {
	switch {
	case elem.Size == 0 || length == 0:
		empty := kit.Struct()
		empty.Align = elem.Align
		return empty
	case length <= maxSmallArray:
		return structShape(slices.Repeat([]*kit.Shape{elem}, int(length))...)
	}
	return kit.Block(elem.Size*length, elem.Align, elem.HasPointers)
}

// structShape pads a last field that has no size, so that its address is inside the struct.
func structShape(fields ...*kit.Shape) *kit.Shape {
	s := kit.Tuple(fields...)
	if last := len(fields) - 1; last >= 0 && s.Size > 0 {
		s.Size = kit.RoundUp(s.Offset(last)+max(fields[last].Size, 1), s.Align)
	}
	return s
}

// isDirect reports whether an interface holds a value of s itself, and not the address of a copy.
func isDirect(s *kit.Shape) bool { return s.Size == wordSize && s.HasPointers }

// signature returns the shapes of a function. Those in front are for a closure or a receiver.
func (l *lowerer) signature(sig *types.Signature, front ...*kit.Shape) kit.Signature {
	return kit.Signature{Params: slices.Concat(front, l.shapesOf(sig.Params())), Result: l.shape(sig.Results())}
}

func (l *lowerer) signatureOf(fn *ssa.Function) kit.Signature {
	switch {
	case takesClosure(fn):
		return l.signature(fn.Signature, word)
	case fn.Signature.Recv() != nil:
		return l.signature(fn.Signature, l.shape(fn.Signature.Recv().Type()))
	}
	return l.signature(fn.Signature)
}

// takesClosure reports whether fn's code starts its parameters with a closure, as that of a func value must.
func takesClosure(fn *ssa.Function) bool { return fn.Parent() != nil || len(fn.FreeVars) > 0 }

// isPlainMemory reports whether values of t are equal just when their bytes are.
func (l *lowerer) isPlainMemory(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Info()&(types.IsString|types.IsFloat|types.IsComplex) == 0
	case *types.Pointer, *types.Chan:
		return true
	case *types.Array:
		return l.isPlainMemory(t.Elem()) || t.Len() == 0 && types.Comparable(t)
	case *types.Struct:
		var size int64
		for field := range t.Fields() {
			if field.Name() == "_" || !l.isPlainMemory(field.Type()) {
				return false
			}
			size += l.shape(field.Type()).Size
		}
		return size == l.shape(t).Size
	}
	return false
}

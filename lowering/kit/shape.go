// Package kit has what the lowering of any language needs on top of a
// nir.Builder: struct layout, flattened values, places, static data, strings,
// closures, run-time checks, and try with finally.
package kit

import "github.com/morphc/morphc/nir"

// Shape is how the values of a source type lie in memory and in SSA values.
//
// A small shape is flattened to its scalar leaves, so that its values live in
// registers. A large one stays in memory, and its SSA value is the address of a
// copy that never changes.
type Shape struct {
	Size, Align int64
	HasPointers bool

	leaves []leaf // nil if large
	large  bool
	fields []field
}

type leaf struct {
	typ    nir.Type
	offset int64
	class  nir.AliasClass
}

type field struct {
	Field
	offset    int64
	firstLeaf int
}

// Field is one field of a struct shape.
type Field struct {
	Shape *Shape
	// Class, unless it is nir.AnyClass, is the field's alias class wherever the
	// struct lies. The class of a field of an inner struct comes before it.
	Class nir.AliasClass
}

const (
	maxLeaves = 16
	// MaxSize is the size in bytes of the largest shape that can be used.
	// [Struct] gives a larger one MaxSize+1, for its caller to refuse.
	MaxSize = 1 << 24
)

// Empty is the shape of no value.
var Empty = Struct()

// Scalar returns the shape of one NIR value.
func Scalar(t nir.Type) *Shape {
	return &Shape{Size: t.Size(), Align: t.Size(), HasPointers: t.IsPointer(), leaves: []leaf{{typ: t}}}
}

// Block returns a large shape with no fields, as an array needs.
func Block(size, align int64, hasPointers bool) *Shape {
	return &Shape{Size: size, Align: align, HasPointers: hasPointers, large: true}
}

// Tuple returns the shape of a struct whose fields have no alias classes of their own.
func Tuple(shapes ...*Shape) *Shape {
	fields := make([]Field, len(shapes))
	for i, s := range shapes {
		fields[i].Shape = s
	}
	return Struct(fields...)
}

// Struct lays out fields in order, as C does.
func Struct(fields ...Field) *Shape {
	s := &Shape{Align: 1}
	for _, f := range fields {
		offset := RoundUp(s.Size, f.Shape.Align)
		s.fields = append(s.fields, field{f, offset, len(s.leaves)})
		s.Size, s.Align = offset+f.Shape.Size, max(s.Align, f.Shape.Align)
		s.HasPointers = s.HasPointers || f.Shape.HasPointers
		s.large = s.large || f.Shape.large || len(s.leaves)+len(f.Shape.leaves) > maxLeaves
		if s.large {
			s.leaves = nil
			continue
		}
		for _, l := range f.Shape.leaves {
			s.leaves = append(s.leaves, leaf{l.typ, offset + l.offset, classOr(l.class, f.Class)})
		}
	}
	s.Size = min(RoundUp(s.Size, s.Align), MaxSize+1)
	return s
}

// Types returns the types of the SSA values that stand for one value of s.
func (s *Shape) Types() []nir.Type {
	if s.large {
		return []nir.Type{nir.Ptr}
	}
	types := make([]nir.Type, len(s.leaves))
	for i, l := range s.leaves {
		types[i] = l.typ
	}
	return types
}

// IsLarge reports whether values of s stay in memory.
func (s *Shape) IsLarge() bool { return s.large }

// Offset returns where field i starts.
func (s *Shape) Offset(i int) int64 { return s.fields[i].offset }

// AllocFlags returns the flags for allocating values of s.
func (s *Shape) AllocFlags() nir.Flags {
	if s.HasPointers {
		return 0
	}
	return nir.NoScan
}

func (f field) leafRange() (from, to int) { return f.firstLeaf, f.firstLeaf + len(f.Shape.leaves) }

// RoundUp returns the least multiple of align that is not below n.
func RoundUp[N int | int64](n, align N) N { return (n + align - 1) / align * align }

func classOr(inner, outer nir.AliasClass) nir.AliasClass {
	if inner != nir.AnyClass {
		return inner
	}
	return outer
}

package nir

import (
	"fmt"
	"slices"
)

// Type is the type of a value. Signedness is in the op, not in the type.
type Type uint16

// The built-in types. Types above Ptr are opaque; see [Module.OpaqueType].
const (
	Void Type = iota // the type of no value
	Bool
	I8
	I16
	I32
	I64
	F32
	F64
	Ptr
	firstOpaque
)

var typeNames = [firstOpaque]string{"void", "bool", "i8", "i16", "i32", "i64", "f32", "f64", "ptr"}

var typeBits = [firstOpaque]int{0, 1, 8, 16, 32, 64, 32, 64, 64}

// String names a built-in type. [Module.TypeName] names opaque ones too.
func (t Type) String() string {
	if t.IsOpaque() {
		return fmt.Sprintf("opaque#%d", t-firstOpaque)
	}
	return typeNames[t]
}

// IsInt reports whether t is one of i8 to i64.
func (t Type) IsInt() bool { return t >= I8 && t <= I64 }

// IsFloat reports whether t is f32 or f64.
func (t Type) IsFloat() bool { return t == F32 || t == F64 }

// IsOpaque reports whether a package declared t.
func (t Type) IsOpaque() bool { return t >= firstOpaque }

// IsPointer reports whether t is ptr or an opaque type, which is held as one.
func (t Type) IsPointer() bool { return t >= Ptr }

// Bits is the width of t; 1 for bool.
func (t Type) Bits() int { return typeBits[min(t, Ptr)] }

// Size is the number of bytes that t takes in memory, and its alignment.
func (t Type) Size() int64 { return int64(t.Bits()+7) / 8 }

// Wrap returns the canonical pattern of bits in t: zero above its width.
func (t Type) Wrap(bits uint64) uint64 { return bits & (^uint64(0) >> (64 - t.Bits())) }

// Signed reads the canonical pattern bits of an integer type as a signed number.
func (t Type) Signed(bits uint64) int64 {
	unused := 64 - t.Bits()
	return int64(bits<<unused) >> unused
}

// Signature is the type of a function.
type Signature struct {
	Params, Results []Type
}

// Equal reports whether two signatures are the same.
func (s Signature) Equal(other Signature) bool {
	return slices.Equal(s.Params, other.Params) && slices.Equal(s.Results, other.Results)
}

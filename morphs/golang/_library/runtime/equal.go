package runtime

import (
	"internal/abi"
	"unsafe"
)

// A typeClosure is the Equal or Hasher of a descriptor, as lowering lays it out.
// Its code is one of the functions that take it first.
type typeClosure struct {
	code unsafe.Pointer
	typ  *abi.Type
}

func equalMemory(c *typeClosure, p, q unsafe.Pointer) bool { return memcmp(p, q, c.typ.Size_) == 0 }
func equalWord(_ *typeClosure, p, q *uint64) bool          { return *p == *q }
func equalString(_ *typeClosure, p, q *string) bool        { return *p == *q }
func equalTyped(c *typeClosure, p, q unsafe.Pointer) bool  { return valuesEqual(c.typ, p, q) }

// valuesEqual compares two values of a comparable type.
func valuesEqual(t *abi.Type, p, q unsafe.Pointer) bool {
	if t.TFlag&abi.TFlagRegularMemory != 0 {
		return memcmp(p, q, t.Size_) == 0
	}
	switch t.Kind() {
	case abi.Float32:
		return *(*float32)(p) == *(*float32)(q)
	case abi.Float64:
		return *(*float64)(p) == *(*float64)(q)
	case abi.Complex64:
		return *(*complex64)(p) == *(*complex64)(q)
	case abi.Complex128:
		return *(*complex128)(p) == *(*complex128)(q)
	case abi.String:
		return *(*string)(p) == *(*string)(q)
	case abi.Interface:
		return interfacesEqual(loadInterface(t, p), loadInterface(t, q))
	case abi.Array:
		array := t.ArrayType()
		for i := range array.Len {
			if at := i * array.Elem.Size_; !valuesEqual(array.Elem, unsafe.Add(p, at), unsafe.Add(q, at)) {
				return false
			}
		}
	case abi.Struct:
		for _, field := range t.StructType().Fields {
			if !field.Name.IsBlank() && !valuesEqual(field.Typ, unsafe.Add(p, field.Offset), unsafe.Add(q, field.Offset)) {
				return false
			}
		}
	default:
		return memcmp(p, q, t.Size_) == 0
	}
	return true
}

// loadInterface reads a value of any interface type t as an empty interface.
func loadInterface(t *abi.Type, p unsafe.Pointer) eface {
	if v := (*iface)(p); len(t.InterfaceType().Methods) > 0 && v.tab != nil {
		return eface{v.tab.Type, v.data}
	}
	return *(*eface)(p)
}

func itabsEqual(a, b iface) bool {
	if a.tab == nil || b.tab == nil {
		return a.tab == b.tab
	}
	return interfacesEqual(eface{a.tab.Type, a.data}, eface{b.tab.Type, b.data})
}

//go:noinline
func interfacesEqual(a, b eface) bool {
	switch t := a.typ; {
	case t != b.typ || t == nil:
		return t == b.typ
	case t.Equal == nil:
		panicError("comparing uncomparable type " + typeString(t))
	case t.IsDirectIface():
		return a.data == b.data
	}
	return a.typ.Equal(a.data, b.data)
}

package runtime

import (
	"internal/abi"
	"unsafe"
)

func hashWord(_ *typeClosure, p *uint64, seed uintptr) uintptr     { return hash2(*p, 0, seed) }
func hashHalfWord(_ *typeClosure, p *uint32, seed uintptr) uintptr { return hash2(uint64(*p), 0, seed) }
func hashString(_ *typeClosure, p *string, seed uintptr) uintptr {
	return memhash(stringData(*p), seed, uintptr(len(*p)))
}
func hashMemory(c *typeClosure, p unsafe.Pointer, seed uintptr) uintptr {
	return memhash(p, seed, c.typ.Size_)
}
func hashTyped(c *typeClosure, p unsafe.Pointer, seed uintptr) uintptr {
	return typehash(c.typ, p, seed)
}

// hash2 hashes two words. The seed goes into both factors, so that no input can zero the product without knowing it.
func hash2(a, b uint64, seed uintptr) uintptr {
	return uintptr(mix(mix(a^uint64(seed)^pi1, b^uint64(seed)*golden^pi2), golden))
}

// memhash reads sixteen bytes at a time. The last two reads may overlap.
func memhash(p unsafe.Pointer, seed, size uintptr) uintptr {
	word := func(at uintptr) uint64 { return *(*uint64)(unsafe.Add(p, at)) }
	half := func(at uintptr) uint64 { return uint64(*(*uint32)(unsafe.Add(p, at))) }
	octet := func(at uintptr) uint64 { return uint64(*(*byte)(unsafe.Add(p, at))) }
	var a, b uint64
	switch {
	case size > 16:
		for at := uintptr(0); at < size-16; at += 16 {
			seed = hash2(word(at), word(at+8), seed)
		}
		a, b = word(size-16), word(size-8)
	case size >= 8:
		a, b = word(0), word(size-8)
	case size >= 4:
		a, b = half(0), half(size-4)
	case size > 0:
		a = octet(0) | octet(size/2)<<8 | octet(size-1)<<16
	}
	return hash2(a, b, seed+size*pi1)
}

// hashFloat gives both zeros one hash, and scatters NaNs, which equal nothing.
func hashFloat(x float64, seed uintptr) uintptr {
	switch {
	case x == 0:
		return hash2(0, 0, seed)
	case x != x:
		return uintptr(rand())
	}
	return hash2(floatBits(x), 0, seed)
}

//go:linkname typehash reflect.typehash
func typehash(t *abi.Type, p unsafe.Pointer, seed uintptr) uintptr {
	if t.TFlag&abi.TFlagRegularMemory != 0 {
		return memhash(p, seed, t.Size_)
	}
	switch t.Kind() {
	case abi.Float32:
		return hashFloat(float64(*(*float32)(p)), seed)
	case abi.Float64:
		return hashFloat(*(*float64)(p), seed)
	case abi.Complex64:
		z := *(*complex64)(p)
		return hashFloat(float64(real(z)), hashFloat(float64(imag(z)), seed))
	case abi.Complex128:
		z := *(*complex128)(p)
		return hashFloat(real(z), hashFloat(imag(z), seed))
	case abi.String:
		return hashString(nil, (*string)(p), seed)
	case abi.Interface:
		return hashInterface(loadInterface(t, p), seed)
	case abi.Array:
		array := t.ArrayType()
		for i := range array.Len {
			seed = typehash(array.Elem, unsafe.Add(p, i*array.Elem.Size_), seed)
		}
	case abi.Struct:
		for _, field := range t.StructType().Fields {
			if !field.Name.IsBlank() {
				seed = typehash(field.Typ, unsafe.Add(p, field.Offset), seed)
			}
		}
	default:
		return memhash(p, seed, t.Size_)
	}
	return seed
}

func hashInterface(v eface, seed uintptr) uintptr {
	switch {
	case v.typ == nil:
		return seed
	case v.typ.Equal == nil:
		panicError("hash of unhashable type " + typeString(v.typ))
	case v.typ.IsDirectIface():
		return hash2(uint64(uintptr(v.data)), 0, seed)
	}
	return typehash(v.typ, v.data, seed)
}

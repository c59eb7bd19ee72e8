package runtime

import (
	"internal/abi"
	"internal/runtime/gc"
	"math/bits"
	"unsafe"
)

// maxAlloc is gc's bound on the size of one object.
const maxAlloc = 1 << 48

func allocateFor(size uintptr, pointers bool) unsafe.Pointer {
	switch {
	case size == 0:
		return unsafe.Pointer(&zerobase)
	case pointers:
		return allocate(size)
	}
	return allocateNoScan(size)
}

func tooLarge(count int, size uintptr) bool {
	high, low := bits.Mul64(uint64(count), uint64(size))
	return count < 0 || high != 0 || low > maxAlloc
}

//go:linkname newObject internal/runtime/maps.newobject
//go:linkname newObject internal/reflectlite.unsafe_New
//go:linkname newObject reflect.unsafe_New
func newObject(t *abi.Type) unsafe.Pointer { return allocateFor(t.Size_, t.Pointers()) }

//go:linkname newArray internal/runtime/maps.newarray
//go:linkname newArray reflect.unsafe_NewArray
func newArray(t *abi.Type, n int) unsafe.Pointer {
	if tooLarge(n, t.Size_) {
		panicPlain("runtime: allocation size out of range")
	}
	return allocateFor(uintptr(n)*t.Size_, t.Pointers())
}

//go:linkname copyValue internal/runtime/maps.typedmemmove
//go:linkname copyValue internal/reflectlite.typedmemmove
//go:linkname copyValue reflect.typedmemmove
func copyValue(t *abi.Type, to, from unsafe.Pointer) { memmove(to, from, t.Size_) }

//go:linkname clearValue internal/runtime/maps.typedmemclr
//go:linkname clearValue reflect.typedmemclr
func clearValue(t *abi.Type, p unsafe.Pointer) { memclr(p, t.Size_) }

//go:linkname makeBytes internal/bytealg.MakeNoZero
func makeBytes(n int) []byte {
	if uint(n) > maxAlloc {
		panicMakeSlice(n, maxAlloc)
	}
	size := roundToSizeClass(uintptr(n), false)
	return bytesAt(allocateNoScan(size), n, int(size))
}

// growSlice returns a copy of a slice's elements with room for at least wanted.
// Capacities are those of gc's heap, since programs can see them.
//
//morphc:cold
func growSlice(old unsafe.Pointer, length, capacity, wanted int, size uintptr, pointers bool) (unsafe.Pointer, int) {
	capacity = grownCapacity(capacity, wanted)
	if wanted < 0 || tooLarge(capacity, size) {
		panicError("growslice: len out of range")
	}
	if size == 0 {
		return unsafe.Pointer(&zerobase), wanted
	}
	capacity = int(roundToSizeClass(uintptr(capacity)*size, pointers) / size)
	data := allocateFor(uintptr(capacity)*size, pointers)
	memmove(data, old, uintptr(length)*size)
	return data, capacity
}

// grownCapacity doubles a small capacity, and moves towards a quarter more for a large one.
func grownCapacity(capacity, wanted int) int {
	const small = 256
	switch {
	case wanted > 2*capacity:
		return wanted
	case capacity < small:
		return 2 * capacity
	}
	for capacity < wanted && capacity > 0 {
		capacity += (capacity + 3*small) / 4
	}
	return max(capacity, wanted)
}

// roundToSizeClass returns how many bytes gc would give for a request of size.
func roundToSizeClass(size uintptr, pointers bool) uintptr {
	if size > gc.MaxSmallSize-gc.MallocHeaderSize {
		return (size + gc.PageSize - 1) &^ (gc.PageSize - 1)
	}
	var header uintptr
	if pointers && size > gc.MinSizeForMallocHeader {
		header = gc.MallocHeaderSize
	}
	var class uint8
	if size += header; size <= gc.SmallSizeMax-8 {
		class = gc.SizeToSizeClass8[(size+gc.SmallSizeDiv-1)/gc.SmallSizeDiv]
	} else {
		class = gc.SizeToSizeClass128[(size+gc.LargeSizeDiv-1-gc.SmallSizeMax)/gc.LargeSizeDiv]
	}
	return uintptr(gc.SizeClassToSize[class]) - header
}

// checkUnsafeSlice is the check of unsafe.Slice.
func checkUnsafeSlice(p unsafe.Pointer, n int, size uintptr) {
	if high, bytes := bits.Mul64(uint64(n), uint64(size)); n < 0 || high != 0 || uintptr(bytes) > -uintptr(p) || p == nil && n > 0 {
		panicUnsafe("unsafe.Slice", p == nil && n >= 0)
	}
}

// checkUnsafeString is the check of unsafe.String.
func checkUnsafeString(p unsafe.Pointer, n int) {
	if n < 0 || uintptr(n) > -uintptr(p) {
		panicUnsafe("unsafe.String", p == nil && n >= 0)
	}
}

//morphc:noreturn
func panicUnsafe(function string, isNil bool) {
	if isNil {
		panicError(function + ": ptr is nil and len is not zero")
	}
	panicError(function + ": len out of range")
}

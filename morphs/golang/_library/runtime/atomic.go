package runtime

import "unsafe"

// On one thread an atomic operation is a plain one. Each polls, so that a loop that spins on it ends.

func load[T any](p *T) T {
	poll()
	return *p
}

func swap[T any](p *T, v T) T {
	old := load(p)
	*p = v
	return old
}

func compareAndSwap[T comparable](p *T, old, v T) bool {
	if load(p) != old {
		return false
	}
	*p = v
	return true
}

func add[T uint32 | uint64](p *T, v T) T {
	*p = load(p) + v
	return *p
}

func and[T uint32 | uint64](p *T, mask T) T {
	old := load(p)
	*p = old & mask
	return old
}

func or[T uint32 | uint64](p *T, mask T) T {
	old := load(p)
	*p = old | mask
	return old
}

//go:linkname load32 sync/atomic.LoadInt32
//go:linkname load32 sync/atomic.LoadUint32
func load32(p *uint32) uint32 { return load(p) }

//go:linkname store32 sync/atomic.StoreInt32
//go:linkname store32 sync/atomic.StoreUint32
func store32(p *uint32, v uint32) { swap(p, v) }

//go:linkname swap32 sync/atomic.SwapInt32
//go:linkname swap32 sync/atomic.SwapUint32
func swap32(p *uint32, v uint32) uint32 { return swap(p, v) }

//go:linkname compareAndSwap32 sync/atomic.CompareAndSwapInt32
//go:linkname compareAndSwap32 sync/atomic.CompareAndSwapUint32
func compareAndSwap32(p *uint32, old, v uint32) bool { return compareAndSwap(p, old, v) }

//go:linkname add32 sync/atomic.AddInt32
//go:linkname add32 sync/atomic.AddUint32
func add32(p *uint32, v uint32) uint32 { return add(p, v) }

//go:linkname and32 sync/atomic.AndInt32
//go:linkname and32 sync/atomic.AndUint32
func and32(p *uint32, mask uint32) uint32 { return and(p, mask) }

//go:linkname or32 sync/atomic.OrInt32
//go:linkname or32 sync/atomic.OrUint32
func or32(p *uint32, mask uint32) uint32 { return or(p, mask) }

//go:linkname load64 sync/atomic.LoadInt64
//go:linkname load64 sync/atomic.LoadUint64
//go:linkname load64 sync/atomic.LoadUintptr
func load64(p *uint64) uint64 { return load(p) }

//go:linkname store64 sync/atomic.StoreInt64
//go:linkname store64 sync/atomic.StoreUint64
//go:linkname store64 sync/atomic.StoreUintptr
func store64(p *uint64, v uint64) { swap(p, v) }

//go:linkname swap64 sync/atomic.SwapInt64
//go:linkname swap64 sync/atomic.SwapUint64
//go:linkname swap64 sync/atomic.SwapUintptr
func swap64(p *uint64, v uint64) uint64 { return swap(p, v) }

//go:linkname compareAndSwap64 sync/atomic.CompareAndSwapInt64
//go:linkname compareAndSwap64 sync/atomic.CompareAndSwapUint64
//go:linkname compareAndSwap64 sync/atomic.CompareAndSwapUintptr
func compareAndSwap64(p *uint64, old, v uint64) bool { return compareAndSwap(p, old, v) }

//go:linkname add64 sync/atomic.AddInt64
//go:linkname add64 sync/atomic.AddUint64
//go:linkname add64 sync/atomic.AddUintptr
func add64(p *uint64, v uint64) uint64 { return add(p, v) }

//go:linkname and64 sync/atomic.AndInt64
//go:linkname and64 sync/atomic.AndUint64
//go:linkname and64 sync/atomic.AndUintptr
func and64(p *uint64, mask uint64) uint64 { return and(p, mask) }

//go:linkname or64 sync/atomic.OrInt64
//go:linkname or64 sync/atomic.OrUint64
//go:linkname or64 sync/atomic.OrUintptr
func or64(p *uint64, mask uint64) uint64 { return or(p, mask) }

//go:linkname loadPointer sync/atomic.LoadPointer
func loadPointer(p *unsafe.Pointer) unsafe.Pointer { return load(p) }

//go:linkname storePointer sync/atomic.StorePointer
func storePointer(p *unsafe.Pointer, v unsafe.Pointer) { swap(p, v) }

//go:linkname swapPointer sync/atomic.SwapPointer
func swapPointer(p *unsafe.Pointer, v unsafe.Pointer) unsafe.Pointer { return swap(p, v) }

//go:linkname compareAndSwapPointer sync/atomic.CompareAndSwapPointer
func compareAndSwapPointer(p *unsafe.Pointer, old, v unsafe.Pointer) bool {
	return compareAndSwap(p, old, v)
}

package runtime

import "unsafe"

//morphc:native morph_go_collect
func collect()

// keep does nothing, where no optimizer can see that.
//
//morphc:native morph_go_keep io
func keep(unsafe.Pointer)

// excludeFromRoots spares the collector a large variable that holds no pointers.
//
//morphc:native morph_go_exclude_from_roots
func excludeFromRoots(p unsafe.Pointer, size uintptr)

type heapFigures struct{ size, inUse, allocated, collections uint64 }

//morphc:native morph_go_heap_figures
func readHeapFigures(*heapFigures)

// GC collects garbage, and lets the other goroutines run.
//
//go:linkname GC runtime/debug.freeOSMemory
func GC() {
	collect()
	Gosched()
}

// MemStats has gc's fields. The collector counts bytes and collections, and the rest stay zero.
type MemStats struct {
	Alloc, TotalAlloc, Sys, Lookups, Mallocs, Frees                    uint64
	HeapAlloc, HeapSys, HeapIdle, HeapInuse, HeapReleased, HeapObjects uint64
	StackInuse, StackSys, MSpanInuse, MSpanSys, MCacheInuse, MCacheSys uint64
	BuckHashSys, GCSys, OtherSys, NextGC, LastGC, PauseTotalNs         uint64
	PauseNs, PauseEnd                                                  [256]uint64
	NumGC, NumForcedGC                                                 uint32
	GCCPUFraction                                                      float64
	EnableGC, DebugGC                                                  bool

	BySize [61]struct {
		Size           uint32
		Mallocs, Frees uint64
	}
}

func ReadMemStats(m *MemStats) {
	var heap heapFigures
	readHeapFigures(&heap)
	*m = MemStats{
		Alloc: heap.inUse, TotalAlloc: heap.allocated, Sys: heap.size,
		HeapAlloc: heap.inUse, HeapSys: heap.size, HeapIdle: heap.size - heap.inUse, HeapInuse: heap.inUse,
		NumGC: uint32(heap.collections), EnableGC: true,
	}
}

// The settings of runtime/debug are remembered, and have no effect.
var (
	gcPercent    int32 = 100
	memoryLimit  int64 = 1<<63 - 1
	maxStack           = 1_000_000_000
	maxThreads         = 10_000
	panicOnFault bool
)

//go:linkname setGCPercent runtime/debug.setGCPercent
func setGCPercent(percent int32) int32 { return swap(&gcPercent, percent) }

//go:linkname setMemoryLimit runtime/debug.setMemoryLimit
func setMemoryLimit(limit int64) int64 {
	if limit < 0 {
		return memoryLimit
	}
	return swap(&memoryLimit, limit)
}

//go:linkname setMaxStack runtime/debug.setMaxStack
func setMaxStack(bytes int) int { return swap(&maxStack, bytes) }

//go:linkname setMaxThreads runtime/debug.setMaxThreads
func setMaxThreads(n int) int { return swap(&maxThreads, n) }

//go:linkname setPanicOnFault runtime/debug.setPanicOnFault
func setPanicOnFault(enabled bool) bool { return swap(&panicOnFault, enabled) }

//go:linkname setTraceback runtime/debug.SetTraceback
func setTraceback(string) {}

//go:linkname buildInformation runtime/debug.modinfo
func buildInformation() string { return "" }

// readGCStats gives no pauses, and then the time of the last collection, their number and their total length.
//
//go:linkname readGCStats runtime/debug.readGCStats
func readGCStats(figures *[]int64) {
	var heap heapFigures
	readHeapFigures(&heap)
	*figures = append((*figures)[:0], 0, int64(heap.collections), 0)
}

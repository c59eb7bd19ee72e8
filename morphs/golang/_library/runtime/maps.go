package runtime

import (
	"internal/abi"
	"internal/runtime/maps"
	"unsafe"
)

// The map code supplies these itself.

func mapaccess2(t *abi.MapType, m *maps.Map, key unsafe.Pointer) (unsafe.Pointer, bool)
func mapaccess2_fast32(t *abi.MapType, m *maps.Map, key uint32) (unsafe.Pointer, bool)
func mapaccess2_fast64(t *abi.MapType, m *maps.Map, key uint64) (unsafe.Pointer, bool)
func mapaccess2_faststr(t *abi.MapType, m *maps.Map, key string) (unsafe.Pointer, bool)

func mapassign(t *abi.MapType, m *maps.Map, key unsafe.Pointer) unsafe.Pointer
func mapassign_fast32(t *abi.MapType, m *maps.Map, key uint32) unsafe.Pointer
func mapassign_fast64(t *abi.MapType, m *maps.Map, key uint64) unsafe.Pointer
func mapassign_faststr(t *abi.MapType, m *maps.Map, key string) unsafe.Pointer

//go:linkname makeMap reflect.makemap
func makeMap(t *abi.MapType, hint int) *maps.Map {
	return maps.NewMap(t, uintptr(max(hint, 0)), nil, maxAlloc)
}

func makeEmptyMap() *maps.Map { return maps.NewEmptyMap() }

//go:linkname mapLen internal/reflectlite.maplen
//go:linkname mapLen reflect.maplen
func mapLen(m *maps.Map) int {
	if m == nil {
		return 0
	}
	return int(m.Used())
}

//go:linkname mapDelete reflect.mapdelete
func mapDelete(t *abi.MapType, m *maps.Map, key unsafe.Pointer) { m.Delete(t, key) }

//go:linkname mapClear reflect.mapclear
func mapClear(t *abi.MapType, m *maps.Map) { m.Clear(t) }

func mapStart(it *maps.Iter, t *abi.MapType, m *maps.Map) { it.Init(t, m) }

// mapNext returns nil at the end.
func mapNext(it *maps.Iter) (key, elem unsafe.Pointer) {
	it.Next()
	return it.Key(), it.Elem()
}

//go:linkname mapClone maps.clone
func mapClone(m eface) eface {
	return eface{m.typ, unsafe.Pointer((*maps.Map)(m.data).Clone(m.typ.MapType()))}
}

//go:linkname reflectMapGet reflect.mapaccess
func reflectMapGet(t *abi.MapType, m *maps.Map, key unsafe.Pointer) unsafe.Pointer {
	if elem, ok := mapaccess2(t, m, key); ok {
		return elem
	}
	return nil
}

//go:linkname reflectMapSet reflect.mapassign0
func reflectMapSet(t *abi.MapType, m *maps.Map, key, value unsafe.Pointer) {
	copyValue(t.Elem, mapassign(t, m, key), value)
}

//go:linkname reflectMapGetString reflect.mapaccess_faststr
func reflectMapGetString(t *abi.MapType, m *maps.Map, key string) unsafe.Pointer {
	return reflectMapGet(t, m, unsafe.Pointer(&key))
}

//go:linkname reflectMapSetString reflect.mapassign_faststr0
func reflectMapSetString(t *abi.MapType, m *maps.Map, key string, value unsafe.Pointer) {
	reflectMapSet(t, m, unsafe.Pointer(&key), value)
}

//go:linkname reflectMapDeleteString reflect.mapdelete_faststr
func reflectMapDeleteString(t *abi.MapType, m *maps.Map, key string) {
	m.Delete(t, unsafe.Pointer(&key))
}

package interp

import (
	"encoding/binary"

	"github.com/morphc/morphc/nir"
)

const (
	objectOverhead = 48      // the bytes that an object costs besides its data
	minHeapGrowth  = 4 << 20 // between two collections
)

// Alloc returns size zeroed bytes of the collected heap; flags is [nir.NoScan]
// or 0. They stay alive at least until the calling [HostFunc] returns, or if
// there is none, until the next call ends.
func (m *Machine) Alloc(size int64, flags nir.Flags) (uint64, error) {
	address, err := m.alloc(uint64(size), flags)
	m.held = append(m.held, address)
	return address, err
}

// Pin keeps the object at address alive as long as the machine.
func (m *Machine) Pin(address uint64) {
	if m.pinned == nil {
		m.pinned = map[uint64]bool{}
	}
	m.pinned[address] = true
}

func (m *Machine) alloc(size uint64, flags nir.Flags) (uint64, error) {
	if size > maxObjectSize {
		return 0, &Trap{Kind: nir.OutOfMemory}
	}
	cost := int64(size) + objectOverhead
	if m.used+cost > m.nextGC || !m.hasRoom(cost) {
		if m.collect(); !m.hasRoom(cost) {
			return 0, &Trap{Kind: nir.OutOfMemory}
		}
	}
	var o *object
	if last := len(m.free) - 1; last >= 0 {
		o, m.free = &m.objects[m.free[last]], m.free[:last]
		o.renew()
	} else {
		o = m.newObject(heapObject, 8)
	}
	o.data, o.kind, o.writable, o.noScan = make([]byte, size), heapObject, true, flags&nir.NoScan != 0
	m.used += cost
	m.born(o)
	return o.base, nil
}

func (m *Machine) hasRoom(cost int64) bool {
	return cost <= m.config.MaxMemory-m.used && (len(m.free) > 0 || len(m.objects) < maxObjects)
}

// collect frees the heap objects that nothing leads to. Like the native
// collector it is conservative: any aligned word that looks like a pointer is one.
func (m *Machine) collect() {
	marker := marker{memory: &m.memory}
	for _, word := range m.stack[:m.stackTop()] {
		marker.mark(word)
	}
	for _, word := range m.held {
		marker.mark(word)
	}
	for word := range m.pinned {
		marker.mark(word)
	}
	for i := range m.objects {
		if o := &m.objects[i]; o.writable && o.kind != heapObject {
			marker.scan(o)
		}
	}
	marker.drain()
	m.sweep()
	// The heap may grow by as much as this collection had to look at, which keeps the total cost linear.
	m.nextGC = m.used + max(minHeapGrowth, m.used+m.stackUsed, int64(len(m.objects))*objectOverhead/4)
}

type marker struct {
	*memory
	pending []*object
}

func (k *marker) mark(word uint64) {
	if o := k.objectAt(word); o.kind == heapObject && !o.marked {
		o.marked = true
		if !o.noScan {
			k.pending = append(k.pending, o)
		}
	}
}

func (k *marker) scan(o *object) {
	for data := o.data; len(data) >= 8; data = data[8:] {
		k.mark(binary.LittleEndian.Uint64(data))
	}
}

func (k *marker) drain() {
	for last := len(k.pending) - 1; last >= 0; last = len(k.pending) - 1 {
		o := k.pending[last]
		k.pending = k.pending[:last]
		k.scan(o)
	}
}

func (m *memory) sweep() {
	for number := len(m.objects) - 1; number > 0; number-- {
		o := &m.objects[number]
		if o.kind == heapObject && !o.marked {
			m.used -= int64(len(o.data)) + objectOverhead
			*o = object{base: o.base}
			m.free = append(m.free, uint32(number))
		}
		o.marked = false
	}
}

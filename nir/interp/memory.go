package interp

import (
	"bytes"
	"fmt"

	"github.com/morphc/morphc/nir"
)

// An address is a generation (5 bits), the number of an object (26 bits) and an
// offset (32 bits). So objects lie far apart, and an access that strays from
// one meets no other. A number that is used again has a new generation, which
// tells old pointers from new ones.
const (
	offsetBits     = 32
	numberBits     = 26
	maxObjects     = 1 << numberBits
	maxObjectSize  = 1 << 31
	nextGeneration = 1 << (offsetBits + numberBits)
	addressMask    = 1<<63 - 1
)

func objectNumber(address uint64) uint64 { return address >> offsetBits % maxObjects }

type objectKind uint8

const (
	noObject objectKind = iota
	codeObject
	globalObject
	slotObject
	heapObject
)

type object struct {
	data     []byte // empty once the object is gone
	base     uint64 // the address of data[0]
	index    int32  // of a function
	kind     objectKind
	writable bool
	noScan   bool
	marked   bool
}

// memory is the objects of a machine.
type memory struct {
	objects []object // by number; 0 is where null points
	free    []uint32 // the numbers of collected objects
	used    int64    // bytes of globals and of the heap
	nextGC  int64    // the value of used at which to collect
	pinned  map[uint64]bool
	held    []uint64 // what host functions in progress have been given

	slots     []uint32 // the numbers of the objects that serve as stack slots
	slotsUsed int
	stackUsed int64 // bytes of frames and slots
}

func newMemory() memory { return memory{objects: make([]object, 1, 8), nextGC: minHeapGrowth} }

// newObject returns an empty object, which is good until the next is made. Its
// address is aligned to align and no more, so that a program cannot rely on more.
func (m *memory) newObject(kind objectKind, align int64) *object {
	number := len(m.objects)
	m.objects = append(m.objects, object{kind: kind, base: uint64(number)<<offsetBits + uint64(align)%maxObjectSize})
	return &m.objects[number]
}

// renew gives o an address that old pointers to it do not match.
func (o *object) renew() { o.base = (o.base + nextGeneration) & addressMask }

// objectAt returns the object that address belongs to, in or out of its bounds.
// It is of kind noObject if there is none.
func (m *memory) objectAt(address uint64) *object {
	if n := objectNumber(address); n < uint64(len(m.objects)) && m.objects[n].base>>offsetBits == address>>offsetBits {
		return &m.objects[n]
	}
	return &m.objects[0]
}

// holds reports whether the size bytes at address all lie in o.
func (o *object) holds(address, size uint64) bool {
	offset := address - o.base
	return offset <= uint64(len(o.data)) && size <= uint64(len(o.data))-offset
}

// access returns the bytes that a read or write touches. It is the one check of all memory accesses.
func (m *Machine) access(address, size uint64, effect nir.Effects, class nir.AliasClass) ([]byte, error) {
	if size == 0 {
		return nil, nil
	}
	o := m.objectAt(address)
	if !o.holds(address, size) {
		return nil, faultf("access to %d bytes %s", int64(size), m.describe(address))
	}
	if effect.Has(nir.Writes) && !o.writable {
		return nil, faultf("write to a read-only global")
	}
	offset := address - o.base
	if m.promises != nil {
		if err := m.promises.access(o, offset, size, effect, class); err != nil {
			return nil, err
		}
	}
	return o.data[offset : offset+size : offset+size], nil
}

// describe says why an access at address fails.
func (m *memory) describe(address uint64) string {
	o, number := m.objectAt(address), objectNumber(address)
	switch {
	case address>>offsetBits == 0:
		return "through a null pointer"
	case o.kind == codeObject:
		return "of a function"
	case o.kind == globalObject || o.writable:
		return fmt.Sprintf("at offset %d of an object of %d bytes", int64(address-o.base), len(o.data))
	case number < uint64(len(m.objects)) && m.objects[number].kind == slotObject:
		return "of a stack slot that has ended"
	}
	return fmt.Sprintf("at %#x, which is in no live object", address)
}

// Bytes returns n bytes of the program's memory, which a [HostFunc] may read,
// and write unless they are a read-only global's.
func (m *Machine) Bytes(address uint64, n int64) ([]byte, error) {
	return m.access(address, uint64(n), nir.Reads, nir.AnyClass)
}

// CString returns the bytes from address up to the next zero byte.
func (m *Machine) CString(address uint64) ([]byte, error) {
	if _, err := m.Bytes(address, 1); err != nil {
		return nil, err
	}
	o := m.objectAt(address)
	text, _, terminated := bytes.Cut(o.data[address-o.base:], []byte{0})
	if !terminated {
		return nil, faultf("a C string has no terminating zero")
	}
	return text, nil
}

// reserveSlots gives a new frame n stack slots, none of which has begun.
func (m *Machine) reserveSlots(n int) error {
	m.slotsUsed += n
	for len(m.slots) < m.slotsUsed {
		if len(m.objects) == maxObjects {
			m.slotsUsed -= n
			return &Trap{Kind: nir.StackOverflow}
		}
		m.slots = append(m.slots, uint32(objectNumber(m.newObject(slotObject, 8).base)))
	}
	return nil
}

// beginSlot ends what slot i held, and returns the address of size fresh bytes.
func (m *Machine) beginSlot(i int, size int64) uint64 {
	o := &m.objects[m.slots[i]]
	if int64(cap(o.data)) < size {
		o.data = make([]byte, size)
	} else {
		o.data = o.data[:size]
		clear(o.data)
	}
	o.renew()
	o.writable = true
	m.born(o)
	return o.base
}

// endSlots ends the n newest slots. Small ones keep their bytes for the next frame.
func (m *memory) endSlots(n int) {
	const keptSize = 1024
	for _, number := range m.slots[m.slotsUsed-n : m.slotsUsed] {
		o := &m.objects[number]
		o.data, o.writable = o.data[:0], false
		if cap(o.data) > keptSize {
			o.data = nil
		}
	}
	m.slotsUsed -= n
}

// born does the accounting for a new slot or heap object.
func (m *Machine) born(o *object) {
	m.chargeBytes(len(o.data))
	if m.promises != nil {
		m.promises.born(o)
	}
}

package nir

import (
	"iter"
	"math"
	"math/bits"
)

// Const returns the constant of type t with the low bits of bits.
// Equal constants of one function are the same *Value. The only pointer constant is null.
func (f *Func) Const(t Type, bits uint64) *Value {
	bits = t.Wrap(bits)
	v := f.consts.find(t, bits)
	if v == nil {
		v = newValue(f.newID(), t, kindConst, bits, nil)
		f.consts.add(v)
	}
	return v
}

// Int returns an integer constant.
func (f *Func) Int(t Type, n int64) *Value { return f.Const(t, uint64(n)) }

// Float returns x, rounded to t, as a constant.
func (f *Func) Float(t Type, x float64) *Value { return f.Const(t, floatBits(t, x)) }

// Bool returns true or false.
func (f *Func) Bool(b bool) *Value { return f.Const(Bool, boolBits(b)) }

// Zero returns the constant of type t that has no bit set.
func (f *Func) Zero(t Type) *Value { return f.Const(t, 0) }

// Addr returns the address of a function or global, interned like a constant.
func (f *Func) Addr(s Symbol) *Value {
	v := f.addrs[s]
	if v == nil {
		if f.addrs == nil {
			f.addrs = map[Symbol]*Value{}
		}
		v = newValue(f.newID(), Ptr, kindAddr, 0, s)
		f.addrs[s] = v
	}
	return v
}

// Addrs yields the addresses of symbols that f uses, in no fixed order.
func (f *Func) Addrs() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for _, v := range f.addrs {
			if v.HasUses() && !yield(v) {
				return
			}
		}
	}
}

// constants is an open-addressed set, which takes a third of the memory of a map.
// Constants are told apart by their bits, so 0.0 and -0.0 differ and a NaN is itself.
type constants struct {
	slots []*Value // a power of two of them, and at most half are taken
	count int
}

// find returns the constant, or nil.
func (c *constants) find(t Type, pattern uint64) *Value {
	if c.count == 0 {
		return nil
	}
	return *c.slot(t, pattern)
}

func (c *constants) slot(t Type, pattern uint64) **Value {
	const golden = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(pattern^golden*uint64(t), golden)
	for hash := high ^ low>>32; ; hash++ {
		if slot := &c.slots[hash&uint64(len(c.slots)-1)]; *slot == nil || (*slot).typ == t && (*slot).Bits() == pattern {
			return slot
		}
	}
}

func (c *constants) add(v *Value) {
	if c.count++; 2*c.count > len(c.slots) {
		grown := constants{slots: make([]*Value, max(8, 2*len(c.slots)))}
		for old := range c.all() {
			grown.add(old)
		}
		c.slots = grown.slots
	}
	*c.slot(v.typ, v.Bits()) = v
}

func (c *constants) all() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for _, v := range c.slots {
			if v != nil && !yield(v) {
				return
			}
		}
	}
}

func floatBits(t Type, x float64) uint64 {
	if t == F32 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

func floatOf(t Type, bits uint64) float64 {
	if t == F32 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

func boolBits(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

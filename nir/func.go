package nir

import (
	"iter"
	"math"
	"slices"
)

// Func is a function. Its parameters are those of its entry block, which no edge may enter.
type Func struct {
	Sig        Signature
	Linkage    Linkage
	Attrs      FuncAttrs
	Effects    Effects // a promised upper bound for a call; AllEffects unless declared
	SourceName string  // what a debugger shows; "" for the symbol's name
	Pos        Pos

	name        string
	module      *Module
	first, last *Block
	numValues   int32
	numBlocks   int32
	liveBlocks  int32
	consts      map[constKey]*Value
	addrs       map[Symbol]*Value
}

// FuncAttrs is a set of facts about a function.
type FuncAttrs uint8

// The attributes of a function.
const (
	Cold     FuncAttrs = 1 << iota // seldom called
	NoReturn                       // ends only by unwinding, trapping or exiting
	NoInline
	Parallel // its outermost loop runs one thread's share of the turns of a parallel loop
)

// NewFunc adds an internal function with no body yet. A name that is taken gets a suffix.
func (m *Module) NewFunc(name string, sig Signature) *Func {
	f := &Func{name: m.freeName(name), Sig: sig, Effects: AllEffects, module: m}
	m.symbols[f.name] = f
	m.funcs = append(m.funcs, f)
	return f
}

// Name returns the function's name, unique in its module.
func (f *Func) Name() string { return f.name }

func (*Func) isSymbol() {}

// Module returns the module that holds f.
func (f *Func) Module() *Module { return f.module }

// Is reports whether f has the attribute.
func (f *Func) Is(attr FuncAttrs) bool { return f.Attrs&attr != 0 }

// Entry returns the first block, or nil if f has no body.
func (f *Func) Entry() *Block { return f.first }

// Params returns the parameters of a function that has a body.
func (f *Func) Params() []*Value { return f.first.Params() }

// NumValues is above the id of every value and instruction of f.
func (f *Func) NumValues() int { return int(f.numValues) }

// NumBlocks is above the id of every block of f.
func (f *Func) NumBlocks() int { return int(f.numBlocks) }

// CountBlocks returns how many blocks f has.
func (f *Func) CountBlocks() int { return int(f.liveBlocks) }

// Blocks yields the blocks in layout order. The loop may add and remove any block.
func (f *Func) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		// A removed block keeps its next pointer, which leads back into the list.
		for b := f.first; b != nil; b = b.next {
			if b.fn != nil && !yield(b) {
				return
			}
		}
	}
}

// Instrs yields every instruction in layout order, as [Block.Instrs] does.
func (f *Func) Instrs() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for b := range f.Blocks() {
			for in := range b.Instrs() {
				if !yield(in) {
					return
				}
			}
		}
	}
}

// ClearBody drops all blocks, so that the body can be built again.
func (f *Func) ClearBody() {
	f.first, f.last, f.consts, f.addrs = nil, nil, nil, nil
	f.numValues, f.numBlocks, f.liveBlocks = 0, 0, 0
}

// Renumber makes the ids dense again, and forgets unused constants.
// It invalidates every side table of f.
func (f *Func) Renumber() {
	f.numValues, f.numBlocks = 0, 0
	for _, v := range f.consts {
		v.id = -1
	}
	for _, v := range f.addrs {
		v.id = -1
	}
	for b := range f.Blocks() {
		b.id = f.numBlocks
		f.numBlocks++
		for _, p := range b.Params() {
			p.id = f.newID()
		}
		for in := range b.Instrs() {
			in.value.id = f.newID()
			for _, result := range in.Results()[min(1, in.NumResults()):] {
				result.id = f.newID()
			}
			for use := range in.Operands() {
				if use.value.id < 0 {
					use.value.id = f.newID()
				}
			}
		}
	}
	forgetUnnumbered(f.consts)
	forgetUnnumbered(f.addrs)
}

func forgetUnnumbered[K comparable](values map[K]*Value) {
	for key, v := range values {
		if v.id < 0 {
			delete(values, key)
		}
	}
}

func (f *Func) newID() int32 {
	f.numValues++
	return f.numValues - 1
}

// Constants are interned by their bits, so 0.0 and -0.0 differ and a NaN is itself.
type constKey struct {
	bits uint64
	typ  uint64 // as wide as bits, which lets the map hash the key as plain memory
}

// Const returns the constant of type t with the low bits of bits.
// Equal constants of one function are the same *Value. The only pointer constant is null.
func (f *Func) Const(t Type, bits uint64) *Value {
	key := constKey{t.Wrap(bits), uint64(t)}
	v := f.consts[key]
	if v == nil {
		if f.consts == nil {
			f.consts = map[constKey]*Value{}
		}
		v = newValue(f.newID(), t, kindConst, key.bits, nil)
		f.consts[key] = v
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

// Equal reports whether two signatures are the same.
func (s Signature) Equal(other Signature) bool {
	return slices.Equal(s.Params, other.Params) && slices.Equal(s.Results, other.Results)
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

package nir

import (
	"iter"
	"maps"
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
	id          int32
	numValues   int32
	numBlocks   int32
	liveBlocks  int32
	consts      constants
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
	f := &Func{name: m.freeName(name), id: m.newID(), Sig: sig, Effects: AllEffects, module: m}
	m.symbols[f.name] = f
	m.funcs = append(m.funcs, f)
	return f
}

// Name returns the function's name, unique in its module.
func (f *Func) Name() string { return f.name }

// ID returns a small number, below [Module.NumSymbols].
func (f *Func) ID() int { return int(f.id) }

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
	f.first, f.last, f.consts, f.addrs = nil, nil, constants{}, nil
	f.numValues, f.numBlocks, f.liveBlocks = 0, 0, 0
}

// Renumber makes the ids dense again, and forgets unused constants.
// It invalidates every side table of f.
func (f *Func) Renumber() {
	f.numValues, f.numBlocks = 0, 0
	for v := range f.consts.all() {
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
	var used constants
	for v := range f.consts.all() {
		if v.id >= 0 {
			used.add(v)
		}
	}
	f.consts = used
	maps.DeleteFunc(f.addrs, func(_ Symbol, v *Value) bool { return v.id < 0 })
}

func (f *Func) newID() int32 {
	f.numValues++
	return f.numValues - 1
}

package analysis

import (
	"maps"
	"slices"
	"sync"

	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
)

// Outline is what the analyses of a whole module need to know of one function's body.
// It is far smaller than the body, and depends on no other function. Do not change it.
type Outline struct {
	Calls     []Call       // in layout order
	Addressed []nir.Symbol // those whose address it takes or that an attribute names, in no fixed order
	Returns   bool         // whether it has a return
	HasCycle  bool

	catches bool    // whether it may return after an unwind
	own     Summary // of all but its calls
}

// Call is a direct call, an indirect call or a package's operation.
type Call struct {
	Instr  *nir.Instr
	Callee *nir.Func // nil unless the call is direct

	handled   bool // whether it has an unwind edge
	returning bool // whether a path leads from its block to a return
}

// outliner holds the tables that making an outline needs.
type outliner struct {
	Outline
	returning []bool  // by block id
	waiting   []int32 // by block id
	blocks    []*nir.Block
}

var outliners = sync.Pool{New: func() any { return new(outliner) }}

// NewOutline returns the outline of f as it is now; an empty one if f has no body.
func NewOutline(f *nir.Func) *Outline {
	o := outliners.Get().(*outliner)
	defer outliners.Put(o)
	o.Outline = Outline{Calls: o.Calls[:0], Addressed: o.Addressed[:0]}
	o.HasCycle = o.findCycle(f)
	o.findReturning(f)
	for b := range f.Blocks() {
		for in := range b.Instrs() {
			o.add(in, o.returning[b.ID()])
		}
	}
	for address := range f.Addrs() {
		o.Addressed = append(o.Addressed, address.Symbol())
	}
	outline := o.Outline
	outline.Calls, outline.Addressed = slices.Clone(o.Calls), slices.Clone(o.Addressed)
	return &outline
}

// Describes reports whether o is still the outline of f.
func (o *Outline) Describes(f *nir.Func) bool {
	now := NewOutline(f)
	return slices.Equal(o.Calls, now.Calls) && maps.Equal(setOf(o.Addressed), setOf(now.Addressed)) &&
		o.Returns == now.Returns && o.HasCycle == now.HasCycle && o.own == now.own
}

func setOf(symbols []nir.Symbol) map[nir.Symbol]bool {
	set := map[nir.Symbol]bool{}
	for _, s := range symbols {
		set[s] = true
	}
	return set
}

func (o *outliner) add(in *nir.Instr, returning bool) {
	switch in.Op() {
	case nir.OpSlot: // gone by the time the caller could look
	case nir.OpLoad:
		o.own.read(LocationOf(in))
	case nir.OpMemCopy:
		o.own.read(sourceOf(in))
		o.own.write(LocationOf(in), returning)
	case nir.OpStore, nir.OpMemFill:
		o.own.write(LocationOf(in), returning)
	case nir.OpDomain:
		nir.VisitFuncs(in.Operation().Attrs, func(f *nir.Func) { o.Addressed = append(o.Addressed, f) })
		fallthrough
	case nir.OpCall, nir.OpCallIndirect:
		o.Calls = reuse.Append(o.Calls, Call{in, in.Callee(), in.HasUnwindEdge(), returning})
		o.catches = o.catches || returning && in.HasUnwindEdge()
	default:
		if effects := in.Effects(); effects != nir.Pure {
			o.own.add(&declared[effects], Call{returning: returning})
		}
	}
}

// findReturning marks the blocks from which a path leads to a return.
func (o *outliner) findReturning(f *nir.Func) {
	o.returning, o.blocks = reuse.Zeroed(o.returning, f.NumBlocks()), slices.Grow(o.blocks[:0], f.NumBlocks())
	mark := func(b *nir.Block) {
		if !o.returning[b.ID()] {
			o.returning[b.ID()] = true
			o.blocks = append(o.blocks, b)
		}
	}
	for b := range f.Blocks() {
		if b.Terminator().Op() == nir.OpReturn {
			mark(b)
		}
	}
	o.Returns = len(o.blocks) > 0
	for i := 0; i < len(o.blocks); i++ {
		for _, e := range o.blocks[i].Preds() {
			mark(e.From())
		}
	}
}

// findCycle reports whether the blocks cannot be sorted so that every edge leads forward (Kahn, 1962).
func (o *outliner) findCycle(f *nir.Func) bool {
	o.waiting, o.blocks = reuse.Zeroed(o.waiting, f.NumBlocks()), slices.Grow(o.blocks[:0], f.NumBlocks())
	for b := range f.Blocks() {
		if o.waiting[b.ID()] = int32(len(b.Preds())); len(b.Preds()) == 0 {
			o.blocks = append(o.blocks, b)
		}
	}
	for i := 0; i < len(o.blocks); i++ {
		for _, e := range o.blocks[i].Succs() {
			if o.waiting[e.To().ID()]--; o.waiting[e.To().ID()] == 0 {
				o.blocks = append(o.blocks, e.To())
			}
		}
	}
	return len(o.blocks) < f.CountBlocks()
}

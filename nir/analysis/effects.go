package analysis

import (
	"slices"

	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
)

// Summary is what a caller can notice of a call. Memory that the callee makes
// itself is left out, as is the reading of read-only globals.
type Summary struct {
	Effects       nir.Effects
	Reads, Writes ClassSet
	// WritesIfReturns leaves out the paths that end in an error, where a
	// function with one failed check would otherwise write nearly everything.
	WritesIfReturns ClassSet
}

// writesBefore returns what a call has written by the time its function goes on.
func (s *Summary) writesBefore(call *nir.Instr) *ClassSet {
	if call.HasUnwindEdge() {
		return &s.Writes
	}
	return &s.WritesIfReturns
}

// declared holds the summary of each set of effects about which no more is known. It is never changed.
var declared = func() (all [1 << 8]Summary) {
	for i := range all {
		s := &all[i]
		s.Effects = nir.Effects(i)
		// Around a Syncs, other threads may read and write anything shared.
		if s.Effects.Has(nir.Reads | nir.Syncs) {
			s.Reads.Add(nir.AnyClass)
		}
		if s.Effects.Has(nir.Writes | nir.Syncs) {
			s.Writes.Add(nir.AnyClass)
		}
		s.WritesIfReturns = s.Writes
	}
	return all
}()

// Effects holds a [Summary] of each function of a module. Passes only take
// effects away, so it stays true, if less sharp, as the functions are optimized.
type Effects struct {
	graph     *CallGraph
	summaries []Summary // by node
}

// NewEffects infers the summaries, callees first. Functions that call each other share one.
func NewEffects(graph *CallGraph) *Effects {
	e := &Effects{graph: graph, summaries: make([]Summary, len(graph.nodes))}
	s := summarizer{Effects: e}
	for _, members := range graph.components {
		s.component(members)
	}
	return e
}

// OfFunc returns the summary of f. Do not change it.
func (e *Effects) OfFunc(f *nir.Func) *Summary {
	if node, ok := e.graph.funcs[f]; ok {
		return &e.summaries[node]
	}
	return &declared[f.Effects]
}

// Of returns the summary of any instruction: for a call what was inferred, and
// otherwise, or if e is nil, what is declared. Do not change it.
func (e *Effects) Of(in *nir.Instr) *Summary {
	if e != nil {
		if node, ok := e.graph.reached(in); ok {
			return &e.summaries[node]
		}
	}
	return &declared[in.Effects()]
}

type summarizer struct {
	*Effects
	sum       Summary // of the component at hand, whose members' summaries are still empty
	catches   bool    // whether it may return after one of its own members has unwound
	returning []bool  // by block id
	waiting   []int32 // by block id
	blocks    []*nir.Block
}

func (s *summarizer) component(members []int32) {
	s.sum, s.catches = Summary{}, false
	for _, n := range members {
		switch node := &s.graph.nodes[n]; {
		case node.fn == nil:
			for _, target := range node.succs {
				s.add(&s.summaries[target], &s.summaries[target].WritesIfReturns)
			}
		case node.fn.Entry() == nil:
			s.sum = declared[node.fn.Effects]
		default:
			s.body(node)
		}
	}
	if s.graph.nodes[members[0]].recursive {
		// Traps leaves room for the trap that ends an endless loop of tail calls.
		s.sum.Effects |= nir.Diverges | nir.Traps
	}
	if s.catches {
		s.sum.WritesIfReturns = s.sum.Writes
	}
	for _, n := range members {
		s.summaries[n] = s.sum
		if f := s.graph.nodes[n].fn; f != nil {
			s.summaries[n].limit(f.Effects)
		}
	}
}

// limit holds s to what its function promises.
func (s *Summary) limit(promise nir.Effects) {
	s.Effects &= promise
	if !promise.Has(nir.Reads | nir.Syncs) {
		s.Reads = ClassSet{}
	}
	if !promise.Has(nir.Writes | nir.Syncs) {
		s.Writes, s.WritesIfReturns = ClassSet{}, ClassSet{}
	}
}

func (s *summarizer) add(callee *Summary, writesIfReturns *ClassSet) {
	s.sum.Effects |= callee.Effects
	s.sum.Reads.Merge(&callee.Reads)
	s.sum.Writes.Merge(&callee.Writes)
	s.sum.WritesIfReturns.Merge(writesIfReturns)
}

func (s *summarizer) body(node *callNode) {
	if s.hasCycle(node.fn) {
		s.sum.Effects |= nir.Diverges
	}
	s.findReturning(node.fn)
	for b := range node.fn.Blocks() {
		returning := s.returning[b.ID()]
		for in := range b.Instrs() {
			s.instr(in, returning)
		}
		s.catches = s.catches || node.recursive && returning && b.Terminator().HasUnwindEdge()
	}
}

func (s *summarizer) instr(in *nir.Instr, returning bool) {
	switch in.Op() {
	case nir.OpSlot: // gone by the time the caller could look
	case nir.OpLoad:
		s.read(LocationOf(in))
	case nir.OpMemCopy:
		s.read(SourceOf(in))
		s.write(LocationOf(in), returning)
	case nir.OpStore, nir.OpMemFill:
		s.write(LocationOf(in), returning)
	default:
		if in.Effects() == nir.Pure {
			return
		}
		callee := *s.Of(in)
		if in.HasUnwindEdge() {
			callee.Effects &^= nir.Unwinds
		}
		if returning {
			s.add(&callee, callee.writesBefore(in))
		} else {
			s.add(&callee, &ClassSet{})
		}
	}
}

func (s *summarizer) read(l Location) {
	if !l.Local() && !l.ReadOnly() {
		s.sum.Effects |= nir.Reads
		s.sum.Reads.Add(l.Class)
	}
}

func (s *summarizer) write(l Location, returning bool) {
	if l.Local() {
		return
	}
	s.sum.Effects |= nir.Writes
	s.sum.Writes.Add(l.Class)
	if returning {
		s.sum.WritesIfReturns.Add(l.Class)
	}
}

// findReturning marks the blocks from which a path leads to a return.
func (s *summarizer) findReturning(f *nir.Func) {
	s.returning, s.blocks = reuse.Zeroed(s.returning, f.NumBlocks()), slices.Grow(s.blocks[:0], f.NumBlocks())
	mark := func(b *nir.Block) {
		if !s.returning[b.ID()] {
			s.returning[b.ID()] = true
			s.blocks = append(s.blocks, b)
		}
	}
	for b := range f.Blocks() {
		if b.Terminator().Op() == nir.OpReturn {
			mark(b)
		}
	}
	for i := 0; i < len(s.blocks); i++ {
		for _, e := range s.blocks[i].Preds() {
			mark(e.From())
		}
	}
}

// hasCycle reports whether the blocks cannot be sorted so that every edge leads forward (Kahn, 1962).
func (s *summarizer) hasCycle(f *nir.Func) bool {
	s.waiting, s.blocks = reuse.Zeroed(s.waiting, f.NumBlocks()), slices.Grow(s.blocks[:0], f.NumBlocks())
	total := 0
	for b := range f.Blocks() {
		total++
		if s.waiting[b.ID()] = int32(len(b.Preds())); len(b.Preds()) == 0 {
			s.blocks = append(s.blocks, b)
		}
	}
	for i := 0; i < len(s.blocks); i++ {
		for _, e := range s.blocks[i].Succs() {
			if s.waiting[e.To().ID()]--; s.waiting[e.To().ID()] == 0 {
				s.blocks = append(s.blocks, e.To())
			}
		}
	}
	return len(s.blocks) < total
}

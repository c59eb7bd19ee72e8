package analysis

import "github.com/morphc/morphc/nir"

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
	for _, members := range graph.components {
		e.summarize(members)
	}
	return e
}

// OfFunc returns the summary of f. Do not change it.
func (e *Effects) OfFunc(f *nir.Func) *Summary {
	if node := e.graph.index(f); node >= 0 {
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

// summarize infers the summary of a component, whose members' summaries are still empty.
func (e *Effects) summarize(members []int32) {
	var sum Summary
	catches := false
	for _, n := range members {
		switch node := &e.graph.nodes[n]; {
		case node.fn == nil:
			for _, target := range node.succs {
				sum.add(&e.summaries[target], Call{returning: true})
			}
		case node.fn.Entry() == nil:
			sum = declared[node.fn.Effects]
		default:
			e.addBody(&sum, node)
			catches = catches || node.outline.catches
		}
	}
	if e.graph.nodes[members[0]].recursive {
		// Traps leaves room for the trap that ends an endless loop of tail calls.
		sum.Effects |= nir.Diverges | nir.Traps
		if catches { // it may return after one of its own members has unwound
			sum.WritesIfReturns = sum.Writes
		}
	}
	for _, n := range members {
		e.summaries[n] = sum
		if f := e.graph.nodes[n].fn; f != nil {
			e.summaries[n].limit(f.Effects)
		}
	}
}

func (e *Effects) addBody(sum *Summary, node *callNode) {
	sum.add(&node.outline.own, Call{returning: true})
	if node.outline.HasCycle {
		sum.Effects |= nir.Diverges
	}
	for _, call := range node.outline.Calls {
		if call.Callee != nil { // which spares a look at the instruction
			sum.add(e.OfFunc(call.Callee), call)
		} else {
			sum.add(e.Of(call.Instr), call)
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

// add takes in what a callee does.
func (s *Summary) add(callee *Summary, call Call) {
	effects, written := callee.Effects, &callee.WritesIfReturns
	if call.handled {
		effects, written = effects&^nir.Unwinds, &callee.Writes
	}
	s.Effects |= effects
	s.Reads.Merge(&callee.Reads)
	s.Writes.Merge(&callee.Writes)
	if call.returning {
		s.WritesIfReturns.Merge(written)
	}
}

func (s *Summary) read(l Location) {
	if !l.Local() && !l.ReadOnly() {
		s.Effects |= nir.Reads
		s.Reads.Add(l.Class)
	}
}

func (s *Summary) write(l Location, returning bool) {
	if l.Local() {
		return
	}
	s.Effects |= nir.Writes
	s.Writes.Add(l.Class)
	if returning {
		s.WritesIfReturns.Add(l.Class)
	}
}

package analysis

import (
	"slices"

	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
)

// leak says how much of what a pointer leads to may outlive its function: the
// greater, the nearer to the pointer it starts. Each load takes one away and each
// store adds one, down to leaksFarthest, which stands for any greater distance.
type leak uint8

const (
	leaksNothing leak = iota
	leaksFarthest
	_
	leaksContents // the objects that its object points to, and all beyond
	leaksObject   // its own object, and all beyond
)

// Escapes knows, for each parameter of each function, whether the object that it
// points to, or one some loads away from that, may be kept after the call.
//
// Leaks flow backward from the places that keep a pointer to where it was made.
// A value's leak can rise only four times, so a function takes linear time.
type Escapes struct {
	graph  *CallGraph
	params [][]leak // by node; nil while nothing is known to leak
}

// maxEscapeRounds bounds the search for the summaries of functions that call each other.
const maxEscapeRounds = 6

// NewEscapes computes the summaries, callees first.
func NewEscapes(graph *CallGraph) *Escapes {
	e := &Escapes{graph: graph, params: make([][]leak, len(graph.nodes))}
	flow := &leakFlow{Escapes: e}
	// By node: when its summary last rose, and when it was last brought up to date.
	rose, visited, now := make([]int32, len(graph.nodes)), make([]int32, len(graph.nodes)), int32(0)
	for _, members := range graph.components {
		settled := false
		for round := 0; round < maxEscapeRounds && !settled; round++ {
			settled = true
			for _, n := range members {
				isNews := func(callee int32) bool { return rose[callee] >= visited[n] }
				if round > 0 && !slices.ContainsFunc(graph.nodes[n].succs, isNews) {
					continue
				}
				now++
				if visited[n] = now; e.summarize(n, flow) {
					rose[n], settled = now, !graph.nodes[n].recursive
				}
			}
		}
		if !settled {
			for _, n := range members {
				e.params[n] = slices.Repeat([]leak{leaksObject}, graph.arity(n))
			}
		}
	}
	return e
}

func (g *CallGraph) arity(n int32) int {
	if g.nodes[n].fn == nil {
		n = g.nodes[n].succs[0]
	}
	return len(g.nodes[n].fn.Sig.Params)
}

// summarize brings the summary of a node up to date, and reports whether it rose.
func (e *Escapes) summarize(n int32, flow *leakFlow) (rose bool) {
	raise := func(i int, to leak) {
		if to > e.param(n, i) {
			if e.params[n] == nil {
				e.params[n] = make([]leak, e.graph.arity(n))
			}
			e.params[n][i], rose = to, true
		}
	}
	switch node := &e.graph.nodes[n]; {
	case node.fn == nil:
		for _, target := range node.succs {
			for i, l := range e.params[target] {
				raise(i, l)
			}
		}
	case node.fn.Entry() == nil:
		if mayKeepArguments(node.fn) {
			for i := range node.fn.Sig.Params {
				raise(i, leaksObject)
			}
		}
	case slices.ContainsFunc(node.fn.Sig.Params, canHoldPointer):
		flow.solve(node.fn, nil)
		for i, p := range node.fn.Params() {
			raise(i, flow.leaks[p.ID()])
		}
	}
	return rose
}

// mayKeepArguments reports whether an imported function has anywhere to put a pointer.
func mayKeepArguments(f *nir.Func) bool {
	return f.Effects.Has(nir.Writes|nir.IO|nir.Syncs|nir.Unwinds) || slices.ContainsFunc(f.Sig.Results, nir.Type.IsPointer)
}

// canHoldPointer is true of numbers too: code may copy memory, even byte by byte, without knowing what it holds.
func canHoldPointer(t nir.Type) bool { return t != nir.Bool }

func (e *Escapes) param(n int32, i int) leak {
	if e.params[n] == nil {
		return leaksNothing
	}
	return e.params[n][i]
}

// Lifetimes says how long the objects that one function makes can be reached.
type Lifetimes struct {
	fn         *nir.Func
	call, turn leakFlow
}

// In returns the lifetimes of the slots and allocations of f.
func (e *Escapes) In(f *nir.Func) *Lifetimes {
	l := &Lifetimes{fn: f, call: leakFlow{Escapes: e}, turn: leakFlow{Escapes: e}}
	l.call.solve(f, nil)
	return l
}

// Escapes reports whether object may be reached after its function has ended, or by another thread.
func (l *Lifetimes) Escapes(object *nir.Value) bool { return l.call.leaks[object.ID()] == leaksObject }

// OutlivesTurn reports whether object may escape, or may still be reached when
// the instruction that made it runs again. Every cycle of the function must be one of loops.
func (l *Lifetimes) OutlivesTurn(object *nir.Value, loops *Loops) bool {
	if l.turn.leaks == nil {
		l.turn.solve(l.fn, loops)
	}
	return l.turn.leaks[object.ID()] == leaksObject
}

// leakFlow finds the leak of each value of one function.
type leakFlow struct {
	*Escapes
	leaks   []leak // by value id
	pending []*nir.Value
	filled  map[*nir.Value][]*nir.Instr // the stores and copies into each local object
}

// solve counts, if loops is not nil, the ways into a later turn of a loop as
// leaks too. Dominance keeps an SSA value from being one, which leaves block
// parameters, and objects that were made outside the loop.
func (s *leakFlow) solve(f *nir.Func, loops *Loops) {
	s.leaks, s.filled = reuse.Zeroed(s.leaks, f.NumValues()), nil
	for in := range f.Instrs() {
		s.seed(in, loops)
	}
	for len(s.pending) > 0 {
		v := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		s.passBack(v, s.leaks[v.ID()])
	}
}

func (s *leakFlow) raise(v *nir.Value, to leak) {
	if canHoldPointer(v.Type()) && to > s.leaks[v.ID()] {
		s.leaks[v.ID()] = to
		s.pending = append(s.pending, v)
	}
}

// seed records what in lets go of, whatever becomes of its results.
func (s *leakFlow) seed(in *nir.Instr, loops *Loops) {
	switch op := in.Op(); {
	case op == nir.OpStore || op == nir.OpMemCopy:
		holder := ObjectOf(in.Arg(0))
		if !isLocal(holder) || loops != nil && loops.Of(holder.Block()) != loops.Of(in.Block()) {
			s.fill(in, leaksObject)
			return
		}
		if s.filled == nil {
			s.filled = map[*nir.Value][]*nir.Instr{}
		}
		s.filled[holder] = append(s.filled[holder], in)
	case op == nir.OpCall || op == nir.OpCallIndirect:
		s.seedCall(in)
	case op == nir.OpDomain, op == nir.OpReturn, op == nir.OpPtrToInt, op == nir.OpIntToPtr, in.Effects().Has(nir.Syncs):
		for i := range in.NumArgs() {
			s.raise(in.Arg(i), leaksObject)
		}
	}
	if loops != nil {
		for _, e := range in.Edges() {
			for i := range e.NumArgs() {
				s.raise(e.Arg(i), leaksObject)
			}
		}
	}
}

func (s *leakFlow) seedCall(call *nir.Instr) {
	node, known := s.graph.reached(call)
	first := 0
	if call.Op() == nir.OpCallIndirect {
		first = 1
	}
	for i := first; i < call.NumArgs(); i++ {
		if known {
			s.raise(call.Arg(i), s.param(node, i-first))
		} else {
			s.raise(call.Arg(i), leaksObject)
		}
	}
}

// fill passes the leak of an object on to what a store or copy puts in it.
func (s *leakFlow) fill(in *nir.Instr, holder leak) {
	if in.Op() == nir.OpStore {
		s.raise(in.Arg(1), min(holder+1, leaksObject))
	} else {
		s.raise(in.Arg(1), min(holder, leaksContents))
	}
}

// passBack passes the leak of v on to the values that it comes from.
func (s *leakFlow) passBack(v *nir.Value, l leak) {
	if v.IsParam() {
		for _, e := range v.Block().Preds() {
			s.raise(e.Arg(v.Index()), l)
		}
	}
	switch in := v.Def(); v.Op() {
	case nir.OpPtrAdd:
		s.raise(in.Arg(0), l)
	case nir.OpSelect:
		s.raise(in.Arg(1), l)
		s.raise(in.Arg(2), l)
	case nir.OpLoad:
		// A number with an alias class is what its front end says it is.
		if v.Type().IsPointer() || in.Class == nir.AnyClass {
			s.raise(in.Arg(0), max(l-1, leaksFarthest))
		}
	case nir.OpSlot, nir.OpAlloc:
		for _, write := range s.filled[v] {
			s.fill(write, l)
		}
	default: // bitcasts, and arithmetic on the bits of a pointer
		for i := 0; v.Op().Evaluator() != nil && i < in.NumArgs(); i++ {
			s.raise(in.Arg(i), l)
		}
	}
}

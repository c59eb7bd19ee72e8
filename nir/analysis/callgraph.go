package analysis

import (
	"iter"

	"github.com/morphc/morphc/nir"
)

// CallGraph says which function may call which, as the module stood when the
// graph was made. An indirect call reaches the functions of its target set. One
// without a set has no edges, and neither has an imported function.
type CallGraph struct {
	// A target set is a node of its own, so that n calls which share a set of
	// n targets make 2n edges and not n².
	nodes      []callNode
	numFuncs   int     // they come first among the nodes
	numbers    []int32 // by symbol id: 1 + the index of a function's node, or 0
	sets       map[TargetSet]int32
	components [][]int32 // callees first
	order      []*nir.Func
}

type callNode struct {
	fn      *nir.Func // nil for a target set
	succs   []int32
	outline *Outline
	callers []*nir.Instr
	place   int32 // in order

	recursive, exposed, targeted bool
}

// TargetSet identifies the slice of targets that indirect calls share, for use as a map key.
type TargetSet struct {
	first **nir.Func
	size  int
}

// TargetSetOf returns the identity of the targets of an indirect call that has some.
func TargetSetOf(call *nir.Instr) TargetSet {
	return TargetSet{&call.Targets()[0], len(call.Targets())}
}

// NewCallGraph computes the call graph of m and its strongly connected components.
func NewCallGraph(m *nir.Module) *CallGraph { return NewCallGraphFrom(m, NewOutline) }

// NewCallGraphFrom is [NewCallGraph] for a caller that keeps the outlines of functions.
func NewCallGraphFrom(m *nir.Module, outlineOf func(*nir.Func) *Outline) *CallGraph {
	funcs := m.Funcs()
	g := &CallGraph{
		nodes:    make([]callNode, len(funcs), len(funcs)+len(funcs)/8), // with room for some sets
		numFuncs: len(funcs),
		numbers:  make([]int32, m.NumSymbols()),
		sets:     map[TargetSet]int32{},
	}
	calls := 0
	for i, f := range funcs {
		g.numbers[f.ID()] = int32(i + 1)
		g.nodes[i] = callNode{fn: f, outline: outlineOf(f), exposed: f.Linkage != nir.Internal}
		calls += len(g.nodes[i].outline.Calls)
	}
	succs := make([]int32, 0, calls)
	for i := range funcs {
		first := len(succs)
		succs = g.scan(succs, g.nodes[i].outline)
		g.nodes[i].succs = succs[first:]
	}
	for _, global := range m.Globals() {
		for _, reloc := range global.Relocs {
			g.expose(reloc.Target)
		}
	}
	for _, artifact := range m.Artifacts {
		nir.VisitFuncs(artifact.Value, func(f *nir.Func) { g.expose(f) })
	}
	g.findCallers(succs)
	g.findComponents()
	return g
}

// findCallers sorts the calls by callee, given the successors of all functions.
func (g *CallGraph) findCallers(succs []int32) {
	counts, room := make([]int32, len(g.nodes)), make([]*nir.Instr, len(succs))
	for _, to := range succs {
		counts[to]++
	}
	funcs := g.nodes[:g.numFuncs]
	for i := range funcs {
		funcs[i].callers, room = room[:0:counts[i]], room[counts[i]:]
	}
	for i := range funcs {
		for _, call := range funcs[i].outline.Calls {
			if call.Callee != nil {
				callee := g.node(call.Callee)
				callee.callers = append(callee.callers, call.Instr)
			}
		}
	}
}

// scan appends the nodes that a function calls.
func (g *CallGraph) scan(succs []int32, outline *Outline) []int32 {
	for _, call := range outline.Calls {
		if call.Callee != nil {
			succs = append(succs, g.index(call.Callee))
		} else if len(call.Instr.Targets()) > 0 {
			succs = append(succs, g.setNode(call.Instr))
		}
	}
	for _, s := range outline.Addressed {
		g.expose(s)
	}
	return succs
}

func (g *CallGraph) setNode(call *nir.Instr) int32 {
	set := TargetSetOf(call)
	if n, ok := g.sets[set]; ok {
		return n
	}
	node := callNode{succs: make([]int32, 0, len(call.Targets()))}
	for _, target := range call.Targets() {
		node.succs = append(node.succs, g.index(target))
		g.node(target).targeted = true
	}
	g.sets[set] = int32(len(g.nodes))
	g.nodes = append(g.nodes, node)
	return g.sets[set]
}

func (g *CallGraph) expose(s nir.Symbol) {
	if f, ok := s.(*nir.Func); ok {
		g.node(f).exposed = true
	}
}

func (g *CallGraph) node(f *nir.Func) *callNode { return &g.nodes[g.index(f)] }

// index is negative for a function that is newer than the graph.
func (g *CallGraph) index(f *nir.Func) int32 {
	if f.ID() >= len(g.numbers) {
		return -1
	}
	return g.numbers[f.ID()] - 1
}

// reached returns the node that a call goes to, if the graph has one.
func (g *CallGraph) reached(call *nir.Instr) (node int32, ok bool) {
	switch {
	case call.Op() == nir.OpCall:
		node = g.index(call.Callee())
		ok = node >= 0
	case len(call.Targets()) > 0:
		node, ok = g.sets[TargetSetOf(call)]
	}
	return node, ok
}

// findComponents is Tarjan's algorithm (1972) with an explicit stack, as a chain of calls may be very long.
func (g *CallGraph) findComponents() {
	const closed = 1<<31 - 1
	type frame struct{ node, edge, height int32 }
	var path []frame
	var open []int32
	low := make([]int32, len(g.nodes)) // the least height in open that a node reaches; 0 before its visit
	members := make([]int32, 0, len(g.nodes))
	g.components, g.order = make([][]int32, 0, len(g.nodes)), make([]*nir.Func, 0, g.numFuncs)
	enter := func(n int32) {
		open = append(open, n)
		low[n] = int32(len(open))
		path = append(path, frame{node: n, height: low[n]})
	}
	for root := range g.nodes {
		if low[root] == 0 {
			enter(int32(root))
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if succs := g.nodes[top.node].succs; int(top.edge) < len(succs) {
				if to := succs[top.edge]; low[to] == 0 {
					enter(to)
				} else {
					g.nodes[to].recursive = g.nodes[to].recursive || to == top.node
					low[top.node] = min(low[top.node], low[to])
					top.edge++
				}
				continue
			}
			if low[top.node] == top.height {
				start := len(members)
				for len(open) >= int(top.height) {
					n := open[len(open)-1]
					open, members, low[n] = open[:len(open)-1], append(members, n), closed
				}
				g.addComponent(members[start:])
			}
			path = path[:len(path)-1]
		}
	}
}

func (g *CallGraph) addComponent(members []int32) {
	g.components = append(g.components, members)
	for _, n := range members {
		node := &g.nodes[n]
		node.recursive = node.recursive || len(members) > 1
		if node.fn != nil {
			node.place = int32(len(g.order))
			g.order = append(g.order, node.fn)
		}
	}
}

// BottomUp returns every function, each after those that it calls, except
// where they also call it. Do not change the slice.
func (g *CallGraph) BottomUp() []*nir.Func { return g.order }

// Place returns the index of f in [CallGraph.BottomUp].
func (g *CallGraph) Place(f *nir.Func) int { return int(g.node(f).place) }

// Components yields the largest groups of functions that can all reach each other, callees first.
func (g *CallGraph) Components() iter.Seq[[]*nir.Func] {
	return func(yield func([]*nir.Func) bool) {
		rest := g.order
		for _, members := range g.components {
			size := 0
			for _, n := range members {
				if g.nodes[n].fn != nil {
					size++
				}
			}
			if size > 0 && !yield(rest[:size:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

// Callers returns the direct calls of f. Do not change the slice.
func (g *CallGraph) Callers(f *nir.Func) []*nir.Instr { return g.node(f).callers }

// Recursive reports whether f lies on a cycle of the graph.
func (g *CallGraph) Recursive(f *nir.Func) bool { return g.node(f).recursive }

// OnlyCalled reports whether direct calls are all that refers to f: it is
// internal, and no code, global, artifact, attribute or target set names it
// otherwise. Such a function may be given another signature.
func (g *CallGraph) OnlyCalled(f *nir.Func) bool {
	node := g.node(f)
	return !node.exposed && !node.targeted
}

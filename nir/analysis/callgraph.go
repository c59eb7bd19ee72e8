package analysis

import (
	"iter"
	"slices"

	"github.com/morphc/morphc/nir"
)

// CallGraph says which function may call which, as the module stood when the
// graph was made. An indirect call reaches the functions of its target set. One
// without a set has no edges, and neither has an imported function.
type CallGraph struct {
	// A target set is a node of its own, so that n calls which share a set of
	// n targets make 2n edges and not n².
	nodes      []callNode
	funcs      map[*nir.Func]int32
	sets       map[TargetSet]int32
	components [][]int32 // callees first
	order      []*nir.Func

	// The nodes' lists are parts of these.
	succs []int32
	calls []*nir.Instr
}

type callNode struct {
	fn      *nir.Func // nil for a target set
	succs   []int32
	calls   []*nir.Instr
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
func NewCallGraph(m *nir.Module) *CallGraph {
	funcs := m.Funcs()
	g := &CallGraph{
		nodes: make([]callNode, len(funcs)),
		funcs: make(map[*nir.Func]int32, len(funcs)),
		sets:  map[TargetSet]int32{},
	}
	for i, f := range funcs {
		g.funcs[f] = int32(i)
		g.nodes[i] = callNode{fn: f, exposed: f.Linkage != nir.Internal}
	}
	for i, f := range funcs {
		g.scan(int32(i), f)
	}
	for _, global := range m.Globals() {
		for _, reloc := range global.Relocs {
			g.expose(reloc.Target)
		}
	}
	for _, artifact := range m.Artifacts {
		nir.VisitFuncs(artifact.Value, func(f *nir.Func) { g.expose(f) })
	}
	g.findCallers()
	g.findComponents()
	return g
}

// findCallers sorts the calls by callee.
func (g *CallGraph) findCallers() {
	counts, room := make([]int32, len(g.nodes)), make([]*nir.Instr, len(g.calls))
	for _, to := range g.succs {
		counts[to]++
	}
	for i := range g.nodes {
		if node := &g.nodes[i]; node.fn != nil {
			node.callers, room = room[:0:counts[i]], room[counts[i]:]
		}
	}
	for _, call := range g.calls {
		node := g.node(call.Callee())
		node.callers = append(node.callers, call)
	}
}

func (g *CallGraph) scan(from int32, f *nir.Func) {
	firstSucc, firstCall := len(g.succs), len(g.calls)
	for in := range f.Instrs() {
		switch in.Op() {
		case nir.OpCall:
			g.succs, g.calls = append(g.succs, g.funcs[in.Callee()]), append(g.calls, in)
		case nir.OpCallIndirect:
			if len(in.Targets()) > 0 {
				g.succs = append(g.succs, g.setNode(in))
			}
		case nir.OpDomain:
			nir.VisitFuncs(in.Operation().Attrs, func(f *nir.Func) { g.expose(f) })
		}
	}
	g.nodes[from].succs, g.nodes[from].calls = slices.Clip(g.succs[firstSucc:]), slices.Clip(g.calls[firstCall:])
	for address := range f.Addrs() {
		g.expose(address.Symbol())
	}
}

func (g *CallGraph) setNode(call *nir.Instr) int32 {
	set := TargetSetOf(call)
	if n, ok := g.sets[set]; ok {
		return n
	}
	var node callNode
	for _, target := range call.Targets() {
		node.succs = append(node.succs, g.funcs[target])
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

func (g *CallGraph) node(f *nir.Func) *callNode { return &g.nodes[g.funcs[f]] }

// reached returns the node that a call goes to, if the graph has one.
func (g *CallGraph) reached(call *nir.Instr) (node int32, ok bool) {
	switch {
	case call.Op() == nir.OpCall:
		node, ok = g.funcs[call.Callee()]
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

// Calls returns the direct calls that f makes, in layout order. Do not change the slice.
func (g *CallGraph) Calls(f *nir.Func) []*nir.Instr { return g.node(f).calls }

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

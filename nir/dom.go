package nir

import (
	"slices"
	"sync"

	"github.com/morphc/morphc/internal/reuse"
)

// DomTree is the dominator tree of a function's reachable blocks. It describes
// the control-flow graph as it was when the tree was made: a block added since
// counts as unreachable.
type DomTree struct {
	order []*Block // reverse postorder
	walk  []*Block // the tree in preorder
	nodes []domNode
}

type domNode struct {
	idom                int32 // its place in order; -1 for the entry
	enter, leave, order int32 // the subtree is numbered from enter up to leave; 0 if unreachable
}

// NewDomTree computes dominators by Semi-NCA (Georgiadis, "Linear-Time
// Algorithms for Dominators and Related Problems", 2005).
func NewDomTree(f *Func) *DomTree {
	t := new(DomTree)
	t.Compute(f)
	return t
}

// Compute makes t the tree of f as it is now, in the memory that t has.
func (t *DomTree) Compute(f *Func) {
	s := depthFirst(f)
	defer s.release()
	s.findDominators()
	n := len(s.blocks)
	t.order, t.walk, t.nodes = reuse.Zeroed(t.order, n), reuse.Zeroed(t.walk, n), reuse.Zeroed(t.nodes, f.NumBlocks())
	// A dominator precedes what it dominates in reverse postorder, so one sweep numbers the tree.
	for i := range n {
		at := s.post[n-1-i]
		v, node := &s.vertices[at], domNode{idom: -1, enter: 1, order: int32(i)}
		if i > 0 { // the parent's leave moves up as its children get their numbers
			parent := &t.nodes[s.vertices[v.idom].id]
			node.idom, node.enter = parent.order, parent.leave
			parent.leave += v.size
		}
		node.leave = node.enter + 1
		t.nodes[v.id], t.order[i], t.walk[node.enter-1] = node, s.blocks[at], s.blocks[at]
	}
}

// ReversePostorder returns the reachable blocks, each after its dominators.
func (t *DomTree) ReversePostorder() []*Block { return t.order }

// Order returns the place of a reachable block in reverse postorder.
func (t *DomTree) Order(b *Block) int { return int(t.nodes[b.id].order) }

// Reachable reports whether a path leads from the entry to b.
func (t *DomTree) Reachable(b *Block) bool {
	return int(b.id) < len(t.nodes) && t.nodes[b.id].enter != 0
}

// Idom returns the immediate dominator of a reachable block; nil for the entry.
func (t *DomTree) Idom(b *Block) *Block {
	if node := &t.nodes[b.id]; node.enter > 1 {
		return t.order[node.idom]
	}
	return nil
}

// Dominates reports whether both blocks are reachable and every path to b passes through a.
func (t *DomTree) Dominates(a, b *Block) bool {
	if !t.Reachable(a) || !t.Reachable(b) {
		return false
	}
	return t.nodes[a.id].enter <= t.nodes[b.id].enter && t.nodes[b.id].enter < t.nodes[a.id].leave
}

// Walk visits the tree depth first, siblings in reverse postorder. It calls
// enter for a block, then visits the blocks that it dominates, then calls leave.
func (t *DomTree) Walk(enter, leave func(*Block)) {
	for i, b := range t.walk {
		enter(b)
		for ; b != nil && int(t.nodes[b.id].leave) == i+2; b = t.Idom(b) {
			leave(b)
		}
	}
}

// search is a depth-first search of the blocks, which are known by their place in preorder.
// It notes all that dominators depend on, as each look at the code may miss the cache.
type search struct {
	blocks   []*Block
	vertices []vertex
	post     []int32
	place    []int32    // by block id: 1 + its place, or 0
	others   []sideEdge // the first is unused
}

type vertex struct {
	id     int32
	left   int32 // how many of its edges are still to follow
	idom   int32 // until findDominators, its parent in the search
	size   int32 // how many blocks it dominates
	others int32 // the last side edge into it, or 0

	ancestor, semi, label int32
}

// sideEdge is an edge to a block that the search had already met.
type sideEdge struct{ from, previous int32 }

var searches = sync.Pool{New: func() any { return new(search) }}

func (s *search) release() {
	clear(s.blocks)
	searches.Put(s)
}

func depthFirst(f *Func) *search {
	s, n := searches.Get().(*search), f.CountBlocks()
	s.blocks, s.vertices, s.post = slices.Grow(s.blocks[:0], n), slices.Grow(s.vertices[:0], n), slices.Grow(s.post[:0], n)
	s.place, s.others = reuse.Zeroed(s.place, f.NumBlocks()), append(s.others[:0], sideEdge{})
	visit := func(b *Block, parent int32) int32 {
		at := int32(len(s.blocks))
		s.blocks, s.place[b.id] = append(s.blocks, b), at+1
		s.vertices = append(s.vertices, vertex{id: b.id, left: int32(len(b.Succs())), idom: parent, size: 1, ancestor: parent, semi: parent, label: at})
		return at
	}
	// Last edge first, so that reverse postorder keeps the first successor first.
	for at := visit(f.first, -1); at >= 0; {
		v := &s.vertices[at]
		if v.left == 0 {
			s.post, at = append(s.post, at), v.idom
			continue
		}
		v.left--
		if to := s.blocks[at].Succs()[v.left].to; s.place[to.id] == 0 {
			at = visit(to, at)
		} else {
			met := &s.vertices[s.place[to.id]-1]
			s.others = reuse.Append(s.others, sideEdge{at, met.others})
			met.others = int32(len(s.others) - 1)
		}
	}
	return s
}

func (s *search) findDominators() {
	v, path := s.vertices, make([]int32, 0, 32)
	for w := int32(len(v)) - 1; w > 0; w-- {
		for e := v[w].others; e != 0; e = s.others[e].previous {
			from := s.others[e].from
			// Compress the path from there through the blocks already handled.
			for u := from; v[u].ancestor > w; u = v[u].ancestor {
				path = append(path, u)
			}
			for _, u := range slices.Backward(path) {
				above := &v[v[u].ancestor]
				v[u].label, v[u].ancestor = min(v[u].label, above.label), above.ancestor
			}
			path = path[:0]
			v[w].semi = min(v[w].semi, v[from].label)
		}
		v[w].label = v[w].semi
	}
	for w := 1; w < len(v); w++ {
		for v[w].idom > v[w].semi {
			v[w].idom = v[v[w].idom].idom
		}
	}
	for w := len(v) - 1; w > 0; w-- {
		v[v[w].idom].size += v[w].size
	}
}

// RemoveUnreachable deletes the blocks that no path from the entry reaches,
// and reports whether there were any.
func (f *Func) RemoveUnreachable() bool {
	search, removed := depthFirst(f), false
	defer search.release()
	for b := range f.Blocks() {
		if search.place[b.id] == 0 {
			b.Remove()
			removed = true
		}
	}
	return removed
}

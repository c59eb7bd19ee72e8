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
	search := depthFirst(f)
	defer search.release()
	t.order, t.walk = append(t.order[:0], search.post...), reuse.Zeroed(t.walk, len(search.pre))
	t.nodes = reuse.Zeroed(t.nodes, f.NumBlocks())
	slices.Reverse(t.order)
	for i, b := range t.order {
		t.nodes[b.id] = domNode{idom: -1, order: int32(i)}
	}
	for i, idom := range search.immediateDominators() {
		if i > 0 {
			t.nodes[search.pre[i].id].idom = t.nodes[search.pre[idom].id].order
		}
	}
	t.number()
}

// number numbers the tree. A dominator precedes what it dominates in reverse
// postorder, so one sweep each way does it.
func (t *DomTree) number() {
	for _, b := range slices.Backward(t.order) {
		node := &t.nodes[b.id]
		node.enter++ // for now, the size of the subtree
		if node.idom >= 0 {
			t.nodes[t.order[node.idom].id].enter += node.enter
		}
	}
	for _, b := range t.order {
		node := &t.nodes[b.id]
		size := node.enter
		node.enter = 1
		if node.idom >= 0 { // the parent's leave moves up as its children get their numbers
			parent := &t.nodes[t.order[node.idom].id]
			node.enter, parent.leave = parent.leave, parent.leave+size
		}
		node.leave, t.walk[node.enter-1] = node.enter+1, b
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

// search is a depth-first search of the blocks. Blocks are known by their place in pre.
type search struct {
	pre, post []*Block
	place     []int32 // by block id: 1 + the place in pre, or 0
	parent    []int32
	scratch   []int32
}

var searches = sync.Pool{New: func() any { return new(search) }}

func (s *search) release() {
	clear(s.pre)
	clear(s.post)
	searches.Put(s)
}

func depthFirst(f *Func) *search {
	s, n := searches.Get().(*search), f.NumBlocks()
	s.pre, s.post, s.parent = slices.Grow(s.pre[:0], n), slices.Grow(s.post[:0], n), slices.Grow(s.parent[:0], n)
	s.place, s.scratch = reuse.Zeroed(s.place, n), slices.Grow(s.scratch[:0], 3*n)
	left := s.scratch // how many edges of each block are still to follow
	visit := func(b *Block, parent int32) int32 {
		s.pre, s.parent, left = append(s.pre, b), append(s.parent, parent), append(left, int32(len(b.Succs())))
		s.place[b.id] = int32(len(s.pre))
		return int32(len(s.pre) - 1)
	}
	// Last edge first, so that reverse postorder keeps the first successor first.
	for at := visit(f.first, -1); at >= 0; {
		if left[at] == 0 {
			s.post = append(s.post, s.pre[at])
			at = s.parent[at]
			continue
		}
		left[at]--
		if to := s.pre[at].Succs()[left[at]].to; s.place[to.id] == 0 {
			at = visit(to, at)
		}
	}
	return s
}

func (s *search) immediateDominators() []int32 {
	n := int32(len(s.pre))
	numbers := s.scratch[:3*n]
	idom, ancestor, semi, label := s.parent, numbers[:n], numbers[n:2*n], numbers[2*n:]
	for v := range n {
		ancestor[v], semi[v], label[v] = idom[v], v, v
	}
	path := make([]int32, 0, 32)
	for w := n - 1; w > 0; w-- {
		for _, e := range s.pre[w].Preds() {
			v := s.place[e.From().id] - 1
			if v < 0 {
				continue
			}
			// Compress the path from v through the blocks already handled.
			for u := v; ancestor[u] > w; u = ancestor[u] {
				path = append(path, u)
			}
			for _, u := range slices.Backward(path) {
				label[u], ancestor[u] = min(label[u], label[ancestor[u]]), ancestor[ancestor[u]]
			}
			path = path[:0]
			semi[w] = min(semi[w], label[v])
		}
		label[w] = semi[w]
	}
	for w := int32(1); w < n; w++ {
		for idom[w] > semi[w] {
			idom[w] = idom[idom[w]]
		}
	}
	return idom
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

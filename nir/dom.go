package nir

import "slices"

// DomTree is the dominator tree of a function's reachable blocks. It describes
// the control-flow graph as it was when the tree was made: a block added since
// counts as unreachable.
type DomTree struct {
	order []*Block // reverse postorder
	nodes []domNode
}

type domNode struct {
	idom                *Block
	child, sibling      *Block
	enter, leave, order int32 // the subtree is numbered from enter up to leave; 0 if unreachable
}

// NewDomTree computes dominators by Semi-NCA (Georgiadis, "Linear-Time
// Algorithms for Dominators and Related Problems", 2005).
func NewDomTree(f *Func) *DomTree {
	search := depthFirst(f)
	t := &DomTree{order: search.post, nodes: make([]domNode, f.numBlocks)}
	slices.Reverse(t.order)
	for i, idom := range search.immediateDominators() {
		if i > 0 {
			t.nodes[search.pre[i].id].idom = search.pre[idom]
		}
	}
	t.number()
	return t
}

// number links and numbers the tree. A dominator precedes what it dominates in
// reverse postorder, so one sweep each way does it.
func (t *DomTree) number() {
	for _, b := range slices.Backward(t.order) {
		node := &t.nodes[b.id]
		node.leave++ // for now, the size of the subtree
		if node.idom != nil {
			parent := &t.nodes[node.idom.id]
			parent.leave += node.leave
			node.sibling, parent.child = parent.child, b
		}
	}
	t.nodes[t.order[0].id].enter = 1
	for i, b := range t.order {
		node := &t.nodes[b.id]
		node.order = int32(i)
		node.leave += node.enter
		next := node.enter + 1
		for child := node.child; child != nil; child = t.nodes[child.id].sibling {
			t.nodes[child.id].enter = next
			next += t.nodes[child.id].leave
		}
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
func (t *DomTree) Idom(b *Block) *Block { return t.nodes[b.id].idom }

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
	for b := t.order[0]; b != nil; {
		enter(b)
		next := t.nodes[b.id].child
		for ; next == nil && b != nil; b = t.nodes[b.id].idom {
			leave(b)
			next = t.nodes[b.id].sibling
		}
		b = next
	}
}

// frontiers returns, by block id, the joins where each block's dominance ends.
func (t *DomTree) frontiers() [][]*Block {
	frontiers := make([][]*Block, len(t.nodes))
	for _, join := range t.order {
		for _, e := range join.preds {
			for b := e.From(); t.Reachable(b) && b != t.Idom(join); b = t.Idom(b) {
				// Stopping at a block already seen keeps a join with many edges linear.
				if known := frontiers[b.id]; len(known) > 0 && known[len(known)-1] == join {
					break
				}
				frontiers[b.id] = append(frontiers[b.id], join)
			}
		}
	}
	return frontiers
}

// search is a depth-first search of the blocks. Blocks are known by their place in pre.
type search struct {
	pre, post []*Block
	place     []int32 // by block id: 1 + the place in pre, or 0
	parent    []int32
}

func depthFirst(f *Func) *search {
	n := f.numBlocks
	s := &search{pre: make([]*Block, 0, n), post: make([]*Block, 0, n), place: make([]int32, n), parent: make([]int32, 0, n)}
	left := make([]int32, 0, n) // how many edges of each block are still to follow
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
	idom, ancestor := s.parent, slices.Clone(s.parent)
	semi, label := make([]int32, n), make([]int32, n)
	for v := range n {
		semi[v], label[v] = v, v
	}
	var path []int32
	for w := n - 1; w > 0; w-- {
		for _, e := range s.pre[w].preds {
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
	place, removed := depthFirst(f).place, false
	for b := range f.Blocks() {
		if place[b.id] == 0 {
			b.Remove()
			removed = true
		}
	}
	return removed
}

package nir

import "slices"

// hasInFrontier reports whether join is one of the blocks where the dominance of b ends.
func (t *DomTree) hasInFrontier(b, join *Block) bool {
	return len(join.Preds()) > 1 && (b == join || !t.Dominates(b, join)) &&
		slices.ContainsFunc(join.Preds(), func(e *Edge) bool { return t.Dominates(b, e.From()) })
}

// frontiers lists dominance frontiers from linear space. Written out they can be
// quadratic, as in a ladder, where each rung is in the frontier of all blocks above it.
//
// The edges are sorted by their source's number in the dominator tree, so those
// that leave the blocks which b dominates lie together. One of them is the first to
// reach a block of b's frontier if its key is below b's number. The key is the number
// of the previous source with the same target, or else of the target's immediate dominator.
type frontiers struct {
	dom     *DomTree
	start   []int32  // by number: the first edge from that block or a later one
	targets []*Block // by edge
	least   []int32  // the keys, as the leaves of a tree whose node i is the least of nodes 2i and 2i+1
}

func newFrontiers(dom *DomTree) *frontiers {
	f := &frontiers{dom: dom, start: make([]int32, len(dom.walk)+2)}
	var keys []int32
	previous := make([]int32, len(dom.nodes)) // by the target's id
	for i, b := range dom.walk {
		for _, e := range b.Succs() {
			if idom := dom.Idom(e.to); idom != b && idom != nil {
				f.targets, keys = append(f.targets, e.to), append(keys, max(previous[e.to.id], dom.nodes[idom.id].enter))
				previous[e.to.id] = int32(i + 1)
			}
		}
		f.start[i+2] = int32(len(keys))
	}
	f.least = append(make([]int32, len(keys), 2*len(keys)), keys...)
	for i := len(keys) - 1; i > 0; i-- {
		f.least[i] = min(f.least[2*i], f.least[2*i+1])
	}
	return f
}

// visit calls found once for each block in the frontier of the reachable block b.
func (f *frontiers) visit(b *Block, found func(*Block)) {
	node, n := &f.dom.nodes[b.id], int32(len(f.targets))
	for low, high := n+f.start[node.enter], n+f.start[node.leave]; low < high; low, high = (low+1)/2, high/2 {
		if low%2 == 1 {
			f.descend(low, node.enter, found)
		}
		if high%2 == 1 {
			f.descend(high-1, node.enter, found)
		}
	}
}

func (f *frontiers) descend(i, bound int32, found func(*Block)) {
	switch n := int32(len(f.targets)); {
	case f.least[i] >= bound:
	case i >= n:
		found(f.targets[i-n])
	default:
		f.descend(2*i, bound, found)
		f.descend(2*i+1, bound, found)
	}
}

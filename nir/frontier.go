package nir

// frontiers lists dominance frontiers from linear space. Written out they can be
// quadratic, as in a ladder, where each rung is in the frontier of all blocks above it.
//
// The edges are sorted by their source's number in the dominator tree, so those
// that leave the blocks which b dominates lie together. One of them is the first to
// reach a block of b's frontier if its key is below b's number. The key is the number
// of the previous source with the same target, or else of the target's immediate dominator.
type frontiers struct {
	dom     *DomTree
	start   []int32 // by number: the first edge from that block or a later one
	targets []int32 // by edge: its target's number
	least   []int32 // the keys, as the leaves of a tree whose node i is the least of nodes 2i and 2i+1
}

func newFrontiers(dom *DomTree) *frontiers {
	f := &frontiers{dom: dom, start: make([]int32, len(dom.walk)+2)}
	keys, previous := make([]int32, 0, len(dom.walk)), make([]int32, len(dom.nodes)) // by the target's number
	f.targets = make([]int32, 0, cap(keys))
	for i, b := range dom.walk {
		from := int32(i + 1)
		for _, e := range b.Succs() {
			to := dom.number(e.to)
			if idom := dom.nodes[to].idom; idom != from && idom != 0 {
				f.targets, keys = append(f.targets, to), append(keys, max(previous[to], idom))
				previous[to] = from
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

// visit calls found with the number of each block in the frontier of the block with number b.
func (f *frontiers) visit(b int32, found func(int32)) {
	n := int32(len(f.targets))
	for low, high := n+f.start[b], n+f.start[f.dom.nodes[b].end]; low < high; low, high = (low+1)/2, high/2 {
		if low%2 == 1 {
			f.descend(low, b, found)
		}
		if high%2 == 1 {
			f.descend(high-1, b, found)
		}
	}
}

func (f *frontiers) descend(i, bound int32, found func(int32)) {
	switch n := int32(len(f.targets)); {
	case f.least[i] >= bound:
	case i >= n:
		found(f.targets[i-n])
	default:
		f.descend(2*i, bound, found)
		f.descend(2*i+1, bound, found)
	}
}

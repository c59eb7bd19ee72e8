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
	order   []*Block  // reverse postorder
	walk    []*Block  // the tree in preorder
	numbers []int32   // by block id: 1 + its place in walk, or 0 if it is unreachable
	nodes   []domNode // by number
}

type domNode struct {
	idom  int32 // a number; 0 for the entry
	end   int32 // the first number beyond its subtree
	order int32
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
	defer searches.Put(s)
	s.findDominators()
	n := len(s.blocks)
	t.order, t.walk = reuse.Sized(t.order, n), reuse.Sized(t.walk, n)
	t.numbers, t.nodes = reuse.Zeroed(t.numbers, f.NumBlocks()), reuse.Zeroed(t.nodes, 1+n)
	// A dominator precedes what it dominates in reverse postorder, so one sweep numbers the tree.
	for i := range n {
		at := s.post[n-1-i]
		v, number, idom := &s.vertices[at], int32(1), int32(0)
		if i > 0 { // the parent's end moves up as its children get their numbers
			idom = t.numbers[s.vertices[v.idom].id]
			number = t.nodes[idom].end
			t.nodes[idom].end += v.size
		}
		t.numbers[v.id], t.nodes[number] = number, domNode{idom, number + 1, int32(i)}
		t.order[i], t.walk[number-1] = s.blocks[at], s.blocks[at]
	}
}

// ReversePostorder returns the reachable blocks, each after its dominators.
func (t *DomTree) ReversePostorder() []*Block { return t.order }

// Order returns the place of a reachable block in reverse postorder.
func (t *DomTree) Order(b *Block) int { return int(t.nodes[t.number(b)].order) }

// Reachable reports whether a path leads from the entry to b.
func (t *DomTree) Reachable(b *Block) bool { return t.number(b) != 0 }

// Idom returns the immediate dominator of a reachable block; nil for the entry.
func (t *DomTree) Idom(b *Block) *Block {
	if idom := t.nodes[t.number(b)].idom; idom != 0 {
		return t.walk[idom-1]
	}
	return nil
}

// Dominates reports whether both blocks are reachable and every path to b passes through a.
func (t *DomTree) Dominates(a, b *Block) bool { return t.encloses(t.number(a), t.number(b)) }

// encloses is Dominates for the numbers of blocks.
func (t *DomTree) encloses(a, b int32) bool { return a <= b && b < t.nodes[a].end }

func (t *DomTree) number(b *Block) int32 {
	if int(b.id) >= len(t.numbers) {
		return 0
	}
	return t.numbers[b.id]
}

// Walk visits the tree depth first, siblings in reverse postorder. It calls
// enter for a block, then visits the blocks that it dominates, then calls leave.
func (t *DomTree) Walk(enter, leave func(*Block)) {
	for i, b := range t.walk {
		enter(b)
		for n := int32(i + 1); int(t.nodes[n].end) == i+2; n = t.nodes[n].idom {
			leave(t.walk[n-1])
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

func depthFirst(f *Func) *search {
	s, n := searches.Get().(*search), f.CountBlocks()
	s.blocks, s.vertices, s.post = slices.Grow(s.blocks[:0], n), slices.Grow(s.vertices[:0], n), slices.Grow(s.post[:0], n)
	s.place, s.others = reuse.Zeroed(s.place, f.NumBlocks()), append(slices.Grow(s.others[:0], 1+countJoiningEdges(f)), sideEdge{})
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
			s.others = append(s.others, sideEdge{at, met.others})
			met.others = int32(len(s.others) - 1)
		}
	}
	return s
}

// countJoiningEdges bounds the side edges. It also brings the graph into the cache far sooner
// than the search would: here the processor can fetch for several blocks at once.
func countJoiningEdges(f *Func) (n int) {
	for b := range f.Blocks() {
		for _, e := range b.Succs() {
			n += min(len(e.to.Preds())-1, 1)
		}
	}
	return n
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

// RemoveUnreachable deletes the blocks that are not in the tree, which stays true,
// and reports whether there were any.
func (t *DomTree) RemoveUnreachable() bool {
	return t.walk[0].fn.keepBlocks(len(t.walk), t.Reachable)
}

// RemoveUnreachable deletes the blocks that no path from the entry reaches,
// and reports whether there were any.
func (f *Func) RemoveUnreachable() bool {
	search := depthFirst(f)
	defer searches.Put(search)
	return f.keepBlocks(len(search.blocks), func(b *Block) bool { return search.place[b.id] != 0 })
}

// keepBlocks deletes all but the n blocks that are kept.
func (f *Func) keepBlocks(n int, kept func(*Block) bool) (removed bool) {
	if n == f.CountBlocks() {
		return false
	}
	for b := range f.Blocks() {
		if !kept(b) {
			b.Remove()
		}
	}
	return true
}

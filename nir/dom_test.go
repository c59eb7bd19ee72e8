package nir_test

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/graph/flow"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/morphc/morphc/nir"
)

func gonumDominators(blocks []*nir.Block) flow.DominatorTree {
	graph := simple.NewDirectedGraph()
	for _, b := range blocks {
		for _, e := range b.Succs() {
			if e.To() != b {
				graph.SetEdge(simple.Edge{F: simple.Node(b.ID()), T: simple.Node(e.To().ID())})
			}
		}
	}
	return flow.Dominators(simple.Node(0), graph)
}

func TestDominatorsAgreeWithGonum(t *testing.T) {
	for seed := range uint64(1000) {
		f, blocks := nir.RandomGraph(rand.New(rand.NewPCG(seed, 0)))
		dom, oracle := nir.NewDomTree(f), gonumDominators(blocks)
		for _, b := range blocks[1:] {
			idom := oracle.DominatorOf(int64(b.ID()))
			if dom.Reachable(b) != (idom != nil) || idom != nil && dom.Idom(b) != blocks[idom.ID()] {
				t.Fatalf("seed %d: block %d: gonum's immediate dominator is %v", seed, b.ID(), idom)
			}
			above := map[*nir.Block]bool{b: idom != nil}
			for ; idom != nil; idom = oracle.DominatorOf(idom.ID()) {
				above[blocks[idom.ID()]] = true
			}
			for _, a := range blocks {
				if dom.Dominates(a, b) != above[a] || above[a] && dom.Order(a) > dom.Order(b) {
					t.Fatalf("seed %d: wrong about whether block %d dominates and precedes %d", seed, a.ID(), b.ID())
				}
			}
		}
	}
}

func TestWalkNestsAsTheTreeDoes(t *testing.T) {
	for seed := range uint64(200) {
		f, blocks := nir.RandomGraph(rand.New(rand.NewPCG(seed, 0)))
		dom := nir.NewDomTree(f)
		var current *nir.Block
		visits := 0
		dom.Walk(func(b *nir.Block) {
			if visits++; dom.Idom(b) != current {
				t.Fatalf("seed %d: block %d is entered outside its dominator", seed, b.ID())
			}
			current = b
		}, func(b *nir.Block) {
			if b != current {
				t.Fatalf("seed %d: block %d is left out of turn", seed, b.ID())
			}
			current = dom.Idom(b)
		})
		removed := f.RemoveUnreachable()
		if current != nil || visits != len(dom.ReversePostorder()) || removed != (visits < len(blocks)) || f.RemoveUnreachable() {
			t.Fatalf("seed %d: %d visits of %d reachable blocks, removed %v", seed, visits, len(dom.ReversePostorder()), removed)
		}
	}
}

package nir

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// hasInFrontier reports whether join is one of the blocks where the dominance of b ends.
func hasInFrontier(t *DomTree, b, join *Block) bool {
	return (b == join || !t.Dominates(b, join)) &&
		slices.ContainsFunc(join.Preds(), func(e *Edge) bool { return t.Dominates(b, e.From()) })
}

func TestFrontiersAgreeWithTheDefinition(t *testing.T) {
	for seed := range uint64(500) {
		f, _ := RandomGraph(rand.New(rand.NewPCG(seed, 0)))
		dom := NewDomTree(f)
		frontiers := newFrontiers(dom)
		for _, b := range dom.order {
			var got, want []int
			frontiers.visit(dom.number(b), func(join int32) { got = append(got, dom.walk[join-1].ID()) })
			for join := range f.Blocks() {
				if hasInFrontier(dom, b, join) {
					want = append(want, join.ID())
				}
			}
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Fatalf("seed %d: the frontier of block %d is %v, not %v", seed, b.ID(), want, got)
			}
		}
	}
}

package nir

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFrontiersAgreeWithTheDefinition(t *testing.T) {
	for seed := range uint64(500) {
		f, _ := RandomGraph(rand.New(rand.NewPCG(seed, 0)))
		dom := NewDomTree(f)
		frontiers := newFrontiers(dom)
		for _, b := range dom.order {
			var got, want []int
			frontiers.visit(b, func(join *Block) { got = append(got, join.ID()) })
			for join := range f.Blocks() {
				if dom.hasInFrontier(b, join) {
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

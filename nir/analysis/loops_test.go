package analysis_test

import (
	"slices"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/nir/gen"
)

// naturalLoop is the definition: what leads back to header without passing through it.
func naturalLoop(header *nir.Block, dom *nir.DomTree) map[*nir.Block]bool {
	members := map[*nir.Block]bool{}
	var add func(*nir.Block)
	add = func(b *nir.Block) {
		if members[header] = true; dom.Reachable(b) && !members[b] {
			members[b] = true
			for _, e := range b.Preds() {
				add(e.From())
			}
		}
	}
	for _, e := range header.Preds() {
		if dom.Dominates(header, e.From()) {
			add(e.From())
		}
	}
	return members
}

func TestLoopsAgreeWithTheDefinition(t *testing.T) {
	nested, irreducible := 0, 0
	for seed := range uint64(100) {
		for _, f := range gen.Module(seed).Funcs() {
			if f.Entry() == nil {
				continue
			}
			dom := nir.NewDomTree(f)
			loops := analysis.NewLoops(f, dom)
			depth := map[*nir.Block]int{}
			for _, header := range dom.ReversePostorder() {
				members := naturalLoop(header, dom)
				for b := range members {
					depth[b]++
				}
				if len(members) > 0 {
					checkLoop(t, loops.Of(header), members, dom)
				}
				if depth[header] != loops.Depth(header) {
					t.Fatalf("seed %d: block %s has depth %d, want %d", seed, header.Name, loops.Depth(header), depth[header])
				}
				nested += depth[header] / 2
				if slices.ContainsFunc(header.Preds(), func(e *nir.Edge) bool { return analysis.Retreats(e, dom) && !members[e.From()] }) {
					irreducible++
				}
			}
		}
	}
	if nested == 0 || irreducible == 0 {
		t.Errorf("the programs had %d nested blocks and %d irreducible cycles, and must have both", nested, irreducible)
	}
}

func checkLoop(t *testing.T, loop *analysis.Loop, members map[*nir.Block]bool, dom *nir.DomTree) {
	t.Helper()
	for _, b := range dom.ReversePostorder() {
		at := slices.Index(loop.Blocks(), b)
		if loop.Contains(b) != members[b] || at >= 0 != members[b] {
			t.Fatalf("loop %s is wrong about block %s", loop.Header.Name, b.Name)
		}
		if at > 0 && !slices.Contains(loop.Blocks()[:at], dom.Idom(b)) {
			t.Fatalf("loop %s lists block %s before its dominator", loop.Header.Name, b.Name)
		}
	}
}

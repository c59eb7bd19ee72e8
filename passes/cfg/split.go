package cfg

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/internal/edit"
)

const (
	maxSplitSize  = 12 // instructions in a join that is copied
	maxSplitEdges = 4  // into that join
)

// SplitJoins gives an edge its own copy of a small join, if it passes a constant
// that the join selects on. Inlining leaves such joins where a callee returns
// "found nothing" early, and the caller's test of that has become a select.
//
// It may give a loop several back edges, so it belongs after the loop passes.
func SplitJoins(c *passes.Context, f *nir.Func) passes.Change {
	var edges []*nir.Edge
	for b := range f.Blocks() {
		if len(b.Preds()) < 2 || len(b.Preds()) > maxSplitEdges {
			continue
		}
		flag := slices.IndexFunc(b.Params(), isSelectedOn)
		if flag < 0 || !isSplittable(b, c.Dom(f)) {
			continue
		}
		for _, e := range b.Preds() {
			if e.Arg(flag).IsConst() && !e.IsUnwind() {
				edges = append(edges, e)
			}
		}
	}
	if len(edges) == 0 {
		return passes.Nothing
	}
	duplicator := edit.NewDuplicator(f)
	for _, e := range edges {
		duplicator.Copy(e, []*nir.Block{e.To()})
	}
	duplicator.Repair(c)
	return passes.Listed
}

func isSelectedOn(param *nir.Value) bool {
	if param.Type() != nir.Bool {
		return false
	}
	for use := range param.Uses() {
		if in := use.User(); in.Op() == nir.OpSelect && use.Index() == 0 && in.Block() == param.Block() {
			return true
		}
	}
	return false
}

func isSplittable(b *nir.Block, dom *nir.DomTree) bool {
	closesCycle := func(e *nir.Edge) bool { return !dom.Reachable(e.From()) || analysis.Retreats(e, dom) }
	passesMany := func(e *nir.Edge) bool { return e.NumArgs() > maxThreadedArgs }
	return edit.Size(maxSplitSize, b) <= maxSplitSize && len(b.Succs()) <= 2 && !slices.ContainsFunc(b.Succs(), passesMany) &&
		!slices.ContainsFunc(b.Preds(), closesCycle) && edit.CanCopy([]*nir.Block{b}, func(*nir.Block) bool { return false })
}

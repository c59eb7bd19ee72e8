package host

import (
	"github.com/morphc/morphc/morphs/gpu/internal/scope"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
)

// maxGap bounds the instructions that are looked through between two scopes.
const maxGap = 16

// joinNeighbours removes each end of a scope that leads straight to the beginning of an equal one.
func joinNeighbours(c *passes.Context, f *nir.Func) (changed bool) {
	for _, begin := range scopeBegins(f) {
		end, turnings := endBefore(begin)
		if end == nil {
			continue
		}
		left, leftKnown := scope.SelectorOf(end)
		if entered, known := scope.SelectorOf(begin); !known || !leftKnown || entered != left {
			continue
		}
		c.Remark(f, begin.Pos, "joined this gpu scope to the one before it")
		onEdges(turnings, end.Pos, func(b *nir.Builder) { b.Domain(end.Operation(), nil) })
		remove(end)
		remove(begin)
		changed = true
	}
	return changed
}

// endBefore returns the end of a scope from which only pure instructions lead
// to begin, or nil, and the edges that turn off on the way. There usually are
// some: all ways out of a block share one end, and part after it.
func endBefore(begin *nir.Instr) (end *nir.Instr, turnings []*nir.Edge) {
	in := begin
	for range maxGap {
		if preds := in.Block().Preds(); in.Prev() != nil {
			in = in.Prev()
		} else if len(preds) == 1 {
			in = preds[0].Instr()
			for _, e := range in.Edges() {
				if e != preds[0] {
					turnings = append(turnings, e)
				}
			}
		} else {
			break
		}
		if isEnd(in) && !in.HasUnwindEdge() {
			return in, turnings
		} else if in.Effects() != nir.Pure {
			break
		}
	}
	return nil, nil
}

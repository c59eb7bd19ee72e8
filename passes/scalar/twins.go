package scalar

import (
	"cmp"
	"slices"

	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
)

// maxTwinRounds bounds the sweeps over a function. A difference needs one for each back edge that it crosses.
const maxTwinRounds = 8

// MergeTwins makes one of the parameters of a block that always hold the same
// value. Forwarding several loads of one field around a loop leaves them, and each would take a register.
//
// It assumes that all of one type are twins, and parts those whose arguments are not,
// until nothing changes (Alpern, Wegman and Zadeck, 1988). So it sees through cycles.
func MergeTwins(c *passes.Context, f *nir.Func) passes.Change {
	var joins []*nir.Block
	for b := range f.Blocks() {
		if len(b.Params()) > 1 && len(b.Preds()) > 0 {
			joins = append(joins, b)
		}
	}
	if len(joins) == 0 {
		return passes.Nothing
	}
	t := passes.Workspace[twins](c, f)
	t.leaders = reuse.Zeroed(t.leaders, f.NumValues())
	for _, b := range joins {
		for _, p := range b.Params() {
			t.leaders[p.ID()] = b.Params()[0]
		}
		t.part(b, func(p, q *nir.Value) int { return cmp.Compare(p.Type(), q.Type()) })
	}
	for range maxTwinRounds {
		parted := false
		for _, b := range joins {
			parted = t.part(b, t.compareArguments) || parted
		}
		if !parted {
			return t.merge(joins)
		}
	}
	return passes.Nothing
}

type twins struct {
	leaders []*nir.Value // by id: the first of a parameter's supposed twins
	sorted  []*nir.Value
	next    []*nir.Value
}

func (t *twins) leader(v *nir.Value) *nir.Value {
	if v.IsParam() && t.leaders[v.ID()] != nil {
		return t.leaders[v.ID()]
	}
	return v
}

func (t *twins) compareArguments(p, q *nir.Value) int {
	for _, e := range p.Block().Preds() {
		if x, y := t.leader(e.Arg(p.Index())), t.leader(e.Arg(q.Index())); x != y {
			return cmp.Compare(x.ID(), y.ID())
		}
	}
	return 0
}

// part gives new leaders to the supposed twins of b that differ, and reports whether there were any.
func (t *twins) part(b *nir.Block, differ func(p, q *nir.Value) int) (parted bool) {
	order := func(p, q *nir.Value) int {
		if x, y := t.leader(p), t.leader(q); x != y {
			return cmp.Compare(x.Index(), y.Index())
		}
		return differ(p, q)
	}
	t.sorted, t.next = append(t.sorted[:0], b.Params()...), t.next[:0]
	slices.SortStableFunc(t.sorted, order)
	for i, p := range t.sorted {
		if i > 0 && order(t.sorted[i-1], p) == 0 {
			p = t.next[i-1]
		}
		t.next = append(t.next, p)
	}
	for i, p := range t.sorted {
		parted = parted || t.leaders[p.ID()] != t.next[i]
		t.leaders[p.ID()] = t.next[i]
	}
	return parted
}

func (t *twins) merge(joins []*nir.Block) passes.Change {
	change := passes.Nothing
	isTwin := func(p *nir.Value) bool { return t.leader(p) != p }
	for _, b := range joins {
		if !slices.ContainsFunc(b.Params(), isTwin) {
			continue
		}
		for _, p := range b.Params() {
			if isTwin(p) {
				p.ReplaceUses(t.leader(p))
			}
		}
		b.RemoveParams(isTwin)
		change = passes.Instrs
	}
	return change
}

package host

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
)

const releaseFamily = "tensor.release"

// EarlyRelease gives back the storage of a tensor after its last use, so that
// the next one gets memory that is still in the cache. The collector would find
// it much later, or not at all while a stale word points to it.
//
// It handles the tensors that never leave their function: see [web]. What it
// passes over is collected as usual. Nothing may use a tensor anew after this
// pass, and other passes take a release for a store, so it runs last.
type EarlyRelease struct{}

// Name returns the id of the pass.
func (EarlyRelease) Name() string { return "tensor.early_release" }

// RunOnModule adds the releases to every function.
func (EarlyRelease) RunOnModule(c *passes.Context, m *nir.Module) (passes.Change, error) {
	if !slices.ContainsFunc(m.Families(), isTensorFamily) {
		return passes.Nothing, nil
	}
	changed := false
	for _, f := range m.Funcs() {
		webs := findWebs(f)
		if len(webs.of) == 0 {
			continue
		}
		deaths := findDeaths(f, webs, c.Loops(f))
		for _, d := range deaths {
			family := m.Family(releaseFamily)
			family.Effects = nir.Reads | nir.Writes
			b := nir.Before(d.place())
			for _, v := range d.values {
				b.Domain(&nir.Operation{Family: family}, nil, v)
			}
		}
		c.Changed(f, passes.CFG.If(len(deaths) > 0))
		changed = changed || len(deaths) > 0
	}
	return passes.Listed.If(changed), nil
}

// death is where some tensors can no longer be reached: after an instruction, or else on an edge.
type death struct {
	after  *nir.Instr
	on     *nir.Edge
	values []*nir.Value
}

// place returns the instruction that the releases go before.
func (d death) place() *nir.Instr {
	switch {
	case d.after != nil:
		return d.after.Next()
	case len(d.on.To().Preds()) == 1:
		return d.on.To().First()
	}
	return d.on.Split().First()
}

func findDeaths(f *nir.Func, webs *webs, loops *analysis.Loops) (deaths []death) {
	for b := range f.Blocks() {
		last, live := b.Terminator(), newLiveSet(webs)
		for _, e := range b.Succs() {
			live.add(webs.liveIn[e.To()], e.Args())
		}
		before := slices.Concat(last.Args(), last.Results(), live.order)
		for _, e := range b.Succs() {
			// A branch out of all loops is often to a failed check, where releases would only be bulk.
			if e.IsReturn() || !e.IsUnwind() && loops.Of(e.To()) != nil {
				onEdge := newLiveSet(webs)
				onEdge.add(webs.liveIn[e.To()], e.Args())
				deaths = append(deaths, death{on: e, values: onEdge.unreachable(before, last)})
			}
		}
		for in := last; in != nil; in = in.Prev() {
			if in != last {
				deaths = append(deaths, death{after: in, values: live.unreachable(slices.Concat(in.Args(), in.Results()), in)})
			}
			live.remove(in.Results())
			live.add(in.Args())
		}
	}
	return slices.DeleteFunc(deaths, func(d death) bool { return len(d.values) == 0 })
}

// liveSet is the values of webs that will be used again.
type liveSet struct {
	webs   *webs
	has    map[*nir.Value]bool
	counts map[*web]int
	order  []*nir.Value // all that were ever added
}

func newLiveSet(webs *webs) *liveSet {
	return &liveSet{webs: webs, has: map[*nir.Value]bool{}, counts: map[*web]int{}}
}

func (s *liveSet) add(lists ...[]*nir.Value) {
	for _, v := range slices.Concat(lists...) {
		if w := s.webs.of[v]; w != nil && !s.has[v] {
			s.has[v], s.order = true, append(s.order, v)
			s.counts[w]++
		}
	}
}

func (s *liveSet) remove(values []*nir.Value) {
	for _, v := range values {
		if s.has[v] {
			delete(s.has, v)
			s.counts[s.webs.of[v]]--
		}
	}
}

// unreachable returns those of some values whose tensor no live value can be, just after in.
// Any value of the same web might be it, except a result of in, which is new.
func (s *liveSet) unreachable(values []*nir.Value, in *nir.Instr) (dead []*nir.Value) {
	for _, v := range values {
		w := s.webs.of[v]
		if w == nil || s.has[v] || slices.Contains(dead, v) {
			continue
		}
		rivals := s.counts[w]
		for _, result := range in.Results() {
			if s.has[result] && s.webs.of[result] == w {
				rivals--
			}
		}
		if rivals == 0 {
			dead = append(dead, v)
		}
	}
	return dead
}

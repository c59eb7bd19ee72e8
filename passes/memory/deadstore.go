package memory

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
)

// DeadStoreElimination removes the stores, copies and fills that nothing can read.
//
// A write is dead if every path from it overwrites its bytes, or ends the life
// of its object, before anything may read them. Whatever may trap, unwind, hang
// or do I/O counts as reading all memory that is not private. The search follows
// no edge backward, as an address may mean something else in the next turn.
var DeadStoreElimination = passes.ForEachFunc("core.dead_store_elimination", removeDeadStores, passes.Effects)

// storeBudget is how many instructions and edges the search from one write may look at.
const storeBudget = 100

// revealing are the effects that can show memory to the world in the state it is in.
const revealing = nir.Traps | nir.Unwinds | nir.Diverges | nir.IO | nir.Syncs

type storeSearch struct {
	dom     *nir.DomTree
	effects *analysis.Effects
	alias   *analysis.Alias
	seen    []*nir.Instr // by block id: the last write whose search came there
	pending []*nir.Instr

	at      analysis.Location
	private bool
	budget  int
}

func removeDeadStores(c *passes.Context, f *nir.Func) passes.Change {
	writes, isRead := listWrites(f)
	if len(writes) == 0 {
		return passes.Nothing
	}
	s := storeSearch{dom: c.Dom(f), effects: passes.Effects.Of(c), alias: c.Alias(f)}
	s.seen = make([]*nir.Instr, f.NumBlocks())
	changed := false
	for _, in := range writes {
		s.at = analysis.LocationOf(in)
		s.private = s.alias.Private(s.at.Object)
		if s.private && !isRead(s.at.Object) || s.dom.Reachable(in.Block()) && s.isDead(in) {
			in.Remove()
			changed = true
		}
	}
	return passes.Instrs.If(changed)
}

// listWrites also finds out whether anything in f reads a private object.
func listWrites(f *nir.Func) (writes []*nir.Instr, isRead func(object *nir.Value) bool) {
	read, readsUnknown := make([]bool, f.NumValues()), false
	note := func(p *nir.Value) {
		object := analysis.ObjectOf(p)
		read[object.ID()], readsUnknown = true, readsUnknown || object.Op() == nir.OpPtrAdd
	}
	for in := range f.Instrs() {
		switch in.Op() {
		case nir.OpLoad:
			note(in.Arg(0))
		case nir.OpMemCopy:
			note(in.Arg(1))
			writes = append(writes, in)
		case nir.OpStore, nir.OpMemFill:
			writes = append(writes, in)
		}
	}
	return writes, func(object *nir.Value) bool { return readsUnknown || read[object.ID()] }
}

func (s *storeSearch) isDead(write *nir.Instr) bool {
	s.budget, s.pending = storeBudget, append(s.pending[:0], write.Next())
	for len(s.pending) > 0 {
		in := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		for ; in != nil && !s.overwrites(in); in = in.Next() {
			if s.budget -= 1 + len(in.Edges()); s.budget < 0 || s.mayShow(in) || !s.follow(in, write) {
				return false
			}
		}
	}
	return true
}

func (s *storeSearch) overwrites(in *nir.Instr) bool {
	if in.Op() == nir.OpLoad || !accessesOneRun(in) {
		return false
	}
	written := analysis.LocationOf(in)
	return written.Covers(&s.at) && !s.alias.MayRead(in, &s.at)
}

// mayShow reports whether in may read the bytes, or let someone else do so.
func (s *storeSearch) mayShow(in *nir.Instr) bool {
	if in.Op() == nir.OpReturn || in.Op() == nir.OpUnwind {
		return !s.private && s.at.Object.Op() != nir.OpSlot
	}
	if in.Effects() == nir.Pure {
		return false
	}
	return !s.private && s.effects.Of(in).Effects.Has(revealing) || s.alias.MayRead(in, &s.at)
}

// follow adds the blocks that in leads to, and reports whether they all lie ahead.
func (s *storeSearch) follow(in, write *nir.Instr) bool {
	for _, e := range in.Edges() {
		to := e.To()
		if analysis.Retreats(e, s.dom) {
			return false
		}
		if s.seen[to.ID()] != write {
			s.seen[to.ID()] = write
			s.pending = append(s.pending, to.First())
		}
	}
	return true
}

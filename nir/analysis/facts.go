package analysis

import (
	"sort"

	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
)

// relation is how one value compares with another: one op other, or if flipped other op one.
type relation struct {
	op      nir.Op
	flipped bool
}

func (r relation) unsigned() bool { return r.op == nir.OpULt || r.op == nir.OpULe }

// below reports, for an ordering, whether the first value is the lesser.
func (r relation) below() bool { return !r.flipped }

// gap is the least distance between two ordered values.
func (r relation) gap() int64 {
	if r.op == nir.OpSLt || r.op == nir.OpULt {
		return 1
	}
	return 0
}

// condition says that value stands in the relation to other.
type condition struct {
	value, other *nir.Value
	relation
}

// maxConditions is the most that one branch yields: four comparisons, each seen from both sides.
const maxConditions = 8

// edgeConditions appends what holds when e is taken.
func edgeConditions(list []condition, e *nir.Edge) []condition {
	if in := e.Instr(); in.Op() == nir.OpBranch {
		return conditions(list, in.Arg(0), e.Index() == 0, 2)
	}
	return list
}

// conditions appends what follows for integers and pointers when cond has the value holds.
func conditions(list []condition, cond *nir.Value, holds bool, depth int) []condition {
	def, op := cond.Def(), cond.Op()
	if depth > 0 && (op == nir.OpAnd && holds || op == nir.OpOr && !holds) {
		return conditions(conditions(list, def.Arg(0), holds, depth-1), def.Arg(1), holds, depth-1)
	}
	if !comparesRanges(def) {
		return list
	}
	a, b, swap := def.Arg(0), def.Arg(1), false
	if !holds {
		op, swap = Negate(op)
	}
	if !a.IsConst() {
		list = append(list, condition{a, b, relation{op, swap}})
	}
	if !b.IsConst() {
		list = append(list, condition{b, a, relation{op, !swap}})
	}
	return list
}

// comparesRanges reports whether in compares integers, or a pointer with null.
func comparesRanges(in *nir.Instr) bool {
	if in == nil || in.Op().Form() != nir.FormCompare {
		return false
	}
	t := in.Arg(0).Type()
	return t.IsInt() || t.IsPointer() && (in.Arg(0).IsConst() || in.Arg(1).IsConst())
}

// fact is a condition that holds in a block and in all that it dominates.
type fact struct {
	condition
	previous, ofOther factID // the latest facts about value and other that held before
	known             Range  // of value, given this fact and those before
}

// factID is an index in factTable.facts; 0 is none.
type factID int32

// factTable finds the facts that hold of a value in a block. A walk of the
// dominator tree gives each block a time, and each value a history of which
// fact was its latest from when on.
type factTable struct {
	facts   []fact
	blocks  []blockFacts // by block id
	start   []int32      // by value id: where its history begins
	history []factEvent

	// During the walk:
	current []factID // by value id
	events  []factEvent
}

type blockFacts struct {
	time       int32
	first, end factID
}

type factEvent struct {
	value, time int32
	latest      factID
}

func (t *factTable) collect(f *nir.Func, dom *nir.DomTree) {
	count := countFacts(dom)
	t.facts, t.blocks = reuse.Zeroed(t.facts, 1+count)[:1], reuse.Zeroed(t.blocks, f.NumBlocks())
	t.current, t.events = reuse.Zeroed(t.current, f.NumValues()), reuse.Zeroed(t.events, 2*count)[:0]
	var now int32
	record := func(v *nir.Value, id factID) {
		t.current[v.ID()], t.events = id, append(t.events, factEvent{int32(v.ID()), now, id})
	}
	dom.Walk(func(b *nir.Block) {
		now++
		first := factID(len(t.facts))
		var storage [maxConditions]condition
		for _, c := range blockConditions(storage[:0], b, dom) {
			t.facts = append(t.facts, fact{condition: c, previous: t.current[c.value.ID()], ofOther: t.current[c.other.ID()]})
			record(c.value, factID(len(t.facts)-1))
		}
		t.blocks[b.ID()] = blockFacts{now, first, factID(len(t.facts))}
	}, func(b *nir.Block) {
		now++
		for own := t.blocks[b.ID()]; own.end > own.first; own.end-- {
			record(t.facts[own.end-1].value, t.facts[own.end-1].previous)
		}
	})
	t.groupByValue(f.NumValues())
}

// blockConditions appends what begins to hold in b. Nothing is worth knowing where a check has failed.
func blockConditions(list []condition, b *nir.Block, dom *nir.DomTree) []condition {
	if e := DominatingEdge(b, dom); e != nil && (len(b.Succs()) > 0 || b.Terminator().Op() == nir.OpReturn) {
		return edgeConditions(list, e)
	}
	return list
}

func countFacts(dom *nir.DomTree) (n int) {
	var storage [maxConditions]condition
	for _, b := range dom.ReversePostorder() {
		n += len(blockConditions(storage[:0], b, dom))
	}
	return n
}

// groupByValue is a stable counting sort.
func (t *factTable) groupByValue(numValues int) {
	t.start, t.history = reuse.Zeroed(t.start, numValues+2), reuse.Zeroed(t.history, len(t.events))
	for _, event := range t.events {
		t.start[event.value+2]++
	}
	for i := range t.start[1:] {
		t.start[i+1] += t.start[i]
	}
	for _, event := range t.events {
		t.history[t.start[event.value+1]] = event
		t.start[event.value+1]++
	}
}

// latest returns the last fact about v that holds in b. The others follow from its previous.
func (t *factTable) latest(v *nir.Value, b *nir.Block) factID {
	history, time := t.history[t.start[v.ID()]:t.start[v.ID()+1]], t.blocks[b.ID()].time
	if i := sort.Search(len(history), func(i int) bool { return history[i].time > time }); i > 0 {
		return history[i-1].latest
	}
	return 0
}

package memory

import (
	"slices"

	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
)

// LoadForwarding replaces a load by the value that memory is known to hold,
// and removes a store of the value that it holds already.
//
// Each load looks back along every path for a store, a load, a fill or the
// making of the object, and gives up at anything that may write there. Where
// paths bring different values, blocks get parameters. If only the way into a
// loop brings none, the load moves there. The search is bounded, so the pass is linear.
var LoadForwarding = passes.ForEachFunc("core.load_forwarding", forwardLoads, passes.Effects)

// event is an instruction that tells, or may change, what memory holds.
type event struct {
	in    *nir.Instr
	at    analysis.Location // for a load, store, copy or fill
	value *nir.Value        // once in is removed, what it loaded or stored
}

type forwarder struct {
	c      *passes.Context
	fn     *nir.Func
	dom    *nir.DomTree
	alias  *analysis.Alias
	events []event
	blocks []blockState // by block id
	search
}

func forwardLoads(c *passes.Context, f *nir.Func) passes.Change {
	w := passes.Workspace[forwarder](c, f)
	w.c, w.fn, w.dom = c, f, c.Dom(f)
	w.alias = c.Alias(f)
	w.listEvents()
	changed := false
	for i := range w.events {
		e := &w.events[i]
		if !accessesOneRun(e.in) {
			continue
		}
		e.at = analysis.LocationOf(e.in) // its address may have come from a load that is gone
		switch e.in.Op() {
		case nir.OpLoad:
			if e.value = w.loaded(i); e.value != nil {
				e.in.ReplaceWith(e.value)
			}
		case nir.OpStore:
			if w.changesNothing(i) {
				e.value = e.in.Arg(1)
				e.in.Remove()
			}
		}
		changed = changed || e.value != nil
	}
	return passes.Instrs.If(changed)
}

// accessesOneRun reports whether LocationOf describes all that in may write.
func accessesOneRun(in *nir.Instr) bool {
	op := in.Op()
	return op == nir.OpLoad || op == nir.OpStore || op == nir.OpMemCopy || op == nir.OpMemFill
}

// listEvents lists the events in reverse postorder, so that a value that dominates a load is settled before it.
func (w *forwarder) listEvents() {
	w.blocks, w.events = reuse.Zeroed(w.blocks, w.fn.NumBlocks()), w.events[:0]
	if cap(w.events) < w.fn.NumValues() {
		w.events = slices.Grow(w.events, countEvents(w.fn))
	}
	for _, b := range w.dom.ReversePostorder() {
		first := len(w.events)
		for in := range b.Instrs() {
			if accessesOneRun(in) {
				w.events = append(w.events, event{in: in, at: analysis.LocationOf(in)})
			} else if isEvent(in) {
				w.events = append(w.events, event{in: in})
			}
		}
		w.blocks[b.ID()] = blockState{first: int32(first), end: int32(len(w.events))}
	}
}

func countEvents(f *nir.Func) (n int) {
	for in := range f.Instrs() {
		if accessesOneRun(in) || isEvent(in) {
			n++
		}
	}
	return n
}

func isEvent(in *nir.Instr) bool {
	op := in.Op()
	return op == nir.OpSlot || op == nir.OpAlloc || in.Effects().Has(nir.Writes|nir.Syncs)
}

// loaded returns a value that can stand for the load at events[i], or nil.
func (w *forwarder) loaded(i int) *nir.Value {
	e := &w.events[i]
	typ := e.in.Result().Type()
	if e.at.ReadOnly() && e.at.Exact() {
		if v := initialValue(e.at.Global(), e.at.Offset, typ, e.in); v != nil {
			return v
		}
	}
	held, found := w.find(i, e.at, typ)
	if !found {
		if held, found = w.findInLoop(i); !found {
			return nil
		}
	}
	if held.join != nil {
		w.addParams()
	}
	return w.materialize(held, e.in)
}

// changesNothing reports whether the store at events[i] writes zero to new
// memory, or writes back what was loaded.
func (w *forwarder) changesNothing(i int) bool {
	at, stored := w.events[i].at, w.events[i].in.Arg(1)
	if stored.Op() == nir.OpLoad {
		if from := analysis.LocationOf(stored.Def()); !from.Covers(&at) {
			return false
		}
	} else if !stored.IsInt(0) || !at.Local() {
		return false
	}
	at.Class = nir.AnyClass // the store may be taking the bytes back from another class
	held, found := w.find(i, at, stored.Type())
	return found && held.value == stored
}

// tells returns what e shows the sought location to hold, or nil.
func (w *forwarder) tells(e *event) *nir.Value {
	op := e.in.Op()
	if op == nir.OpSlot || op == nir.OpAlloc {
		if e.in.Result() == w.at.Object {
			return w.fn.Zero(w.typ)
		}
		return nil
	}
	if !e.at.Covers(&w.at) {
		return nil
	}
	v := e.value
	switch {
	case v != nil:
	case op == nir.OpLoad:
		v = e.in.Result()
	case op == nir.OpStore:
		v = e.in.Arg(1)
	case op == nir.OpMemFill && e.in.Arg(1).IsConst():
		return constant(w.fn, w.typ, repeatByte(e.in.Arg(1).Bits()))
	default:
		return nil
	}
	if v.IsConst() {
		return constant(w.fn, w.typ, v.Bits()>>(8*(w.at.Offset-e.at.Offset)))
	}
	if e.at.Size != w.at.Size || v.Type().IsPointer() != w.typ.IsPointer() {
		return nil
	}
	return v
}

// spoils reports whether e may change the sought location.
func (w *forwarder) spoils(e *event) bool {
	switch op := e.in.Op(); {
	case op == nir.OpLoad || op == nir.OpSlot || op == nir.OpAlloc || e.value != nil:
		return false
	case e.at.Object != nil:
		return w.alias.MayAlias(&e.at, &w.at)
	}
	return w.alias.MayWrite(e.in, &w.at)
}

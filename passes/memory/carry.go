package memory

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
)

// maxLead is how many instructions may come before a load that is moved out of a loop's header.
const maxLead = 32

// findInLoop tries again for the load at events[i], with a copy of it in front of its loop.
func (w *forwarder) findInLoop(i int) (held content, found bool) {
	load := w.events[i].in
	home := load.Block()
	if !w.leftHome || w.at.Index != nil {
		return content{}, false
	}
	harmless := w.at.Dereferenceable() && w.typ != nir.Bool // not every byte may be read as a bool
	if !harmless && !w.startsCycle(load) {
		return content{}, false
	}
	loop := w.c.Loops(w.fn).Of(home)
	if loop == nil || !harmless && loop.Header != home || loop.Preheader() == nil || loop.Defines(w.at.Base) {
		return content{}, false
	}
	preheader := loop.Preheader()
	if w.budget = searchBudget; !w.explore(home, int32(i), preheader) || w.blocks[preheader.ID()].stamp != w.stamp {
		return content{}, false
	}
	early := w.fn.NewInstrLike(load, w.at.Base)
	early.Imm, early.Flags = w.at.Offset, 0 // a promise about the value may hold only where the load stood
	early.MoveBefore(preheader.Terminator())
	if w.blocks[preheader.ID()].last = early.Result(); !w.placeJoins() {
		early.Remove()
		return content{}, false
	}
	return w.blocks[home.ID()].start, true
}

// startsCycle reports whether an edge leads back to the block of in, and in surely runs when that is entered.
func (w *forwarder) startsCycle(in *nir.Instr) bool {
	preds := in.Block().Preds()
	if len(preds) > maxLead || !slices.ContainsFunc(preds, func(e *nir.Edge) bool { return analysis.Retreats(e, w.dom) }) {
		return false
	}
	for range maxLead {
		if in = in.Prev(); in == nil {
			return true
		}
		if in.Effects().Has(revealing) {
			return false
		}
	}
	return false
}

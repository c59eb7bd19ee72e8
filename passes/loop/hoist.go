package loop

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
)

// Hoist moves loop-invariant instructions to the loop's preheader. It needs [passes.Effects].
//
// The preheader runs even when part of the body does not. So an instruction
// moves only if it is safe to speculate, or if the first round is sure to reach
// it; and a load only if the loop does not write what it reads. Inner loops go
// first and blocks in order, so one sweep carries a chain out of a whole nest.
func Hoist(c *passes.Context, f *nir.Func) passes.Change {
	loops, change := prepare(c, f)
	if len(loops) == 0 {
		return change
	}
	alias, dom, forest := c.Alias(f), c.Dom(f), c.Loops(f)
	for _, loop := range loops {
		h := hoister{c: c, fn: f, loop: loop, writes: writes{loop: loop, alias: alias}, end: loop.Preheader().Terminator()}
		back := loop.BackEdge()
		for _, b := range loop.Blocks() {
			// Blocks of an inner cycle that come later in the order may run first, and may never let the round go on.
			if b != loop.Header && closesCycle(b, dom) {
				h.before |= nir.AllEffects
			}
			if forest.Of(b) != loop {
				continue
			}
			h.visit(b, b == loop.Header || back != nil && dom.Dominates(b, back.From()))
			for _, e := range b.Succs() {
				if !loop.Contains(e.To()) || analysis.Retreats(e, dom) {
					h.before |= nir.AllEffects
				}
			}
		}
		change = max(change, passes.Instrs.If(h.moved))
	}
	return change
}

func closesCycle(b *nir.Block, dom *nir.DomTree) bool {
	for _, e := range b.Preds() {
		if analysis.Retreats(e, dom) {
			return true
		}
	}
	return false
}

// mayStop are the effects after which the next instruction may not run.
const mayStop = nir.Observable &^ nir.Writes

type hoister struct {
	c      *passes.Context
	fn     *nir.Func
	loop   *analysis.Loop
	writes writes
	end    *nir.Instr  // of the preheader
	before nir.Effects // what a round may have done up to here
	moved  bool
}

func (h *hoister) visit(b *nir.Block, inEveryRound bool) {
	for in := range b.Instrs() {
		reached := inEveryRound && !h.before.Has(mayStop)
		if in.IsTerminator() || !isInvariant(h.loop, in) || !h.canMove(in, reached) {
			h.before |= in.Effects()
			continue
		}
		if !reached {
			in.Flags = 0 // they were promises about where it stood
		}
		in.MoveBefore(h.end)
		h.moved = true
		if h.c.WantsRemarks() && in.Op().Form() != nir.FormCompare {
			h.c.Remark(h.fn, in.Pos, "hoisted an invariant %s out of %s", kindOf(in), h.loop.Title(in.Pos))
		}
	}
}

func (h *hoister) canMove(in *nir.Instr, reached bool) bool {
	switch effects := in.Effects(); {
	case in.Speculatable():
		return true
	case in.Op() == nir.OpLoad:
		return h.canMoveLoad(in, reached)
	case effects == nir.Pure:
		return reached
	case in.Op().IsDivision(): // a trap must not overtake a write
		return reached && !h.before.Has(nir.Observable)
	}
	return false
}

func (h *hoister) canMoveLoad(in *nir.Instr, reached bool) bool {
	if h.writes.affect(in) {
		h.explain(in, "the loop may write what it reads")
		return false
	}
	// Reading a byte that is not 0 or 1 as a bool is undefined.
	if location := analysis.LocationOf(in); reached || location.Dereferenceable() && in.Result().Type() != nir.Bool {
		return true
	}
	h.explain(in, "it is safe only after a test in the loop")
	return false
}

func (h *hoister) explain(load *nir.Instr, reason string) {
	if h.c.WantsRemarks() {
		h.c.Missed(h.fn, load.Pos, "the load stays in %s: %s", h.loop.Title(load.Pos), reason)
	}
}

// kindOf names in for a reader who knows the source, and not NIR.
func kindOf(in *nir.Instr) string {
	switch op := in.Op(); {
	case op.IsDivision():
		return "division"
	case op == nir.OpLoad || op == nir.OpCall:
		return op.String()
	}
	return "computation"
}

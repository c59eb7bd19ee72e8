// Package cfg simplifies the control-flow graph of a function.
package cfg

import (
	"slices"

	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/internal/edit"
)

// maxRounds bounds how often one simplification may uncover another within a run.
const maxRounds = 4

// Simplify settles branches whose outcome is known, bypasses empty blocks, merges
// straight runs of blocks, turns small diamonds into selects and chains of
// comparisons into switches, and threads jumps. It keeps the shape of loops:
// no edge is threaded through a header, and a preheader stays though it is empty.
func Simplify(c *passes.Context, f *nir.Func) passes.Change {
	change := c.Apply(f, edit.RemoveUnreachable)
	s := passes.Workspace[simplifier](c, f)
	for range maxRounds {
		s.c, s.fn, s.dom, s.changed = c, f, c.Dom(f), false
		s.findHeaders()
		s.sweepForward()
		s.sweepBackward()
		if s.changed {
			c.Changed(f, passes.CFG)
			edit.RemoveUnreachable(c, f)
		} else if !s.threadJumps() {
			break
		}
		change = passes.CFG
	}
	return passes.Listed.If(change != passes.Nothing)
}

// simplifier makes one round. Its dominator tree goes stale, and serves only for the order of blocks.
type simplifier struct {
	c       *passes.Context
	fn      *nir.Func
	dom     *nir.DomTree
	headers []bool // by block id: whether a cycle closes there
	sweeper edit.Sweeper
	changed bool
}

func (s *simplifier) findHeaders() {
	s.headers = reuse.Zeroed(s.headers, s.fn.NumBlocks())
	for _, b := range s.dom.ReversePostorder() {
		for _, e := range b.Succs() {
			if s.dom.Order(e.To()) <= s.dom.Order(b) {
				s.headers[e.To().ID()] = true
			}
		}
	}
}

func (s *simplifier) isHeader(b *nir.Block) bool { return s.headers[b.ID()] }

// sweepForward lets each block absorb those after it, so no instruction moves twice.
func (s *simplifier) sweepForward() {
	for _, b := range s.dom.ReversePostorder() {
		if b.Func() == nil {
			continue
		}
		if b != s.fn.Entry() && len(b.Preds()) == 0 {
			s.cutOff(b)
			continue
		}
		for s.simplifyTerminator(b.Terminator()) || s.absorbNext(b) {
			s.changed = true
		}
		if s.formSwitch(b) {
			s.changed = true
		}
	}
}

// cutOff takes away the edges of a block that nothing reaches any more. Its
// values stay until the round ends, as other dead blocks may use them.
func (s *simplifier) cutOff(b *nir.Block) {
	if last := b.Terminator(); last.HasUnwindEdge() {
		last.DropUnwindEdge()
	}
	pos := b.Terminator().Pos
	b.Terminator().Remove()
	nir.AtEnd(b, pos).Unreachable()
}

// sweepBackward sees inner diamonds before outer ones, and moves an edge past a run of empty blocks in one step.
func (s *simplifier) sweepBackward() {
	for _, b := range slices.Backward(s.dom.ReversePostorder()) {
		if b.Func() == nil {
			continue
		}
		if s.formSelect(b) {
			s.changed = true
		}
		if s.bypass(b) {
			s.changed = true
		}
	}
}

// absorbNext merges into b the block that it jumps to, if nothing else leads there.
func (s *simplifier) absorbNext(b *nir.Block) bool {
	jump := b.Terminator()
	if jump.Op() != nir.OpJump {
		return false
	}
	e := jump.Edge(0)
	next := e.To()
	if len(next.Preds()) != 1 || s.dom.Order(next) <= s.dom.Order(b) {
		return false
	}
	for i, p := range next.Params() {
		p.ReplaceUses(e.Arg(i))
	}
	jump.Remove()
	for in := range next.Instrs() {
		in.MoveToEnd(b)
	}
	next.Remove()
	return true
}

// bypass sends the edges into b straight to where b jumps, if it does nothing else.
func (s *simplifier) bypass(b *nir.Block) bool {
	jump := b.First()
	if jump.Op() != nir.OpJump || len(b.Preds()) == 0 || b.Preds()[0].IsReturn() || s.isHeader(b) {
		return false
	}
	onward := jump.Edge(0)
	// Loop passes want one way into a header and one way back.
	if s.isHeader(onward.To()) && (len(b.Preds()) > 1 || !analysis.Retreats(onward, s.dom)) {
		return false
	}
	if len(b.Preds()) > 1 && len(b.Preds())*onward.NumArgs() > maxCopiedArgs || onward.To() == b || usedElsewhere(b) {
		return false
	}
	for len(b.Preds()) > 0 {
		e, args := b.Preds()[0], onward.Args()
		for i, arg := range args {
			args[i] = argumentFor(arg, e)
		}
		e.Redirect(onward.To(), args...)
	}
	b.Remove()
	return true
}

// maxCopiedArgs keeps many edges from each getting a long list of arguments that they now share.
const maxCopiedArgs = 256

// usedElsewhere reports whether another block uses a parameter of b.
func usedElsewhere(b *nir.Block) bool {
	for _, p := range b.Params() {
		for use := range p.Uses() {
			if use.User().Block() != b {
				return true
			}
		}
	}
	return false
}

// argumentFor returns what v is to one who enters a block by e.
func argumentFor(v *nir.Value, e *nir.Edge) *nir.Value {
	if v.IsParam() && v.Block() == e.To() {
		return e.Arg(v.Index())
	}
	return v
}

// Package loop holds the passes that transform natural loops.
package loop

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/internal/edit"
)

// maxHeight is how many levels of loops may lie in one that is transformed. A
// block is looked at once for each loop around it, so this keeps the time linear.
const maxHeight = 7

// prepare gives each loop a preheader, and returns those that may be transformed, inner ones first.
func prepare(c *passes.Context, f *nir.Func) ([]*analysis.Loop, passes.Change) {
	if len(c.Loops(f).InnerFirst()) == 0 {
		return nil, passes.Nothing
	}
	change := edit.RemoveUnreachable(c, f)
	for _, loop := range c.Loops(f).InnerFirst() {
		if loop.Height <= maxHeight && loop.Preheader() == nil {
			addPreheader(loop, c.Dom(f))
			change = passes.CFG
		}
	}
	c.Changed(f, change)
	tooHigh := func(loop *analysis.Loop) bool { return loop.Height > maxHeight }
	return slices.DeleteFunc(slices.Clone(c.Loops(f).InnerFirst()), tooHigh), passes.Listed.If(change != passes.Nothing)
}

func addPreheader(loop *analysis.Loop, dom *nir.DomTree) {
	if e := loop.Entry(); e != nil {
		e.Split()
		return
	}
	header := loop.Header
	pre := dom.Idom(header).NewBlockAfter(header.Name)
	for _, p := range header.Params() {
		pre.AddParam(p.Type()).Name = p.Name
	}
	for _, e := range slices.Clone(header.Preds()) {
		if !loop.Contains(e.From()) {
			e.Redirect(pre, e.Args()...)
		}
	}
	nir.AtEnd(pre, header.First().Pos).Jump(header, pre.Params()...)
}

// exitOf returns the edges of the branch that ends b, if one leaves the loop and the other does not.
func exitOf(loop *analysis.Loop, b *nir.Block) (leave, stay *nir.Edge) {
	last := b.Terminator()
	if last.Op() != nir.OpBranch || loop.Contains(last.Edge(0).To()) == loop.Contains(last.Edge(1).To()) {
		return nil, nil
	}
	if loop.Contains(last.Edge(0).To()) {
		return last.Edge(1), last.Edge(0)
	}
	return last.Edge(0), last.Edge(1)
}

// spine returns the blocks that every full round of the loop runs; none if it has several back edges.
func spine(loop *analysis.Loop, dom *nir.DomTree) (blocks []*nir.Block) {
	back := loop.BackEdge()
	for _, b := range loop.Blocks() {
		if back != nil && dom.Dominates(b, back.From()) {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

// isInvariant reports whether every argument of in comes from outside the loop.
func isInvariant(loop *analysis.Loop, in *nir.Instr) bool {
	for i := range in.NumArgs() {
		if loop.Defines(in.Arg(i)) {
			return false
		}
	}
	return true
}

// writes finds out, when first asked, what a loop writes.
type writes struct {
	loop  *analysis.Loop
	alias *analysis.Alias
	set   *analysis.WriteSet
}

// affect reports whether the loop may change what load reads.
func (w *writes) affect(load *nir.Instr) bool {
	if w.set == nil {
		w.set = &analysis.WriteSet{}
		for _, b := range w.loop.Blocks() {
			for in := range b.Instrs() {
				w.set.Add(w.alias, in)
			}
		}
	}
	location := analysis.LocationOf(load)
	return w.set.MayWrite(w.alias, &location)
}

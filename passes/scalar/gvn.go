package scalar

import (
	"slices"

	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/internal/algebra"
)

// NumberValues replaces each computation by an equal one that dominates it, and
// each value that a dominating branch has settled by its constant. It simplifies
// as it goes, since each of the three uncovers work for the others.
//
// A float is never settled by a comparison: 0.0 equals -0.0, yet they differ.
func NumberValues(c *passes.Context, f *nir.Func) passes.Change {
	n := passes.Workspace[numbering](c, f)
	n.c, n.fn, n.dom, n.changed = c, f, c.Dom(f), false
	n.settled = reuse.Zeroed(n.settled, f.NumValues())
	n.table.reset(f)
	n.simplifier.Reset(f)
	n.dom.Walk(n.enter, n.leave)
	return passes.Instrs.If(n.changed)
}

type numbering struct {
	c          *passes.Context
	fn         *nir.Func
	dom        *nir.DomTree
	simplifier algebra.Simplifier
	block      *nir.Block // the one being visited
	changed    bool

	// table needs no scopes: once the walk leaves what an entry dominates, the
	// next equal computation takes its place.
	table table

	undo    []settlement // what holds here, oldest first
	settled []int32      // by id: 1 + the value's place in undo, or 0
}

// settlement says that a value is a known constant in a block, and in all that it dominates.
type settlement struct {
	known        *nir.Value
	value, block int32
}

func (n *numbering) enter(b *nir.Block) {
	n.block = b
	if e := analysis.DominatingEdge(b, n.dom); e != nil {
		n.learn(e)
	}
	n.mergeParams(b)
	for in := range b.Instrs() {
		n.visit(in)
	}
}

func (n *numbering) leave(b *nir.Block) {
	for last := len(n.undo) - 1; last >= 0 && int(n.undo[last].block) == b.ID(); last-- {
		n.settled[n.undo[last].value], n.undo = 0, n.undo[:last]
	}
}

func (n *numbering) learn(e *nir.Edge) {
	const maxDepth = 3
	switch in := e.Instr(); {
	case in.Op() == nir.OpBranch:
		n.settle(in.Arg(0), n.fn.Bool(e.Index() == 0), maxDepth)
	case in.Op() == nir.OpSwitch && e.Index() > 0:
		n.settle(in.Arg(0), n.fn.Const(in.Arg(0).Type(), e.Case), 0)
	}
}

// settle records that v is the constant known, and what follows for its operands.
func (n *numbering) settle(v, known *nir.Value, depth int) {
	if isFixed(v) || v.ID() >= len(n.settled) || n.settled[v.ID()] != 0 {
		return
	}
	n.undo = append(n.undo, settlement{known, int32(v.ID()), int32(n.block.ID())})
	n.settled[v.ID()] = int32(len(n.undo))
	if v.Type() != nir.Bool || depth == 0 {
		return
	}
	switch def, op, holds := v.Def(), v.Op(), known.IsInt(1); {
	case op == nir.OpAnd && holds, op == nir.OpOr && !holds:
		n.settle(def.Arg(0), known, depth-1)
		n.settle(def.Arg(1), known, depth-1)
	case op == nir.OpXor && def.Arg(1).IsInt(1):
		n.settle(def.Arg(0), n.fn.Bool(!holds), depth-1)
	case (op == nir.OpEq && holds || op == nir.OpNe && !holds) && def.Arg(1).IsConst():
		n.settle(def.Arg(0), def.Arg(1), 0)
	}
}

func (n *numbering) known(v *nir.Value) *nir.Value {
	if v.ID() >= len(n.settled) || n.settled[v.ID()] == 0 {
		return nil
	}
	return n.undo[n.settled[v.ID()]-1].known
}

func (n *numbering) visit(in *nir.Instr) {
	if len(n.undo) > 0 {
		n.substitute(in)
	}
	if n.simplifier.Simplify(in) {
		n.changed = true
	}
	if in.Block() == nil || in.NumResults() == 0 || !in.Mergeable() {
		return
	}
	key := keyOf(in)
	earlier, at := n.table.find(key, in)
	if earlier != nil && n.dom.Dominates(earlier.Block(), in.Block()) {
		in.ReplaceWith(earlier.Results()...)
		n.changed = true
	} else if known := n.opposite(key, in); known != nil {
		in.ReplaceWith(n.fn.Bool(known.IsInt(0)))
		n.changed = true
	} else {
		n.table.put(at, in)
	}
}

// substitute puts constants for the settled operands of in. Along an edge it does
// so only for bools: a number would make a parameter seem to get two values.
func (n *numbering) substitute(in *nir.Instr) {
	for use := range in.Operands() {
		if known := n.known(use.Value()); known != nil && (known.Type() == nir.Bool || use.Edge() == nil) {
			use.Set(known)
			n.changed = true
			if analysis.IsCheck(in) && use.Edge() == nil {
				n.c.Remark(n.fn, in.Pos, "removed a check that was made earlier")
			}
		}
	}
}

// opposite returns the constant that the negation of the comparison in has here, or nil.
func (n *numbering) opposite(k key, in *nir.Instr) *nir.Value {
	op, swap := analysis.Negate(k.op)
	if op == nir.OpInvalid || len(n.undo) == 0 {
		return nil
	}
	if k.op = op; swap {
		k.args[0], k.args[1] = k.args[1], k.args[0]
	}
	if other, _ := n.table.find(k, in); other != nil {
		return n.known(other.Result())
	}
	return nil
}

// mergeParams makes one of the parameters of b that get the same arguments on every edge.
func (n *numbering) mergeParams(b *nir.Block) {
	const maxParams = 16 // each is compared with each
	params := b.Params()
	if len(params) > maxParams || len(b.Preds()) == 0 {
		return
	}
	for i, p := range params {
		for j, earlier := range params[:i] {
			differ := func(e *nir.Edge) bool { return e.Arg(i) != e.Arg(j) }
			if p.HasUses() && !slices.ContainsFunc(b.Preds(), differ) {
				p.ReplaceUses(earlier)
				n.changed = true
			}
		}
	}
}

package scalar

import (
	"slices"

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
	n := numbering{
		c: c, fn: f, dom: c.Dom(f), simplifier: algebra.NewSimplifier(f),
		table:   newTable(f),
		settled: make([]*nir.Value, f.NumValues()),
		marks:   make([]int, 0, 16),
	}
	n.dom.Walk(n.enter, n.leave)
	return passes.Instrs.If(n.changed)
}

type numbering struct {
	c          *passes.Context
	fn         *nir.Func
	dom        *nir.DomTree
	simplifier *algebra.Simplifier
	changed    bool

	// table needs no scopes: once the walk leaves what an entry dominates, the
	// next equal computation takes its place.
	table table

	settled []*nir.Value // by id: the constant that a value has here
	undo    []int        // the ids in settled, oldest first
	marks   []int        // the length of undo when each open block was entered
}

func (n *numbering) enter(b *nir.Block) {
	n.marks = append(n.marks, len(n.undo))
	if e := analysis.DominatingEdge(b, n.dom); e != nil {
		n.learn(e)
	}
	n.mergeParams(b)
	for in := range b.Instrs() {
		n.visit(in)
	}
}

func (n *numbering) leave(*nir.Block) {
	mark := n.marks[len(n.marks)-1]
	for _, id := range n.undo[mark:] {
		n.settled[id] = nil
	}
	n.undo, n.marks = n.undo[:mark], n.marks[:len(n.marks)-1]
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
	if isFixed(v) || v.ID() >= len(n.settled) || n.settled[v.ID()] != nil {
		return
	}
	n.settled[v.ID()], n.undo = known, append(n.undo, v.ID())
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
	if v.ID() >= len(n.settled) {
		return nil
	}
	return n.settled[v.ID()]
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
	entry := n.table.find(key, in)
	if earlier := *entry; earlier != nil && n.dom.Dominates(earlier.Block(), in.Block()) {
		in.ReplaceWith(earlier.Results()...)
		n.changed = true
	} else if known := n.opposite(key, in); known != nil {
		in.ReplaceWith(n.fn.Bool(known.IsInt(0)))
		n.changed = true
	} else {
		*entry = in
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
				n.c.Remark(n.fn, in.Pos, "proved by the same check earlier")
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
	if other := *n.table.find(k, in); other != nil {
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

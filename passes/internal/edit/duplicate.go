package edit

import (
	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
)

// Duplicator gives edges their own copies of the code that they lead to, as
// jump threading, loop rotation and unrolling do.
//
// A copied value has two definitions, so the function is not in SSA form until
// Repair, which mends all copies at once. Until then, remove no block that was
// copied, and copy no copy.
type Duplicator struct {
	fn     *nir.Func
	values []duplicated
	index  map[*nir.Value]int // in values
}

// duplicated is a value that is used beyond the region that was copied.
type duplicated struct {
	original *nir.Value
	copies   []*nir.Value
}

// NewDuplicator returns a duplicator for f.
func NewDuplicator(f *nir.Func) *Duplicator { return &Duplicator{fn: f} }

// CanCopy reports whether the region may be copied: a call must return to a
// block of its own, and a slot stands for one piece of the frame.
func CanCopy(region []*nir.Block, contains func(*nir.Block) bool) bool {
	for _, b := range region {
		if last := b.Terminator(); last.HasUnwindEdge() && !contains(last.Edge(0).To()) {
			return false
		}
		for in := range b.Instrs() {
			if in.Op() == nir.OpSlot {
				return false
			}
		}
	}
	return true
}

// Copy makes e enter a copy of region, whose first block is e's target and the
// only way into it. Edges of the copy that lead back there go to the original.
func (d *Duplicator) Copy(e *nir.Edge, region []*nir.Block) *nir.Cloner {
	cloner := nir.NewCloner(d.fn)
	cloner.Blocks(region, e.From())
	head := cloner.Block(region[0])
	for len(head.Preds()) > 0 {
		back := head.Preds()[0]
		back.Redirect(region[0], back.Args()...)
	}
	e.Redirect(head, e.Args()...)
	for _, b := range region {
		for _, p := range b.Params() {
			d.note(p, cloner)
		}
		for in := range b.Instrs() {
			for _, result := range in.Results() {
				d.note(result, cloner)
			}
		}
	}
	return cloner
}

func (d *Duplicator) note(v *nir.Value, cloner *nir.Cloner) {
	i, noted := d.index[v]
	if !noted {
		if !usedBeyond(v, cloner) {
			return
		}
		if d.index == nil {
			d.index = map[*nir.Value]int{}
		}
		i, d.index[v] = len(d.values), len(d.values)
		d.values = reuse.Append(d.values, duplicated{original: v})
	}
	d.values[i].copies = append(d.values[i].copies, cloner.Value(v))
}

func usedBeyond(v *nir.Value, cloner *nir.Cloner) bool {
	for use := range v.Uses() {
		if b := use.User().Block(); cloner.Block(b) == b {
			return true
		}
	}
	return false
}

// Repair makes each use see the definition that reaches it, and removes the
// blocks that nothing reaches any more. It tells c of the whole change.
func (d *Duplicator) Repair(c *passes.Context) {
	c.Changed(d.fn, passes.CFG)
	dom, vars := c.Dom(d.fn), nir.NewVars(d.fn)
	for _, value := range d.values {
		original, home := value.original, value.original.Block()
		v := vars.Declare(original.Name, original.Type())
		vars.Set(v, home, original)
		for _, copied := range value.copies {
			vars.Set(v, copied.Block(), copied)
		}
		for use := range original.Uses() {
			if b := use.User().Block(); b != home && dom.Reachable(b) {
				use.Set(vars.Get(v, b))
			}
		}
	}
	RemoveUnreachable(c, d.fn)
	vars.Resolve(dom)
}

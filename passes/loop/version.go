package loop

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/internal/edit"
)

// The most instructions in a loop that gets a second version, and the most additions between its counter and an index.
const (
	maxVersionedSize = 100
	maxIndexDepth    = 3
)

// Version gives an innermost counting loop a copy without bounds checks, which
// runs if a test ahead of the loop shows that they would all pass. Otherwise the
// loop runs as it is, so an error comes in the same round as before.
//
// The counter steps by one through an interval. An index is the counter plus or
// minus invariants, so it steps by one too. If it is no lower at the top of the
// interval than at the bottom, unsigned, then it does not wrap on the way, and
// its check at the top stands for all the others.
func Version(c *passes.Context, f *nir.Func) passes.Change {
	loops, change := prepare(c, f)
	var versionings []*versioning
	for _, loop := range loops {
		if v := versioningOf(loop, c.Dom(f)); v != nil {
			versionings = append(versionings, v)
		}
	}
	if len(versionings) == 0 {
		return change
	}
	// All tests come first, so that the duplicator sees their uses of what other loops define.
	for _, v := range versionings {
		v.addTest()
	}
	duplicator := edit.NewDuplicator(f)
	for _, v := range versionings {
		fast := duplicator.Copy(v.safe, v.loop.Blocks())
		back := copyOf(v.back, fast)
		back.Redirect(fast.Block(v.loop.Header), back.Args()...)
		for _, check := range v.checks {
			branch := copyOf(check.edge, fast).Instr()
			branch.SetArg(0, f.Bool(check.edge.Index() == 0))
			c.Remark(f, branch.Pos, "tested the bounds check ahead of %s", v.loop.Title(branch.Pos))
		}
	}
	duplicator.Repair(c)
	return passes.Listed
}

// A condition is the comparison `op x, y`, which holds when an edge is taken.
type condition struct {
	edge *nir.Edge
	op   nir.Op
	x, y *nir.Value
}

// conditionOn gives OpInvalid for a branch that is on no comparison.
func conditionOn(e *nir.Edge) condition {
	cond := e.Instr().Arg(0)
	if cond.Op().Form() != nir.FormCompare {
		return condition{edge: e}
	}
	op, x, y := cond.Op(), cond.Def().Arg(0), cond.Def().Arg(1)
	if e.Index() == 1 {
		var swap bool
		if op, swap = analysis.Negate(op); swap {
			x, y = y, x
		}
	}
	return condition{e, op, x, y}
}

type versioning struct {
	loop    *analysis.Loop
	back    *nir.Edge
	counter *nir.Value
	step    int64      // 1 or -1
	limit   *nir.Value // which the counter stays short of
	reaches bool       // or may reach
	checks  []condition
	safe    *nir.Edge // taken when the test passes
}

func versioningOf(loop *analysis.Loop, dom *nir.DomTree) *versioning {
	if loop.Height > 0 || loop.BackEdge() == nil || edit.Size(maxVersionedSize, loop.Blocks()...) > maxVersionedSize {
		return nil
	}
	v := &versioning{loop: loop, back: loop.BackEdge()}
	var checks []condition
	for _, b := range spine(loop, dom) {
		switch leave, stay := exitOf(loop, b); {
		case leave == nil:
		case analysis.IsFailure(leave.To()):
			checks = append(checks, conditionOn(stay))
		case v.counter != nil || !v.countsBy(conditionOn(stay)):
			return nil // a search, which often ends too soon to repay the test
		}
	}
	for _, check := range checks {
		if (check.op == nir.OpULt || check.op == nir.OpULe) && !loop.Defines(check.y) && v.isIndex(check.x, maxIndexDepth) {
			v.checks = append(v.checks, check)
		}
	}
	if len(v.checks) == 0 || !edit.CanCopy(loop.Blocks(), loop.Contains) {
		return nil
	}
	return v
}

// countsBy reports whether stay, which each round must meet for there to be another, bounds a counter's next value.
func (v *versioning) countsBy(stay condition) bool {
	next, limit, step := stay.x, stay.y, int64(1)
	if stay.op != nir.OpSLt && stay.op != nir.OpSLe {
		return false
	} else if v.loop.Defines(limit) {
		next, limit, step = limit, next, -1
	}
	if v.loop.Defines(limit) || next.Op() != nir.OpAdd {
		return false
	}
	counter, by := next.Def().Arg(0), next.Def().Arg(1)
	if !by.IsConst() || by.Int() != step || !counter.IsParam() || counter.Block() != v.loop.Header || v.back.Arg(counter.Index()) != next {
		return false
	}
	v.counter, v.step, v.limit, v.reaches = counter, step, limit, stay.op == nir.OpSLe
	return true
}

// isIndex reports whether x is the counter plus or minus invariants.
func (v *versioning) isIndex(x *nir.Value, depth int) bool {
	if x == v.counter {
		return true
	}
	if depth == 0 || x.Op() != nir.OpAdd && x.Op() != nir.OpSub {
		return false
	}
	left, right := x.Def().Arg(0), x.Def().Arg(1)
	if x.Op() == nir.OpAdd && v.loop.Defines(right) {
		left, right = right, left
	}
	return !v.loop.Defines(right) && v.isIndex(left, depth-1)
}

// indexAt computes what the index x is when the counter has a given value.
func (v *versioning) indexAt(b *nir.Builder, x, counter *nir.Value) *nir.Value {
	switch {
	case x == v.counter:
		return counter
	case !v.loop.Defines(x):
		return x
	}
	return b.Binary(x.Op(), v.indexAt(b, x.Def().Arg(0), counter), v.indexAt(b, x.Def().Arg(1), counter))
}

// addTest makes the preheader end in a branch on whether all checks will pass. Both ways lead to the loop.
func (v *versioning) addTest() {
	entry := v.loop.Entry()
	jump, args, t := entry.Instr(), entry.Args(), v.counter.Type()
	b := nir.Before(jump)
	start, end := args[v.counter.Index()], v.limit
	if v.reaches { // if this wraps, the loop may too, and the first comparison below fails
		end = b.Binary(nir.OpAdd, end, b.Int(t, v.step))
	}
	bottom, top := start, b.Binary(nir.OpAdd, end, b.Int(t, -v.step))
	var safe *nir.Value
	if v.step > 0 {
		safe = b.Binary(nir.OpSLt, start, end)
	} else {
		safe, bottom, top = b.Binary(nir.OpSLt, end, start), top, bottom
	}
	for _, check := range v.checks {
		lowest, highest := v.indexAt(b, check.x, bottom), v.indexAt(b, check.x, top)
		safe = b.Binary(nir.OpAnd, safe, b.Binary(nir.OpULe, lowest, highest))
		safe = b.Binary(nir.OpAnd, safe, b.Binary(check.op, highest, check.y))
	}
	pre := jump.Block()
	checked, unchecked := pre.SplitBefore(jump), pre.NewBlockAfter(pre.Name)
	nir.AtEnd(pre, jump.Pos).Branch(safe, unchecked, checked)
	nir.AtEnd(unchecked, jump.Pos).Jump(v.loop.Header, args...)
	v.safe = unchecked.Succs()[0]
}

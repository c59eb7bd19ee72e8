package scalar

import (
	"slices"

	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/internal/edit"
)

// RemoveDeadCode deletes the blocks, instructions and block parameters that no
// effect depends on. All is dead until shown live, so values that only feed each
// other go too. Every branch is live: an endless loop stays, as a trap does.
func RemoveDeadCode(c *passes.Context, f *nir.Func) passes.Change {
	change := edit.RemoveUnreachable(c, f)
	live := passes.Workspace[liveness](c, f)
	live.marked = reuse.Zeroed(live.marked, f.NumValues())
	for in := range f.Instrs() {
		if !in.Removable() {
			live.mark(in.Result())
			live.spread()
		}
	}
	isDead := func(v *nir.Value) bool { return !live.marked[v.ID()] }
	for b := range f.Blocks() {
		if b != f.Entry() && slices.ContainsFunc(b.Params(), isDead) {
			b.RemoveParams(isDead)
			change = max(change, passes.Instrs)
		}
		for in := range b.Instrs() {
			if isDead(in.Result()) {
				in.Remove()
				change = max(change, passes.Instrs)
			}
		}
	}
	return change
}

type liveness struct {
	marked []bool // by id; an instruction goes by its first result
	work   []*nir.Value
}

func (l *liveness) mark(v *nir.Value) {
	if def := v.Def(); def != nil {
		v = def.Result()
	}
	if !l.marked[v.ID()] {
		l.marked[v.ID()] = true
		l.work = append(l.work, v)
	}
}

// spread marks what the marked values need. An edge's argument is needed by its parameter, not by the branch.
func (l *liveness) spread() {
	for len(l.work) > 0 {
		v := l.work[len(l.work)-1]
		l.work = l.work[:len(l.work)-1]
		if def := v.Def(); def != nil {
			for i := range def.NumArgs() {
				l.mark(def.Arg(i))
			}
		} else if v.IsParam() {
			for _, e := range v.Block().Preds() {
				l.mark(e.Arg(v.Index()))
			}
		}
	}
}

package scalar

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/internal/edit"
)

// PropagateCopies removes each block parameter that only ever gets one value,
// apart from itself. That is the only kind of copy that NIR has. The value
// reaches every edge into the block, so it dominates the parameter's uses.
func PropagateCopies(c *passes.Context, f *nir.Func) passes.Change {
	change := edit.RemoveUnreachable(c, f)
	blocks := c.Dom(f).ReversePostorder()[1:]
	var queue []*nir.Value
	for _, b := range blocks {
		queue = append(queue, b.Params()...)
	}
	if len(queue) == 0 {
		return change
	}
	const queued, idle, replaced = 0, 1, 2
	state, found := make([]uint8, f.NumValues()), false
	for i := 0; i < len(queue); i++ {
		p := queue[i]
		state[p.ID()] = idle
		source := onlySource(p)
		if source == nil {
			continue
		}
		state[p.ID()], found = replaced, true
		for use := range p.Uses() {
			use.Set(source)
			if e := use.Edge(); e != nil {
				if next := e.To().Params()[use.Index()]; state[next.ID()] == idle {
					state[next.ID()], queue = queued, append(queue, next)
				}
			}
		}
	}
	if !found {
		return change
	}
	for _, b := range blocks {
		b.RemoveParams(func(p *nir.Value) bool { return state[p.ID()] == replaced })
	}
	return max(change, passes.Instrs)
}

// onlySource returns the one value besides p that p's block gets for it, or nil.
func onlySource(p *nir.Value) (source *nir.Value) {
	for _, e := range p.Block().Preds() {
		if arg := e.Arg(p.Index()); arg != p && arg != source {
			if source != nil {
				return nil
			}
			source = arg
		}
	}
	return source
}

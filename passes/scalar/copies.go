package scalar

import (
	"slices"

	"github.com/morphc/morphc/internal/reuse"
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
	w := passes.Workspace[copyFinder](c, f)
	w.state, w.found = reuse.Zeroed(w.state, f.NumValues()), false
	for _, b := range blocks {
		for _, p := range b.Params() {
			w.examine(p)
		}
	}
	for i := 0; i < len(w.queue); i++ {
		w.examine(w.queue[i])
	}
	if w.queue = w.queue[:0]; !w.found {
		return change
	}
	for _, b := range blocks {
		if slices.ContainsFunc(b.Params(), w.isReplaced) {
			b.RemoveParams(w.isReplaced)
		}
	}
	return passes.Instrs
}

type copyFinder struct {
	found bool
	queue []*nir.Value // to examine again, as one of their arguments was replaced
	state []paramState // by id
}

type paramState uint8

const (
	queued paramState = iota
	examined
	replaced
)

func (w *copyFinder) isReplaced(p *nir.Value) bool { return w.state[p.ID()] == replaced }

// examine replaces p if it is a copy.
func (w *copyFinder) examine(p *nir.Value) {
	source := onlySource(p)
	if source == nil {
		w.state[p.ID()] = examined
		return
	}
	w.state[p.ID()], w.found = replaced, true
	for use := range p.Uses() {
		use.Set(source)
		if e := use.Edge(); e != nil {
			if next := e.To().Params()[use.Index()]; w.state[next.ID()] == examined {
				w.state[next.ID()], w.queue = queued, append(w.queue, next)
			}
		}
	}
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

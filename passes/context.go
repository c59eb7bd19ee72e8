package passes

import (
	"context"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
)

// Context is what a pass gets from the manager: cached analyses, and a way to
// make remarks. It serves one goroutine.
type Context struct {
	*session
	pass       string
	fn         *nir.Func  // the one function that a function pass may touch; nil in a module pass
	own        *funcState // of fn
	remarks    []Remark
	workspaces []any
	trees      store[nir.DomTree]
	forests    store[analysis.Loops]
	alias      latest[*analysis.Alias]
	ranges     latest[*analysis.Ranges]
}

// session is what all the contexts of one run share. Workers write only to its log.
type session struct {
	ctx     context.Context
	module  *nir.Module
	options Options
	funcs   []*funcState // by symbol id
	facts   cache        // of module analyses
	workers []*worker
	known   []*FuncPass // in the order of their bits in a passSet
	steps   int         // as Options.Bisect counts them
	log     remarkLog
}

// funcState is what is known of one function since it last changed.
type funcState struct {
	facts     cache
	outline   *analysis.Outline // apart from facts, as it is kept however many functions there are
	settled   passSet           // the passes that have nothing to do in it
	numValues int               // when its ids were last dense
}

// NewContext returns a context for calling a pass or an analysis directly, without [Run].
func NewContext(ctx context.Context, m *nir.Module) *Context {
	return &Context{session: &session{ctx: ctx, module: m}}
}

// Err returns an error once the run has been cancelled. A long pass over a module should ask now and then.
func (c *Context) Err() error { return c.ctx.Err() }

// Changed drops the analyses of f that the change made stale, and outside a
// function pass those of the module too. The manager does this for the change
// that a pass returns; a pass calls it to ask for fresh analyses midway, or to
// return [Listed]. A change of Listed says that f is as it was, but worth another visit.
func (c *Context) Changed(f *nir.Func, change Change) {
	if change == Nothing {
		return
	}
	c.changed(c.state(f), change)
	if c.fn == nil {
		c.facts = nil
	}
}

// Apply runs a function pass on f from within another pass, and tells [Context.Changed] the outcome.
func (c *Context) Apply(f *nir.Func, run FuncRunner) Change {
	change := run(c, f)
	c.Changed(f, change)
	return change
}

func (c *Context) state(f *nir.Func) *funcState {
	if c.fn == f {
		return c.own
	}
	if c.fn != nil {
		panic("a function pass may ask only about its own function, not about @" + f.Name())
	}
	if f.ID() >= len(c.funcs) {
		c.funcs = append(c.funcs, make([]*funcState, f.Module().NumSymbols()-len(c.funcs))...)
	}
	state := c.funcs[f.ID()]
	if state == nil {
		state = &funcState{numValues: f.NumValues()}
		c.funcs[f.ID()] = state
	}
	return state
}

func (c *Context) changed(state *funcState, change Change) {
	if change > Listed {
		c.forget(state, change)
		state.outline = nil
	}
	state.settled = 0
}

// compact keeps side tables in proportion to f, once many ids have been spent.
func (s *funcState) compact(f *nir.Func) {
	if f.NumValues() > 2*s.numValues+256 || 2*f.NumBlocks() > 3*f.CountBlocks()+256 {
		f.Renumber()
		s.facts, s.numValues = nil, f.NumValues()
	}
}

// moduleChanged drops what a pass made stale that gave change for the whole module.
func (c *Context) moduleChanged(change Change) {
	if change == Nothing {
		return
	}
	c.facts = nil
	if change > Listed {
		for _, state := range c.funcs {
			if state != nil {
				c.changed(state, change)
			}
		}
	}
}

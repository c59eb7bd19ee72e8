package passes

import (
	"slices"

	"github.com/morphc/morphc/nir"
)

// FuncRunner transforms one function that has a body.
//
// Others run at the same time on other functions. So it may read what the
// module declares (signatures, effects, attributes, globals) but change none
// of that, not even for f, and it must not look into another function's body.
type FuncRunner func(c *Context, f *nir.Func) Change

// FuncPass is the [OptimizationPass] that applies a [FuncRunner] to each function.
// It passes over a function that has not changed since it last found nothing to do there.
type FuncPass struct {
	name  string
	run   FuncRunner
	needs []Need
}

// ForEachFunc makes a pass of run. needs are the module analyses that run uses.
func ForEachFunc(name string, run FuncRunner, needs ...Need) *FuncPass {
	return &FuncPass{name, run, needs}
}

// Name returns the id of the pass.
func (p *FuncPass) Name() string { return p.name }

// RunOnModule runs the pass on the functions of m, in parallel if they are
// many. The result and the remarks do not depend on that.
func (p *FuncPass) RunOnModule(c *Context, m *nir.Module) (Change, error) {
	events, err := c.runBatch(m, []*FuncPass{p})
	if err != nil {
		return CFG, err
	}
	return Listed.If(events[0].Changed), nil
}

// canFollow reports whether p may start on one function while earlier passes are still busy with others.
func (p *FuncPass) canFollow(c *Context) bool {
	return !slices.ContainsFunc(p.needs, func(need Need) bool { return !need.isLasting(c) })
}

// passSet has a bit for each of the first 64 function passes of a run. Others are never in one.
type passSet uint64

func (s *session) bitOf(p *FuncPass) passSet {
	if !slices.Contains(s.known, p) {
		s.known = append(s.known, p)
	}
	return 1 << slices.Index(s.known, p)
}

// runOn runs p on the function of c, and adds the outcome to event.
func (p *FuncPass) runOn(c *Context, bit passSet, event *Event) (err error) {
	defer catch(&err, p.name, c.fn)
	c.pass = p.name
	c.own.compact(c.fn)
	if change := p.run(c, c.fn); change == Nothing {
		c.own.settled |= bit
	} else {
		c.changed(c.own, change)
		event.Changed = true
	}
	c.keepRemarks()
	c.recycle()
	return nil
}

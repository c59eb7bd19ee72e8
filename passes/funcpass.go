package passes

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/morphc/morphc/nir"
)

// FuncRunner transforms one function that has a body, and returns Nothing, Instrs or CFG.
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

// valuesPerWorker is about the least work that repays the start of a goroutine.
const valuesPerWorker = 4096

// job is the run of a pass on one function.
type job struct {
	Context
	change Change
	err    error
}

// RunOnModule runs the pass on the functions of m, in parallel if they are
// many. The result and the order of remarks do not depend on that.
func (p *FuncPass) RunOnModule(c *Context, m *nir.Module) (Change, error) {
	jobs, size := p.plan(c, m)
	if len(jobs) == 0 {
		return Nothing, nil
	}
	for _, need := range p.needs {
		need.prepare(c)
	}
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(len(jobs)); i = next.Add(1) - 1 {
			p.runJob(&jobs[i])
		}
	}
	var workers sync.WaitGroup
	for range min(cmp.Or(c.options.Workers, runtime.GOMAXPROCS(0)), len(jobs), size/valuesPerWorker) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()

	change := Nothing
	for i := range jobs {
		if jobs[i].err != nil {
			return CFG, jobs[i].err
		}
		c.keepRemarks(&jobs[i].Context)
		change = max(change, Listed.If(jobs[i].change != Nothing))
	}
	c.facts.drop(change)
	return change, nil
}

// plan lists the functions that need the pass, and adds up their sizes.
func (p *FuncPass) plan(c *Context, m *nir.Module) (jobs []job, size int) {
	for _, f := range m.Funcs() {
		if f.Entry() != nil && !slices.Contains(c.state(f).settled, p) && c.takeStep(f) {
			jobs = append(jobs, job{Context: Context{session: c.session, fn: f}})
			size += f.NumValues()
		}
	}
	return jobs, size
}

func (p *FuncPass) runJob(j *job) {
	if j.err = j.Err(); j.err != nil {
		return
	}
	defer catch(&j.err, p.name, j.fn)
	state := j.state(j.fn)
	state.compact(j.fn)
	if j.change = p.run(&j.Context, j.fn); j.change == Nothing {
		state.settled = append(state.settled, p)
	} else {
		state.changed(max(j.change, Instrs))
	}
}

package passes

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/morphc/morphc/nir"
)

// valuesPerWorker is about the least work that repays the start of a goroutine.
const valuesPerWorker = 4096

// batch takes each function through several function passes in a row, while it
// is in the processor's cache. As none of them looks at another function, the
// result is that of running them one by one over the module.
type batch struct {
	passes  []*FuncPass
	bits    []passSet // of the passes
	targets []target
	next    atomic.Int64
	start   time.Time
}

type target struct {
	fn    *nir.Func
	state *funcState
}

type worker struct {
	Context
	events []Event // one for each pass of the batch
	err    error
	at     int64 // the index of its target: the one that gave err, if any did
}

// runBatch returns an event for each pass; after an error, only for those before the one at fault.
func (c *Context) runBatch(m *nir.Module, passes []*FuncPass) (events []Event, err error) {
	defer catch(&err, passes[0].name, nil) // for its module analyses
	b := &batch{passes: passes, start: time.Now()}
	for _, pass := range passes {
		b.bits = append(b.bits, c.bitOf(pass))
	}
	workers := c.hire(b.plan(c, m))
	var running sync.WaitGroup
	for _, w := range workers[1:] {
		running.Go(func() { b.work(w) })
	}
	b.work(workers[0])
	running.Wait()

	if first := slices.MinFunc(workers, func(v, w *worker) int { return cmp.Compare(v.at, w.at) }); first.err != nil {
		return first.events, first.err
	}
	events = make([]Event, len(passes))
	for i, pass := range passes {
		events[i].Pass, events[i].Module = pass.name, m
		for _, w := range workers {
			events[i].Changed = events[i].Changed || w.events[i].Changed
			events[i].Time += w.events[i].Time
		}
		c.facts.drop(Listed.If(events[i].Changed))
	}
	return events, nil
}

// plan lists the functions to visit, prepares the module analyses, and returns how many workers are useful.
func (b *batch) plan(c *Context, m *nir.Module) (workers int) {
	b.targets = make([]target, 0, len(m.Funcs()))
	first, size, wanted := b.passes[0], 0, false
	for _, f := range m.Funcs() {
		if f.Entry() == nil {
			continue
		}
		state := c.state(f)
		due := state.settled&b.bits[0] == 0 && c.takeStep(first.name, f)
		if wanted = wanted || due; due || len(b.passes) > 1 {
			b.targets = append(b.targets, target{f, state})
			size += f.NumValues()
		}
	}
	if wanted {
		for _, need := range first.needs {
			need.prepare(c)
		}
	}
	return max(1, min(cmp.Or(c.options.Workers, runtime.GOMAXPROCS(0)), len(b.targets), size/valuesPerWorker))
}

// hire returns n workers. They are kept for the whole run, with their workspaces.
func (s *session) hire(n int) []*worker {
	for len(s.workers) < n {
		s.workers = append(s.workers, &worker{Context: Context{session: s}})
	}
	return s.workers[:n]
}

func (b *batch) work(w *worker) {
	w.events, w.err = append(w.events[:0], make([]Event, len(b.passes))...), nil
	for {
		if w.at = b.next.Add(1) - 1; w.at >= int64(len(b.targets)) {
			return
		}
		w.fn, w.own = b.targets[w.at].fn, b.targets[w.at].state
		if b.transform(w); w.err != nil {
			return
		}
		// With many functions, their analyses together would rival the code in size.
		if len(b.targets) > maxCachingFuncs {
			w.forget(w.own, CFG)
		}
		w.recycle()
	}
}

// maxCachingFuncs is the most functions whose analyses are kept from one batch to the next.
const maxCachingFuncs = 1024

// transform takes the worker's function through the passes.
func (b *batch) transform(w *worker) {
	outlined, last := w.own.outline != nil, time.Since(b.start)
	for i, pass := range b.passes {
		if w.own.settled&b.bits[i] != 0 {
			continue
		}
		if w.err = w.Err(); w.err == nil {
			w.err = pass.runOn(&w.Context, b.bits[i], &w.events[i])
		}
		if w.err != nil {
			w.events = w.events[:i]
			return
		}
		now := time.Since(b.start)
		w.events[i].Time, last = w.events[i].Time+now-last, now
	}
	if outlined && !w.options.VerifyEach {
		w.renewOutline(b.passes[len(b.passes)-1].name)
	}
}

// renewOutline spares the next module analysis from fetching the function into the cache again.
func (w *worker) renewOutline(lastPass string) {
	defer catch(&w.err, lastPass, w.fn) // a pass may have left invalid code
	w.Outline(w.fn)
}

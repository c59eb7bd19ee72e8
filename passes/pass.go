// Package passes runs optimizations over NIR.
//
// An [OptimizationPass] changes a module and says how much. Most are a plain
// function over one *nir.Func, which [ForEachFunc] runs on all functions in
// parallel. A [Pipeline] gives the order, and [Run] follows it. Caching of
// analyses, verification, dumps and timing all live here, and none in passes.
package passes

import "github.com/morphc/morphc/nir"

// OptimizationPass is a transformation that keeps the behaviour of a module.
type OptimizationPass interface {
	// Name returns the id by which pipelines, flags and reports know the pass.
	Name() string
	// RunOnModule transforms m and says how much it changed.
	RunOnModule(c *Context, m *nir.Module) (Change, error)
}

// Change says how much a pass changed, and so which analyses went stale.
// Each includes those before it, so max joins two.
type Change uint8

// The degrees of change.
const (
	Nothing Change = iota
	// Listed says that no function's body changed except as the pass has told
	// [Context.Changed]. Symbols may have come or gone.
	Listed
	Instrs // anything but the reachable blocks and the edges that leave them
	CFG    // anything
)

// If returns c if the condition holds, and otherwise Nothing.
func (c Change) If(changed bool) Change {
	if changed {
		return c
	}
	return Nothing
}

// Pipeline is a list of steps that run in order.
type Pipeline []Step

// Step is one pass; or, if Pass is nil, a group that runs until it changes
// nothing, and at most Max times.
type Step struct {
	Pass   OptimizationPass
	Repeat Pipeline
	Max    int
}

// Sequence returns the pipeline that runs each pass once.
func Sequence(list ...OptimizationPass) Pipeline {
	pipeline := make(Pipeline, len(list))
	for i, pass := range list {
		pipeline[i].Pass = pass
	}
	return pipeline
}

// Has reports whether a pass of that name is in the pipeline.
func (p Pipeline) Has(name string) bool {
	for _, step := range p {
		if step.Pass != nil && step.Pass.Name() == name || step.Repeat.Has(name) {
			return true
		}
	}
	return false
}

package fuzz

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/reduce"
	"github.com/morphc/morphc/nir/text"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/sdk"
)

// Optimizer is the passes and pipelines under test.
type Optimizer struct {
	Passes    []passes.OptimizationPass
	Pipelines []passes.Pipeline

	// Changes counts, by the name of the pass, the checked runs that changed a module.
	Changes map[string]int
}

// NewOptimizer takes every pass and every pipeline of a registry.
func NewOptimizer(registry *sdk.Registry) (*Optimizer, error) {
	o, pipelines := &Optimizer{}, registry.Pipelines()
	for _, contents := range registry.Packages() {
		for _, id := range contents.Passes {
			alone, err := pipelines.Of(id)
			if err != nil {
				return nil, err
			}
			o.Passes = append(o.Passes, alone[0].Pass)
		}
	}
	for _, name := range pipelines.Names() {
		pipeline, err := pipelines.Named(name)
		if err != nil {
			return nil, err
		}
		if len(pipeline) > 0 {
			o.Pipelines = append(o.Pipelines, pipeline)
		}
	}
	return o, nil
}

// Failure is a pass that crashed, broke a rule of NIR or changed what a program does.
type Failure struct {
	Input  *nir.Module
	Passes []passes.OptimizationPass // all that ran on Input; the last is at fault
	Reason error
}

func (f *Failure) culprit() passes.OptimizationPass { return f.Passes[len(f.Passes)-1] }

func (f *Failure) Error() string {
	var names []string
	for _, pass := range f.Passes {
		names = append(names, pass.Name())
	}
	return fmt.Sprintf("%s: %v\npasses: %v\n%s", f.culprit().Name(), f.Reason, names, text.Brief(f.Input))
}

// Check runs copies of p through one order drawn from seed, each pipeline, and
// each pass alone. After every pass that changes it, the module must verify and
// do what p must. Any error is a [*Failure].
func (o *Optimizer) Check(ctx context.Context, p Program, seed uint64) error {
	trials := append([]passes.Pipeline{o.randomOrder(seed)}, o.Pipelines...)
	for _, pass := range o.Passes {
		trials = append(trials, passes.Sequence(pass))
	}
	var m *nir.Module // a copy serves until a trial changes it
	for _, pipeline := range trials {
		if m == nil {
			m = p.Module.Clone()
		}
		changed, failure := o.try(ctx, p, m, pipeline)
		if failure != nil {
			return failure
		}
		if changed {
			m = nil
		}
	}
	return nil
}

func (o *Optimizer) randomOrder(seed uint64) passes.Pipeline {
	random := rand.New(rand.NewPCG(seed, 1))
	order := make(passes.Pipeline, 2+random.IntN(len(o.Passes)+4))
	for i := range order {
		order[i].Pass = o.Passes[random.IntN(len(o.Passes))]
	}
	return order
}

// try runs a pipeline on m, which is a copy of p's module.
func (o *Optimizer) try(ctx context.Context, p Program, m *nir.Module, pipeline passes.Pipeline) (changed bool, _ *Failure) {
	var ran []passes.OptimizationPass
	observe := func(event passes.Event) error {
		if ran = append(ran, o.pass(event.Pass)); !event.Changed {
			return nil
		}
		if changed = true; o.Changes != nil {
			o.Changes[event.Pass]++
		}
		return p.Matches(ctx, m)
	}
	_, err := passes.Run(ctx, m, pipeline, passes.Options{Observer: observe, Workers: 1})
	if err == nil {
		return changed, nil
	}
	if crash, ok := errors.AsType[*passes.Failure](err); ok {
		ran, err = append(ran, o.pass(crash.Pass)), fmt.Errorf("%w\n%s", err, crash.Stack)
	}
	return changed, &Failure{Input: p.Module, Passes: ran, Reason: err}
}

func (o *Optimizer) pass(name string) passes.OptimizationPass {
	for _, pass := range o.Passes {
		if pass.Name() == name {
			return pass
		}
	}
	panic("fuzz: a pipeline has the pass " + name + ", which is not under test")
}

// Shrink returns a small failure of the same pass: if it can, of that pass alone.
func (o *Optimizer) Shrink(ctx context.Context, f *Failure) *Failure {
	again := func(m *nir.Module, list []passes.OptimizationPass) *Failure {
		p, err := Record(ctx, "", m)
		if err != nil {
			return nil
		}
		if _, next := o.try(ctx, p, m.Clone(), passes.Sequence(list...)); next != nil && next.culprit() == f.culprit() {
			return next
		}
		return nil
	}
	before, last := f.Input.Clone(), len(f.Passes)-1
	if _, err := passes.Run(ctx, before, passes.Sequence(f.Passes[:last]...), passes.Options{}); err == nil {
		if alone := again(before, f.Passes[last:]); alone != nil {
			f = alone
		}
	}
	smallest := f
	reduce.Module(ctx, f.Input, func(m *nir.Module) bool {
		next := again(m, f.Passes)
		if next != nil {
			smallest = next
		}
		return next != nil
	})
	return smallest
}

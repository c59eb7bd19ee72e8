package sdk

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/source"
)

// Pipelines is the declared passes, and the named orders in which they run.
type Pipelines struct {
	optimizers namespace[*optimizer]
	domains    map[string]bool // of the loaded packages
	named      map[string]sized
	fallback   string // the name of the default
	incomplete bool   // some manifest could not be read, so a pass may only seem to be missing
}

// sized is a pipeline with the number of steps in it at any depth.
type sized struct {
	steps passes.Pipeline
	size  int
}

func newPipelines() *Pipelines {
	return &Pipelines{
		optimizers: newNamespace[*optimizer]("component_id"),
		domains:    map[string]bool{},
		named:      map[string]sized{},
	}
}

// Default returns the name of the default pipeline.
func (p *Pipelines) Default() string { return p.fallback }

// Names returns the names of the pipelines, sorted.
func (p *Pipelines) Names() []string { return slices.Sorted(maps.Keys(p.named)) }

// Named returns a pipeline, or the default one for "".
func (p *Pipelines) Named(name string) (passes.Pipeline, error) {
	if name == "" {
		name = p.fallback
	}
	// With no pipelines file at all, the default is to run nothing.
	if found, ok := p.named[name]; ok || name == "" {
		return found.steps, nil
	}
	return nil, fmt.Errorf("no pipeline is named %q (there are: %s)", name, strings.Join(p.Names(), ", "))
}

// Of returns the pipeline that runs the passes with those ids, once each.
func (p *Pipelines) Of(ids ...string) (passes.Pipeline, error) {
	var pipeline passes.Pipeline
	for _, id := range ids {
		pass, err := p.pass(id)
		if err != nil {
			return nil, err
		}
		pipeline = append(pipeline, passes.Step{Pass: pass})
	}
	return pipeline, nil
}

func (p *Pipelines) pass(id string) (passes.OptimizationPass, error) {
	o := p.optimizers.get(id)
	if o == nil {
		if meant := source.Closest(id, maps.Keys(p.optimizers.entries)); meant != "" {
			return nil, fmt.Errorf("no package declares the pass %q; did you mean %q?", id, meant)
		}
		return nil, fmt.Errorf("no package declares the pass %q", id)
	}
	if reason := o.unfit(); reason != "" {
		return nil, fmt.Errorf("%q cannot run in a pipeline: %s", id, reason)
	}
	return o.pass, nil
}

// With returns p with the pipelines and the default of one more file, which may
// use and replace those of p. The error is a [*source.Diagnostics].
func (p *Pipelines) With(file File) (*Pipelines, error) {
	diags := source.NewDiagnostics(source.NewFileSet())
	next := p.with(file, diags)
	if diags.HasErrors() {
		diags.Sort()
		return nil, diags
	}
	return next, nil
}

package sdk

import (
	"maps"
	"slices"
	"strings"

	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/sdk/internal/manifest"
	"github.com/morphc/morphc/source"
)

// Pipelines that include each other can double at each level, so their size is limited.
const (
	maxPipelineSteps = 10_000
	maxPipelineDepth = 64
)

// pipelineFile expands the pipelines of one file.
type pipelineFile struct {
	*Pipelines
	waiting map[string]*manifest.Table // the file's pipelines that have not been started
	open    []string                   // those being expanded, outermost first
}

func (p *Pipelines) with(file File, diags *source.Diagnostics) *Pipelines {
	next := *p
	next.named = maps.Clone(p.named)
	root := manifest.Parse(file.Name, file.Text, diags)
	if root == nil {
		next.incomplete = true
		return &next
	}
	f := &pipelineFile{Pipelines: &next, waiting: map[string]*manifest.Table{}}
	tables := root.Optional("pipeline").Table().All()
	for _, at := range tables {
		f.waiting[at.Key()], f.named[at.Key()] = at.Table(), sized{}
	}
	for _, at := range tables {
		f.include(at, at.Key(), 0)
	}
	fallback := root.Required("default")
	next.fallback = fallback.Text()
	f.include(fallback, next.fallback, 0)
	root.ReportUnknown()
	return &next
}

// include returns the pipeline of that name: the file's own, or else an earlier file's.
func (f *pipelineFile) include(at *manifest.Value, name string, depth int) sized {
	if i := slices.Index(f.open, name); i >= 0 {
		at.Errorf(codeValue, "the pipeline includes itself: %s -> %s", strings.Join(f.open[i:], " -> "), name)
		return sized{}
	}
	if table := f.waiting[name]; table != nil {
		delete(f.waiting, name)
		f.open = append(f.open, name)
		f.named[name] = f.entries(table.Required("passes"), depth)
		f.open = f.open[:len(f.open)-1]
	}
	found, ok := f.named[name]
	if !ok && !f.incomplete {
		at.Errorf(codeMissing, "no pipeline is named %q", name).Hint = at.Suggest(name, maps.Keys(f.named))
	}
	return found
}

func (f *pipelineFile) entries(list *manifest.Value, depth int) sized {
	if depth > maxPipelineDepth {
		list.Errorf(codeValue, "pipelines and repeats are nested more than %d deep", maxPipelineDepth)
		return sized{}
	}
	var all sized
	for _, at := range list.List() {
		part := f.entry(at, depth+1)
		if all.size += part.size; all.size > maxPipelineSteps {
			at.Errorf(codeValue, "the pipeline has more than %d steps", maxPipelineSteps)
			return sized{}
		}
		all.steps = append(all.steps, part.steps...)
	}
	return all
}

func (f *pipelineFile) entry(at *manifest.Value, depth int) sized {
	if !at.IsTable() {
		return f.step(at)
	}
	switch t := at.Table(); {
	case t.Has("repeat"):
		return f.repeat(t, depth)
	case t.Has("pipeline"):
		name := t.Required("pipeline")
		return f.include(name, name.Text(), depth)
	default:
		id := t.Required("pass")
		if domain := t.Optional("if_domain"); domain.Present() && !f.domains[domain.Text()] {
			id.Text()
			return sized{}
		}
		return f.step(id)
	}
}

func (f *pipelineFile) repeat(t *manifest.Table, depth int) sized {
	group, limit := f.entries(t.Required("repeat"), depth), t.Required("max")
	if limit.Int() < 1 {
		limit.Errorf(codeValue, "must be 1 or more")
	}
	if group.size == 0 {
		return sized{}
	}
	return sized{passes.Pipeline{{Repeat: group.steps, Max: int(limit.Int())}}, group.size + 1}
}

func (f *pipelineFile) step(id *manifest.Value) sized {
	pass, err := f.pass(id.Text())
	switch {
	case err == nil:
		return sized{passes.Sequence(pass), 1}
	case f.optimizers.get(id.Text()) != nil:
		id.Errorf(codeIncompatible, "%v", err)
	case !f.incomplete:
		id.Errorf(codeMissing, "%v", err)
	}
	return sized{}
}

package passes

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
)

// Alias and range analyses have a table entry for each value, so a context keeps only
// the latest of each. That suffices, as a function goes through a run of passes at once.

// revision gives a function a new identity each time that it changes.
var revision = &FuncAnalysis[*byte]{Compute: func(*Context, *nir.Func) *byte { return new(byte) }}

// latest is a result with what it was computed from.
type latest[T any] struct {
	revision *byte
	effects  *analysis.Effects
	result   T
}

func (l *latest[T]) of(c *Context, f *nir.Func, effects *analysis.Effects, compute func() T) T {
	if f.NumValues() > maxWorkspaceValues {
		return compute()
	}
	if now := revision.Of(c, f); l.revision != now || l.effects != effects {
		*l = latest[T]{now, effects, compute()}
	}
	return l.result
}

// Alias returns the alias analysis of f. It needs [Effects].
func (c *Context) Alias(f *nir.Func) *analysis.Alias {
	effects := Effects.Of(c)
	return c.alias.of(c, f, effects, func() *analysis.Alias { return analysis.NewAlias(f, effects).With(c.Dom(f)) })
}

// Ranges returns what is known of the integers and pointers of f. It is good until it is asked for again.
func (c *Context) Ranges(f *nir.Func) *analysis.Ranges {
	return c.ranges.of(c, f, nil, func() *analysis.Ranges {
		ranges := Workspace[analysis.Ranges](c, f)
		ranges.Analyze(f, c.Dom(f))
		return ranges
	})
}

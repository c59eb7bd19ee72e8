package passes

import (
	"slices"

	"github.com/morphc/morphc/nir"
)

// FuncAnalysis computes a T for a function, and keeps it until it goes stale.
// Declare one as a package-level variable: its address is the key.
type FuncAnalysis[T any] struct {
	Compute func(c *Context, f *nir.Func) T
	// Survives is the greatest change to f after which the result still
	// holds: Instrs for one that looks only at the reachable blocks and their edges.
	Survives Change
}

// Of returns the result for f.
func (a *FuncAnalysis[T]) Of(c *Context, f *nir.Func) T {
	state := c.state(f)
	if result, ok := state.facts.find(a); ok {
		return result.(T)
	}
	result := a.Compute(c, f)
	state.facts = append(state.facts, fact{a, result, a.Survives})
	return result
}

// ModuleAnalysis computes a T for the module, and keeps it until anything changes.
// Declare one as a package-level variable: its address is the key.
type ModuleAnalysis[T any] struct {
	Compute func(c *Context, m *nir.Module) T
	// OutlivesFuncPasses is for a result that function passes may blunt, but cannot make wrong.
	OutlivesFuncPasses bool
}

// Of returns the result. A function pass must have listed a in [ForEachFunc],
// and sees the result from before it began.
func (a *ModuleAnalysis[T]) Of(c *Context) T {
	if result, ok := c.facts.find(a); ok {
		return result.(T)
	}
	if c.fn != nil {
		panic("a function pass must list the module analyses that it uses in ForEachFunc")
	}
	result := a.Compute(c, c.module)
	c.facts = append(c.facts, fact{a, result, Listed.If(a.OutlivesFuncPasses)})
	return result
}

func (a *ModuleAnalysis[T]) prepare(c *Context) { a.Of(c) }

func (a *ModuleAnalysis[T]) isLasting(c *Context) bool {
	_, known := c.facts.find(a)
	return known && a.OutlivesFuncPasses
}

// Need is any *[ModuleAnalysis].
type Need interface {
	prepare(*Context)
	isLasting(*Context) bool
}

// cache holds so few results that a search beats a map.
type cache []fact

type fact struct {
	key, result any
	survives    Change
}

func (c cache) find(key any) (result any, ok bool) {
	for i := range c {
		if c[i].key == key {
			return c[i].result, true
		}
	}
	return nil, false
}

func (c *cache) drop(change Change) {
	*c = slices.DeleteFunc(*c, func(f fact) bool { return f.survives < change })
}

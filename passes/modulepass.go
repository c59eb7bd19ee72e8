package passes

import "github.com/morphc/morphc/nir"

// ForModule makes a pass of a function that transforms a whole module and cannot fail.
func ForModule(name string, run func(*Context, *nir.Module) Change) OptimizationPass {
	return &modulePass{name, run}
}

type modulePass struct {
	name string
	run  func(*Context, *nir.Module) Change
}

func (p *modulePass) Name() string { return p.name }

func (p *modulePass) RunOnModule(c *Context, m *nir.Module) (Change, error) { return p.run(c, m), nil }

package passes

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
)

// The analyses of the whole program.
var (
	// CallGraph says which function calls which.
	CallGraph = &ModuleAnalysis[*analysis.CallGraph]{
		Compute: func(_ *Context, m *nir.Module) *analysis.CallGraph { return analysis.NewCallGraph(m) },
	}
	// Effects says what each function may do, and to which alias classes.
	Effects = &ModuleAnalysis[*analysis.Effects]{
		Compute: func(c *Context, _ *nir.Module) *analysis.Effects { return analysis.NewEffects(CallGraph.Of(c)) },

		OutlivesFuncPasses: true,
	}
	// Escapes says what each function may do with the pointers that it is given.
	Escapes = &ModuleAnalysis[*analysis.Escapes]{
		Compute: func(c *Context, _ *nir.Module) *analysis.Escapes { return analysis.NewEscapes(CallGraph.Of(c)) },
	}
)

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

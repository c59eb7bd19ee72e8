package passes

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
)

// The analyses of the whole program.
var (
	// CallGraph says which function calls which.
	CallGraph = &ModuleAnalysis[*analysis.CallGraph]{
		Compute: func(c *Context, m *nir.Module) *analysis.CallGraph { return analysis.NewCallGraphFrom(m, c.Outline) },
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

// Outline returns what the analyses of the whole program know of the body of f, such as its calls.
func (c *Context) Outline(f *nir.Func) *analysis.Outline {
	state := c.state(f)
	if state.outline == nil {
		state.outline = analysis.NewOutline(f)
	}
	return state.outline
}

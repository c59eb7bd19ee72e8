package host

import (
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/cfg"
	"github.com/morphc/morphc/passes/checks"
	"github.com/morphc/morphc/passes/loop"
	"github.com/morphc/morphc/passes/scalar"
)

// Scalar returns the passes over values, branches and loops, by component class.
func Scalar() map[string]any {
	return byName(
		passes.ForEachFunc("core.constant_folding", scalar.FoldConstants),
		passes.ForEachFunc("core.copy_propagation", scalar.PropagateCopies),
		passes.ForEachFunc("core.algebraic_simplification", scalar.Simplify),
		passes.ForEachFunc("core.dead_code_elimination", scalar.RemoveDeadCode),
		passes.ForEachFunc("core.constant_propagation", scalar.PropagateConstants),
		passes.ForEachFunc("core.value_numbering", scalar.NumberValues),
		passes.ForEachFunc("core.parameter_merging", scalar.MergeTwins),
		passes.ForEachFunc("core.branch_simplification", cfg.Simplify),
		passes.ForEachFunc("core.join_splitting", cfg.SplitJoins),
		passes.ForEachFunc("core.check_elimination", checks.Eliminate),
		passes.ForEachFunc("core.loop_rotation", loop.Rotate),
		passes.ForEachFunc("core.loop_hoisting", loop.Hoist, passes.Effects),
		passes.ForEachFunc("core.loop_peeling", loop.Peel, passes.Effects),
		passes.ForEachFunc("core.loop_versioning", loop.Version),
		passes.ForEachFunc("core.loop_unrolling", loop.Unroll),
		passes.ForEachFunc("core.loop_idioms", loop.ReplaceIdioms),
		passes.ForEachFunc("core.dispatch_threading", loop.ThreadDispatch),
	)
}

func byName(list ...passes.OptimizationPass) map[string]any {
	components := map[string]any{}
	for _, pass := range list {
		components[pass.Name()] = pass
	}
	return components
}

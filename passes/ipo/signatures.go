package ipo

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
)

// DeadParameterElimination trims the signatures of functions that are only called directly.
//
// A parameter that always gets the same constant, or a result that always is
// one, is replaced by it. Then the parameters that the function does not use
// and the results that no caller uses go, those that recursion only passes on included.
var DeadParameterElimination = passes.ForModule("core.dead_parameter_elimination", trimSignatures)

type trimmer struct {
	c       *passes.Context
	graph   *analysis.CallGraph
	changed bool
}

func trimSignatures(c *passes.Context, m *nir.Module) passes.Change {
	t := trimmer{c: c, graph: passes.CallGraph.Of(c)}
	var funcs []*nir.Func
	for _, f := range t.graph.BottomUp() {
		if t.graph.OnlyCalled(f) && len(t.graph.Callers(f)) > 0 {
			funcs = append(funcs, f)
		}
	}
	// Constants go down a chain of calls in one sweep, and unused parameters come up it in another.
	for _, f := range slices.Backward(funcs) {
		t.propagateArguments(f)
	}
	for _, f := range funcs {
		var returns []*nir.Instr
		for b := range f.Blocks() {
			if ret := b.Terminator(); ret.Op() == nir.OpReturn {
				returns = append(returns, ret)
			}
		}
		t.propagateResults(f, returns)
		t.trim(f, returns)
	}
	return passes.Listed.If(t.changed)
}

func (t *trimmer) touch(f *nir.Func, change passes.Change) {
	t.c.Changed(f, change)
	t.changed = true
}

// commonConstant returns the constant or address that is argument i of all the
// instructions, or nil. It passes over an argument that is self.
func commonConstant(list []*nir.Instr, i int, self *nir.Value) (common *nir.Value) {
	for _, in := range list {
		switch v := in.Arg(i); {
		case v == self:
		case !v.IsConst() && v.Symbol() == nil:
			return nil
		case common == nil:
			common = v
		case v.Symbol() != common.Symbol() || v.Bits() != common.Bits():
			return nil
		}
	}
	return common
}

func (t *trimmer) propagateArguments(f *nir.Func) {
	for i, p := range f.Params() {
		if !p.HasUses() {
			continue
		}
		if v := commonConstant(t.graph.Callers(f), i, p); v != nil {
			p.ReplaceUses(importConstant(f, v))
			t.touch(f, passes.Instrs)
		}
	}
}

func (t *trimmer) propagateResults(f *nir.Func, returns []*nir.Instr) {
	for i := range f.Sig.Results {
		v := commonConstant(returns, i, nil)
		if v == nil {
			continue
		}
		for _, call := range t.graph.Callers(f) {
			if result, caller := call.Results()[i], call.Block().Func(); result.HasUses() {
				result.ReplaceUses(importConstant(caller, v))
				t.touch(caller, passes.Instrs)
			}
		}
	}
}

// isNeeded reports whether v has a use other than as argument i of an instruction that passes it on.
func isNeeded(v *nir.Value, i int, passesOn func(*nir.Instr) bool) bool {
	for use := range v.Uses() {
		if use.Edge() != nil || use.Index() != i || !passesOn(use.User()) {
			return true
		}
	}
	return false
}

// findNeeded says which parameters and results of f must stay.
func (t *trimmer) findNeeded(f *nir.Func) (params, results []bool) {
	params, results = make([]bool, len(f.Params())), make([]bool, len(f.Sig.Results))
	for i, p := range f.Params() {
		params[i] = isNeeded(p, i, func(in *nir.Instr) bool { return in.Callee() == f })
	}
	isOwnReturn := func(in *nir.Instr) bool { return in.Op() == nir.OpReturn && in.Block().Func() == f }
	for i := range results {
		results[i] = slices.ContainsFunc(t.graph.Callers(f), func(call *nir.Instr) bool {
			return isNeeded(call.Results()[i], i, isOwnReturn)
		})
	}
	return params, results
}

func (t *trimmer) trim(f *nir.Func, returns []*nir.Instr) {
	params, results := t.findNeeded(f)
	if !slices.Contains(params, false) && !slices.Contains(results, false) {
		return
	}
	f.Sig = nir.Signature{Params: keep(f.Sig.Params, params), Results: keep(f.Sig.Results, results)}
	for _, ret := range returns {
		ret.Rewrite(nir.OpReturn, keep(ret.Args(), results)...)
	}
	for _, old := range t.graph.Callers(f) {
		t.touch(old.Block().Func(), replacement(old))
		call := replaceCall(old, f, keep(old.Args(), params))
		for i, result := range keep(old.Results(), results) {
			call.Results()[i].Name = result.Name
			result.ReplaceUses(call.Results()[i])
		}
		old.Remove()
	}
	f.Entry().RemoveParams(func(p *nir.Value) bool { return !params[p.Index()] })
	t.touch(f, passes.Instrs)
}

// keep returns a new slice of the elements that are needed.
func keep[T any](all []T, needed []bool) (kept []T) {
	for i, x := range all {
		if needed[i] {
			kept = append(kept, x)
		}
	}
	return kept
}

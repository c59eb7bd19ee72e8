// Package host has the gpu package's optimization pass.
package host

import (
	"slices"

	"github.com/morphc/morphc/morphs/gpu/internal/scope"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
)

// ScopeLifting replaces the scopes in a loop by one around it, and joins scopes that follow each other.
//
// Leaving a scope drops the device's copies, so fewer scopes mean fewer uploads.
// The hints stay as they are, so a wider scope moves no work to the device. And
// only a forced scope can fail to begin, so any other may begin for a loop that never turns.
var ScopeLifting = passes.ForEachFunc("gpu.scope_lifting", liftScopes)

func liftScopes(c *passes.Context, f *nir.Func) passes.Change {
	if !slices.ContainsFunc(f.Module().Families(), isBeginFamily) || len(scopeBegins(f)) == 0 {
		return passes.Nothing
	}
	lifted := liftFromLoops(c, f)
	joined := joinNeighbours(c, f)
	if lifted || joined {
		f.RemoveUnreachable() // handlers for the errors of scopes that are gone
	}
	return passes.CFG.If(lifted || joined)
}

func isBeginFamily(family *nir.Family) bool { return family.Name == scope.BeginFamily }

func isEnd(in *nir.Instr) bool { return scope.Step(in) < 0 }

func scopeBegins(f *nir.Func) (begins []*nir.Instr) {
	for in := range f.Instrs() {
		if scope.Step(in) > 0 {
			begins = append(begins, in)
		}
	}
	return begins
}

// liftFromLoops lifts out of the outermost loops that allow it. That is where
// lifting from each inner loop in turn would end, and as those loops do not
// overlap, all can be planned before any is changed.
func liftFromLoops(c *passes.Context, f *nir.Func) (changed bool) {
	var plans []*plan
	covered := map[*analysis.Loop]bool{}
	for _, loop := range slices.Backward(c.Loops(f).InnerFirst()) {
		if covered[loop] = covered[loop.Parent]; covered[loop] {
			continue
		}
		switch p, obstacle := planLift(f, loop); {
		case obstacle != "":
			c.Missed(f, loop.Pos(), "gpu blocks stay in the loop: %s", obstacle)
		case len(p.steps) > 0:
			c.Remark(f, loop.Pos(), "one gpu scope now covers the whole loop")
			plans = append(plans, p)
			fallthrough
		default:
			covered[loop] = true
		}
	}
	for _, p := range plans {
		p.lift()
	}
	return len(plans) > 0
}

// plan is what lifting out of one loop changes.
type plan struct {
	loop     *analysis.Loop
	selector scope.Selector
	steps    []*nir.Instr // those that begin and end the scopes
	// The ways out of the loop that no scope is open on. On the others the end of that scope lies ahead.
	exits    []*nir.Edge
	throwers []*nir.Instr // they unwind to the caller
	// The loop has work for a scope around it, as happens when a call with a block is inlined into a block.
	servesOuter bool
}

// planLift follows the loop from its header, where no scope of its own is open.
func planLift(f *nir.Func, loop *analysis.Loop) (p *plan, obstacle string) {
	const unpaired = "their scopes do not simply alternate"
	p = &plan{loop: loop}
	openAt := map[*nir.Block]bool{loop.Header: false}
	for work := []*nir.Block{loop.Header}; len(work) > 0; work = work[1:] {
		open := openAt[work[0]]
		for in := range work[0].Instrs() {
			if step := scope.Step(in); step != 0 {
				if open == (step > 0) {
					return nil, unpaired
				}
				open, p.steps = !open, append(p.steps, in)
			} else if !open {
				p.noteOutside(in)
			}
		}
		for _, e := range work[0].Succs() {
			switch was, seen := openAt[e.To()]; {
			case e.IsUnwind() && scope.Step(e.Instr()) != 0: // it goes with its instruction
			case !loop.Contains(e.To()):
				if !open {
					p.exits = append(p.exits, e)
				}
			case !seen:
				openAt[e.To()], work = open, append(work, e.To())
			case was != open:
				return nil, unpaired
			}
		}
	}
	return p, p.chooseSelector(f)
}

// noteOutside records an instruction that is in none of the loop's scopes.
func (p *plan) noteOutside(in *nir.Instr) {
	if in.Effects().Has(nir.Unwinds) && !in.HasUnwindEdge() {
		p.throwers = append(p.throwers, in)
	}
	if op := in.Operation(); op != nil && op.Hint == scope.Hint {
		p.servesOuter = true
	}
}

func (p *plan) chooseSelector(f *nir.Func) (obstacle string) {
	if len(p.steps) == 0 {
		return ""
	}
	if !slices.ContainsFunc(p.steps, isEnd) {
		return "no scope ends in it"
	}
	p.selector, _ = scope.SelectorOf(p.steps[0])
	for _, in := range p.steps {
		if selector, known := scope.SelectorOf(in); !known || selector != p.selector {
			return "their selectors differ"
		}
	}
	switch {
	case p.selector.Policy == scope.Force:
		return "a forced selector must not fail for a loop that never turns"
	case p.servesOuter:
		return "the work between them belongs to an outer block"
	case f.Is(nir.Parallel) && p.loop.Depth == 1:
		return "it is a parallel loop"
	}
	return ""
}

func (p *plan) lift() {
	first := p.steps[0]
	f, begin, pos := first.Block().Func(), first.Operation(), first.Pos
	end := p.steps[slices.IndexFunc(p.steps, isEnd)].Operation()

	entries := slices.DeleteFunc(slices.Clone(p.loop.Header.Preds()), func(e *nir.Edge) bool { return p.loop.Contains(e.From()) })
	onEdges(entries, pos, func(b *nir.Builder) { b.Domain(begin, nil, p.selector.Operands(f)...) })
	onEdges(p.exits, pos, func(b *nir.Builder) { b.Domain(end, nil) })
	for _, in := range p.steps {
		remove(in)
	}
	if len(p.throwers) == 0 {
		return
	}
	b := nir.AtEnd(f.NewBlock("scope_unwind"), pos)
	b.Domain(end, nil)
	b.Unwind()
	// From the last, so that each split moves only a short stretch of its block.
	for _, in := range slices.Backward(p.throwers) {
		in.AddEdge(in.Block().SplitBefore(in.Next()))
		in.AddEdge(b.Block())
	}
}

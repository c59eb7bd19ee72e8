package loop

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/internal/algebra"
	"github.com/morphc/morphc/passes/internal/edit"
)

// The most rounds of a loop that is unrolled, and the most instructions in all of them.
const (
	maxRounds       = 16
	maxUnrolledSize = 320
)

// Unroll replaces an innermost loop that runs a small, constant number of times
// by that many copies of its body. It finds the number by running the counters,
// so it is right for any step, and when they wrap.
func Unroll(c *passes.Context, f *nir.Func) passes.Change {
	type unrolling struct {
		loop   *analysis.Loop
		rounds int
		exit   *nir.Edge
	}
	var unrollings []unrolling
	loops, change := prepare(c, f)
	for _, loop := range loops {
		if loop.Height > 0 {
			continue
		}
		switch rounds, exit := countRounds(f, loop, c.Dom(f)); {
		case exit == nil || !edit.CanCopy(loop.Blocks(), loop.Contains):
		case rounds*edit.Size(maxUnrolledSize, loop.Blocks()...) > maxUnrolledSize:
			c.Missed(f, loop.Pos(), "the loop is not unrolled: %d rounds would be over %d instructions", rounds, maxUnrolledSize)
		default:
			c.Remark(f, loop.Pos(), "unrolled all %d rounds of the loop", rounds)
			unrollings = append(unrollings, unrolling{loop, rounds, exit})
		}
	}
	if len(unrollings) == 0 {
		return change
	}
	duplicator := edit.NewDuplicator(f)
	for _, u := range unrollings {
		entry, back := u.loop.Entry(), u.loop.BackEdge()
		var round *nir.Cloner
		for range u.rounds {
			round = duplicator.Copy(entry, u.loop.Blocks())
			entry = copyOf(back, round)
		}
		exit := copyOf(u.exit, round)
		exit.Instr().ReplaceWithJump(exit)
	}
	duplicator.Repair(c)
	return passes.Listed
}

func copyOf(e *nir.Edge, in *nir.Cloner) *nir.Edge { return in.Block(e.From()).Succs()[e.Index()] }

// countRounds returns how many rounds begin at most, and the exit that the last is sure to take; or nil.
func countRounds(f *nir.Func, loop *analysis.Loop, dom *nir.DomTree) (rounds int, exit *nir.Edge) {
	run := counters{fn: f, loop: loop, values: loop.Entry().Args()}
	var exits []*nir.Edge
	for _, b := range spine(loop, dom) {
		if leave, _ := exitOf(loop, b); leave != nil && run.valueOf(leave.Instr().Arg(0), maxCounterDepth).IsConst() {
			exits = append(exits, leave)
		}
	}
	for rounds = 1; rounds <= maxRounds && len(exits) > 0; rounds++ {
		for _, exit := range exits {
			if cond := run.valueOf(exit.Instr().Arg(0), maxCounterDepth); cond.IsConst() && edit.Taken(exit.Instr(), cond) == exit {
				return rounds, exit
			}
		}
		next := loop.BackEdge().Args()
		for i, arg := range next {
			next[i] = run.valueOf(arg, maxCounterDepth)
		}
		run.values = next
	}
	return 0, nil
}

// maxCounterDepth is how many instructions may lie between a counter and its use.
const maxCounterDepth = 3

// counters holds the header's parameters in one round. Only those that are constant mean anything.
type counters struct {
	fn     *nir.Func
	loop   *analysis.Loop
	values []*nir.Value
}

// valueOf returns the constant that v is in this round, or else v.
func (c *counters) valueOf(v *nir.Value, depth int) *nir.Value {
	if v.IsParam() && v.Block() == c.loop.Header && c.values[v.Index()].IsConst() {
		return c.values[v.Index()]
	}
	if def := v.Def(); def != nil && depth > 0 {
		if folded := algebra.Fold(c.fn, def, func(i int) *nir.Value { return c.valueOf(def.Arg(i), depth-1) }); folded != nil {
			return folded
		}
	}
	return v
}

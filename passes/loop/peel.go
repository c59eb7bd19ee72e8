package loop

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/internal/edit"
)

// maxPeeledSize is the most instructions in a loop that is peeled.
const maxPeeledSize = 250

// Peel runs the first round of an innermost loop on its own, if that frees the
// others of invariant work that cannot be hoisted: checks, and the loads and
// divisions that they guard. It needs [passes.Effects].
//
// Whoever gets to the second round has passed each such check, so the loop can
// drop them and reuse the first round's results. Errors keep their order, which
// testing ahead of the loop would not give.
func Peel(c *passes.Context, f *nir.Func) passes.Change {
	loops, change := prepare(c, f)
	if len(loops) == 0 {
		return change
	}
	alias := c.Alias(f)
	var peelings []*peeling
	for _, loop := range loops {
		if loop.Height > 0 {
			continue
		}
		p := &peeling{loop: loop, spine: spine(loop, c.Dom(f)), writes: writes{loop: loop, alias: alias}}
		switch in := p.firstInvariant(); {
		case in == nil || !edit.CanCopy(loop.Blocks(), loop.Contains):
		case edit.Size(maxPeeledSize, loop.Blocks()...) > maxPeeledSize:
			c.Missed(f, in.Pos, "invariant work stays in the loop, which has over %d instructions", maxPeeledSize)
		default:
			peelings = append(peelings, p)
		}
	}
	if len(peelings) == 0 {
		return change
	}
	duplicator := edit.NewDuplicator(f)
	for _, p := range peelings {
		p.first = duplicator.Copy(p.loop.Entry(), p.loop.Blocks())
	}
	duplicator.Repair(c)
	alias = c.Alias(f)
	for _, p := range peelings {
		p.writes = writes{loop: p.loop, alias: alias}
		p.reuseFirstRound(c, f)
	}
	return passes.Instrs
}

type peeling struct {
	loop   *analysis.Loop
	spine  []*nir.Block
	writes writes
	first  *nir.Cloner // maps the loop to its first round
}

// repeats reports whether in, which every round runs, does the same each time.
func (p *peeling) repeats(in *nir.Instr) bool {
	switch {
	case !isInvariant(p.loop, in):
		return false
	case in.Op() == nir.OpLoad:
		return !p.writes.affect(in)
	case in.Op() == nir.OpBranch:
		leave, _ := exitOf(p.loop, in.Block())
		return leave != nil && !in.Arg(0).IsConst()
	}
	return in.Mergeable()
}

func (p *peeling) firstInvariant() *nir.Instr {
	for _, b := range p.spine {
		for in := range b.Instrs() {
			if !in.Speculatable() && p.repeats(in) {
				return in
			}
		}
	}
	return nil
}

func (p *peeling) reuseFirstRound(c *passes.Context, f *nir.Func) {
	for _, b := range p.spine {
		for in := range b.Instrs() {
			if !p.repeats(in) {
				continue
			}
			if in.Op() == nir.OpBranch {
				c.Remark(f, in.Pos, "hoisted an invariant check into the first round of %s", p.loop.Title(in.Pos))
				in.SetArg(0, f.Bool(p.loop.Contains(in.Edge(0).To())))
				continue
			}
			for _, result := range in.Results() {
				result.ReplaceUses(p.first.Value(result))
			}
			in.Remove()
		}
	}
}

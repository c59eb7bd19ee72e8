package loop

import (
	"slices"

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
//
// If the round has only read and tested by the end of that work, it is just
// rehearsed: the copy stops there, and the loop starts from the beginning. That
// is less code, and a vectorizer finds the loop's count and alignment unchanged.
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
			if last := p.lastInvariant(); p.isQuietThrough(last, c.Dom(f)) {
				p.rehearsed = last
			}
			peelings = append(peelings, p)
		}
	}
	if len(peelings) == 0 {
		return change
	}
	duplicator := edit.NewDuplicator(f)
	for _, p := range peelings {
		start := p.loop.Entry().Args()
		p.first = duplicator.Copy(p.loop.Entry(), p.loop.Blocks())
		if p.rehearsed != nil {
			p.endRehearsal(start)
		}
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
	// rehearsed is the last instruction that the copy runs, or nil if it runs the whole round.
	rehearsed *nir.Instr
}

// repeats reports whether in, which every round runs, does the same each time.
func (p *peeling) repeats(in *nir.Instr) bool {
	return isInvariant(p.loop, in) && p.dependsOnlyOnArgs(in)
}

func (p *peeling) dependsOnlyOnArgs(in *nir.Instr) bool {
	switch {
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

// lastInvariant returns the last instruction that only peeling can take from the loop.
func (p *peeling) lastInvariant() (last *nir.Instr) {
	taken := map[*nir.Instr]bool{}
	varies := func(v *nir.Value) bool { return p.loop.Defines(v) && !taken[v.Def()] }
	for _, b := range p.spine {
		for in := range b.Instrs() {
			if !slices.ContainsFunc(in.Args(), varies) && p.dependsOnlyOnArgs(in) {
				if taken[in] = true; !in.Speculatable() {
					last = in
				}
			}
		}
	}
	return last
}

// isQuietThrough reports whether a round can be started again, at little cost, once it has run last.
func (p *peeling) isQuietThrough(last *nir.Instr, dom *nir.DomTree) bool {
	for _, b := range p.loop.Blocks() {
		if b != last.Block() && dom.Dominates(last.Block(), b) {
			continue
		}
		for in := range b.Instrs() {
			if in.Op() == nir.OpCall || in.Op() == nir.OpDomain || in.Effects().Has(^(nir.Reads | nir.Traps)) {
				return false
			}
			if in == last {
				break
			}
		}
	}
	return true
}

// endRehearsal makes the copy go on to the loop's header, with the arguments of the first round.
func (p *peeling) endRehearsal(start []*nir.Value) {
	home := p.rehearsed.Block()
	if p.rehearsed.IsTerminator() {
		_, stay := exitOf(p.loop, home)
		copyOf(stay, p.first).Redirect(p.loop.Header, start...)
		return
	}
	block := p.first.Block(home)
	copied := block.First()
	for in := home.First(); in != p.rehearsed; in = in.Next() {
		copied = copied.Next()
	}
	block.SplitBefore(copied.Next())
	nir.AtEnd(block, copied.Pos).Jump(p.loop.Header, start...)
}

func (p *peeling) reuseFirstRound(c *passes.Context, f *nir.Func) {
	for _, b := range p.spine {
		for in := range b.Instrs() {
			if p.repeats(in) {
				p.reuse(c, f, in)
			}
			if in == p.rehearsed {
				return
			}
		}
	}
}

func (p *peeling) reuse(c *passes.Context, f *nir.Func, in *nir.Instr) {
	if in.Op() == nir.OpBranch {
		c.Remark(f, in.Pos, "hoisted an invariant check into the first round of %s", p.loop.Title(in.Pos))
		in.SetArg(0, f.Bool(p.loop.Contains(in.Edge(0).To())))
		return
	}
	for _, result := range in.Results() {
		result.ReplaceUses(p.first.Value(result))
	}
	in.Remove()
}

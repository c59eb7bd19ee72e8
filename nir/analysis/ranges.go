package analysis

import (
	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
)

// Ranges knows bounds for the integers of a function, and which of its pointers
// are not null, given the branches that lead to each block. Ask only about
// reachable blocks, and only while the function is unchanged.
//
// Where a cycle closes, the range of a parameter is a guess, such as that a
// counter never falls below its start. One sweep works out what follows. If each
// edge of the cycle then keeps within the guess, it holds by induction;
// otherwise the guess is given up and the sweep repeated.
type Ranges struct {
	dom *nir.DomTree
	factTable
	base    []Range // by value id: its range wherever it exists
	guesses []*nir.Value
	refuted []bool // by value id
}

// maxSweeps bounds the time: the last sweep guesses nothing.
const maxSweeps = 6

// Analyze makes r describe f. It reuses the tables that r has, if any.
func (r *Ranges) Analyze(f *nir.Func, dom *nir.DomTree) {
	r.dom, r.base, r.refuted = dom, reuse.Zeroed(r.base, f.NumValues()), reuse.Zeroed(r.refuted, f.NumValues())
	r.collect(f, dom)
	for sweep := 1; ; sweep++ {
		r.guesses = r.guesses[:0]
		for _, b := range dom.ReversePostorder() {
			r.visit(b, sweep < maxSweeps)
		}
		if r.confirmGuesses() {
			return
		}
	}
}

// At returns the range of the integer or pointer v in b.
func (r *Ranges) At(v *nir.Value, b *nir.Block) Range {
	if v.IsConst() {
		return r.given(v, 0)
	}
	return r.given(v, r.latest(v, b))
}

func (r *Ranges) given(v *nir.Value, latest factID) Range {
	switch t := v.Type(); {
	case latest != 0:
		return r.facts[latest].known
	case !hasRange(t):
		return FullRange(t)
	case v.IsConst():
		return Range{v.Int(), v.Int()}
	case t == nir.Ptr && NeverNull(v):
		return FullRange(t).without(Range{})
	}
	return r.base[v.ID()]
}

func hasRange(t nir.Type) bool { return t.IsInt() || t.IsPointer() }

// along returns the range of v when e is taken.
func (r *Ranges) along(v *nir.Value, e *nir.Edge) Range {
	var storage [maxConditions]condition
	return r.assuming(v, edgeConditions(storage[:0], e), e.From())
}

func (r *Ranges) assuming(v *nir.Value, assumed []condition, b *nir.Block) Range {
	known := r.At(v, b)
	for _, c := range assumed {
		if c.value == v {
			known = known.satisfying(c.relation, r.At(c.other, b))
		}
	}
	return known
}

func (r *Ranges) visit(b *nir.Block, mayGuess bool) {
	own := r.blocks[b.ID()]
	for id := own.first; id < own.end; id++ {
		f := &r.facts[id]
		f.known = r.given(f.value, f.previous).satisfying(f.relation, r.given(f.other, f.ofOther))
	}
	for _, p := range b.Params() {
		if hasRange(p.Type()) {
			r.base[p.ID()] = r.ofParam(p, mayGuess)
		}
	}
	for in := b.First(); in != nil; in = in.Next() {
		for _, result := range in.Results() {
			if hasRange(result.Type()) {
				r.base[result.ID()] = r.ofResult(in, result.Type())
			}
		}
	}
}

func (r *Ranges) ofResult(in *nir.Instr, t nir.Type) Range {
	op, b := in.Op(), in.Block()
	switch op.Form() {
	case nir.FormBinary:
		return binaryRange(op, t, r.At(in.Arg(0), b), r.At(in.Arg(1), b))
	case nir.FormUnary, nir.FormConvert:
		return unaryRange(op, in.Arg(0).Type(), t, r.At(in.Arg(0), b))
	case nir.FormSelect:
		var storage [maxConditions]condition
		yes := r.assuming(in.Arg(1), conditions(storage[:0], in.Arg(0), true, 2), b)
		return yes.hull(r.assuming(in.Arg(2), conditions(storage[:0], in.Arg(0), false, 2), b))
	case nir.FormLoad:
		if in.Is(nir.NonNegative) {
			return Range{0, FullRange(t).Hi}
		}
	}
	return FullRange(t)
}

func (r *Ranges) ofParam(p *nir.Value, mayGuess bool) Range {
	full := FullRange(p.Type())
	if len(p.Block().Preds()) == 0 {
		return full
	}
	entry := Range{full.Hi, full.Lo} // empty until the first hull
	safe, trend := entry, int64(0)
	for _, e := range p.Block().Preds() {
		switch arg := e.Arg(p.Index()); {
		case !r.dom.Reachable(e.From()) || arg == p:
		case Retreats(e, r.dom):
			safe, trend = safe.hull(r.limitOn(e, arg)), stepOf(arg, p)
		default:
			entry = entry.hull(r.along(arg, e))
		}
	}
	safe = safe.hull(entry)
	guess := safe
	switch {
	case trend > 0:
		guess.Lo = entry.Lo
	case trend < 0:
		guess.Hi = entry.Hi
	case p.Type().IsPointer():
		guess.Lo = entry.Lo
	case entry.Lo >= 0:
		guess.Lo = max(safe.Lo, 0)
	}
	if guess == safe || !mayGuess || r.refuted[p.ID()] {
		return safe
	}
	r.guesses = append(r.guesses, p)
	return guess
}

// stepOf returns c if next is p+c, and otherwise 0.
func stepOf(next, p *nir.Value) int64 {
	if x, c := SplitOffset(next); x == p {
		return c
	}
	return 0
}

// SplitOffset returns an x and a c such that the integer v is x+c, perhaps by wrapping. If need be c is 0.
func SplitOffset(v *nir.Value) (x *nir.Value, c int64) {
	if def := v.Def(); v.Op() == nir.OpAdd && def.Arg(1).IsConst() {
		return def.Arg(0), def.Arg(1).Int()
	}
	return v, 0
}

// limitOn returns what the retreating edge e shows of v before the sweep has come to e.
func (r *Ranges) limitOn(e *nir.Edge, v *nir.Value) Range {
	early := func(v *nir.Value) Range {
		if r.precedes(v, e.To()) {
			return r.At(v, e.To())
		}
		return FullRange(v.Type())
	}
	known := early(v)
	var storage [maxConditions]condition
	for _, c := range edgeConditions(storage[:0], e) {
		if c.value == v {
			known = known.satisfying(c.relation, early(c.other))
		}
	}
	return known
}

// precedes reports whether v has its value before b begins, on every path.
func (r *Ranges) precedes(v *nir.Value, b *nir.Block) bool {
	home := v.Block()
	return home == nil || home != b && r.dom.Dominates(home, b)
}

func (r *Ranges) confirmGuesses() bool {
	confirmed := true
	for _, p := range r.guesses {
		for _, e := range p.Block().Preds() {
			if Retreats(e, r.dom) && !r.along(e.Arg(p.Index()), e).within(r.base[p.ID()]) {
				r.refuted[p.ID()], confirmed = true, false
				break
			}
		}
	}
	return confirmed
}

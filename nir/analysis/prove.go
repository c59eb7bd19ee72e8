package analysis

import "github.com/morphc/morphc/nir"

// Holds reports whether `op a, b` is surely true in block at, for a comparison
// of integers or of a pointer with null. Beyond ranges it follows relations
// between values, as in "i < n and n <= len", backward from the question (after
// Bodík, Gupta and Sarkar, "ABCD", 2000), in at most effort steps.
func (r *Ranges) Holds(op nir.Op, a, b *nir.Value, at *nir.Block, effort int) bool {
	p, here := prover{Ranges: r, steps: effort}, place{block: at}
	if a.Type().IsPointer() && !a.IsConst() && !b.IsConst() {
		return false
	}
	switch gap := (relation{op: op}).gap(); op {
	case nir.OpSLt, nir.OpSLe:
		return p.atMost(a, b, -gap, here)
	case nir.OpULt, nir.OpULe:
		return p.atMost(nil, a, 0, here) && p.atMost(a, b, -gap, here)
	case nir.OpEq:
		return p.atMost(a, b, 0, here) && p.atMost(b, a, 0, here)
	case nir.OpNe:
		return p.differ(a, b, at)
	}
	return false
}

// place is a block, or its end if an edge is known to be taken.
type place struct {
	block *nir.Block
	edge  *nir.Edge
}

// claim says that a - b <= slack, without wrapping. A nil value is zero.
type claim struct {
	a, b  *nir.Value
	slack int64
}

type prover struct {
	*Ranges
	steps int
	// open are the claims being proved. One about a parameter may be assumed
	// while the edges into its block are examined: that is induction.
	open    [maxDepth]claim
	induced [maxDepth]bool
	depth   int
}

const (
	maxDepth  = 8
	maxFacts  = 8       // about one value that are tried
	maxOffset = 1 << 32 // keeps slack far from overflow
)

func (p *prover) rangeAt(v *nir.Value, at place) Range {
	switch {
	case v == nil:
		return Range{}
	case at.edge != nil:
		return p.along(v, at.edge)
	}
	return p.At(v, at.block)
}

// conditionsOn appends the latest conditions that hold of v.
func (p *prover) conditionsOn(list []condition, v *nir.Value, at place) []condition {
	if v == nil || v.IsConst() {
		return list
	}
	if at.edge != nil {
		var storage [maxConditions]condition
		for _, c := range edgeConditions(storage[:0], at.edge) {
			if c.value == v {
				list = append(list, c)
			}
		}
	}
	for id := p.latest(v, at.block); id != 0 && len(list) < maxFacts; id = p.facts[id].previous {
		list = append(list, p.facts[id].condition)
	}
	return list
}

func (p *prover) differ(a, b *nir.Value, block *nir.Block) bool {
	at := place{block: block}
	var storage [maxFacts]condition
	for _, c := range p.conditionsOn(storage[:0], a, at) {
		if c.other == b && (c.op == nir.OpNe || c.gap() > 0) {
			return true
		}
	}
	return p.atMost(b, a, -1, at) || p.atMost(a, b, -1, at)
}

func (p *prover) atMost(a, b *nir.Value, slack int64, at place) bool {
	if a == b {
		return slack >= 0
	}
	high, low := p.rangeAt(a, at).Hi, p.rangeAt(b, at).Lo
	if most, ok := subExactly(high, low); ok && most <= slack || !ok && high < low {
		return true
	}
	for i, c := range p.open[:p.depth] {
		if c.a == a && c.b == b && (p.induced[i] || slack <= c.slack) {
			return p.induced[i] && slack >= c.slack
		}
	}
	if p.steps--; p.steps < 0 || p.depth == maxDepth {
		return false
	}
	c := claim{a, b, slack}
	p.open[p.depth], p.induced[p.depth] = c, false
	p.depth++
	proved := p.byDefinitionOfLesser(c, at) || p.byDefinitionOfGreater(c, at) || p.byConditions(c, at) || p.byInduction(c)
	p.depth--
	return proved
}

// byConditions looks for a value that a branch has put above a.
func (p *prover) byConditions(c claim, at place) bool {
	var storage [maxFacts]condition
	known := p.conditionsOn(storage[:0], c.a, at)
	// What relates the two directly costs nothing, so it comes first.
	for _, direct := range [...]bool{true, false} {
		for _, k := range known {
			above := k.op == nir.OpEq || k.op != nir.OpNe && k.below() && (!k.unsigned() || p.rangeAt(k.other, at).Lo >= 0)
			if above && (k.other == c.b) == direct && !k.other.IsConst() && p.atMost(k.other, c.b, c.slack+k.gap(), at) {
				return true
			}
		}
	}
	return false
}

// wraps reports whether the addition or subtraction in can leave the range of its type.
func (p *prover) wraps(in *nir.Instr, at place) bool {
	op := addExactly
	if in.Op() == nir.OpSub {
		op = subExactly
	}
	_, exact := corners(op, p.rangeAt(in.Arg(0), at), p.rangeAt(in.Arg(1), at), in.Result().Type())
	return !exact
}

func isSmall(n int64) bool { return -maxOffset < n && n < maxOffset }

func (p *prover) byDefinitionOfLesser(c claim, at place) bool {
	if c.a == nil || c.a.Op().Form() != nir.FormBinary && c.a.Op() != nir.OpSelect {
		return false
	}
	def := c.a.Def()
	if def.Op() == nir.OpSelect {
		return p.bySelect(c, def, at)
	}
	x, y := def.Arg(0), def.Arg(1)
	left, right := p.rangeAt(x, at), p.rangeAt(y, at)
	via := func(v *nir.Value, most int64) bool { return isSmall(most) && p.atMost(v, c.b, c.slack-most, at) }
	switch def.Op() {
	case nir.OpAdd: // wrapping upward only makes it less
		return (right.Lo >= 0 || !p.wraps(def, at)) && via(x, right.Hi)
	case nir.OpSub:
		return !p.wraps(def, at) && isSmall(right.Lo) && via(x, -right.Lo)
	case nir.OpAnd:
		return right.Lo >= 0 && via(y, 0) || left.Lo >= 0 && via(x, 0)
	case nir.OpSRem, nir.OpURem:
		return right.Lo >= 0 && via(y, -1) || left.Lo >= 0 && via(x, 0)
	case nir.OpLShr, nir.OpAShr, nir.OpUDiv, nir.OpSDiv:
		return left.Lo >= 0 && via(x, 0)
	}
	return false
}

// bySelect proves the claim for both choices, or for one if a is their minimum.
func (p *prover) bySelect(c claim, def *nir.Instr, at place) bool {
	x, y, cond := def.Arg(1), def.Arg(2), def.Arg(0)
	ordered := cond.Op() == nir.OpSLt || cond.Op() == nir.OpSLe
	if ordered && cond.Def().Arg(0) == x && cond.Def().Arg(1) == y {
		return p.atMost(x, c.b, c.slack, at) || p.atMost(y, c.b, c.slack, at)
	}
	return p.atMost(x, c.b, c.slack, at) && p.atMost(y, c.b, c.slack, at)
}

func (p *prover) byDefinitionOfGreater(c claim, at place) bool {
	if c.b == nil || c.b.Op() != nir.OpAdd && c.b.Op() != nir.OpSub || p.wraps(c.b.Def(), at) {
		return false
	}
	x, y := c.b.Def().Arg(0), c.b.Def().Arg(1)
	if c.b.Op() == nir.OpAdd {
		least := p.rangeAt(y, at).Lo
		return isSmall(least) && p.atMost(c.a, x, c.slack+least, at)
	}
	// a - (x - y) is (y - x) + a.
	most := p.rangeAt(c.a, at).Hi
	return isSmall(most) && p.atMost(y, x, c.slack-most, at)
}

// byInduction proves a claim about a parameter on each edge into its block.
func (p *prover) byInduction(c claim) bool {
	if c.a == nil || !c.a.IsParam() {
		return false
	}
	block := c.a.Block()
	together := c.b != nil && c.b.IsParam() && c.b.Block() == block
	if n := len(block.Preds()); n == 0 || n > p.steps || c.b != nil && !together && !p.precedes(c.b, block) {
		return false
	}
	p.induced[p.depth-1] = true
	for _, e := range block.Preds() {
		b := c.b
		if together {
			b = e.Arg(b.Index())
		}
		if p.dom.Reachable(e.From()) && !p.atMost(e.Arg(c.a.Index()), b, c.slack, place{e.From(), e}) {
			return false
		}
	}
	return true
}

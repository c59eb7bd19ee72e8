package loop

import (
	"math"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
)

// ReplaceIdioms replaces a counting loop that fills memory with one byte by a
// memfill, and removes one that does nothing. A loop that is not sure to end stays.
func ReplaceIdioms(c *passes.Context, f *nir.Func) passes.Change {
	loops, change := prepare(c, f)
	var ranges *analysis.Ranges
	var idioms []*idiom
	for _, loop := range loops {
		found := idiomOf(loop)
		if found == nil {
			continue
		}
		if ranges == nil {
			ranges = c.Ranges(f)
		}
		const effort = 16
		if ranges.Holds(nir.OpSLt, found.start(), found.limit(), loop.Preheader(), effort) {
			idioms = append(idioms, found)
		}
	}
	for _, found := range idioms {
		found.replace(c, f)
		change = passes.CFG
	}
	return change
}

// idiom is a loop of one block, whose counter goes up by one until it reaches a limit.
type idiom struct {
	loop          *analysis.Loop
	counter, next *nir.Value
	test          *nir.Instr
	exit          *nir.Edge
	store         *nir.Instr // its only effect, or nil
}

func (m *idiom) start() *nir.Value { return m.loop.Entry().Arg(m.counter.Index()) }
func (m *idiom) limit() *nir.Value { return m.test.Arg(1) }

func idiomOf(loop *analysis.Loop) *idiom {
	exit, back := exitOf(loop, loop.Header)
	if len(loop.Blocks()) > 1 || exit == nil || back.Index() != 0 {
		return nil
	}
	cond := exit.Instr().Arg(0)
	if cond.Op() != nir.OpSLt && cond.Op() != nir.OpNe || loop.Defines(cond.Def().Arg(1)) {
		return nil
	}
	next := cond.Def().Arg(0)
	counter, step := analysis.SplitOffset(next)
	if step != 1 || !counter.IsParam() || counter.Block() != loop.Header || back.Arg(counter.Index()) != next {
		return nil
	}
	if m := (&idiom{loop: loop, counter: counter, next: next, test: cond.Def(), exit: exit}); m.isSelfContained() {
		return m
	}
	return nil
}

// isSelfContained reports whether the loop leaves nothing behind but its count and a fill, which it notes.
func (m *idiom) isSelfContained() bool {
	for _, p := range m.loop.Header.Params() {
		if m.outlives(p) {
			return false
		}
	}
	for in := m.loop.Header.First(); !in.IsTerminator(); in = in.Next() {
		switch {
		case m.store == nil && m.isFill(in):
			m.store = in
		case !in.Removable() || in.NumResults() > 1 || in.Result() != m.next && m.outlives(in.Result()):
			return false
		}
	}
	return true
}

func (m *idiom) outlives(v *nir.Value) bool {
	for use := range v.Uses() {
		if use.User().Block() != m.loop.Header || use.Edge() == m.exit {
			return true
		}
	}
	return false
}

// isFill reports whether in stores equal bytes to the counter's element of an array.
func (m *idiom) isFill(in *nir.Instr) bool {
	if in.Op() != nir.OpStore {
		return false
	}
	at, v := analysis.LocationOf(in), in.Arg(1)
	const eachByte = math.MaxUint64 / math.MaxUint8
	uniform := v.Type() == nir.I8 || v.IsConst() && v.Bits() == v.Type().Wrap(nir.I8.Wrap(v.Bits())*eachByte)
	return uniform && !m.loop.Defines(v) && at.Index == m.counter && at.Scale == at.Size && !m.loop.Defines(at.Base)
}

func (m *idiom) replace(c *passes.Context, f *nir.Func) {
	entry, limit := m.loop.Entry(), m.limit()
	if m.store == nil {
		c.Remark(f, m.loop.Pos(), "removed the loop, which has no effect")
	} else {
		c.Remark(f, m.loop.Pos(), "replaced the loop by a fill of memory")
		m.fillBefore(entry.Instr())
	}
	m.next.ReplaceUses(limit)
	entry.Redirect(m.exit.To(), m.exit.Args()...)
	m.loop.Header.Remove()
}

func (m *idiom) fillBefore(in *nir.Instr) {
	b, at, fill := nir.Before(in), analysis.LocationOf(m.store), m.store.Arg(1)
	if fill.IsConst() {
		fill = b.Const(nir.I8, fill.Bits())
	}
	b.Pos = m.store.Pos
	size := b.Int(nir.I64, at.Size)
	first := b.Binary(nir.OpAdd, b.Binary(nir.OpMul, m.start(), size), b.Int(nir.I64, at.Offset))
	count := b.Binary(nir.OpSub, m.limit(), m.start())
	b.MemFill(b.PtrAdd(at.Base, first), fill, b.Binary(nir.OpMul, count, size))
}

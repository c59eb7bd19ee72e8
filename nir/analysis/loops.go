package analysis

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
)

// Loop is a natural loop: a header, and the blocks that it dominates and that
// lead back to it. A cycle with two ways in is not a Loop, though it may lie in one.
type Loop struct {
	Header *nir.Block
	Parent *Loop // the loop around this one, or nil
	Depth  int   // 1 for an outermost loop
	Height int   // how many levels of loops lie in this one

	forest     *Loops
	start, end int32 // its part of the forest's order
	outermost  *Loop // while the forest is built, a union-find link to a loop around it
}

// Loops is the forest of a function's natural loops. Like a [nir.DomTree] it
// describes the graph as it was: a block added since lies in no loop.
type Loops struct {
	loops     []*Loop
	order     []*nir.Block // each block after its dominators, and those of each loop together
	innermost []*Loop      // by block id; empty if there are no loops
}

// NewLoops finds the loops of f in nearly linear time, however deep they nest.
func NewLoops(f *nir.Func, dom *nir.DomTree) *Loops {
	s := new(Loops)
	s.Compute(f, dom)
	return s
}

// Compute makes s the forest of f as it is now, in the memory that s and its loops have.
func (s *Loops) Compute(f *nir.Func, dom *nir.DomTree) {
	s.loops, s.innermost = s.loops[:0], s.innermost[:0]
	work := make([]*nir.Block, 0, 16)
	// An inner header follows the outer one in reverse postorder, so it is met first.
	for _, header := range slices.Backward(dom.ReversePostorder()) {
		for _, e := range header.Preds() {
			if dom.Dominates(header, e.From()) {
				work = append(work, e.From())
			}
		}
		if len(work) == 0 {
			continue
		}
		if len(s.loops) == 0 {
			s.innermost = reuse.Zeroed(s.innermost, f.NumBlocks())
		}
		work = s.collect(s.add(header), work, dom)
	}
	if len(s.loops) > 0 {
		s.layOut(dom.ReversePostorder())
	}
}

func (s *Loops) add(header *nir.Block) *Loop {
	n := len(s.loops)
	if s.loops = slices.Grow(s.loops, 1)[:n+1]; s.loops[n] == nil {
		s.loops[n] = new(Loop)
	}
	*s.loops[n] = Loop{Header: header, forest: s}
	return s.loops[n]
}

// collect walks back from the latches in work to the header, stepping over inner loops.
func (s *Loops) collect(loop *Loop, work []*nir.Block, dom *nir.DomTree) []*nir.Block {
	s.innermost[loop.Header.ID()], loop.end = loop, 1 // until layOut, end is the size
	for len(work) > 0 {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if s.innermost[b.ID()] == nil {
			s.innermost[b.ID()] = loop
			loop.end++
		} else if inner := s.innermost[b.ID()].root(); inner != loop {
			inner.Parent, inner.outermost, loop.Height = loop, loop, max(loop.Height, inner.Height+1)
			loop.end += inner.end
			b = inner.Header
		} else {
			continue
		}
		for _, e := range b.Preds() {
			if dom.Reachable(e.From()) {
				work = append(work, e.From())
			}
		}
	}
	return work
}

func (l *Loop) root() *Loop {
	for l.outermost != nil {
		if next := l.outermost.outermost; next != nil {
			l.outermost = next
		}
		l = l.outermost
	}
	return l
}

// layOut orders the blocks so that those of each loop lie together.
func (s *Loops) layOut(rpo []*nir.Block) {
	s.order = reuse.Sized(s.order, len(rpo))
	var whole Loop
	for _, b := range rpo {
		loop := s.innermost[b.ID()]
		if loop == nil {
			loop = &whole
		} else if loop.Header == b {
			parent, size := loop.Parent, loop.end
			if parent == nil {
				parent = &whole
			}
			loop.Depth, loop.start, loop.end = parent.Depth+1, parent.end, parent.end
			parent.end += size
		}
		s.order[loop.end] = b
		loop.end++
	}
}

// InnerFirst returns the loops, each before the one around it. Do not change the slice.
func (s *Loops) InnerFirst() []*Loop { return s.loops }

// Of returns the innermost loop that holds b, or nil. b may be nil.
func (s *Loops) Of(b *nir.Block) *Loop {
	if b == nil || b.ID() >= len(s.innermost) {
		return nil
	}
	return s.innermost[b.ID()]
}

// Depth returns how many loops hold b.
func (s *Loops) Depth(b *nir.Block) int {
	if loop := s.Of(b); loop != nil {
		return loop.Depth
	}
	return 0
}

// Blocks returns the blocks of l and of the loops in it, the header first and
// each after its dominators. Do not change the slice.
func (l *Loop) Blocks() []*nir.Block { return l.forest.order[l.start:l.end] }

// Contains reports whether b lies in l or in a loop in it. b may be nil.
func (l *Loop) Contains(b *nir.Block) bool {
	inner := l.forest.Of(b)
	return inner != nil && l.start <= inner.start && inner.start < l.end
}

// Defines reports whether v comes to exist in l, and so may differ between rounds.
func (l *Loop) Defines(v *nir.Value) bool { return l.Contains(v.Block()) }

// Entry returns the edge into l from outside, or nil if there are several.
func (l *Loop) Entry() *nir.Edge { return l.onlyEdgeToHeader(false) }

// BackEdge returns the edge that starts the next round, or nil if there are several.
func (l *Loop) BackEdge() *nir.Edge { return l.onlyEdgeToHeader(true) }

func (l *Loop) onlyEdgeToHeader(fromInside bool) (only *nir.Edge) {
	for _, e := range l.Header.Preds() {
		if l.Contains(e.From()) == fromInside {
			if only != nil {
				return nil
			}
			only = e
		}
	}
	return only
}

// Preheader returns the block whose jump is the only way into l, or nil.
func (l *Loop) Preheader() *nir.Block {
	if e := l.Entry(); e != nil && e.Instr().Op() == nir.OpJump {
		return e.From()
	}
	return nil
}

// Pos returns a place in the source for l: that of the edge which repeats it.
func (l *Loop) Pos() nir.Pos {
	if e := l.BackEdge(); e != nil && e.Instr().Op() == nir.OpBranch {
		return e.Instr().Pos
	}
	return l.Header.Terminator().Pos
}

// Title names l in a remark made at pos.
func (l *Loop) Title(pos nir.Pos) string {
	if own := l.Pos(); own.File == pos.File && own.Line != 0 {
		return fmt.Sprint("the loop of line ", own.Line)
	}
	return "a loop"
}

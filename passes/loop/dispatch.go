package loop

import (
	"math"
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/internal/edit"
)

const (
	minDispatchCases  = 6  // fewer become comparisons, and not a table
	maxDispatchCases  = 32 // the copies have the square of this in edges
	maxDispatchSize   = 16 // instructions in the block where the cases meet, and again from there to the switch
	maxDispatchParams = 16
	maxDispatchBacks  = 2 * maxDispatchCases
)

// ThreadDispatch gives each case of a loop around a switch its own copy of the way
// to the next, as threaded code does (Bell, 1973). A processor predicts an
// indirect jump by where it stands, and one case is mostly followed by few others.
//
// What is left is a cycle with many ways in, so this comes after the other loop passes.
func ThreadDispatch(c *passes.Context, f *nir.Func) passes.Change {
	var dispatches []*dispatch
	if !f.Is(nir.Cold) && c.Outline(f).HasCycle && hasJumpTable(f) {
		for _, loop := range c.Loops(f).InnerFirst() {
			if d := dispatchOf(loop, c.Loops(f)); d != nil {
				dispatches = append(dispatches, d)
			}
		}
	}
	if len(dispatches) == 0 {
		return passes.Nothing
	}
	// The block where the cases meet uses values of the way, so the two are copied apart.
	duplicator := edit.NewDuplicator(f)
	for _, d := range dispatches {
		for _, e := range d.ends {
			duplicator.Copy(e, []*nir.Block{e.To()})
		}
	}
	duplicator.Repair(c)
	for _, d := range dispatches {
		d.ends = d.backEdges(c.Dom(f))
	}
	duplicator = edit.NewDuplicator(f)
	for _, d := range dispatches {
		c.Remark(f, d.way[len(d.way)-1].Terminator().Pos, "copied the switch to the ends of its cases")
		for _, e := range d.ends {
			duplicator.Copy(e, d.way)
		}
	}
	duplicator.Repair(c)
	return passes.Listed
}

type dispatch struct {
	way  []*nir.Block // from the header to the switch
	ends []*nir.Edge  // which are to get the next copies
}

func (d *dispatch) backEdges(dom *nir.DomTree) []*nir.Edge {
	return slices.DeleteFunc(slices.Clone(d.way[0].Preds()), func(e *nir.Edge) bool {
		return !analysis.Retreats(e, dom) || slices.Contains(d.way, e.From())
	})
}

func hasJumpTable(f *nir.Func) bool {
	for b := range f.Blocks() {
		if len(b.Succs()) > minDispatchCases && isJumpTable(b.Terminator()) {
			return true
		}
	}
	return false
}

func dispatchOf(loop *analysis.Loop, loops *analysis.Loops) *dispatch {
	way := wayToSwitch(loop)
	if way == nil || !isJumpTable(way[len(way)-1].Terminator()) || !isCheapToCopy(way...) {
		return nil
	}
	back := loop.BackEdge()
	if back == nil {
		return &dispatch{way: way}
	}
	join := back.From()
	if len(join.Preds()) < 2 || join == loop.Header || loops.Of(join) != loop || len(join.Succs()) > 2 || !isCheapToCopy(join) {
		return nil
	}
	return &dispatch{way, slices.Clone(join.Preds()[1:])}
}

// wayToSwitch returns the blocks from the header to a switch, if every other branch on the way leaves the loop.
func wayToSwitch(loop *analysis.Loop) []*nir.Block {
	for way := []*nir.Block{loop.Header}; len(way) <= maxDispatchSize; {
		b := way[len(way)-1]
		if b.Terminator().Op() == nir.OpSwitch {
			return way
		}
		_, stay := exitOf(loop, b)
		if stay == nil || len(stay.To().Preds()) > 1 {
			break
		}
		way = append(way, stay.To())
	}
	return nil
}

func isCheapToCopy(blocks ...*nir.Block) bool {
	return len(blocks[0].Preds()) <= maxDispatchBacks && len(blocks[0].Params()) <= maxDispatchParams &&
		edit.Size(maxDispatchSize, blocks...) <= maxDispatchSize && edit.CanCopy(blocks, func(*nir.Block) bool { return false })
}

// isJumpTable reports whether a switch is dense, and its cases do more than
// choose values: a native compiler makes of those a table with no jump at all.
func isJumpTable(in *nir.Instr) bool {
	cases := in.Edges()[1:]
	if len(cases) > maxDispatchCases {
		return false
	}
	lowest, highest := uint64(math.MaxUint64), uint64(0)
	var working []*nir.Block
	for _, e := range cases {
		lowest, highest = min(lowest, e.Case), max(highest, e.Case)
		if doesWork(e.To()) && !slices.Contains(working, e.To()) {
			working = append(working, e.To())
		}
	}
	return len(working) >= minDispatchCases && highest-lowest < 4*uint64(len(cases))
}

func doesWork(b *nir.Block) bool {
	for in := range b.Instrs() {
		if in.Op() != nir.OpJump && !in.Speculatable() {
			return true
		}
	}
	return false
}

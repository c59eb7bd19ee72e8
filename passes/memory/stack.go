package memory

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
)

// StackAllocation turns an allocation into a slot if the object cannot be
// reached once its function has ended, or once the allocation runs again.
var StackAllocation = passes.ForModule("core.stack_allocation", allocateOnStack)

// The bytes of slots up to which a frame may grow. Recursion that the call graph
// cannot see is allowed for: 10,000 of the larger frames take 20 MB.
const (
	maxFrame          = 2048
	maxRecursiveFrame = 256
)

func allocateOnStack(c *passes.Context, m *nir.Module) passes.Change {
	var moves []*nir.Instr
	for _, f := range m.Funcs() {
		moves = appendMoves(moves, c, f)
	}
	for _, alloc := range moves {
		f := alloc.Block().Func()
		c.Remark(f, alloc.Pos, "allocation of %d bytes moved to the stack", alloc.Arg(0).Int())
		alloc.Imm = max(alloc.Arg(0).Int(), 1) // so that it still has an address of its own
		alloc.Rewrite(nir.OpSlot)
		c.Changed(f, passes.Instrs)
	}
	return passes.Listed.If(len(moves) > 0)
}

// appendMoves adds the allocations of f that can become slots.
func appendMoves(moves []*nir.Instr, c *passes.Context, f *nir.Func) []*nir.Instr {
	allocs, frame := listAllocs(c, f)
	if len(allocs) == 0 {
		return moves
	}
	limit := int64(maxFrame)
	if passes.CallGraph.Of(c).Recursive(f) {
		limit = maxRecursiveFrame
	}
	lifetimes, loops, tangled := passes.Escapes.Of(c).In(f), c.Loops(f), hasIrreducibleCycle(c.Dom(f))
	// Those that run most often get the room.
	slices.SortStableFunc(allocs, func(a, b *nir.Instr) int { return loops.Depth(b.Block()) - loops.Depth(a.Block()) })
	for _, alloc := range allocs {
		object, size, reason := alloc.Result(), alloc.Arg(0).Int(), ""
		switch {
		case lifetimes.Escapes(object):
			reason = "it may outlive the call that makes it"
		case tangled && alloc.Block() != f.Entry():
			reason = "its function has a loop with several ways in"
		case loops.Of(alloc.Block()) != nil && lifetimes.OutlivesTurn(object, loops):
			reason = "it may outlive the turn of the loop that makes it"
		case size > limit-frame:
			reason = fmt.Sprintf("the frame would grow past %d bytes", limit)
		default:
			moves, frame = append(moves, alloc), frame+size
			continue
		}
		c.Missed(f, alloc.Pos, "allocation stays on the heap: %s", reason)
	}
	return moves
}

// listAllocs returns the allocations of constant size, and the bytes that slots take already.
func listAllocs(c *passes.Context, f *nir.Func) (allocs []*nir.Instr, frame int64) {
	for in := range f.Instrs() {
		switch in.Op() {
		case nir.OpSlot:
			frame += in.Imm
		case nir.OpAlloc:
			if _, sized := analysis.ObjectSize(in.Result()); sized {
				allocs = append(allocs, in)
			} else {
				c.Missed(f, in.Pos, "allocation stays on the heap: its size is not constant")
			}
		}
	}
	return allocs, frame
}

// hasIrreducibleCycle reports whether an edge leads back to a block that does not dominate it.
func hasIrreducibleCycle(dom *nir.DomTree) bool {
	for _, b := range dom.ReversePostorder() {
		for _, e := range b.Succs() {
			if analysis.Retreats(e, dom) && !dom.Dominates(e.To(), b) {
				return true
			}
		}
	}
	return false
}

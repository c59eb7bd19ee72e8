package ipo

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
)

// TailCallElimination makes a loop of a function that calls itself and then only returns.
//
// Endless recursion must still end in a stack overflow and not hang, so the
// loop counts its turns and traps at a depth that no real stack reaches.
var TailCallElimination = passes.ForEachFunc("core.tail_call_elimination", eliminateTailCalls)

const maxTurns = 1 << 28

func eliminateTailCalls(c *passes.Context, f *nir.Func) passes.Change {
	var calls []*nir.Instr
	for _, call := range c.Outline(f).Calls {
		if call.Callee == f && !call.Instr.HasUnwindEdge() && returnsResultsOf(call.Instr) {
			calls = append(calls, call.Instr)
		}
	}
	if len(calls) == 0 || !f.Effects.Has(nir.Traps) {
		return passes.Nothing
	}
	if sharesSlot(f) {
		c.Missed(f, calls[0].Pos, "tail call stays: the callee may use the caller's stack")
		return passes.Nothing
	}
	again := makeLoop(f, calls[0].Pos)
	for _, call := range calls {
		c.Remark(f, call.Pos, "tail call made a loop")
		b, args := call.Block(), call.Args()
		b.Terminator().Remove()
		for _, result := range call.Results() { // for uses in a block that only this call led to
			result.ReplaceUses(f.Zero(result.Type()))
		}
		call.Remove()
		nir.AtEnd(b, call.Pos).Jump(again, args...)
	}
	f.RemoveUnreachable()
	return passes.CFG
}

// maxJumps is how many empty blocks may lie between a tail call and its return.
const maxJumps = 4

// returnsResultsOf reports whether nothing but jumps lie between call and a return of its results.
func returnsResultsOf(call *nir.Instr) bool {
	origin := map[*nir.Value]*nir.Value{} // of the parameters met on the way
	resolve := func(v *nir.Value) *nir.Value {
		if from := origin[v]; from != nil {
			return from
		}
		return v
	}
	next := call.Next()
	for jumps := 0; jumps < maxJumps && next.Op() == nir.OpJump; jumps++ {
		e := next.Edge(0)
		for i, p := range e.To().Params() {
			origin[p] = resolve(e.Arg(i))
		}
		next = e.To().First()
	}
	if next.Op() != nir.OpReturn {
		return false
	}
	for i, result := range call.Results() {
		if resolve(next.Arg(i)) != result {
			return false
		}
	}
	return true
}

// sharesSlot reports whether the address of a slot may reach the next turn, which reuses the slot.
func sharesSlot(f *nir.Func) bool {
	alias := analysis.NewAlias(f, nil)
	for in := range f.Instrs() {
		if in.Op() == nir.OpSlot && !alias.Private(in.Result()) {
			return true
		}
	}
	return false
}

// makeLoop makes a loop of the body of f, and returns the block that takes
// new arguments, counts the turn and starts it.
func makeLoop(f *nir.Func, pos nir.Pos) *nir.Block {
	head := f.Entry().SplitBefore(f.Entry().First())
	again, overflow := f.NewBlock("again"), f.NewBlock("overflow")
	head.Name = "recur"
	for _, p := range f.Params() {
		param := head.AddParam(p.Type())
		param.Name = p.Name
		p.ReplaceUses(param)
		again.AddParam(p.Type())
	}
	turns := head.AddParam(nir.I32)
	turns.Name = "turns"

	b := nir.AtEnd(f.Entry(), f.Pos)
	b.Jump(head, f.Params()...)
	f.Entry().Succs()[0].AddArgs(f.Zero(nir.I32))

	b = nir.AtEnd(again, pos)
	counted := b.Binary(nir.OpAdd, turns, f.Int(nir.I32, 1))
	b.Branch(b.Binary(nir.OpULt, counted, f.Int(nir.I32, maxTurns)), head, overflow)
	again.Succs()[0].AddArgs(again.Params()...)
	again.Succs()[0].AddArgs(counted)

	nir.AtEnd(overflow, nir.Pos{}).Trap(nir.StackOverflow)
	return again
}

package ipo

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
)

// isolate ends the block of each call with that call, and returns the blocks in
// which control goes on when they return. A call without an unwind edge is
// left with no terminator after it. The calls are in layout order; going
// through them backward moves each instruction at most once.
func isolate(calls []*nir.Instr) (continuations []*nir.Block) {
	continuations = make([]*nir.Block, len(calls))
	for i, call := range slices.Backward(calls) {
		if call.HasUnwindEdge() {
			continuations[i] = call.Edge(0).To()
		} else {
			continuations[i] = call.Block().SplitBefore(call.Next())
		}
	}
	return continuations
}

// replaceCall puts a direct call in front of old, with its edges. The caller removes old.
func replaceCall(old *nir.Instr, callee *nir.Func, args []*nir.Value) *nir.Instr {
	call := old.Block().Func().NewInstr(nir.OpCall, old.Pos, callee.Sig.Results, args...)
	call.SetCallee(callee)
	call.MoveBefore(old)
	for _, e := range old.Edges() {
		call.AddEdge(e.To(), e.Args()...)
	}
	return call
}

// replacement says how much of a change it is to replace call: its edges are made anew.
func replacement(call *nir.Instr) passes.Change {
	return max(passes.Instrs, passes.CFG.If(call.HasUnwindEdge()))
}

// cutFrom replaces in, and the rest of its block, by unreachable. That may
// leave blocks that use their values but cannot be reached: remove those next.
func cutFrom(in *nir.Instr) {
	b, pos := in.Block(), in.Pos
	for in != nil {
		next := in.Next()
		in.Remove()
		in = next
	}
	nir.AtEnd(b, pos).Unreachable()
}

// importConstant returns what stands in f for a constant or address of any function, or nil if v is neither.
func importConstant(f *nir.Func, v *nir.Value) *nir.Value {
	if v.IsConst() {
		return f.Const(v.Type(), v.Bits())
	}
	if s := v.Symbol(); s != nil {
		return f.Addr(s)
	}
	return nil
}

// title names f in a remark as its author knows it.
func title(f *nir.Func) string {
	if f.SourceName != "" {
		return f.SourceName
	}
	return f.Name()
}

package ipo

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
)

// Devirtualization makes an indirect call direct if its address is known or it
// has one target. With a few targets, it compares the address with each and
// calls that one directly; the set is complete, so the last needs no test.
//
// Load forwarding is what finds the address in a descriptor or closure, and
// the removal of dead symbols is what narrows the sets.
var Devirtualization = passes.ForEachFunc("core.devirtualization", devirtualize)

// maxGuardedTargets is the largest set whose tests are cheaper than the indirect call.
const maxGuardedTargets = 3

func devirtualize(c *passes.Context, f *nir.Func) passes.Change {
	change := passes.Nothing
	var guarded []*nir.Instr
	var cold []bool
	for _, call := range c.Outline(f).Calls {
		in := call.Instr
		if call.Callee != nil || in.Op() != nir.OpCallIndirect {
			continue
		}
		if callee := onlyTarget(in); callee != nil {
			c.Remark(f, in.Pos, "indirect call made a direct call of %s", title(callee))
			change = max(change, replacement(in))
			in.Supersede(replaceCall(in, callee, in.Args()[1:]).Results()...)
			continue
		}
		switch n := len(in.Targets()); {
		case n == 0:
			c.Missed(f, in.Pos, "call stays indirect: its targets are unknown")
		case n > maxGuardedTargets:
			c.Missed(f, in.Pos, "call stays indirect: it has %d possible targets", n)
		default:
			if cold == nil {
				cold = coldBlocks(f)
			}
			if cold[in.Block().ID()] {
				c.Missed(f, in.Pos, "call stays indirect: it is on a cold path")
			} else {
				c.Remark(f, in.Pos, "indirect call made a choice of %d direct calls", n)
				guarded = append(guarded, in)
			}
		}
	}
	for i, continuation := range isolate(guarded) {
		guard(guarded[i], continuation)
		change = passes.CFG
	}
	return change
}

func onlyTarget(call *nir.Instr) *nir.Func {
	if f, ok := call.Arg(0).Symbol().(*nir.Func); ok && f.Sig.Equal(call.CallSignature()) {
		return f
	}
	if len(call.Targets()) == 1 {
		return call.Targets()[0]
	}
	return nil
}

// guard replaces call, which ends its block, by a chain of tests and direct calls.
func guard(call *nir.Instr, continuation *nir.Block) {
	b := nir.AtEnd(call.Block(), call.Pos)
	code, args, targets := call.Arg(0), call.Args()[1:], call.Targets()
	if call.HasUnwindEdge() {
		if b.Handler = call.Edge(1).To(); call.Edge(1).NumArgs() > 0 {
			b.Handler = call.Edge(1).Split()
		}
	}
	for _, result := range call.Results() {
		result.ReplaceUses(continuation.AddParam(result.Type()))
	}
	call.Remove()
	for i, target := range targets {
		var otherwise *nir.Block
		if i < len(targets)-1 {
			otherwise = b.Block().NewBlockAfter("other")
			match := b.Block().NewBlockAfter("match")
			b.Branch(b.Binary(nir.OpEq, code, b.Addr(target)), match, otherwise)
			b.SetBlock(match)
		}
		b.Jump(continuation, b.Call(target, args...).Results()...)
		b.SetBlock(otherwise)
	}
}

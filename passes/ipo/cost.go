package ipo

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
)

// cost measures a function with all that is to be inlined into it.
type cost struct {
	hot   int   // the instructions that usually run, and a little for the rest
	size  int   // all instructions
	frame int64 // the bytes of its slots

	callsItself bool
}

// The most that a callee may cost, in instructions.
const (
	trivialSize   = 6   // no more than the call: inlined even on a cold path
	smallSize     = 32  // if it also costs at most smallCost, it is outside the module's budget
	smallCost     = 14  //
	usualCost     = 40  //
	loopCost      = 150 // for a call in a loop
	onlyCallSize  = 1500
	constantBonus = 8  // for each constant argument that the callee uses
	objectBonus   = 40 // for each function, closure or new object that it is given, as that may then dissolve
)

// The bounds on growth.
const (
	baseGrowth        = 4000 // a module may grow by this and half its size in one run
	maxCallerGrowth   = 6000 // past this, a function takes only small callees
	maxFrame          = 4096
	maxRecursiveFrame = 256
)

// decide chooses the calls to inline, callees first.
func (n *inliner) decide() {
	colds := make([][]bool, len(n.plans))
	n.growth = baseGrowth
	for i, f := range n.graph.BottomUp() {
		if f.Entry() != nil && len(n.graph.Calls(f))+len(n.graph.Callers(f)) > 0 {
			colds[i] = coldBlocks(f)
			n.plans[i].cost = measure(f, colds[i])
			n.growth += n.plans[i].size / 2
		}
	}
	for i, f := range n.graph.BottomUp() {
		own := n.plans[i].size
		for _, call := range n.graph.Calls(f) {
			if call.Callee().Entry() != nil {
				n.consider(site{call: call, caller: f, cold: colds[i][call.Block().ID()], grown: n.plans[i].size - own})
			}
		}
	}
}

func measure(f *nir.Func, cold []bool) (c cost) {
	for b := range f.Blocks() {
		size := 0
		for in := range b.Instrs() {
			size += sizeOf(in)
			if in.Op() == nir.OpSlot {
				c.frame += in.Imm
			}
			c.callsItself = c.callsItself || in.Callee() == f
		}
		if c.size += size; cold[b.ID()] {
			size /= 4
		}
		c.hot += size
	}
	return c
}

// sizeOf is about how many machine instructions in becomes.
func sizeOf(in *nir.Instr) int {
	switch in.Op() {
	case nir.OpJump, nir.OpReturn, nir.OpUnreachable:
		return 0
	case nir.OpSwitch:
		return len(in.Edges())
	case nir.OpCall, nir.OpCallIndirect, nir.OpDomain, nir.OpAlloc:
		return 2 + in.NumArgs()/2
	}
	return 1
}

// site is a call that might be inlined.
type site struct {
	call   *nir.Instr
	caller *nir.Func
	cold   bool
	grown  int // what the caller has gained so far
}

func (n *inliner) consider(s site) {
	callee := s.call.Callee()
	to, from := n.plan(s.caller), n.plan(callee)
	if reason := n.objection(s); reason != "" {
		if n.c.WantsRemarks() {
			n.c.Missed(s.caller, s.call.Pos, "%s is not inlined: %s", title(callee), reason)
		}
		return
	}
	if n.c.WantsRemarks() {
		n.c.Remark(s.caller, s.call.Pos, "%s is inlined", title(callee))
	}
	to.chosen = append(to.chosen, s.call)
	from.inlinedCalls++
	// One more for the work of copying, which bounds a nest of empty functions too.
	to.size += max(from.size-sizeOf(s.call), 0) + 1
	to.frame += from.frame
	if !s.cold {
		to.hot += from.hot - sizeOf(s.call)
	}
}

// objection says why the call must stay, or returns "" and books its growth.
func (n *inliner) objection(s site) string {
	callee := s.call.Callee()
	from := n.plan(callee)
	switch {
	case callee.Is(nir.NoInline):
		return "it is marked noinline"
	case callee.Is(nir.Cold):
		return "it is cold"
	case from.callsItself || n.graph.Place(callee) > n.graph.Place(s.caller):
		return "it is recursive"
	case from.frame > 0 && n.plan(s.caller).frame+from.frame > n.frameLimit(s.caller):
		return "the caller's frame would grow too large"
	case from.size <= trivialSize:
		return ""
	case s.cold || s.caller.Is(nir.Cold):
		return "the call is on a cold path"
	case from.size <= smallSize && from.hot <= smallCost:
		return ""
	case s.grown+from.size > maxCallerGrowth:
		return "the caller has grown too large"
	case from.size <= onlyCallSize && n.graph.OnlyCalled(callee) && len(n.graph.Callers(callee)) == 1:
		return ""
	}
	if limit := n.costLimit(s); from.hot > limit {
		if !n.c.WantsRemarks() {
			return "it costs too much"
		}
		return fmt.Sprintf("it costs %d, and the limit here is %d", from.hot, limit)
	}
	if from.size > n.growth {
		return "the program has grown too large"
	}
	n.growth -= from.size
	return ""
}

func (n *inliner) frameLimit(caller *nir.Func) int64 {
	if n.graph.Recursive(caller) {
		return maxRecursiveFrame
	}
	return maxFrame
}

// costLimit weighs how often the call runs and what its arguments promise.
func (n *inliner) costLimit(s site) int {
	limit := usualCost
	if n.c.Loops(s.caller).Depth(s.call.Block()) > 0 {
		limit = loopCost
	}
	bonus := 0
	for i, param := range s.call.Callee().Params() {
		switch arg := s.call.Arg(i); {
		case !param.HasUses():
		case arg.IsConst():
			bonus += constantBonus
		case isKnownObject(analysis.ObjectOf(arg)):
			bonus += objectBonus
		}
	}
	return limit + min(bonus, loopCost)
}

func isKnownObject(v *nir.Value) bool {
	switch s := v.Symbol().(type) {
	case *nir.Func:
		return true
	case *nir.Global:
		return s.ReadOnly && slices.ContainsFunc(s.Relocs[:min(len(s.Relocs), 2)], func(r nir.Reloc) bool {
			_, isCode := r.Target.(*nir.Func)
			return isCode
		})
	}
	_, sized := analysis.ObjectSize(v)
	return sized
}

package ipo

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes/internal/edit"
)

// cost measures a function with all that is to be inlined into it.
type cost struct {
	hot   int   // the instructions that usually run, and a little for the rest
	size  int   // all instructions
	frame int64 // the bytes of its slots

	hasLoop, callsItself bool
}

// The most that a callee may cost, in instructions.
const (
	trivialSize  = 6  // no more than the call: inlined even on a cold path
	smallSize    = 32 // if it also costs at most smallCost, it is outside the bounds on growth
	smallCost    = 14
	usualCost    = 40
	loopCost     = 150
	onlyCallSize = 1500

	constantBonus = 4  // for each constant argument that the callee uses
	decidingBonus = 30 // in its place, if the callee branches on it
	objectBonus   = 30 // for each function, closure or new object that it is given, as that may then dissolve
	maxBonus      = 90
)

// The bounds on growth.
const (
	baseGrowth        = 6000 // in one run, a module may grow by this and a share of its size
	growthShare       = 16
	maxCallerGrowth   = 6000 // past this, a function takes only small callees
	maxFrame          = 4096
	maxRecursiveFrame = 256
)

// site is a call that might be inlined.
type site struct {
	call *nir.Instr
	heat heat
}

// decide chooses the calls to inline, callees first.
func (n *inliner) decide() {
	size := 0
	for i := range n.plans {
		size += n.plans[i].size
	}
	n.growth = baseGrowth + size/growthShare
	for i := range n.plans {
		p := &n.plans[i]
		own := p.size
		for _, s := range p.sites {
			if s.call.Callee().Entry() != nil {
				n.consider(s, p.size-own)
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

// consider decides on one call, in a function that has gained grown instructions so far.
func (n *inliner) consider(s site, grown int) {
	caller, callee := s.call.Block().Func(), s.call.Callee()
	to, from := n.plan(caller), n.plan(callee)
	if reason := n.objection(s, grown); reason != "" {
		// Each check calls something cold that does not return, and nobody wonders why it stays.
		if n.c.WantsRemarks() && (!callee.Is(nir.Cold) || !callee.Is(nir.NoReturn)) {
			n.c.Missed(caller, s.call.Pos, "%s is not inlined: %s", title(callee), reason)
		}
		return
	}
	if n.c.WantsRemarks() {
		n.c.Remark(caller, s.call.Pos, "%s is inlined", title(callee))
	}
	to.chosen = append(to.chosen, s.call)
	from.inlinedCalls++
	// One more for the work of copying, which bounds a nest of empty functions too.
	to.size += max(from.size-sizeOf(s.call), 0) + 1
	to.frame += from.frame
	if s.heat != seldom {
		to.hot += from.hot - sizeOf(s.call)
		to.hasLoop = to.hasLoop || from.hasLoop
	}
}

// objection says why the call must stay, or returns "" and books its growth.
func (n *inliner) objection(s site, grown int) string {
	caller, callee := s.call.Block().Func(), s.call.Callee()
	from := n.plan(callee)
	switch {
	case callee.Is(nir.NoInline):
		return "it is marked noinline"
	case callee.Is(nir.Cold):
		return "it is cold"
	case from.callsItself || n.graph.Place(callee) > n.graph.Place(caller):
		return "it is recursive"
	case from.frame > 0 && n.plan(caller).frame+from.frame > n.frameLimit(caller):
		return "the caller's frame would grow too large"
	case from.size <= trivialSize:
		return ""
	case s.heat == seldom:
		return "the call is on a cold path"
	case from.size <= smallSize && from.hot <= smallCost && !from.hasLoop:
		return ""
	case grown+from.size > maxCallerGrowth:
		return "the caller has grown too large"
	case from.size <= onlyCallSize && n.graph.OnlyCalled(callee) && len(n.graph.Callers(callee)) == 1:
		return ""
	}
	if limit := costLimit(s, from.hasLoop); from.hot > limit {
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
func costLimit(s site, calleeHasLoop bool) int {
	limit := [...]int{fewTimes: smallCost, often: usualCost, inLoop: loopCost}[s.heat]
	if calleeHasLoop {
		limit /= 4 // the call is a small part of its time
	}
	bonus := 0
	for i, param := range s.call.Callee().Params() {
		switch arg := s.call.Arg(i); {
		case !param.HasUses():
		case arg.IsConst() && decidesBranch(param):
			bonus += decidingBonus
		case arg.IsConst():
			bonus += constantBonus
		case isKnownObject(analysis.ObjectOf(arg)):
			bonus += objectBonus
		}
	}
	return limit + min(bonus, maxBonus)
}

// decidesBranch reports whether param is a flag, or is only switched on.
func decidesBranch(param *nir.Value) bool {
	use := param.OnlyUse()
	return param.Type() == nir.Bool || use != nil && use.Edge() == nil && edit.IsChoice(use.User())
}

func isKnownObject(v *nir.Value) bool {
	switch s := v.Symbol().(type) {
	case *nir.Func:
		return true
	case *nir.Global: // a closure that captures nothing has its code near its start
		return s.ReadOnly && slices.ContainsFunc(s.Relocs[:min(len(s.Relocs), 2)], func(r nir.Reloc) bool {
			_, isCode := r.Target.(*nir.Func)
			return isCode
		})
	}
	_, sized := analysis.ObjectSize(v)
	return sized
}

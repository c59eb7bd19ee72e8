package ipo

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
)

// DeadSymbolElimination removes the functions and globals that no exported
// symbol or artifact leads to.
//
// A target set keeps nothing alive: an internal function whose address nothing
// live takes cannot be called indirectly, so it leaves the sets too.
var DeadSymbolElimination = passes.ForModule("core.dead_symbol_elimination", removeDeadSymbols)

// need is the most that live code asks of a symbol.
type need uint8

const (
	unneeded need = iota
	called
	addressed
)

type liveness struct {
	needs    []need // by symbol id
	pending  []nir.Symbol
	indirect []*nir.Instr // the live calls that have target sets
}

func removeDeadSymbols(c *passes.Context, m *nir.Module) passes.Change {
	live := findLive(c, m)
	changed := live.narrowTargets(c)
	m.RemoveSymbols(func(s nir.Symbol) bool {
		isLive := live.needs[s.ID()] != unneeded
		if f, ok := s.(*nir.Func); ok && !isLive {
			c.Changed(f, passes.CFG)
			f.ClearBody() // frees it, though caches still know the function
		}
		changed = changed || !isLive
		return !isLive
	})
	return passes.Listed.If(changed)
}

func findLive(c *passes.Context, m *nir.Module) *liveness {
	l := &liveness{needs: make([]need, m.NumSymbols())}
	for _, f := range m.Funcs() {
		if f.Linkage == nir.Exported {
			l.mark(f, addressed)
		}
	}
	for _, g := range m.Globals() {
		if g.Linkage == nir.Exported {
			l.mark(g, addressed)
		}
	}
	for _, artifact := range m.Artifacts {
		nir.VisitFuncs(artifact.Value, func(f *nir.Func) { l.mark(f, addressed) })
	}
	for len(l.pending) > 0 {
		s := l.pending[len(l.pending)-1]
		l.pending = l.pending[:len(l.pending)-1]
		switch s := s.(type) {
		case *nir.Func:
			l.scan(c.Outline(s))
		case *nir.Global:
			for _, reloc := range s.Relocs {
				l.mark(reloc.Target, addressed)
			}
		}
	}
	return l
}

func (l *liveness) mark(s nir.Symbol, n need) {
	known := &l.needs[s.ID()]
	if *known == unneeded {
		l.pending = append(l.pending, s)
	}
	*known = max(*known, n)
}

func (l *liveness) scan(outline *analysis.Outline) {
	for _, s := range outline.Addressed {
		l.mark(s, addressed)
	}
	for _, call := range outline.Calls {
		if call.Callee != nil {
			l.mark(call.Callee, called)
		} else if len(call.Instr.Targets()) > 0 {
			l.indirect = append(l.indirect, call.Instr)
		}
	}
}

// narrowTargets takes from each set the functions that no pointer can lead to.
// A call that is left with none never runs.
func (l *liveness) narrowTargets(c *passes.Context) (changed bool) {
	narrowed := map[analysis.TargetSet][]*nir.Func{}
	var cut []*nir.Func
	for _, call := range l.indirect {
		if call.Block() == nil {
			continue // it followed a call that was cut
		}
		set := analysis.TargetSetOf(call)
		targets, ok := narrowed[set]
		if !ok {
			targets = slices.DeleteFunc(slices.Clone(call.Targets()), l.dropTarget)
			narrowed[set] = targets
		}
		switch f := call.Block().Func(); len(targets) {
		case len(call.Targets()):
			continue
		case 0:
			cutFrom(call)
			cut = append(cut, f)
		default:
			call.SetTargets(targets)
			c.Changed(f, passes.Instrs)
		}
		changed = true
	}
	for _, f := range slices.Compact(cut) {
		f.RemoveUnreachable()
		c.Changed(f, passes.CFG)
	}
	return changed
}

// dropTarget keeps an imported function, and keeps it alive: native code may hand its address out.
func (l *liveness) dropTarget(f *nir.Func) bool {
	if f.Linkage == nir.Imported {
		l.needs[f.ID()] = addressed
	}
	return l.needs[f.ID()] != addressed
}

package ipo

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
)

// heat guesses how often code runs.
type heat uint8

const (
	seldom   heat = iota // only when something goes wrong
	fewTimes             // outside any loop, in a function that nothing repeats
	often                // outside any loop, in a function that may be repeated
	inLoop
)

// findHeat gives each call its heat, callers first: a function is as hot as its hottest call.
func (n *inliner) findHeat() {
	var dom nir.DomTree
	var loops analysis.Loops
	for _, f := range slices.Backward(n.graph.BottomUp()) {
		p := n.plan(f)
		switch {
		case f.Entry() == nil:
			continue
		case f.Is(nir.Cold):
			p.heat = seldom
		case f.Name() == "main" && len(n.graph.Callers(f)) == 0:
			p.heat = fewTimes
		case !n.graph.OnlyCalled(f) || n.graph.Recursive(f) || len(n.graph.Callers(f)) == 0:
			p.heat = often
		}
		cold := coldBlocks(f)
		p.cost = measure(f, cold)
		outline := n.c.Outline(f)
		if outline.HasCycle {
			dom.Compute(f)
			loops.Compute(f, &dom)
			p.hasLoop = len(loops.InnerFirst()) > 0
		}
		p.sites = make([]site, 0, len(outline.Calls))
		for _, call := range outline.Calls {
			if call.Callee == nil {
				continue
			}
			h := p.heat
			if b := call.Instr.Block(); cold[b.ID()] {
				h = seldom
			} else if h != seldom && p.hasLoop && loops.Of(b) != nil {
				h = inLoop
			}
			callee := n.plan(call.Callee)
			p.sites, callee.heat = append(p.sites, site{call.Instr, h}), max(callee.heat, min(h, often))
		}
	}
}

// coldBlocks marks, by id, the blocks that seldom run: those that call a cold
// function, those that only an unwind enters, and those that can only end in an error.
func coldBlocks(f *nir.Func) []bool {
	cold := make([]bool, f.NumBlocks())
	hopeful := make([]int32, f.NumBlocks()) // how many of its edges may lead to a return or a loop
	var doomed []*nir.Block
	for b := range f.Blocks() {
		cold[b.ID()] = b != f.Entry() && (isHandler(b) || callsCold(b))
		if hopeful[b.ID()] = int32(len(b.Succs())); len(b.Succs()) == 0 && b.Terminator().Op() != nir.OpReturn {
			doomed = append(doomed, b)
		}
	}
	for i := 0; i < len(doomed); i++ {
		cold[doomed[i].ID()] = true
		for _, e := range doomed[i].Preds() {
			if hopeful[e.From().ID()]--; hopeful[e.From().ID()] == 0 {
				doomed = append(doomed, e.From())
			}
		}
	}
	return cold
}

func isHandler(b *nir.Block) bool {
	for _, e := range b.Preds() {
		if !e.IsUnwind() {
			return false
		}
	}
	return true
}

func callsCold(b *nir.Block) bool {
	for in := range b.Instrs() {
		if in.Op() == nir.OpCall && in.Callee().Is(nir.Cold) {
			return true
		}
	}
	return false
}

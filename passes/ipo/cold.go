package ipo

import "github.com/morphc/morphc/nir"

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

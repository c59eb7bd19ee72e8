//go:build linux

package main

import (
	"fmt"
	"path/filepath"
)

// largePrograms are Go programs that reach over 100,000 instructions of the standard library.
var largePrograms = []string{"format", "report"}

// optSides lowers a Go program, and returns the commands that optimize it. The whole processes read and write text.
func (b *bench) optSides(name string) (ourPasses, ours, theirs, theirReading command, err error) {
	source, stem := testdataFile(filepath.Join("large", name), ".go"), filepath.Join(b.folder, name)
	if _, err = interleave(1,
		command{args: []string{b.morphc, "compile", "--emit=nir", "--pipeline=none", "-o", stem + ".nir", source}},
		command{args: []string{b.morphc, "compile", "--emit=llvm", "--pipeline=none", "-o", stem + ".ll", source}},
	); err != nil {
		return
	}
	ourPasses, err = passCostCommand(stem + ".nir")
	ours = command{args: []string{b.morphc, "opt", "-O2", "-o", stem + ".out", stem + ".nir"}}
	theirs = command{args: []string{"opt-19", "-O2", "-S", "-o", stem + ".out", stem + ".ll"}}
	theirReading = command{args: []string{"opt-19", "-passes=no-op-module", "-S", "-o", stem + ".out", stem + ".ll"}}
	return
}

func (b *bench) againstOpt() error {
	var passes, processes, memory []float64
	t := b.table("program", "instructions", "our passes", "LLVM's", "morphc opt", "opt-19 -O2", "our peak", "opt's peak")
	for _, name := range largePrograms {
		ourPasses, ours, theirs, theirReading, err := b.optSides(name)
		if err != nil {
			return err
		}
		runs, err := interleave(min(b.runs, 3), ourPasses, ours, theirs, theirReading)
		if err != nil {
			return err
		}
		instrs, inOurs, err := passCost(runs[0])
		if err != nil {
			return err
		}
		if instrs <= 100_000 {
			return fmt.Errorf("%s has only %.0f instructions", name, instrs)
		}
		morphc, opt := runs[1], runs[2]
		inTheirs := opt.cpu() - runs[3].cpu()
		t.row(name, whole(instrs), seconds(inOurs), seconds(inTheirs), morphc.timing(), opt.timing(), megabytes(morphc.peak()), megabytes(opt.peak()))
		passes, processes = append(passes, inOurs/inTheirs), append(processes, morphc.cpu()/opt.cpu())
		memory = append(memory, morphc.peak()/opt.peak())
	}
	b.judge(
		atMost("our passes against LLVM's", geometricMean(passes), 0.1),
		atMost("the whole process", geometricMean(processes), 0.2),
		atMost("its peak memory", geometricMean(memory), 1))
	return nil
}

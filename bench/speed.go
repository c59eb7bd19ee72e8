//go:build linux

package main

import (
	"fmt"
	"path/filepath"
	"slices"
)

func (b *bench) againstGc() error {
	r := b.compare(goByMorphc, goByGc, "morphc", "go build")
	fmt.Println()
	t, fullest := b.table("peak memory", "morphc", "go build", "allowed"), 0.0
	for _, name := range b.programs {
		ours, theirs := b.suite[name][goByMorphc].peak(), b.suite[name][goByGc].peak()
		allowed := 1.5*theirs + 8e6
		t.row(name, megabytes(ours), megabytes(theirs), megabytes(allowed))
		fullest = max(fullest, ours/allowed)
	}
	b.judge(slices.Concat(
		r.meanAtMost("geometric mean", suite, 0.85),
		r.meanAtMost("that of the numeric kernels", kernels, 0.75),
		[]target{atMost("the worst program", r.worst(), 1.3), atMost("the worst peak over 1.5 times gc's plus 8 MB", fullest, 1)})...)
	return nil
}

func (b *bench) againstC() error {
	r := b.compare(usual, inC, "Morph", "C")
	b.judge(atMost("geometric mean", r.mean(), 1.1), atMost("the worst program", r.worst(), 1.5))
	return nil
}

func (b *bench) cppHost() error {
	r := b.compare(throughCpp, usual, "host.cpp", "host.llvm")
	b.judge(atMost("geometric mean", r.mean(), 1.1))
	return nil
}

func (b *bench) codeQuality() error {
	t := b.table("program", "both", "ours", "LLVM's", "scalar", "both/LLVM's", "ours/LLVM's", "ours/scalar")
	together, toVector, toScalar := b.suite.ratios(usual, llvmVector), b.suite.ratios(oursAlone, llvmVector), b.suite.ratios(oursAlone, llvmScalar)
	for _, name := range b.programs {
		runs := b.suite[name]
		t.row(name, runs[usual].timing(), runs[oursAlone].timing(), runs[llvmVector].timing(), runs[llvmScalar].timing(),
			ratio(together[name]), ratio(toVector[name]), ratio(toScalar[name]))
	}
	t.row("geometric mean", "", "", "", "", ratio(together.mean()), ratio(toVector.mean()), ratio(toScalar.mean()))
	b.judge(slices.Concat(
		together.meanAtMost("our passes and then LLVM's, against LLVM's alone", suite, 1),
		together.meanAtMost("the same, where allocation and dispatch are heavy", heavy, 0.85),
		toScalar.meanAtMost("our passes alone, against LLVM's without vectorizers", suite, 1.15),
		toVector.meanAtMost("our passes alone, against all of LLVM's", suite, 1.4))...)
	return nil
}

// helloWorld times the way from source to output.
func (b *bench) helloWorld() error {
	const want = "Hello, world\n"
	ours := command{args: []string{b.morphc, "run", "--backend=llvm", "-O2", testdataFile("hello", ".mx")}, want: want}
	theirs := command{
		args: []string{"sh", "-c", `clang++-19 -O2 "$0" -o "$1" && "$1"`, testdataFile("hello", ".cpp"), filepath.Join(b.folder, "hello")},
		want: want,
	}
	if _, err := ours.run(); err != nil { // fills the cache of runtime objects
		return err
	}
	runs, err := interleave(b.runs, ours, theirs)
	if err != nil {
		return err
	}
	t := b.table("hello world", "CPU", "on the clock")
	t.row("morphc run", runs[0].timing(), seconds(runs[0].wall()))
	t.row("clang++ -O2", runs[1].timing(), seconds(runs[1].wall()))
	b.judge(atMost("CPU time against clang++'s", runs[0].cpu()/runs[1].cpu(), 0.5))
	return nil
}

//go:build linux

package main

import (
	"os"
	"path/filepath"
)

// goSides are the commands that build the Go program in a folder of testdata with morphc and with gc, and those that run the results.
type goSides struct{ build, run []command }

func (b *bench) goSidesOf(folder, want string, gcFlags ...string) goSides {
	stem := testdataFile(folder, "")
	ours, theirs := filepath.Join(b.folder, "go-morphc"), filepath.Join(b.folder, "go-gc")
	return goSides{
		build: []command{b.compiler(goByMorphc, stem, ours), b.compiler(goByGc, stem, theirs, gcFlags...)},
		run:   []command{{args: []string{ours}, want: want}, {args: []string{theirs}, want: want}},
	}
}

// measure builds each side once, and then runs them.
func (s goSides) measure(runs int) ([]samples, error) {
	if _, err := interleave(1, s.build...); err != nil {
		return nil, err
	}
	return interleave(runs, s.run...)
}

func strippedSize(executable string) (float64, error) {
	if _, err := (command{args: []string{"llvm-strip-19", executable}}).run(); err != nil {
		return 0, err
	}
	info, err := os.Stat(executable)
	if err != nil {
		return 0, err
	}
	return float64(info.Size()), nil
}

func (b *bench) goBuilds() error {
	// The chain comes first, which leaves the runtime's objects in the cache.
	chain, err := b.goSidesOf("chain", "100000\n").measure(b.runs)
	if err != nil {
		return err
	}
	hello := b.goSidesOf("hello", "Hello, world\n", "-a")
	builds, err := interleave(min(b.runs, 3), hello.build...)
	if err != nil {
		return err
	}
	var sizes [2]float64
	for i, side := range hello.run {
		if sizes[i], err = strippedSize(side.args[0]); err != nil {
			return err
		}
	}
	if _, err := interleave(1, hello.run...); err != nil {
		return err
	}
	t := b.table("measure                        ", "morphc -O2", "gc      ", "ratio")
	row := func(what string, format func(float64) figure, ours, theirs float64) float64 {
		t.row(what, format(ours), format(theirs), ratio(ours/theirs))
		return ours / theirs
	}
	time := row("hello: CPU to build, gc with -a", seconds, builds[0].cpu(), builds[1].cpu())
	row("hello: largest process", megabytes, builds[0].peak(), builds[1].peak())
	size := row("hello: stripped bytes", whole, sizes[0], sizes[1])
	row("chain: CPU", seconds, chain[0].cpu(), chain[1].cpu())
	row("chain: peak memory", megabytes, chain[0].peak(), chain[1].peak())
	b.judge(
		atMost("CPU to build hello against go build -a", time, 1),
		atMost("memory to build hello in MB", builds[0].peak()/1e6, 1000),
		atMost("stripped size against gc's", size, 0.5),
		atMost("memory of 100,000 goroutines in MB", chain[0].peak()/1e6, 1500),
	)
	return nil
}

//go:build linux

package main

import (
	"fmt"
	"runtime"
)

func (b *bench) parallelSpeedUp() error {
	sides, err := b.build("parallel", usual)
	if err != nil {
		return err
	}
	inParallel := command{args: []string{sides[0].args[0], "parallel"}, want: sides[0].want}
	runs, err := interleave(b.runs, sides[0], inParallel)
	if err != nil {
		return err
	}
	t := b.table("loop", "on the clock", "CPU")
	t.row("for", seconds(runs[0].wall()), seconds(runs[0].cpu()))
	t.row("parallel for", seconds(runs[1].wall()), seconds(runs[1].cpu()))
	b.judge(atLeast(fmt.Sprint("speed-up on ", runtime.NumCPU(), " cores"), runs[0].wall()/runs[1].wall(), 1.7))
	return nil
}

func (b *bench) garbage() error {
	sides, err := b.build("garbage", usual)
	if err != nil {
		return err
	}
	runs, err := interleave(min(b.runs, 3), sides...)
	if err != nil {
		return err
	}
	b.table("program", "CPU", "peak memory").row("garbage", seconds(runs[0].cpu()), megabytes(runs[0].peak()))
	b.judge(atMost("peak memory in MB", runs[0].peak()/1e6, 100))
	return nil
}

//go:build linux

package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

// The programs of these sections time their own turns, since making their inputs takes as long as many.

func (b *bench) buildTensors(name, variant string, flags ...string) (string, error) {
	executable := filepath.Join(b.folder, name+"-"+variant)
	_, err := b.compiler(usual, programFile(name, ""), executable, flags...).run()
	return executable, err
}

func (b *bench) buildTensorRival() (string, error) {
	executable := filepath.Join(b.folder, "tensors-cpp")
	_, err := command{args: []string{
		"clang++-19", "-std=c++17", "-O2", "-DNDEBUG", "-ffp-contract=off", "-I/usr/include/eigen3",
		programFile("tensors", ".cpp"), "-lopenblas", "-o", executable,
	}}.run()
	return executable, err
}

// onCores limits a program to that many processors, and so threads.
func onCores(cores int, args ...string) command {
	return command{args: append([]string{"taskset", "--cpu-list", fmt.Sprint("0-", cores-1)}, args...)}
}

// turnTimes returns the median seconds of a turn for each side. All must print the same checksum.
func turnTimes(runs int, sides ...command) ([]float64, error) {
	all, err := interleave(runs, sides...)
	if err != nil {
		return nil, err
	}
	want, _, _ := strings.Cut(all[0][0].output, "\n")
	medians := make([]float64, len(sides))
	for i, side := range all {
		var times []float64
		for _, s := range side {
			checksum, rest, _ := strings.Cut(s.output, "\n")
			time, err := strconv.ParseFloat(strings.TrimSpace(rest), 64)
			if checksum != want || err != nil {
				return nil, fmt.Errorf("%s printed\n%sand not the checksum %s and a time", sides[i].args, s.output, want)
			}
			times = append(times, time)
		}
		medians[i] = median(times)
	}
	return medians, nil
}

func (b *bench) fusion() error {
	const turns, tensorBytes = "30", 4 << 24
	fused, errFused := b.buildTensors("fusion", "fused")
	unfused, errUnfused := b.buildTensors("fusion", "unfused", "--pipeline", "basic")
	eigen, errEigen := b.buildTensorRival()
	if err := errors.Join(errFused, errUnfused, errEigen); err != nil {
		return err
	}
	times, err := turnTimes(b.runs, onCores(1, eigen, "fusion", turns),
		onCores(1, fused, turns), onCores(2, fused, turns), onCores(1, unfused, turns), onCores(2, unfused, turns))
	if err != nil {
		return err
	}
	t := b.table("one turn", "one thread", "two threads")
	t.row("fused", milliseconds(times[1]), milliseconds(times[2]))
	t.row("not fused", milliseconds(times[3]), milliseconds(times[4]))
	t.row("Eigen", milliseconds(times[0]), "")
	long, err := command{args: []string{fused, "1000"}}.run()
	if err != nil {
		return err
	}
	b.judge(
		atLeast("speed-up from fusion on one thread", times[3]/times[1], 1.7),
		atLeast("speed-up from fusion on two threads", times[4]/times[2], 1.7),
		atMost("time against Eigen's on one thread", times[1]/times[0], 1.1),
		atLeast("speed-up over Eigen on two threads", times[0]/times[2], 1.5),
		atMost("peak memory of 1,000 turns, in tensors", long.peak/tensorBytes, 10),
	)
	return nil
}

func (b *bench) dense() error {
	const turns = "40"
	ours, errOurs := b.buildTensors("dense", "fused")
	bare, errBare := b.buildTensorRival()
	if err := errors.Join(errOurs, errBare); err != nil {
		return err
	}
	t := b.table("one turn", "morphc", "cblas_sgemm", "ratio")
	var targets []target
	for i, threads := range []string{"one thread", "two threads"} {
		times, err := turnTimes(b.runs, onCores(i+1, ours, turns), onCores(i+1, bare, "dense", turns))
		if err != nil {
			return err
		}
		t.row(threads, milliseconds(times[0]), milliseconds(times[1]), ratio(times[0]/times[1]))
		targets = append(targets, atMost("time against cblas_sgemm's on "+threads, times[0]/times[1], 1.1))
	}
	b.judge(targets...)
	return nil
}

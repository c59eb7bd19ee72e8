//go:build linux

package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/internal/gcpace"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/nir"
)

// printPassCost runs the -O2 passes once, in a process as fresh as morphc's would be.
// It prints the instructions that they were given and the CPU seconds of all threads.
func printPassCost(subject string) error {
	gcpace.Start()
	compiler, err := driver.New(driver.Config{Packages: morphs.Standard()})
	if err != nil {
		return err
	}
	m, err := unoptimized(compiler, subject)
	if err != nil {
		return err
	}
	size, start := countInstrs(m), cpuTime()
	if _, err := compiler.Optimize(context.Background(), m, driver.Options{Level: driver.O2, Verified: true}); err != nil {
		return err
	}
	fmt.Println(size, (cpuTime() - start).Seconds())
	return nil
}

func unoptimized(compiler *driver.Compiler, subject string) (*nir.Module, error) {
	name, size, _ := strings.Cut(subject, ":")
	if generate := shapes[name]; generate != nil {
		n, err := strconv.Atoi(size)
		if err != nil {
			return nil, err
		}
		return generate(n)
	}
	return compiler.Compile(context.Background(), driver.Input{Path: subject}, driver.Options{Level: driver.O0})
}

func countInstrs(m *nir.Module) (n int) {
	for _, f := range m.Funcs() {
		for range f.Instrs() {
			n++
		}
	}
	return n
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func passCostCommand(subject string) (command, error) {
	self, err := os.Executable()
	return command{args: []string{self, "-optimize", subject}}, err
}

// passCost reads what printPassCost printed.
func passCost(runs samples) (instrs, cpu float64, err error) {
	times := make([]float64, len(runs))
	for i, s := range runs {
		if _, err := fmt.Sscan(s.output, &instrs, &times[i]); err != nil {
			return 0, 0, err
		}
	}
	return instrs, median(times), nil
}

func (b *bench) passTime() error {
	t := b.table("program", "instructions", "our passes", "LLVM's passes", "ratio")
	var ratios []float64
	for _, name := range b.programs {
		code := filepath.Join(b.folder, name+".ll")
		emit := command{args: []string{b.morphc, "compile", "--emit=llvm", "--pipeline", "none", "-o", code, suiteFile(name, ".mx")}}
		if _, err := emit.run(); err != nil {
			return err
		}
		optimize, err := passCostCommand(suiteFile(name, ".mx"))
		if err != nil {
			return err
		}
		// What opt takes to start and to read the file is not time in its passes.
		opt := func(pipeline string) command {
			return command{args: []string{"opt-19", pipeline, "-disable-output", "-disable-verify", code}}
		}
		runs, err := interleave(3*b.runs, optimize, opt("-O2"), opt("-passes=no-op-module"))
		if err != nil {
			return err
		}
		instrs, ours, err := passCost(runs[0])
		if err != nil {
			return err
		}
		llvm := runs[1].cpu() - runs[2].cpu()
		ratios = append(ratios, ours/llvm)
		t.row(name, whole(instrs), milliseconds(ours), milliseconds(llvm), ratio(ours/llvm))
	}
	t.row("geometric mean", "", "", "", ratio(geometricMean(ratios)))
	b.judge(atMost("our passes against LLVM's", geometricMean(ratios), 0.1))
	return nil
}

func (b *bench) scaling() error {
	t := b.table("shape", "instructions", "CPU", "peak memory", "bytes each")
	var targets []target
	for _, shape := range []string{"many", "huge"} {
		var sides []command
		for _, size := range []string{"100000", "1000000"} {
			side, err := passCostCommand(shape + ":" + size)
			if err != nil {
				return err
			}
			sides = append(sides, side)
		}
		runs, err := interleave(min(b.runs, 3), sides...)
		if err != nil {
			return err
		}
		var instrs, cpu [2]float64
		for i := range runs {
			if instrs[i], cpu[i], err = passCost(runs[i]); err != nil {
				return err
			}
			t.row(shape, whole(instrs[i]), seconds(cpu[i]), megabytes(runs[i].peak()), whole(runs[i].peak()/instrs[i]))
		}
		targets = append(targets,
			atMost(shape+": time for ten times the instructions", cpu[1]/cpu[0], 12),
			atMost(shape+": memory for ten times the instructions", runs[1].peak()/runs[0].peak(), 12),
			atMost(shape+": bytes an instruction", runs[1].peak()/instrs[1], 500))
	}
	b.judge(targets...)
	return nil
}

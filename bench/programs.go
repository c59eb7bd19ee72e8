//go:build linux

package main

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// suite names the programs that the geometric means are taken over.
var suite = []string{
	"binarytrees", "fannkuch", "mandelbrot", "matmul", "nbody", "raytrace", "sieve", "sortmap", "spectralnorm", "vm",
}

func programFile(name, extension string) string {
	return filepath.Join("bench", "programs", name+extension)
}

// A way is one way to build a Morph program.
type way struct {
	name  string
	flags []string
	env   []string
}

var (
	usual      = way{name: "usual"}
	oursAlone  = way{name: "ours", flags: []string{"--llvm-opt=false"}}
	llvmVector = way{name: "vector", flags: []string{"--pipeline", "none"}}
	llvmScalar = way{name: "scalar", flags: llvmVector.flags, env: []string{"MORPHC_LLVMFLAGS=-fno-vectorize -fno-slp-vectorize"}}
)

// build builds a program in each way, and returns the commands that run it and check its output.
func (b *bench) build(name string, ways ...way) (sides []command, err error) {
	want, err := os.ReadFile(programFile(name, ".out"))
	if err != nil {
		return nil, err
	}
	for _, w := range ways {
		executable := filepath.Join(b.folder, name+"-"+w.name)
		args := slices.Concat([]string{b.morphc, "build", "--backend=llvm", "-O2", "-o", executable}, w.flags, []string{programFile(name, ".mx")})
		if _, err := (command{args: args, env: w.env}).run(); err != nil {
			return nil, err
		}
		sides = append(sides, command{args: []string{executable}, want: string(want)})
	}
	return sides, nil
}

func (b *bench) againstC() error {
	t := newTable("program", "morphc -O2", "clang -O2", "ratio")
	var targets []target
	for _, name := range []string{"nbody", "spectralnorm"} {
		sides, err := b.build(name, usual)
		if err != nil {
			return err
		}
		inC := command{args: []string{filepath.Join(b.folder, name+"-c")}, want: sides[0].want}
		// Fused multiplication would change the last digits on a machine that has it.
		compile := command{args: []string{"clang-19", "-O2", "-ffp-contract=off", programFile(name, ".c"), "-lm", "-o", inC.args[0]}}
		if _, err := compile.run(); err != nil {
			return err
		}
		runs, err := interleave(b.runs, sides[0], inC)
		if err != nil {
			return err
		}
		morph, c := runs[0].cpu(), runs[1].cpu()
		t.row(name, seconds(morph), seconds(c), ratio(morph/c))
		targets = append(targets, atMost(name+" against C", morph/c, 1.3))
	}
	b.judge(targets...)
	return nil
}

func (b *bench) codeQuality() error {
	t := newTable("program", "ours", "LLVM's", "vectorized", "both", "ours/LLVM's", "ours/vectorized", "both/vectorized")
	var toScalar, toVector, together []float64
	for _, name := range suite {
		sides, err := b.build(name, oursAlone, llvmScalar, llvmVector, usual)
		if err != nil {
			return err
		}
		runs, err := interleave(b.runs, sides...)
		if err != nil {
			return err
		}
		ours, scalar, vector, both := runs[0].cpu(), runs[1].cpu(), runs[2].cpu(), runs[3].cpu()
		toScalar, toVector, together = append(toScalar, ours/scalar), append(toVector, ours/vector), append(together, both/vector)
		t.row(name, seconds(ours), seconds(scalar), seconds(vector), seconds(both), ratio(ours/scalar), ratio(ours/vector), ratio(both/vector))
	}
	t.row("geometric mean", "", "", "", "", ratio(geometricMean(toScalar)), ratio(geometricMean(toVector)), ratio(geometricMean(together)))
	b.judge(atMost("ours against LLVM's without vectorizers", geometricMean(toScalar), 1.3))
	return nil
}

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
	t := newTable("loop", "on the clock", "CPU")
	t.row("for", seconds(runs[0].wall()), seconds(runs[0].cpu()))
	t.row("parallel for", seconds(runs[1].wall()), seconds(runs[1].cpu()))
	b.judge(atLeast("speed-up on "+whole(float64(runtime.NumCPU()))+" cores", runs[0].wall()/runs[1].wall(), 1.7))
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
	newTable("program", "CPU", "peak memory").row("garbage", seconds(runs[0].cpu()), megabytes(runs[0].peak()))
	b.judge(atMost("peak memory in MB", runs[0].peak()/1e6, 100))
	return nil
}

//go:build linux

package main

import (
	"os"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"
)

var typescriptSuite = []string{"nbody", "spectralnorm", "fannkuch", "sieve", "binarytrees", "raytrace"}

// typescriptSides builds a program, and returns it with Node on the same file. Node gets
// it with the types stripped beforehand, and what it prints is what both must print.
func (b *bench) typescriptSides(name string) (ours, node command, err error) {
	path, executable := filepath.Join("bench", "typescript", name+".ts"), filepath.Join(b.folder, name+"-ts")
	text, err := os.ReadFile(path)
	if err != nil {
		return ours, node, err
	}
	if err := os.WriteFile(executable+".mjs", api.Transform(string(text), api.TransformOptions{Loader: api.LoaderTS}).Code, 0o666); err != nil {
		return ours, node, err
	}
	for _, step := range [][]string{{b.morphc, "build", "--backend=llvm", "-o", executable, path}, {"strip", executable}} {
		if _, err := (command{args: step}).run(); err != nil {
			return ours, node, err
		}
	}
	node = command{args: []string{"node", executable + ".mjs"}}
	first, err := node.run()
	node.want = first.output
	return command{args: []string{executable}, want: first.output}, node, err
}

func (b *bench) againstNode() error {
	t := newTable("program", "morphc", "Node", "ratio", "morphc, peak", "Node, peak", "ratio")
	var times []float64
	var memory float64
	for _, name := range typescriptSuite {
		ours, node, err := b.typescriptSides(name)
		if err != nil {
			return err
		}
		runs, err := interleave(b.runs, ours, node)
		if err != nil {
			return err
		}
		time, peak := runs[0].cpu()/runs[1].cpu(), runs[0].peak()/runs[1].peak()
		times, memory = append(times, time), max(memory, peak)
		t.row(name, seconds(runs[0].cpu()), seconds(runs[1].cpu()), ratio(time), megabytes(runs[0].peak()), megabytes(runs[1].peak()), ratio(peak))
	}
	b.judge(atMost("CPU time over Node's, geometric mean", geometricMean(times), 1.5), atMost("peak memory over Node's, the worst", memory, 0.5))
	return nil
}

func (b *bench) typescriptHello() error {
	ours, node, err := b.typescriptSides("hello")
	if err != nil {
		return err
	}
	file, err := os.Stat(ours.args[0])
	if err != nil {
		return err
	}
	runs, err := interleave(10*b.runs, ours, node)
	if err != nil {
		return err
	}
	t := newTable("start to exit", "on the clock", "CPU")
	t.row("morphc", milliseconds(runs[0].wall()), milliseconds(runs[0].cpu()))
	t.row("Node", milliseconds(runs[1].wall()), milliseconds(runs[1].cpu()))
	b.judge(atLeast("Node's time on the clock over ours", runs[1].wall()/runs[0].wall(), 25), atMost("stripped size in KB", float64(file.Size())/1e3, 100))
	return nil
}

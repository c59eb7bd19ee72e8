//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"time"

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
	// Node's start takes twice as long if the environment gives it certificates to load.
	node = command{args: []string{"node", executable + ".mjs"}, env: []string{"NODE_EXTRA_CA_CERTS=", "NODE_OPTIONS="}}
	first, err := node.run()
	node.want = first.output
	return command{args: []string{executable}, want: first.output}, node, err
}

func (b *bench) againstNode() error {
	t := b.table("program", "morphc", "Node", "ratio", "morphc, peak", "Node, peak", "ratio")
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
		cpu, peak := runs[0].cpu()/runs[1].cpu(), runs[0].peak()/runs[1].peak()
		times, memory = append(times, cpu), max(memory, peak)
		t.row(name, seconds(runs[0].cpu()), seconds(runs[1].cpu()), ratio(cpu), megabytes(runs[0].peak()), megabytes(runs[1].peak()), ratio(peak))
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
	if _, err := ours.run(); err != nil {
		return err
	}
	// These are started directly: what measures the other commands takes about as long as ours does.
	var times [2][]float64
	for range 10 * b.runs {
		for i, side := range []command{ours, node} {
			cmd := exec.Command(side.args[0], side.args[1:]...)
			cmd.Env = append(os.Environ(), side.env...)
			start := time.Now()
			if err := cmd.Run(); err != nil {
				return err
			}
			times[i] = append(times[i], time.Since(start).Seconds())
		}
	}
	fast, slow := median(times[0]), median(times[1])
	b.table("program", "morphc", "Node").row("start to exit", milliseconds(fast), milliseconds(slow))
	b.judge(atLeast("Node's time over ours", slow/fast, 25), atMost("stripped size in KB", float64(file.Size())/1e3, 100))
	return nil
}

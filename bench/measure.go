//go:build linux

package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// command is one side of a comparison, or a step in building one.
type command struct {
	args []string
	env  []string
	want string // what it must print; "" for anything
}

// sample is what one run of a command took. Times are in seconds.
type sample struct {
	cpu, wall float64
	peak      float64 // its most resident memory, in bytes
	output    string
}

func (c command) run() (sample, error) {
	var stdout, stderr strings.Builder
	// Linux counts a child's peak from the size of its parent, so the parent is GNU time, which is small.
	cmd := exec.Command("time", append([]string{"--format=\n%M"}, c.args...)...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), c.env...), &stdout, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return sample{}, fmt.Errorf("%s: %w\n%s", c.args, err, &stderr)
	}
	wall, state := time.Since(start), cmd.ProcessState
	if c.want != "" && stdout.String() != c.want {
		return sample{}, fmt.Errorf("%s printed\n%sand not\n%s", c.args, &stdout, c.want)
	}
	report := strings.TrimSpace(stderr.String())
	kibibytes, err := strconv.ParseFloat(report[strings.LastIndexByte(report, '\n')+1:], 64)
	return sample{
		cpu:    (state.UserTime() + state.SystemTime()).Seconds(),
		wall:   wall.Seconds(),
		peak:   kibibytes * 1024,
		output: stdout.String(),
	}, err
}

// samples are all the runs of one side.
type samples []sample

// interleave runs each side in turn, again and again, so that a slow spell of the machine hits them alike.
func interleave(runs int, sides ...command) ([]samples, error) {
	all := make([]samples, len(sides))
	for range runs {
		for i, side := range sides {
			s, err := side.run()
			if err != nil {
				return nil, err
			}
			all[i] = append(all[i], s)
		}
	}
	return all, nil
}

func (all samples) each(measure func(sample) float64) []float64 {
	values := make([]float64, len(all))
	for i, s := range all {
		values[i] = measure(s)
	}
	return values
}

func (all samples) timing() figure { return timing(all.each(func(s sample) float64 { return s.cpu })) }
func (all samples) cpu() float64   { return all.timing().Value }
func (all samples) wall() float64  { return median(all.each(func(s sample) float64 { return s.wall })) }
func (all samples) peak() float64  { return median(all.each(func(s sample) float64 { return s.peak })) }

func spread(values []float64) float64 {
	return (slices.Max(values) - slices.Min(values)) / 2 / median(values)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}

//go:build linux

package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

func offscreen(side command, frames int) command {
	side.env = []string{"MORPH_GRAPHICS_MODE=offscreen", fmt.Sprint("MORPH_GRAPHICS_FRAMES=", frames)}
	return side
}

func (b *bench) graphics() error {
	draws, err := b.manyDraws()
	if err != nil {
		return err
	}
	fmt.Println()
	growth, err := b.resourceChurn()
	if err == nil {
		b.judge(append(draws, growth)...)
	}
	return err
}

// manyDraws compares whole runs, start-up included. Both sides print a sum of their last frame's pixels.
func (b *bench) manyDraws() ([]target, error) {
	const frames = 200
	sides, err := b.build("draws", usual)
	if err != nil {
		return nil, err
	}
	libraries, err := command{args: []string{"pkg-config", "--cflags", "--libs", "sdl2", "opengl"}}.run()
	if err != nil {
		return nil, err
	}
	rival := command{args: []string{filepath.Join(b.folder, "draws-c"), fmt.Sprint(frames)}, want: sides[0].want}
	compile := b.compiler(inC, programFile("draws", ""), rival.args[0])
	compile.args = append(compile.args, strings.Fields(libraries.output)...)
	if _, err := compile.run(); err != nil {
		return nil, err
	}
	runs, err := interleave(b.runs, offscreen(sides[0], frames), rival)
	if err != nil {
		return nil, err
	}
	t := b.table("5,000 draws a frame", "on the clock", "CPU a frame")
	for i, name := range []string{"Morph", "C and OpenGL"} {
		t.row(name, milliseconds(runs[i].wall()/frames), milliseconds(runs[i].cpu()/frames))
	}
	return []target{
		atMost("against C, on the clock", runs[0].wall()/runs[1].wall(), 1.15),
		atMost("against C, in CPU time", runs[0].cpu()/runs[1].cpu(), 1.15),
	}, nil
}

// resourceChurn compares the peak of a short run, which has had many collections, with that of a run 5,000 frames longer.
func (b *bench) resourceChurn() (target, error) {
	sides, err := b.build("churn", usual)
	if err != nil {
		return target{}, err
	}
	runs, err := interleave(min(b.runs, 3), offscreen(sides[0], 1000), offscreen(sides[0], 6000))
	if err != nil {
		return target{}, err
	}
	t := b.table("making and dropping", "peak memory")
	t.row("1,000 frames", megabytes(runs[0].peak()))
	t.row("6,000 frames", megabytes(runs[1].peak()))
	return atMost("peak after 5,000 more frames, as a ratio", runs[1].peak()/runs[0].peak(), 1.02), nil
}

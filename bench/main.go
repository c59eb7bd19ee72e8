//go:build linux

// Command bench measures morphc and the code that it makes. Run it from the
// root of the repository, with the names of the sections wanted, or none for all:
//
//	go run ./bench [-runs N] [SECTION...]
//
// It builds every side of each comparison, checks what each prints, and
// interleaves the runs. docs/performance.md explains the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// A section prints one table, and the verdicts on its targets.
type section struct {
	name, title string
	run         func(*bench) error
}

var sections = []section{
	{"c", "Morph against C under clang -O2", (*bench).againstC},
	{"code", "Code from our passes against code from LLVM's", (*bench).codeQuality},
	{"passes", "Time in our passes against time in LLVM's", (*bench).passTime},
	{"scale", "The passes on large modules", (*bench).scaling},
	{"check", "morphc check on large files", (*bench).checkSpeed},
	{"builder", "Building NIR from Go", (*bench).builderSpeed},
	{"parallel", "parallel for", (*bench).parallelSpeedUp},
	{"garbage", "Allocating 10 GB of short-lived objects", (*bench).garbage},
	{"fusion", "NN.ReLU(a * b + c) * d on 16M floats", (*bench).fusion},
	{"dense", "NN.ReLU(x @ w + bias) at 1024", (*bench).dense},
	{"graphics", "Drawing off-screen with OpenGL", (*bench).graphics},
	{"gobuild", "Building a Go hello world, and 100,000 goroutines", (*bench).goBuilds},
	{"go", "Go programs against gc", (*bench).goPrograms},
	{"marko", "Markup against Marko", (*bench).againstMarko},
	{"templates", "Large templates", (*bench).markupScale},
}

// bench is what the sections share.
type bench struct {
	runs   int
	folder string // for what is built
	morphc string
	missed int // how many targets were not met
}

func main() {
	runs := flag.Int("runs", 5, "how often to run each side")
	optimize := flag.String("optimize", "", "only run the passes on a Morph `file`, or on many:N or huge:N instructions, and print their cost")
	flag.Parse()
	var err error
	if *optimize != "" {
		err = printPassCost(*optimize)
	} else {
		err = runSections(flag.Args(), *runs)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func runSections(names []string, runs int) error {
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	if runs < 1 {
		return errors.New("-runs must be at least 1")
	}
	folder, err := os.MkdirTemp("", "morphc-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	b := &bench{runs: runs, folder: folder, morphc: filepath.Join(folder, "morphc")}
	if _, err := (command{args: []string{"go", "build", "-o", b.morphc, "./cmd/morphc"}}).run(); err != nil {
		return err
	}
	for _, s := range chosen {
		fmt.Printf("## %s (%s)\n\n", s.title, s.name)
		if err := s.run(b); err != nil {
			return err
		}
		fmt.Println()
	}
	// A busy machine can miss a target, so that is not an error as a wrong output is.
	fmt.Printf("Targets missed: %d\n", b.missed)
	return nil
}

func choose(names []string) (chosen []section, err error) {
	if len(names) == 0 {
		return sections, nil
	}
	for _, name := range names {
		i := slices.IndexFunc(sections, func(s section) bool { return s.name == name })
		if i < 0 {
			var known []string
			for _, s := range sections {
				known = append(known, s.name)
			}
			return nil, fmt.Errorf("there is no section %q: choose from %v", name, known)
		}
		chosen = append(chosen, sections[i])
	}
	return chosen, nil
}

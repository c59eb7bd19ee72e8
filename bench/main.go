//go:build linux

// Command bench measures morphc and the code that it makes. Run it from the
// root of the repository, with the names of the sections wanted, or none for all:
//
//	go run ./bench [-runs N] [-programs NAME,NAME] [-o FOLDER] [SECTION...]
//
// It builds every side of each comparison, checks what each prints, and
// interleaves the runs. It prints Markdown, and writes the same figures to
// bench.json and a chart to speed.svg. docs/performance.md explains the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A section prints one table, and the verdicts on its targets.
type section struct {
	name, title string
	run         func(*bench) error
}

var sections = []section{
	{"go", "Go programs against gc", (*bench).againstGc},
	{"c", "Morph against C under clang -O2", (*bench).againstC},
	{"code", "Code from our passes against code from LLVM's", (*bench).codeQuality},
	{"cpp", "The C++ host against the LLVM host", (*bench).cppHost},
	{"opt", "morphc opt against opt-19 on large Go programs", (*bench).againstOpt},
	{"hello", "Building and running a hello world", (*bench).helloWorld},
	{"passes", "Time in our passes against time in LLVM's, on small Morph programs", (*bench).passTime},
	{"scale", "The passes on large modules", (*bench).scaling},
	{"check", "morphc check on large files", (*bench).checkSpeed},
	{"builder", "Building NIR from Go", (*bench).builderSpeed},
	{"parallel", "parallel for", (*bench).parallelSpeedUp},
	{"garbage", "Allocating 10 GB of short-lived objects", (*bench).garbage},
	{"fusion", "NN.ReLU(a * b + c) * d on 16M floats", (*bench).fusion},
	{"dense", "NN.ReLU(x @ w + bias) at 1024", (*bench).dense},
	{"graphics", "Drawing off-screen with OpenGL", (*bench).graphics},
	{"gobuild", "Building a Go hello world, and 100,000 goroutines", (*bench).goBuilds},
	{"marko", "Markup against Marko", (*bench).againstMarko},
	{"templates", "Large templates", (*bench).markupScale},
	{"components", "Component apps", (*bench).components},
	{"reload", "From a save to the screen, under morphc dev", (*bench).reloading},
	{"node", "TypeScript against Node", (*bench).againstNode},
	{"tshello", "A TypeScript hello world", (*bench).typescriptHello},
}

// bench is what the sections share.
type bench struct {
	runs     int
	programs []string // those of the suite that are measured
	folder   string   // for what is built
	morphc   string
	suite    suiteRuns
	results  []*result
	missed   int // how many targets were not met
}

func main() {
	runs := flag.Int("runs", 5, "how often to run each side")
	programs := flag.String("programs", strings.Join(suite, ","), "the `programs` of the suite to measure")
	output := flag.String("o", "out", "the `folder` for bench.json and speed.svg")
	optimize := flag.String("optimize", "", "only run the passes on a `file`, or on many:N or huge:N instructions, and print their cost")
	flag.Parse()
	var err error
	if *optimize != "" {
		err = printPassCost(*optimize)
	} else {
		b := &bench{runs: *runs, programs: strings.Split(*programs, ",")}
		err = b.run(flag.Args(), *output)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) run(names []string, output string) error {
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	if b.runs < 1 {
		return errors.New("-runs must be at least 1")
	}
	for _, name := range b.programs {
		if !slices.Contains(suite, name) {
			return fmt.Errorf("there is no program %q: choose from %v", name, suite)
		}
	}
	if b.folder, err = os.MkdirTemp("", "morphc-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.folder)
	b.morphc = filepath.Join(b.folder, "morphc")
	if _, err := (command{args: []string{"go", "build", "-o", b.morphc, "./cmd/morphc"}}).run(); err != nil {
		return err
	}
	ways := waysOf(chosen)
	if err := b.runSuite(ways); err != nil {
		return err
	}
	// What was measured before a section failed is still worth having.
	err = b.runSections(chosen)
	return errors.Join(err, b.save(output, ways))
}

func (b *bench) runSections(chosen []section) error {
	for _, s := range chosen {
		fmt.Printf("## %s (%s)\n\n", s.title, s.name)
		b.results = append(b.results, &result{Name: s.name, Title: s.title})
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

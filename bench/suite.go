//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// The suite's programs each have a folder in testdata/suite, with the same job written in Go, Morph and C.
var (
	kernels = []string{"fannkuch", "mandelbrot", "matmul", "nbody", "sieve", "spectralnorm"}
	// heavy are those that mostly allocate, and call through interfaces and closures.
	heavy = []string{"binarytrees", "json", "raytrace", "sortmap", "vm"}
	suite = slices.Concat(kernels, heavy, []string{"compress", "dynamic", "logs", "routes"})
)

func suiteFile(name, extension string) string {
	return testdataFile(filepath.Join("suite", name), extension)
}

// suiteWays has the builds that each section compares. Sections that run together share their builds and runs.
var suiteWays = map[string][]*way{
	"go":   {goByMorphc, goByGc},
	"c":    {usual, inC},
	"code": {usual, oursAlone, llvmScalar, llvmVector},
	"cpp":  {usual, throughCpp},
}

func waysOf(chosen []section) (ways []*way) {
	for _, s := range chosen {
		for _, w := range suiteWays[s.name] {
			if !slices.Contains(ways, w) {
				ways = append(ways, w)
			}
		}
	}
	return ways
}

// suiteRuns holds the runs of each program, by the way that it was built.
type suiteRuns map[string]map[*way]samples

func (b *bench) runSuite(ways []*way) error {
	if len(ways) == 0 {
		return nil
	}
	b.suite = suiteRuns{}
	for i, name := range b.programs {
		fmt.Fprintf(os.Stderr, "measuring %s (%d of %d)\n", name, i+1, len(b.programs))
		stem := suiteFile(name, "")
		sides, err := b.buildEach(name, stem, filepath.Join(filepath.Dir(stem), "expected.txt"), ways)
		if err != nil {
			return err
		}
		runs, err := interleave(b.runs, sides...)
		if err != nil {
			return err
		}
		b.suite[name] = map[*way]samples{}
		for i, w := range ways {
			b.suite[name][w] = runs[i]
		}
	}
	return nil
}

// ratios has, for each program, the CPU time of one way over that of another.
type ratios map[string]float64

func (runs suiteRuns) ratios(ours, theirs *way) ratios {
	all := ratios{}
	for name, sides := range runs {
		all[name] = sides[ours].cpu() / sides[theirs].cpu()
	}
	return all
}

// among returns the ratios of those of the programs that were measured.
func (r ratios) among(programs []string) (values []float64) {
	for _, name := range programs {
		if value, measured := r[name]; measured {
			values = append(values, value)
		}
	}
	return values
}

func (r ratios) mean() float64  { return geometricMean(r.among(suite)) }
func (r ratios) worst() float64 { return slices.Max(r.among(suite)) }

// meanAtMost is the target for a group of programs, or nothing if none of them was measured.
func (r ratios) meanAtMost(what string, group []string, bound float64) []target {
	if values := r.among(group); values != nil {
		return []target{atMost(what, geometricMean(values), bound)}
	}
	return nil
}

// compare prints the times of two ways, and returns their ratios.
func (b *bench) compare(ours, theirs *way, oursHeading, theirsHeading string) ratios {
	t, r := b.table("program", oursHeading, theirsHeading, "ratio"), b.suite.ratios(ours, theirs)
	for _, name := range b.programs {
		t.row(name, b.suite[name][ours].timing(), b.suite[name][theirs].timing(), ratio(r[name]))
	}
	t.row("geometric mean", "", "", ratio(r.mean()))
	return r
}

//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/morphs"
)

// storefront is a page of 100 lines that uses most of the markup language.
const storefront = "tests/markup/testdata/cases/storefront"

var markupHosts = []string{"html", "react", "solid"} // Astro refuses the page's <define>

func (b *bench) againstMarko() error {
	page := filepath.Join(b.folder, "storefront.mjs")
	if _, err := (command{args: []string{b.morphc, "compile", storefront + ".mx", "-o", page}}).run(); err != nil {
		return err
	}
	measured, err := command{args: []string{"node", "tests/markup/measure.js", storefront, page}, env: []string{"NODE_ENV=production"}}.run()
	if err != nil {
		return err
	}
	var node struct {
		Compile      float64
		Small, Large [2]float64 // Marko's output, and ours
	}
	if err := json.Unmarshal([]byte(measured.output), &node); err != nil {
		return err
	}
	compile, err := b.warmCompile(storefront + ".mx")
	if err != nil {
		return err
	}
	t := b.table("CPU time, warm       ", "Marko   ", "morphc  ")
	for _, row := range []struct {
		name  string
		times [2]float64
	}{{"compile the page", [2]float64{node.Compile, compile}}, {"render it", node.Small}, {"render 1,000 products", node.Large}} {
		t.row(row.name, microseconds(row.times[0]), microseconds(row.times[1]))
	}
	b.judge(
		atLeast("Marko's compile time over ours", node.Compile/compile, 50),
		atMost("our render time over Marko's, the worse of the two", max(node.Small[1]/node.Small[0], node.Large[1]/node.Large[0]), 1))
	return nil
}

// warmCompile returns the CPU seconds that this process takes to compile a template's text for the html host.
func (b *bench) warmCompile(path string) (float64, error) {
	const calls = 1000
	compiler, err := driver.New(driver.Config{Packages: morphs.Standard()})
	if err != nil {
		return 0, err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	var times []float64
	for range b.runs {
		start := cpuTime()
		for range calls {
			program, err := compiler.Check(context.Background(), driver.Input{Path: path, Text: text})
			if err == nil {
				err = program.Emit("html", io.Discard)
			}
			if err != nil {
				return 0, err
			}
		}
		times = append(times, (cpuTime()-start).Seconds()/calls)
	}
	return median(times), nil
}

// markupScale compiles the page's body, repeated, with its source map.
func (b *bench) markupScale() error {
	text, err := os.ReadFile(storefront + ".mx")
	if err != nil {
		return err
	}
	head, body, _ := strings.Cut(string(text), "<header")
	body = "<header" + body
	sizes := []int{1e6, 10e6}
	var paths []string
	for _, size := range sizes {
		path := filepath.Join(b.folder, fmt.Sprint("page", size, ".mx"))
		if err := os.WriteFile(path, []byte(head+strings.Repeat(body, size/len(body))), 0o666); err != nil {
			return err
		}
		paths = append(paths, path)
	}
	t := b.table("Host", "1 MB, CPU", "10 MB, CPU", "1 MB, peak", "10 MB, peak")
	var time, memory float64
	for _, host := range markupHosts {
		var sides []command
		for _, path := range paths {
			sides = append(sides, command{args: []string{b.morphc, "compile", "--emit=" + host, path, "-o", path + ".out"}})
		}
		runs, err := interleave(b.runs, sides...)
		if err != nil {
			return err
		}
		t.row(host, seconds(runs[0].cpu()), seconds(runs[1].cpu()), megabytes(runs[0].peak()), megabytes(runs[1].peak()))
		time, memory = max(time, runs[1].cpu()/runs[0].cpu()), max(memory, runs[1].peak()/runs[0].peak())
	}
	b.judge(atMost("time for ten times the text, on the worst host", time, 12), atMost("memory for ten times the text, on the worst host", memory, 12))
	return nil
}

//go:build linux

package main

import (
	"fmt"
	"strings"
)

// table prints Markdown a row at a time, so that a long section shows its progress.
type table struct{ widths []int }

func newTable(headings ...string) table {
	var t table
	var rules []string
	for i, heading := range headings {
		width := max(len(heading), 8)
		rule := strings.Repeat("-", width-1) + ":"
		if i == 0 {
			width = max(width, 14)
			rule = strings.Repeat("-", width)
		}
		t.widths, rules = append(t.widths, width), append(rules, rule)
	}
	t.row(headings...)
	t.row(rules...)
	return t
}

func (t table) row(cells ...string) {
	fmt.Printf("| %-*s |", t.widths[0], cells[0])
	for i, cell := range cells[1:] {
		fmt.Printf(" %*s |", t.widths[i+1], cell)
	}
	fmt.Println()
}

func seconds(s float64) string      { return fmt.Sprintf("%.3f s", s) }
func milliseconds(s float64) string { return fmt.Sprintf("%.1f ms", s*1e3) }
func megabytes(n float64) string    { return fmt.Sprintf("%.1f MB", n/1e6) }
func ratio(r float64) string        { return fmt.Sprintf("%.3f", r) }
func whole(n float64) string        { return fmt.Sprintf("%.0f", n) }

// A target is a figure with the bound that it should keep to.
type target struct {
	what          string
	figure, bound float64
	atLeast       bool
}

func atMost(what string, figure, bound float64) target  { return target{what, figure, bound, false} }
func atLeast(what string, figure, bound float64) target { return target{what, figure, bound, true} }

func (t target) met() bool {
	if t.atLeast {
		return t.figure >= t.bound
	}
	return t.figure <= t.bound
}

// judge prints the verdicts that end a section.
func (b *bench) judge(targets ...target) {
	fmt.Println()
	for _, t := range targets {
		figure, relation, verdict := ratio(t.figure), "at most", "met"
		if t.figure >= 100 {
			figure = whole(t.figure)
		}
		if t.atLeast {
			relation = "at least"
		}
		if !t.met() {
			verdict = "MISSED"
			b.missed++
		}
		fmt.Printf("- %s: %s (target %s %g: %s)\n", t.what, figure, relation, t.bound, verdict)
	}
}

//go:build linux

package main

import (
	"fmt"
	"strings"
)

// A result is all that one section has printed. The JSON is a list of these.
type result struct {
	Name    string   `json:"name"`
	Title   string   `json:"title"`
	Tables  []*table `json:"tables"`
	Targets []target `json:"targets"`
}

// A table prints Markdown a row at a time, so that a long section shows its progress.
type table struct {
	Columns []string `json:"columns"`
	Rows    [][]any  `json:"rows"`
	widths  []int
}

// table starts a table in the current section. Spaces after a heading widen its column.
func (b *bench) table(headings ...string) *table {
	t := &table{}
	var names, rules []any
	for i, heading := range headings {
		width := max(len(heading), 12)
		rule := strings.Repeat("-", width-1) + ":"
		if i == 0 {
			width = max(width, 14)
			rule = strings.Repeat("-", width)
		}
		t.Columns, t.widths = append(t.Columns, strings.TrimSpace(heading)), append(t.widths, width)
		names, rules = append(names, heading), append(rules, rule)
	}
	t.print(names)
	t.print(rules)
	b.current().Tables = append(b.current().Tables, t)
	return t
}

// row adds a row of strings and figures.
func (t *table) row(cells ...any) {
	t.Rows = append(t.Rows, cells)
	t.print(cells)
}

func (t *table) print(cells []any) {
	fmt.Printf("| %-*s |", t.widths[0], cells[0])
	for i, cell := range cells[1:] {
		fmt.Printf(" %*s |", t.widths[i+1], cell)
	}
	fmt.Println()
}

// A target is a figure with the bound that it should keep to.
type target struct {
	What     string  `json:"what"`
	Figure   float64 `json:"figure"`
	Relation string  `json:"relation"`
	Bound    float64 `json:"bound"`
	Met      bool    `json:"met"`
}

func atMost(what string, figure, bound float64) target {
	return target{what, figure, "at most", bound, figure <= bound}
}

func atLeast(what string, figure, bound float64) target {
	return target{what, figure, "at least", bound, figure >= bound}
}

// judge prints the verdicts that end a section.
func (b *bench) judge(targets ...target) {
	fmt.Println()
	for _, t := range targets {
		figure, verdict := ratio(t.Figure), "met"
		if t.Figure >= 100 {
			figure = whole(t.Figure)
		}
		if !t.Met {
			verdict = "MISSED"
			b.missed++
		}
		fmt.Printf("- %s: %s (target %s %g: %s)\n", t.What, figure, t.Relation, t.Bound, verdict)
	}
	b.current().Targets = append(b.current().Targets, targets...)
}

func (b *bench) current() *result { return b.results[len(b.results)-1] }

//go:build linux

package main

import (
	"bytes"
	"fmt"
	"html"
)

// A panel has a bar for each program, and one for their mean.
type panel struct {
	title  string
	ratios ratios
}

// The sizes of a chart, in pixels.
const (
	labelWidth = 132
	barsWidth  = 250 // of the longest bar
	panelWidth = barsWidth + 60
	headHeight = 48
	rowHeight  = 20
)

// chart draws the panels side by side, to one scale, as an SVG with a background of its own.
func chart(programs []string, panels ...panel) []byte {
	longest := 1.0
	for _, p := range panels {
		longest = max(longest, p.ratios.worst())
	}
	var out bytes.Buffer
	bottom := headHeight + (len(programs)+1)*rowHeight
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12" fill="#222">`+"\n",
		labelWidth+len(panels)*panelWidth, bottom+32)
	fmt.Fprintln(&out, `<rect width="100%" height="100%" fill="white"/>`)
	text := func(x float64, y int, style, s string) {
		fmt.Fprintf(&out, `<text x="%.0f" y="%d"%s>%s</text>`+"\n", x, y, style, html.EscapeString(s))
	}
	const bold = ` font-weight="bold"`
	rowTop := func(row int) int { return headHeight + row*rowHeight }
	for row, name := range programs {
		text(labelWidth-8, rowTop(row)+12, ` text-anchor="end"`, name)
	}
	text(labelWidth-8, rowTop(len(programs))+12, ` text-anchor="end"`+bold, "geometric mean")
	for i, p := range panels {
		left, unit := float64(labelWidth+i*panelWidth), barsWidth/longest
		text(left, 20, bold, p.title)
		text(left+unit, headHeight-10, ` text-anchor="middle"`, "1")
		fmt.Fprintf(&out, `<path d="M%.1f %dV%d" stroke="#999" stroke-dasharray="3"/>`+"\n", left+unit, headHeight-6, bottom)
		for row, r := range append(p.ratios.among(programs), p.ratios.mean()) {
			colour := "#2b7bb9"
			if r > 1 {
				colour = "#e08a2e"
			}
			fmt.Fprintf(&out, `<rect x="%.0f" y="%d" width="%.1f" height="%d" fill="%s"/>`+"\n", left, rowTop(row), r*unit, rowHeight-5, colour)
			text(left+max(r, 1)*unit+4, rowTop(row)+12, "", fmt.Sprintf("%.2f", r))
		}
	}
	text(labelWidth, bottom+20, "", "CPU time as a share of the rival's. Shorter is faster.")
	out.WriteString("</svg>\n")
	return out.Bytes()
}

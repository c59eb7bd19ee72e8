package components

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var (
	seed  = flag.Uint64("seed", 1, "of the random layouts")
	count = flag.Int("layouts", 250, "how many random layouts to compare with Chromium")
	// A long sweep meets the corners that docs/components.md lists.
	allowed = flag.Float64("differing", 0, "the share of the layouts that may differ")
)

// everyBox is a script that prints what boxesIn reads.
const everyBox = `[...doc.querySelectorAll('[id]')].map(e => {
	const r = e.getBoundingClientRect()
	return ['#' + e.id, r.x, r.y, r.width, r.height].join(' ')
})`

// appOf writes an app that has a sheet and a picture, and returns its folder.
func appOf(t *testing.T, sheet, jsx string) string {
	t.Helper()
	var picture bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 40, 20))))
	return folderOf(t, "a.css", sheet, "picture.png", picture.String(), "App.mx", "import './a.css'\nexport default () => "+jsx)
}

// boxesIn reads lines of the form `tag#id x y w h`.
func boxesIn(lines []string) map[string][4]float64 {
	boxes := map[string][4]float64{}
	for _, line := range lines {
		var id string
		var b [4]float64
		_, rest, _ := strings.Cut(line, "#")
		if n, _ := fmt.Sscan(rest, &id, &b[0], &b[1], &b[2], &b[3]); n == 5 {
			boxes[id] = b
		}
	}
	return boxes
}

// difference names the first element of a tree whose box is more than a pixel from Chromium's.
func difference(n *node, ours, theirs map[string][4]float64) string {
	got, want := ours[n.id], theirs[n.id]
	for i := range got {
		if math.Abs(got[i]-want[i]) > 1 {
			return fmt.Sprintf("#%s is %v, and in Chromium %.2f", n.id, got, want)
		}
	}
	for _, child := range n.children {
		if found := difference(child, ours, theirs); found != "" {
			return found
		}
	}
	return ""
}

func TestRandomLayoutsMatchChromium(t *testing.T) {
	t.Parallel()
	g := &layouts{Rand: rand.New(rand.NewPCG(*seed, 0)), rules: map[string]string{}}
	body := &node{tag: "body", id: "body"}
	for range *count {
		frame := g.element("div")
		frame.class, frame.children = "frame", []*node{g.box(1+g.IntN(3), false)}
		body.children = append(body.children, frame)
	}
	sheet := ".frame { position: absolute; top: 0; left: 0; width: 400px; height: 300px }\n"
	for _, id := range slices.Sorted(maps.Keys(g.rules)) {
		sheet += "#" + id + " { " + g.rules[id] + "}\n"
	}
	// While the pointer is down, some elements have one declaration more.
	pressed := ""
	for _, id := range slices.Sorted(maps.Keys(g.rules)) {
		if o := changes[g.IntN(len(changes))]; g.IntN(6) == 0 {
			pressed += "body:active #" + id + " { " + o.property + ": " + g.one(o.values) + " }\n"
		}
	}
	folder := appOf(t, sheet+pressed, body.markup(true))
	printed := strings.Split(output(t, build(t, folder+"/App.mx", sanitized), "boxes\ndown #body\nboxes\nup #body\nboxes"), "> boxes")
	boxes := func(step int) map[string][4]float64 { return boxesIn(strings.Split(printed[step], "\n")) }
	ours := boxes(1)
	if maps.Equal(ours, boxes(2)) || !maps.Equal(ours, boxes(3)) {
		t.Error("changing some styles, and changing them back, does not give another layout and then the first")
	}
	theirs := boxesIn(inChromium(t, folder, sheet, body.markup(false), everyBox))
	if all := strings.Count(body.markup(false), " id="); len(theirs) != all {
		t.Fatalf("Chromium has %d of the %d elements", len(theirs), all)
	}
	var wrong []string
	for _, frame := range body.children {
		if found := difference(frame, ours, theirs); found != "" {
			wrong = append(wrong, found+"\n"+g.describe(frame.children[0], ""))
		}
	}
	slices.SortFunc(wrong, func(a, b string) int { return len(a) - len(b) })
	t.Logf("%d of %d layouts differ, which have %d elements\n%s", len(wrong), *count, len(theirs), strings.Join(wrong[:min(len(wrong), 10)], "\n"))
	if float64(len(wrong)) > *allowed*float64(*count) {
		t.Error("too many differ; the smallest are above")
	}
}

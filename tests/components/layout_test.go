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
	count = flag.Int("layouts", 300, "how many random layouts to compare with Chromium")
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

// difference describes an element whose box is more than a pixel from Chromium's.
func difference(id string, ours, theirs map[string][4]float64) string {
	got, want := ours[id], theirs[id]
	for i := range got {
		if math.Abs(got[i]-want[i]) > 1 {
			return fmt.Sprintf("is %v, and in Chromium %.2f", got, want)
		}
	}
	return ""
}

// page shows layouts, one over the other, each in a frame of its own.
type page struct {
	layouts []*node
	body    *node
	sheet   string
}

func pageOf(layouts []*node) page {
	p := page{body: &node{tag: "body"}}
	for _, layout := range layouts {
		p.layouts = append(p.layouts, layout.without(nil))
		p.body.children = append(p.body.children, &node{tag: "section", children: p.layouts[len(p.layouts)-1:]})
	}
	var sheet strings.Builder
	sheet.WriteString("section { position: absolute; top: 0; left: 0; width: 400px; height: 300px }\n")
	for i, n := range p.body.elements() {
		if n.id = fmt.Sprint("n", i); n.style != nil {
			fmt.Fprintf(&sheet, "#%s { %s }\n", n.id, strings.Join(n.style, "; "))
		}
	}
	p.sheet = sheet.String()
	return p
}

// differences gives, for each layout, the first of its boxes that Chromium puts elsewhere, or "".
func (p page) differences(t *testing.T, folder string, ours map[string][4]float64) []string {
	t.Helper()
	theirs := boxesIn(inChromium(t, folder, p.sheet, p.body.markup(false), everyBox))
	if all := len(p.body.elements()); len(theirs) != all {
		t.Fatalf("Chromium has %d of the %d elements", len(theirs), all)
	}
	found := make([]string, len(p.layouts))
	for i, layout := range p.layouts {
		for j, n := range slices.Backward(layout.elements()) {
			if how := difference(n.id, ours, theirs); how != "" {
				found[i] = fmt.Sprintf("element %d, a %s, %s", j, n.tag, how)
			}
		}
	}
	return found
}

func differencesOf(t *testing.T, layouts []*node) []string {
	t.Helper()
	p := pageOf(layouts)
	folder := appOf(t, p.sheet, p.body.markup(true))
	return p.differences(t, folder, boxesIn(strings.Split(output(t, build(t, folder+"/App.mx", quick), "boxes"), "\n")))
}

// report fails with the first layouts that differ, each made small. They can go in layouts.txt.
func report(t *testing.T, layouts []*node, found []string) {
	t.Helper()
	var wrong []*node
	for i, how := range found {
		if how != "" {
			wrong = append(wrong, layouts[i])
		}
	}
	if t.Logf("%d of %d layouts differ", len(wrong), len(layouts)); wrong == nil {
		return
	}
	wrong = shrink(wrong[:min(len(wrong), 20)], func(tries []*node) []string { return differencesOf(t, tries) })
	for i, how := range differencesOf(t, wrong) {
		t.Errorf("%s\n%s", how, wrong[i])
	}
}

// Before the random layouts come those of layouts.txt, each of which tests one rule.
func TestRandomLayoutsMatchChromium(t *testing.T) {
	t.Parallel()
	var all []*node
	for line := range strings.Lines(read(t, "testdata/layouts.txt")) {
		if strings.HasPrefix(line, "<") {
			all = append(all, parseLayout(t, line))
		}
	}
	g := &layouts{rand.New(rand.NewPCG(*seed, 0))}
	for range *count {
		all = append(all, g.box(1+g.IntN(3), false))
	}
	p := pageOf(all)
	// While the pointer is down, some elements have one declaration more.
	var pressed strings.Builder
	for _, n := range p.body.elements() {
		if o := changes[g.IntN(len(changes))]; n.style != nil && g.IntN(6) == 0 {
			fmt.Fprintf(&pressed, "body:active #%s { %s: %s }\n", n.id, o.property, g.one(o.values))
		}
	}
	folder := appOf(t, p.sheet+pressed.String(), p.body.markup(true))
	printed := strings.Split(output(t, build(t, folder+"/App.mx", sanitized), "boxes\ndown #n0\nboxes\nup #n0\nboxes"), "> boxes")
	boxes := func(step int) map[string][4]float64 { return boxesIn(strings.Split(printed[step], "\n")) }
	ours := boxes(1)
	if maps.Equal(ours, boxes(2)) || !maps.Equal(ours, boxes(3)) {
		t.Error("changing some styles, and changing them back, does not give another layout and then the first")
	}
	report(t, all, p.differences(t, folder, ours))
}

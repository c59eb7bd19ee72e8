package components

import (
	"regexp"
	"slices"
)

// cut is a part of a tree that can be left out.
type cut struct {
	of    *node
	kind  cutKind
	index int // of a declaration or a word
}

type cutKind int

const (
	wholeNode cutKind = iota
	tags              // its children take its place
	declaration
	word
)

var words = regexp.MustCompile(`\S+|\s+`)

// cuts lists those of some kinds in a tree.
func (n *node) cuts(kinds ...cutKind) (list []cut) {
	add := func(of *node, kind cutKind, count int) {
		for i := 0; i < count && slices.Contains(kinds, kind); i++ {
			list = append(list, cut{of, kind, i})
		}
	}
	for _, element := range n.elements() {
		add(element, declaration, len(element.style))
		for _, child := range element.children {
			add(child, wholeNode, 1)
			add(child, tags, min(1, len(child.children)))
			add(child, word, len(words.FindAllString(child.text, -1)))
		}
	}
	return list
}

// without copies a tree, but for some parts.
func (n *node) without(cuts []cut) *node {
	keeps := func(of *node, kind cutKind, index int) bool { return !slices.Contains(cuts, cut{of, kind, index}) }
	rest := &node{tag: n.tag}
	for i, d := range n.style {
		if keeps(n, declaration, i) {
			rest.style = append(rest.style, d)
		}
	}
	for i, w := range words.FindAllString(n.text, -1) {
		if keeps(n, word, i) {
			rest.text += w
		}
	}
	for _, child := range n.children {
		switch {
		case !keeps(child, wholeNode, 0):
		case !keeps(child, tags, 0):
			rest.children = append(rest.children, child.without(cuts).children...)
		case child.tag != "" || child.without(cuts).text != "":
			rest.children = append(rest.children, child.without(cuts))
		}
	}
	return rest
}

// shrink makes layouts smaller while they still differ. To judge starts a browser, so each step
// is tried on all of them at once: first every cut alone, and then runs of those that did no harm.
func shrink(layouts []*node, judge func([]*node) []string) []*node {
	// differing returns, for each layout, those of its sets of cuts that leave a difference.
	differing := func(sets [][][]cut) [][][]cut {
		var tries []*node
		for i, layout := range layouts {
			for _, set := range sets[i] {
				tries = append(tries, layout.without(set))
			}
		}
		found := judge(tries)
		for i := range sets {
			sets[i] = slices.DeleteFunc(sets[i], func([]cut) bool {
				same := found[0] == ""
				found = found[1:]
				return same
			})
		}
		return sets
	}
	for _, kinds := range [][]cutKind{{wholeNode}, {wholeNode, tags}, {declaration}, {wholeNode, tags, declaration, word}, {wholeNode, tags, declaration, word}} {
		sets := make([][][]cut, len(layouts))
		for i, layout := range layouts {
			sets[i] = slices.Collect(slices.Chunk(layout.cuts(kinds...), 1))
		}
		for i, singles := range differing(sets) {
			harmless := slices.Concat(singles...)
			sets[i] = nil
			for n := len(harmless); n > 0; n = n * 3 / 4 {
				sets[i] = append(sets[i], harmless[:n], harmless[len(harmless)-n:])
			}
		}
		for i, runs := range differing(sets) {
			if len(runs) > 0 {
				layouts[i] = layouts[i].without(runs[0])
			}
		}
	}
	return layouts
}

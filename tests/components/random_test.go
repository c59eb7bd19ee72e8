package components

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// layouts makes random trees.
type layouts struct{ *rand.Rand }

// one picks among the choices in a text, which | separates, and replaces each # by a small number.
func (g *layouts) one(choices string) string {
	list := strings.Split(choices, "|")
	choice := list[g.IntN(len(list))]
	for strings.Contains(choice, "#") {
		choice = strings.Replace(choice, "#", fmt.Sprint(1+g.IntN(19)), 1)
	}
	return choice
}

// option is a property that some boxes in a hundred get.
type option struct {
	percent          int
	property, values string
}

var (
	boxOptions = []option{
		{30, "width", "#0px|#px|#0px|50%|100%|33.3%|calc(50% + #px)|#em|fit-content|min-content|max-content"},
		{25, "height", "#0px|#px|#px|50%|100%|0"},
		{8, "min-width", "#0px|0|40%"}, {10, "max-width", "#0px|80%"}, {8, "min-height", "#0px|0|#px|100%"}, {8, "max-height", "#0px|#px|100%"},
		{30, "margin", "#px|#px #px|0 auto|#px 0|-#px #px #px|2% 0|auto|0 0 0 auto"},
		{30, "padding", "#px|#px #px|0 #px|3%"}, {20, "border", "1px solid|3px solid"}, {25, "box-sizing", "border-box"},
		{10, "overflow", "hidden|auto"}, {3, "display", "none"}, {2, "align-content", "center|end"},
	}
	textOptions = []option{
		{15, "font-size", "12px|13px|14px|18px|21px|1.5em|0.8em"}, {10, "line-height", "1|1.5|normal|24px|150%"},
		{8, "font-weight", "bold|600|500"}, {4, "font-family", "'DejaVu Serif'|'DejaVu Sans Mono'"},
		{10, "text-align", "center|right|justify"}, {8, "white-space", "nowrap|pre|pre-wrap|pre-line"},
		{4, "letter-spacing", "1px|0.05em"}, {4, "text-transform", "uppercase"},
	}
	flexOptions = []option{
		{100, "display", "flex|flex|flex|inline-flex"}, {55, "flex-direction", "column|column|column|row-reverse|column-reverse"},
		{25, "flex-wrap", "wrap|wrap|wrap-reverse"}, {40, "gap", "#px|#px #px"},
		{45, "justify-content", "center|flex-end|space-between|space-around|space-evenly|end|left|right"},
		{45, "align-items", "center|flex-end|flex-start|stretch|baseline"},
		{15, "align-content", "center|flex-end|flex-start|space-between|space-around"},
	}
	itemOptions = []option{
		{45, "flex", "1|1|2|none|auto|1 1 #0px|0 0 #0px|0 2 50%|0.3|1 0 0"},
		{15, "align-self", "center|flex-end|flex-start|stretch|self-end"}, {8, "order", "-1|1|2"},
	}
	placeOptions = []option{
		{100, "position", "relative|relative|absolute|absolute|absolute|fixed"},
		{45, "top", "#px|0|10%"}, {45, "left", "#px|0|50%"}, {35, "right", "#px|0"}, {35, "bottom", "#px|0"},
	}
	inlineOptions = []option{
		{25, "padding", "#px|0 #px"}, {20, "margin", "0 #px"}, {15, "border", "2px solid"},
		{12, "vertical-align", "middle|sub|super|top|bottom"}, {8, "white-space", "nowrap|normal"},
	}
	widgetOptions    = []option{{15, "display", "block"}, {10, "vertical-align", "middle|top|bottom"}}
	changes          = slices.Concat(boxOptions, textOptions, flexOptions, itemOptions, placeOptions, []option{{0, "display", "block|inline"}})
	transformOptions = []option{
		{100, "transform", "translate(#px, 10%)|rotate(#deg)|scale(1.#)|skewX(#deg)|perspective(400px) rotateY(#deg)|translateX(-50%) scale(0.5)"},
		{40, "transform-origin", "0 0|right top|#px 100%"},
	}
)

func (g *layouts) element(tag string, options ...[]option) *node {
	n := &node{tag: tag}
	for _, list := range options {
		g.style(n, list)
	}
	return n
}

func (g *layouts) style(n *node, options []option) {
	for _, o := range options {
		if g.IntN(100) < o.percent {
			n.style = append(n.style, o.property+": "+g.one(o.values))
		}
	}
}

func (g *layouts) text() *node {
	var text string
	for range 1 + g.IntN(6) {
		text += g.one("a|of|the|Wave|office|quickly|well-known|Total:|#.#|AVATAR|café|x/y|(so)|why?") + g.one(" | | | | |  |\n|, ")
	}
	return &node{text: g.one("|| ") + strings.TrimSuffix(text, g.one(" |"))}
}

// line fills a box with inline content.
func (g *layouts) line(parent *node, depth int) {
	for range 1 + g.IntN(3) {
		child := g.text()
		switch kind := g.IntN(20); {
		case kind < 3 && depth > 0:
			child = g.element(g.one("span|b|code|small"), textOptions[:4], inlineOptions)
			if g.IntN(10) == 0 {
				g.style(child, placeOptions)
			}
			g.line(child, depth-1)
		case kind == 3:
			child = g.widget()
		case kind == 4 && depth > 0:
			child = g.box(depth-1, false)
			g.style(child, []option{{100, "display", "inline-block"}, {30, "vertical-align", "middle|top|bottom"}})
		case kind == 5:
			child = g.element("br")
		case kind < 9 && parent.tag != "div":
			child = g.box(0, false)
		}
		parent.children = append(parent.children, child)
	}
}

func (g *layouts) widget() *node {
	n := g.element(g.one("button|button|input|img"), boxOptions[:9], textOptions[:2], widgetOptions)
	if n.tag == "button" {
		n.children = []*node{g.text()}
	}
	return n
}

func (g *layouts) box(depth int, isItem bool) *node {
	n := g.element("div", boxOptions, textOptions)
	isFlex := depth > 0 && g.IntN(2) == 0
	if g.IntN(8) == 0 {
		g.style(n, placeOptions)
	}
	if g.IntN(25) == 0 {
		g.style(n, transformOptions)
	}
	if isItem {
		g.style(n, itemOptions)
	}
	if isFlex {
		g.style(n, flexOptions)
	} else if depth == 0 || g.IntN(4) == 0 {
		if g.IntN(5) > 0 {
			g.line(n, depth+1)
		}
		// Chromium capitalizes wrongly beside a block in an inline element, and in a positioned box.
		if len(n.elements()) == 1 && !strings.Contains(n.String(), "position") {
			g.style(n, []option{{4, "text-transform", "capitalize"}})
		}
		return n
	}
	for range 1 + g.IntN(4) {
		var child *node
		switch g.IntN(12) {
		case 0:
			child = g.text()
		case 1:
			if child = g.widget(); isFlex {
				g.style(child, itemOptions)
			}
		default:
			child = g.box(g.IntN(depth), isFlex)
		}
		n.children = append(n.children, child)
	}
	return n
}

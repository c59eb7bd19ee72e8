package plan

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/morphs/ui/internal/style"
)

// AllFeatures are the suffixes of the MORPH_FEATURE_* defines, in the order that they are listed in.
var AllFeatures = strings.Fields(`TEXT BOLD INLINE FLEX POSITION ZINDEX SCROLL RADIUS BORDER BORDER_BOX OUTLINE SHADOW OPACITY CURSOR
	MIN_MAX DISPLAY_NONE MARGIN_COLLAPSE TRANSFORM ANIMATION IMAGE INPUT EVENT REACTIVITY TASKS NET DEV`)

// triggers says which declarations call for a feature: those of the properties that start with a
// prefix and end with a suffix, and that have one of some keywords, if any are given.
var triggers = []struct{ feature, prefix, suffix, keywords string }{
	{"BOLD", "font-weight", "", ""}, {"FLEX", "display", "", "flex inline-flex"}, {"DISPLAY_NONE", "display", "", "none"},
	{"INLINE", "display", "", "inline inline-block inline-flex"}, {"POSITION", "position", "", "relative absolute fixed"},
	{"ZINDEX", "z-index", "", ""}, {"SCROLL", "overflow", "", "hidden clip scroll auto"}, {"RADIUS", "border", "radius", ""},
	{"BORDER", "border", "style", ""}, {"BORDER_BOX", "box-sizing", "", "border-box"}, {"OUTLINE", "outline", "", ""},
	{"SHADOW", "box-shadow", "", ""}, {"OPACITY", "opacity", "", ""}, {"CURSOR", "cursor", "", ""},
	{"MIN_MAX", "min-", "", ""}, {"MIN_MAX", "max-", "", ""}, {"MARGIN_COLLAPSE", "margin-top", "", ""}, {"MARGIN_COLLAPSE", "margin-bottom", "", ""},
	{"TRANSFORM", "transform", "", ""}, {"ANIMATION", "transition", "", ""}, {"ANIMATION", "animation", "", ""},
}

// need notes the features of a declaration. A nil value may be any.
func (b *builder) need(property string, value style.Value) {
	keyword, _ := value.(string)
	b.Inherits = b.Inherits || keyword == "inherit"
	if keyword == "initial" {
		return
	}
	for _, t := range triggers {
		if strings.HasPrefix(property, t.prefix) && strings.HasSuffix(property, t.suffix) &&
			(t.keywords == "" || value == nil || slices.Contains(strings.Fields(t.keywords), keyword)) {
			b.features[t.feature] = true
		}
	}
}

func (b *builder) needAll(declarations style.Declarations) {
	for property, value := range declarations {
		b.need(property, value)
	}
}

func (b *builder) scanFeatures() {
	on := func(feature string, needed bool) { b.features[feature] = b.features[feature] || needed }
	var scan func(*Node)
	scan = func(n *Node) {
		on("TEXT", n.Kind == "text" || n.Kind == "expression" || n.Tag == "input")
		on("INPUT", n.Tag == "input")
		on("IMAGE", n.Tag == "img")
		on("INLINE", n.Kind == "element" && !slices.ContainsFunc(n.Style, func(i int) bool { return b.Styles[i].Declarations["display"] != nil }))
		on("EVENT", len(n.Handlers) > 0 || slices.ContainsFunc(n.Bindings, func(b Binding) bool { return b.Name == "..." }))
		on("REACTIVITY", len(n.Bindings) > 0)
		for _, child := range n.Children {
			scan(child)
		}
	}
	for _, v := range b.Views {
		scan(v)
	}
	for _, c := range b.Components {
		scan(c.View)
		on("REACTIVITY", len(c.State)+len(c.Effects) > 0)
	}
	on("REACTIVITY", len(b.SharedVars) > 0)
	on("EVENT", len(b.Events) > 0)
	for _, feature := range AllFeatures {
		if b.features[feature] {
			b.Features = append(b.Features, "MORPH_FEATURE_"+feature)
		}
	}
}

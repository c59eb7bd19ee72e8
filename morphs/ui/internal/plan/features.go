package plan

import (
	"path"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/mx"
	"github.com/morphc/morphc/morphs/ui/internal/style"
)

// AllFeatures are the suffixes of the MORPH_FEATURE_* defines, in the order that they are listed in.
// The runtime's optional.cpp says what each one links, if anything. A scan that missed one would crash the app.
var AllFeatures = strings.Fields(`TEXT BOLD INLINE FLEX POSITION ZINDEX SCROLL RADIUS BORDER BORDER_BOX OUTLINE SHADOW GRADIENT OPACITY CURSOR
	MIN_MAX DISPLAY_NONE MARGIN_COLLAPSE TRANSFORM ANIMATION IMAGE INPUT EVENT REACTIVITY COMPUTED_STYLE TASKS NET DEV`)

// triggers says which declarations call for a feature: those of the properties that match a
// pattern, but for the keywords that it can do without.
var triggers = []struct{ feature, pattern, unless string }{
	{"BOLD", "font-weight", "initial"},
	{"INLINE", "display", "none block flex"},
	{"FLEX", "display", "initial none block inline inline-block"},
	{"DISPLAY_NONE", "display", "initial block inline inline-block flex inline-flex"},
	{"POSITION", "position", "initial static"},
	{"ZINDEX", "z-index", "initial auto"},
	{"SCROLL", "overflow-?", "initial visible"},
	{"RADIUS", "border-*-radius", "initial"},
	{"BORDER", "border-*-style", "initial none hidden"},
	{"BORDER_BOX", "box-sizing", "initial content-box"},
	{"OUTLINE", "outline-style", "initial none"},
	{"SHADOW", "box-shadow", "initial none"},
	{"GRADIENT", "background-image", "initial none"},
	{"OPACITY", "opacity", "initial"},
	{"CURSOR", "cursor", "initial auto default"},
	{"MIN_MAX", "min-*", "initial auto"}, {"MIN_MAX", "max-*", "initial none"},
	{"MARGIN_COLLAPSE", "margin-top", "initial"}, {"MARGIN_COLLAPSE", "margin-bottom", "initial"},
	{"TRANSFORM", "transform", "initial none"},
	{"ANIMATION", "transition-*", "initial"}, {"ANIMATION", "animation-*", "initial"},
}

func (b *builder) needIf(needed bool, features ...string) {
	for _, feature := range features {
		b.features[feature] = b.features[feature] || needed
	}
}

// need notes the features of a declaration. A nil value may be any.
func (b *builder) need(property string, value style.Value) {
	keyword, _ := value.(string)
	b.Inherits = b.Inherits || keyword == "inherit"
	for _, t := range triggers {
		if matches, _ := path.Match(t.pattern, property); matches { // the patterns are sound
			b.needIf(!slices.Contains(strings.Fields(t.unless), keyword), t.feature)
		}
	}
}

func (b *builder) needAll(declarations style.Declarations) {
	for property, value := range declarations {
		b.need(property, value)
	}
}

// mayCompute notes that a property, or any for "", gets its value while the app runs.
func (b *builder) mayCompute(property string) {
	b.needIf(true, "COMPUTED_STYLE")
	names := style.Longhands(property)
	if property == "" {
		names = style.Properties()
	}
	for _, name := range names {
		b.need(name, nil)
		if keywords := style.Keywords(name); keywords != "" {
			b.Keywords[name] = keywords
		}
	}
}

func (b *builder) scanFeatures() {
	for _, v := range b.Views {
		b.scan(v)
	}
	for _, c := range b.Components {
		b.scan(c.View)
		b.needIf(len(c.State)+len(c.Effects) > 0, "REACTIVITY")
		b.needIf(slices.ContainsFunc(mx.Returns(c.Facts.Fn.Body), mayReturnAnything), "TEXT", "REACTIVITY")
	}
	b.needIf(len(b.SharedVars) > 0, "REACTIVITY")
	b.needIf(len(b.Events) > 0, "EVENT")
	for _, feature := range AllFeatures {
		if b.features[feature] {
			b.Features = append(b.Features, "MORPH_FEATURE_"+feature)
		}
	}
}

func mayReturnAnything(r *tsx.Return) bool { return mx.JSX(r.Value) == nil }

func (b *builder) scan(n *Node) {
	binds := func(name string) bool {
		return slices.ContainsFunc(n.Bindings, func(b Binding) bool { return b.Name == name })
	}
	_, hasTabIndex := n.Attrs["tabindex"]
	alwaysSetsDisplay := func(i int) bool {
		s := b.Styles[i]
		return s.Guard == nil && !s.Placeholder && s.Declarations["display"] != nil
	}
	b.needIf(n.Kind == "text" || n.Kind == "expression" || n.Kind == "component" || binds("..."), "TEXT")
	b.needIf(len(n.Bindings) > 0, "REACTIVITY")
	if n.Kind == "element" {
		b.needIf(n.Tag == "br" || !slices.ContainsFunc(n.Style, alwaysSetsDisplay), "INLINE")
		b.needIf(n.Tag == "input", "TEXT", "INPUT", "EVENT")
		b.needIf(n.Tag == "img", "IMAGE")
		b.needIf(len(n.Handlers) > 0 || n.Tag == "button" || hasTabIndex || binds("tabindex") || binds("..."), "EVENT")
	}
	for _, child := range n.Children {
		b.scan(child)
	}
}

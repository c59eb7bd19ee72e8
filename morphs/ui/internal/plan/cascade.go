package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/css"
	"github.com/morphc/morphc/morphs/ui/internal/style"
	"github.com/morphc/morphc/morphs/ui/internal/tailwind"
)

// indexStyles reads the sheets, and then the utilities that any string of the program names. A key
// counts too: `{ hidden: done }` is a common way to choose classes.
func (b *builder) indexStyles() {
	var sheets []*css.Sheet
	for _, sheet := range b.graph.Sheets {
		sheets = append(sheets, sheet.Sheet)
	}
	b.index = style.NewIndex(sheets, b.diags)
	words := map[string]bool{}
	for _, text := range slices.AppendSeq(slices.Clone(b.graph.Program.Texts), maps.Keys(b.graph.Program.Stored)) {
		for word := range strings.FieldsSeq(text) {
			words[word] = true
		}
	}
	var utilities []tailwind.Utility
	for word := range words {
		if u, ok := tailwind.Resolve(word, b.index.Variables); ok {
			utilities = append(utilities, u)
		}
	}
	slices.SortFunc(utilities, tailwind.Compare)
	for _, u := range utilities {
		layer := style.SheetLayer
		if u.Important {
			layer = style.ImportantLayer
		}
		b.index.Add(u.Selector, u.Declarations, layer)
	}
	for _, keyframes := range tailwind.Keyframes() {
		if slices.ContainsFunc(utilities, func(u tailwind.Utility) bool { return strings.HasSuffix(u.Class, "animate-"+keyframes.Name) }) {
			b.index.AddKeyframes(keyframes)
		}
	}
}

type styleKey struct {
	rule   *style.Rule
	guard  string
	folded bool
}

// cascade gives an element's node the rules that may apply to it.
func (b *builder) cascade(node *Node, known *style.Element, hints style.Declarations) {
	matches := b.index.Match(known)
	if len(hints) > 0 {
		matches = slices.Insert(matches, 0, style.Match{Rule: &style.Rule{Declarations: hints}})
	}
	// What may be animated keeps its operations: a matrix cannot tell a full turn from none.
	moves := isMoving(node.Inline) || slices.ContainsFunc(matches, func(m style.Match) bool { return isMoving(m.Declarations) }) ||
		slices.ContainsFunc(node.Bindings, func(b Binding) bool { return b.Name == "..." || strings.HasPrefix(b.Name, "style") })
	for _, m := range matches {
		key := styleKey{m.Rule, fmt.Sprint(m.Guard), !moves && m.Declarations["transform"] != nil}
		if _, known := b.styleIDs[key]; !known {
			b.styleIDs[key] = len(b.Styles)
			b.Styles = append(b.Styles, Style{b.guard(m.Guard), m.Layer == style.ImportantLayer, m.Selector.Placeholder, folded(m.Declarations, moves)})
			b.needAll(m.Declarations)
		}
		node.Style = append(node.Style, b.styleIDs[key])
	}
	node.Inline = folded(node.Inline, moves)
	b.needAll(node.Inline)
}

func isMoving(d style.Declarations) bool {
	return d["transition-duration"] != nil || d["animation-name"] != nil
}

func folded(d style.Declarations, moves bool) style.Declarations {
	if !moves && d["transform"] != nil {
		d = maps.Clone(d)
		d["transform"] = style.Fold(d["transform"])
	}
	return d
}

func (b *builder) guard(s *css.Selector) (g *Guard) {
	if s == nil {
		return nil
	}
	for _, c := range s.Compounds {
		g = &Guard{IDs: b.intern(c.IDs...), Classes: b.intern(c.Classes...), Positions: c.Positions, Combinator: c.Combinator, Before: g}
		if c.Tag != "" {
			g.Tag = b.intern(c.Tag)[0]
		}
		for _, state := range c.States {
			g.States |= 1 << slices.Index(css.States, state)
		}
		for _, inner := range slices.Concat(c.Not...) {
			g.Not = append(g.Not, b.guard(&inner))
		}
	}
	return g
}

func (b *builder) intern(names ...string) (ids []int) {
	for _, name := range names {
		if b.nameIDs[name] == 0 {
			b.Names = append(b.Names, name)
			b.nameIDs[name] = len(b.Names)
		}
		ids = append(ids, b.nameIDs[name])
	}
	return ids
}

// finishStyles adds the tables that the styles turn out to need.
func (b *builder) finishStyles() {
	if b.features["ANIMATION"] {
		b.Keyframes = b.index.Keyframes
	}
	for _, frames := range b.Keyframes {
		for _, frame := range frames {
			b.needAll(frame.Declarations)
		}
	}
	if !b.features["COMPUTED_STYLE"] {
		return
	}
	b.Inherits, b.Shorthands, b.Colors, b.Variables = true, style.Shorthands, map[string]string{}, map[string]string{}
	for name, rgb := range style.NamedColors {
		b.Colors[name] = fmt.Sprintf("%06x", rgb)
	}
	for name, value := range b.index.Variables {
		if expanded, err := b.index.Variables.Substitute(value); err == nil {
			b.Variables[name] = expanded.String()
		}
	}
}

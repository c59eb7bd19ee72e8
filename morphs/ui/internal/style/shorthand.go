package style

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/css"
)

// Shorthand sets several longhands. The runtime knows the same rules, for computed inline styles.
type Shorthand struct {
	Longhands []string `json:"longhands"`
	Rule      string   `json:"rule"`
}

// A splitter gives a value for each longhand, or nil to refuse.
var splitters = map[string]func(longhands []string, words css.Values) []Value{
	"around": around, "radii": radii, "any": anyOrder, "flex": splitFlex, "font": splitFont, "decoration": splitDecoration, "layers": layers,
	"border": func(names []string, words css.Values) []Value { return slices.Repeat(anyOrder(names[:3], words), 4) },
}

// each returns a pattern once for each part, with the part in place of its *.
func each(pattern string, parts ...string) []string {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = strings.Replace(pattern, "*", part, 1)
	}
	return names
}

// Shorthands has them all, by name.
var Shorthands = func() map[string]Shorthand {
	table := map[string]Shorthand{
		"inset":               {sides, "around"},
		"border-radius":       {each("border-*-radius", corners...), "radii"},
		"overflow":            {each("overflow-*", "x", "y"), "around"},
		"gap":                 {each("*-gap", "row", "column"), "around"},
		"outline":             {each("outline-*", "width", "style", "color"), "any"},
		"background":          {each("background-*", "color", "image"), "any"},
		"flex-flow":           {each("flex-*", "direction", "wrap"), "any"},
		"flex":                {each("flex-*", "grow", "shrink", "basis"), "flex"},
		"text-decoration":     {each("text-decoration-*", "line", "color"), "decoration"},
		"font":                {[]string{"font-style", "font-weight", "font-size", "line-height", "font-family"}, "font"},
		"transition":          {each("transition-*", "duration", "delay", "timing-function", "property"), "layers"},
		"animation":           {each("animation-*", "duration", "delay", "timing-function", "iteration-count", "direction", "fill-mode", "play-state", "name"), "layers"},
		"scrollbar-color":     {each("scrollbar-*-color", "thumb", "track"), "around"},
		"-webkit-user-select": {[]string{"user-select"}, "around"},
	}
	for _, space := range []string{"margin", "padding"} {
		table[space] = Shorthand{each(space+"-*", sides...), "around"}
		table[space+"-inline"] = Shorthand{each(space+"-*", "left", "right"), "around"}
		table[space+"-block"] = Shorthand{each(space+"-*", "top", "bottom"), "around"}
	}
	// Text runs from the left, so each logical side is another name for a physical one.
	for logical, side := range map[string]string{"start": "left", "end": "right"} {
		for name, physical := range map[string]string{
			"inset-inline-*": "*", "margin-inline-*": "margin-*", "padding-inline-*": "padding-*",
			"border-inline-*-width": "border-*-width", "border-inline-*-style": "border-*-style", "border-inline-*-color": "border-*-color",
			"border-start-*-radius": "border-top-*-radius", "border-end-*-radius": "border-bottom-*-radius",
		} {
			table[each(name, logical)[0]] = Shorthand{each(physical, side), "around"}
		}
	}
	var border []string
	for _, side := range sides {
		parts := each("border-"+side+"-*", "width", "style", "color")
		table["border-"+side], border = Shorthand{parts, "any"}, append(border, parts...)
	}
	table["border"] = Shorthand{border, "border"}
	for _, part := range []string{"width", "style", "color"} {
		table["border-"+part] = Shorthand{each("border-*-"+part, sides...), "around"}
	}
	return table
}()

// around gives a longhand with no word that of its opposite, or else the first.
func around(names []string, words css.Values) []Value {
	if len(words) == 0 || len(words) > len(names) {
		return nil
	}
	values := make([]Value, len(names))
	for i, name := range names {
		at := i
		for at >= len(words) {
			at = max(0, at-2)
		}
		if values[i] = longhands[name].parse(words[at : at+1]); values[i] == nil {
			return nil
		}
	}
	return values
}

// radii reads the corners across and then, after a slash, down.
func radii(names []string, words css.Values) []Value {
	slash := slices.IndexFunc(words, func(v css.Value) bool { return v.Is("/") })
	if slash < 0 {
		return around(names, words)
	}
	pairs, down := around(names, words[:slash]), around(names, words[slash+1:])
	if down == nil {
		return nil
	}
	for i, across := range pairs {
		pairs[i] = []Value{across, down[i]}
	}
	return pairs
}

// anyOrder gives each word to the first free longhand that accepts it, and resets the others.
func anyOrder(names []string, words css.Values) []Value {
	values, taken := slices.Repeat([]Value{"initial"}, len(names)), make([]bool, len(names))
next:
	for at := range words {
		for i, name := range names {
			if value := longhands[name].parse(words[at : at+1]); value != nil && !taken[i] {
				values[i], taken[i] = value, true
				continue next
			}
		}
		return nil
	}
	return values
}

func splitFlex(names []string, words css.Values) []Value {
	if len(words) == 1 && words[0].Is("none") {
		return []Value{0.0, 0.0, "auto"}
	}
	values := anyOrder(names, words)
	for i, omitted := range []Value{1.0, 1.0, Length{"%": 0}}[:len(values)] {
		if isInitial(values[i]) {
			values[i] = omitted
		}
	}
	return values
}

func isInitial(v Value) bool {
	keyword, _ := v.(string)
	return keyword == "initial"
}

func splitDecoration(_ []string, words css.Values) []Value {
	var lines css.Values
	var ink Value = "initial"
	for _, v := range words {
		if c := color(v); c != nil {
			ink = c
		} else if !v.Is("solid") {
			lines = append(lines, v)
		}
	}
	if bits := decorationLines(lines); bits != nil {
		return []Value{bits, ink}
	}
	return nil
}

func splitFont(names []string, words css.Values) []Value {
	size := slices.IndexFunc(words, func(v css.Value) bool { return fontSize(v) != nil && fontWeight(v) == nil })
	if size < 0 {
		return nil
	}
	values := anyOrder(names[:2], slices.DeleteFunc(slices.Clone(words[:size]), func(v css.Value) bool { return v.Is("normal") }))
	rest, height := words[size+1:], Value("initial")
	if len(rest) > 1 && rest[0].Is("/") {
		rest, height = rest[2:], longhands["line-height"].parse(rest[1:2])
	}
	families := longhands["font-family"].parse(rest)
	if values == nil || height == nil || families == nil {
		return nil
	}
	return append(values, fontSize(words[size]), height, families)
}

// layerDefaults has what one transition or animation of a list leaves unsaid.
var layerDefaults = map[string]Value{
	"duration": 0.0, "delay": 0.0, "timing-function": easings["ease"], "property": "all",
	"iteration-count": 1.0, "direction": "normal", "fill-mode": "none", "play-state": "running", "name": "none",
}

func layers(names []string, words css.Values) []Value {
	lists := slices.Repeat([]Value{[]Value(nil)}, len(names))
	for _, layer := range words.Split(",") {
		values := anyOrder(names, layer)
		if values == nil || len(layer) == 0 {
			return nil
		}
		for i, value := range values {
			if _, part, _ := strings.Cut(names[i], "-"); isInitial(value) {
				value = []Value{layerDefaults[part]}
			}
			lists[i] = append(lists[i].([]Value), value.([]Value)...)
		}
	}
	return lists
}

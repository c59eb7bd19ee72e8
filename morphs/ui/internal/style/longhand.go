package style

import (
	"maps"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/css"
)

var (
	sides   = []string{"top", "right", "bottom", "left"}
	corners = []string{"top-left", "top-right", "bottom-right", "bottom-left"}

	extent    = unsigned(lengthOrPercent)
	lineWidth = either(unsigned(length), named(map[string]Length{"thin": {"px": 1}, "medium": {"px": 3}, "thick": {"px": 5}}))
	fontSize  = either(extent, named(map[string]Length{
		"xx-small": {"px": 9}, "x-small": {"px": 10}, "small": {"px": 13}, "medium": {"px": 16}, "large": {"px": 18},
		"x-large": {"px": 24}, "xx-large": {"px": 32}, "smaller": {"em": tidy(1 / 1.2)}, "larger": {"em": 1.2},
	}))
	originX = either(lengthOrPercent, named(map[string]Length{"left": {"%": 0}, "center": {"%": 50}, "right": {"%": 100}}))
	originY = either(lengthOrPercent, named(map[string]Length{"top": {"%": 0}, "center": {"%": 50}, "bottom": {"%": 100}}))
)

const (
	contentSizes = "min-content max-content fit-content"
	lineStyles   = "none hidden solid dashed dotted double groove ridge inset outset"
	overflows    = "visible hidden clip scroll auto"
	spreads      = "normal flex-start flex-end start end center stretch space-between space-around space-evenly"
	alignments   = "normal flex-start flex-end start end self-start self-end center stretch baseline"
	cursors      = "auto default none pointer text move wait progress help crosshair not-allowed grab grabbing " +
		"col-resize row-resize ew-resize ns-resize nesw-resize nwse-resize n-resize e-resize s-resize w-resize " +
		"ne-resize nw-resize se-resize sw-resize context-menu cell vertical-text alias copy no-drop all-scroll zoom-in zoom-out"
)

// longhand is the grammar of a property that the runtime stores.
type longhand struct {
	keywords string  // the words that stand for themselves
	other    grammar // what else it accepts, if anything
	isList   bool    // those two describe an item of a list with commas
}

func only(words string) longhand              { return longhand{keywords: words} }
func or(words string, other ...word) longhand { return longhand{keywords: words, other: one(other...)} }
func plain(other ...word) longhand            { return or("", other...) }

func listOf(item longhand) longhand {
	item.isList = true
	return item
}

func (l longhand) parse(words css.Values) Value {
	item := func(words css.Values) Value {
		if value := one(keywords(l.keywords))(words); value != nil || l.other == nil {
			return value
		}
		return l.other(words)
	}
	if l.isList {
		return commaList(item)(words)
	}
	return item(words)
}

var longhands = func() map[string]longhand {
	table := map[string]longhand{
		"display":    only("block inline inline-block flex inline-flex none"),
		"box-sizing": only("content-box border-box"),
		"position":   only("static relative absolute fixed"),
		"z-index":    or("auto", integer),
		"overflow-x": only(overflows), "overflow-y": only(overflows),

		"flex-direction": only("row row-reverse column column-reverse"),
		"flex-wrap":      only("nowrap wrap wrap-reverse"),
		"flex-grow":      plain(unsigned(number)), "flex-shrink": plain(unsigned(number)),
		"flex-basis":      or("auto content "+contentSizes, extent),
		"justify-content": only("left right " + spreads), "align-content": only("baseline " + spreads),
		"align-items": only(alignments), "align-self": only("auto " + alignments),
		"order":   plain(integer),
		"row-gap": or("normal", extent), "column-gap": or("normal", extent),

		"color": plain(color), "background-color": plain(color), "background-image": or("none", gradient),
		"opacity":       plain(fraction),
		"visibility":    only("visible hidden collapse"),
		"outline-width": plain(lineWidth), "outline-style": only("auto " + lineStyles), "outline-color": plain(color), "outline-offset": plain(length),
		"box-shadow": {keywords: "none", other: commaList(shadow)},

		"font-family": listOf(longhand{other: family}), "font-size": plain(fontSize), "font-weight": or("bolder lighter", fontWeight),
		"font-style":           only("normal italic oblique"),
		"line-height":          or("normal", unsigned(number), extent),
		"letter-spacing":       or("normal", length),
		"text-align":           only("start end left right center justify"),
		"text-decoration-line": {other: decorationLines}, "text-decoration-color": plain(color),
		"text-transform": only("none uppercase lowercase capitalize"),
		"white-space":    only("normal nowrap pre pre-wrap pre-line"),
		"text-overflow":  only("clip ellipsis"),
		"vertical-align": only("baseline middle top bottom sub super"),

		"cursor":                  only(cursors),
		"pointer-events":          only("auto none all"),
		"user-select":             only("auto none text all"),
		"scrollbar-width":         or("auto thin none", unsigned(length)),
		"scrollbar-border-radius": plain(unsigned(length)),
		"scrollbar-track-color":   plain(color), "scrollbar-thumb-color": plain(color),

		"transform": {keywords: "none", other: transform}, "transform-origin": {other: origin},

		"transition-property":       listOf(plain(transitioned)),
		"animation-name":            listOf(plain(animationName)),
		"animation-iteration-count": listOf(or("infinite", unsigned(number))),
		"animation-direction":       listOf(only("normal reverse alternate alternate-reverse")),
		"animation-fill-mode":       listOf(only("none forwards backwards both")),
		"animation-play-state":      listOf(only("running paused")),
	}
	for _, motion := range []string{"transition", "animation"} {
		table[motion+"-duration"] = listOf(plain(unsigned(millis)))
		table[motion+"-delay"] = listOf(plain(millis))
		table[motion+"-timing-function"] = listOf(plain(easing))
	}
	for _, size := range []string{"width", "height"} {
		table[size], table["min-"+size] = or("auto "+contentSizes, extent), or("auto "+contentSizes, extent)
		table["max-"+size] = or("none "+contentSizes, extent)
	}
	for i, side := range sides {
		table[side], table["margin-"+side], table["padding-"+side] = or("auto", lengthOrPercent), or("auto", lengthOrPercent), plain(extent)
		table["border-"+side+"-width"], table["border-"+side+"-style"] = plain(lineWidth), only(lineStyles)
		table["border-"+side+"-color"], table["border-"+corners[i]+"-radius"] = plain(color), longhand{other: radius}
	}
	return table
}()

// Keywords returns the words that stand for themselves in a longhand, between spaces. The runtime
// gets them from the plan, to parse computed styles with.
func Keywords(property string) string { return longhands[property].keywords }

// UtilityTransform is the value of transform that puts together the --tw-* properties, which
// only Tailwind's utilities can set. That is how rotate-3 and scale-95 combine.
const UtilityTransform = "utilities"

var utilityLonghands = map[string]grammar{
	"--tw-translate-x": one(lengthOrPercent), "--tw-translate-y": one(lengthOrPercent),
	"--tw-rotate": one(degrees), "--tw-skew-x": one(degrees), "--tw-skew-y": one(degrees),
	"--tw-scale-x": one(fraction), "--tw-scale-y": one(fraction),
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func family(words css.Values) Value {
	if len(words) == 1 && words[0].Kind == css.String {
		return words[0].Text
	}
	var parts []string
	for _, v := range words {
		if parts = append(parts, v.Text); v.Kind != css.Ident {
			return nil
		}
	}
	if parts == nil {
		return nil
	}
	return strings.Join(parts, " ")
}

func fontWeight(v css.Value) Value {
	if n, ok := number(v).(float64); ok && n >= 1 && n <= 1000 {
		return n
	}
	return named(map[string]float64{"normal": 400, "bold": 700})(v)
}

// decorationLines gives the set of lines as bits.
func decorationLines(words css.Values) Value {
	bits := 0
	for _, v := range words {
		bit, ok := named(map[string]int{"none": 0, "underline": 1, "overline": 2, "line-through": 4})(v).(int)
		if !ok {
			return nil
		}
		bits |= bit
	}
	return float64(bits)
}

// radius gives one length, or a list of the two of an ellipse.
func radius(words css.Values) Value {
	if len(words) == 2 && extent(words[0]) != nil && extent(words[1]) != nil {
		return []Value{extent(words[0]), extent(words[1])}
	}
	return one(extent)(words)
}

// origin gives x, y and z.
func origin(words css.Values) Value {
	point := []Value{Length{"%": 50}, Length{"%": 50}, Length{"px": 0}}
	axes, places := []word{originX, originY, length}, []int{0, 1, 2}
	if len(words) > 3 {
		return nil
	}
	if originX(words[0]) == nil || len(words) > 1 && originY(words[1]) == nil {
		places = []int{1, 0, 2}
	}
	for i, v := range words {
		if point[places[i]] = axes[places[i]](v); point[places[i]] == nil {
			return nil
		}
	}
	return point
}

// Easing is a timing function: the control points of a cubic Bézier curve, or steps.
type Easing struct {
	Curve []Value `json:"curve,omitempty"`
	Steps float64 `json:"steps,omitempty"`
	Jump  string  `json:"jump,omitempty"` // start, end, both or none
}

var easings = map[string]Easing{
	"linear": {Curve: []Value{0, 0, 1, 1}}, "ease": {Curve: []Value{0.25, 0.1, 0.25, 1}}, "ease-in": {Curve: []Value{0.42, 0, 1, 1}},
	"ease-out": {Curve: []Value{0, 0, 0.58, 1}}, "ease-in-out": {Curve: []Value{0.42, 0, 0.58, 1}},
	"step-start": {Steps: 1, Jump: "start"}, "step-end": {Steps: 1, Jump: "end"},
}

func easing(v css.Value) Value {
	if v.Kind != css.Function {
		return named(easings)(v)
	}
	inRange := func(x Value) bool { return x.(float64) >= 0 && x.(float64) <= 1 }
	switch v.Text {
	case "cubic-bezier":
		if args := arguments(v, func(int) word { return number }); len(args) == 4 && inRange(args[0]) && inRange(args[2]) {
			return Easing{Curve: args}
		}
	case "steps":
		jump := keywords("start end jump-start jump-end jump-both jump-none")
		args := arguments(v, func(i int) word { return []word{integer, jump}[min(i, 1)] })
		if len(args) == 1 {
			args = append(args, "end")
		}
		if len(args) == 2 && args[0].(float64) >= 1 && (args[1] != "jump-none" || args[0] != 1.0) {
			return Easing{Steps: args[0].(float64), Jump: strings.TrimPrefix(args[1].(string), "jump-")}
		}
	}
	return nil
}

// transitioned accepts any name, as CSS does: one that is unknown just never changes.
func transitioned(v css.Value) Value {
	if v.Kind != css.Ident {
		return nil
	}
	return strings.ToLower(v.Text)
}

func animationName(v css.Value) Value {
	if v.Kind != css.Ident && v.Kind != css.String {
		return nil
	}
	return v.Text
}

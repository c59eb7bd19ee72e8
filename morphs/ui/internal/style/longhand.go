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

	auto        = keywords("auto")
	extent      = unsigned(lengthOrPercent)
	contentSize = keywords("min-content max-content fit-content")
	lineWidth   = either(unsigned(length), named(map[string]Length{"thin": {"px": 1}, "medium": {"px": 3}, "thick": {"px": 5}}))
	lineStyle   = keywords("none hidden solid dashed dotted double")
	overflow    = keywords("visible hidden clip scroll auto")
	spread      = keywords("normal flex-start flex-end start end center stretch space-between space-around space-evenly")
	alignment   = keywords("normal flex-start flex-end start end center stretch baseline")
	fontSize    = either(extent, named(map[string]Length{
		"xx-small": {"px": 9}, "x-small": {"px": 10}, "small": {"px": 13}, "medium": {"px": 16}, "large": {"px": 18},
		"x-large": {"px": 24}, "xx-large": {"px": 32}, "smaller": {"em": tidy(1 / 1.2)}, "larger": {"em": 1.2},
	}))
	originX = either(lengthOrPercent, named(map[string]Length{"left": {"%": 0}, "center": {"%": 50}, "right": {"%": 100}}))
	originY = either(lengthOrPercent, named(map[string]Length{"top": {"%": 0}, "center": {"%": 50}, "bottom": {"%": 100}}))
)

const cursors = "auto default none pointer text move wait progress help crosshair not-allowed grab grabbing " +
	"col-resize row-resize ew-resize ns-resize nesw-resize nwse-resize"

// longhands has the grammar of each property that the runtime stores.
var longhands = func() map[string]grammar {
	table := map[string]grammar{
		"display":    one(keywords("block inline inline-block flex inline-flex none")),
		"box-sizing": one(keywords("content-box border-box")),
		"position":   one(keywords("static relative absolute fixed")),
		"z-index":    one(auto, integer),
		"overflow-x": one(overflow), "overflow-y": one(overflow),

		"flex-direction": one(keywords("row row-reverse column column-reverse")),
		"flex-wrap":      one(keywords("nowrap wrap wrap-reverse")),
		"flex-grow":      one(unsigned(number)), "flex-shrink": one(unsigned(number)),
		"flex-basis":      one(extent, keywords("auto content"), contentSize),
		"justify-content": one(spread), "align-content": one(spread),
		"align-items": one(alignment), "align-self": one(auto, alignment),
		"order":   one(integer),
		"row-gap": one(extent, keywords("normal")), "column-gap": one(extent, keywords("normal")),

		"color": one(color), "background-color": one(color), "background-image": one(gradient, keywords("none")),
		"opacity":       one(fraction),
		"visibility":    one(keywords("visible hidden")),
		"outline-width": one(lineWidth), "outline-style": one(lineStyle), "outline-color": one(color), "outline-offset": one(length),
		"box-shadow": orNone(commaList(shadow)),

		"font-family": commaList(family), "font-size": one(fontSize), "font-weight": one(fontWeight),
		"font-style":           one(keywords("normal italic oblique")),
		"line-height":          one(unsigned(number), extent, keywords("normal")),
		"letter-spacing":       one(length, keywords("normal")),
		"text-align":           one(keywords("start end left right center justify")),
		"text-decoration-line": decorationLines, "text-decoration-color": one(color),
		"text-transform": one(keywords("none uppercase lowercase capitalize")),
		"white-space":    one(keywords("normal nowrap pre pre-wrap pre-line")),
		"text-overflow":  one(keywords("clip ellipsis")),
		"vertical-align": one(keywords("baseline middle top bottom sub super")),

		"cursor":                  one(keywords(cursors)),
		"pointer-events":          one(keywords("auto none")),
		"user-select":             one(keywords("auto none text all")),
		"scrollbar-width":         one(unsigned(length), keywords("auto thin none")),
		"scrollbar-border-radius": one(unsigned(length)),
		"scrollbar-track-color":   one(color), "scrollbar-thumb-color": one(color),

		"transform": orNone(transform), "transform-origin": origin,

		"transition-property":       commaList(one(transitioned)),
		"animation-name":            commaList(one(animationName)),
		"animation-iteration-count": commaList(one(unsigned(number), keywords("infinite"))),
		"animation-direction":       commaList(one(keywords("normal reverse alternate alternate-reverse"))),
		"animation-fill-mode":       commaList(one(keywords("none forwards backwards both"))),
		"animation-play-state":      commaList(one(keywords("running paused"))),
	}
	for _, motion := range []string{"transition", "animation"} {
		table[motion+"-duration"] = commaList(one(unsigned(millis)))
		table[motion+"-delay"] = commaList(one(millis))
		table[motion+"-timing-function"] = commaList(one(easing))
	}
	for _, size := range []string{"width", "height"} {
		table[size], table["min-"+size] = one(extent, auto, contentSize), one(extent, auto, contentSize)
		table["max-"+size] = one(extent, keywords("none"), contentSize)
	}
	for i, side := range sides {
		table[side], table["margin-"+side], table["padding-"+side] = one(lengthOrPercent, auto), one(lengthOrPercent, auto), one(extent)
		table["border-"+side+"-width"], table["border-"+side+"-style"] = one(lineWidth), one(lineStyle)
		table["border-"+side+"-color"], table["border-"+corners[i]+"-radius"] = one(color), one(extent)
	}
	return table
}()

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
	return either(named(map[string]float64{"normal": 400, "bold": 700}), keywords("bolder lighter"))(v)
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

// Package style gives CSS its meaning while compiling. It checks values, expands shorthands,
// folds transforms, and reduces each selector to what is left for the runtime to test.
package style

import (
	"math"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/css"
)

// Value is the parsed value of a longhand, in the form that the plan's JSON has: a keyword as a
// string, a float64, a [Length], a [Color], one of this package's records, or a list of those.
type Value = any

// Length is a sum of amounts by unit: px, %, em, rem, vw and vh. Any calc() reduces to one.
type Length map[string]float64

// A word parses one component value, and a grammar the whole value of a property, less its spaces.
// Each returns nil for what it does not accept.
type (
	word    func(css.Value) Value
	grammar func(css.Values) Value
)

func one(choices ...word) grammar {
	return func(words css.Values) Value {
		if len(words) != 1 {
			return nil
		}
		return either(choices...)(words[0])
	}
}

func either(choices ...word) word {
	return func(v css.Value) Value {
		for _, choice := range choices {
			if value := choice(v); value != nil {
				return value
			}
		}
		return nil
	}
}

// commaList accepts a list of items.
func commaList(item grammar) grammar {
	return func(words css.Values) Value {
		var list []Value
		for _, part := range words.Split(",") {
			list = append(list, item(part))
		}
		if slices.ContainsFunc(list, func(v Value) bool { return v == nil }) {
			return nil
		}
		return list
	}
}

func keywords(list string) word {
	accepted := strings.Fields(list)
	return func(v css.Value) Value {
		if name := strings.ToLower(v.Text); v.Kind == css.Ident && slices.Contains(accepted, name) {
			return name
		}
		return nil
	}
}

// named accepts keywords that stand for other values.
func named[V any](values map[string]V) word {
	return func(v css.Value) Value {
		if value, ok := values[strings.ToLower(v.Text)]; ok && v.Kind == css.Ident {
			return value
		}
		return nil
	}
}

// measure accepts a number, or a calc(), in one of some units, and scales it by that unit's factor.
func measure(units map[string]float64) word {
	return func(v css.Value) Value {
		terms, total := sum(v), 0.0
		for _, unit := range sortedKeys(terms) {
			factor, ok := units[unit]
			if !ok {
				return nil
			}
			total += terms[unit] * factor
		}
		if terms == nil {
			return nil
		}
		return tidy(total)
	}
}

var (
	number   = measure(map[string]float64{"": 1})
	fraction = measure(map[string]float64{"": 1, "%": 0.01})
	degrees  = zeroOr(measure(map[string]float64{"deg": 1, "rad": 180 / math.Pi, "grad": 0.9, "turn": 360}))
	millis   = measure(map[string]float64{"s": 1000, "ms": 1})
)

func zeroOr(other word) word {
	return func(v css.Value) Value {
		if v.Kind == css.Number && v.Text == "" && v.Number == 0 {
			return 0.0
		}
		return other(v)
	}
}

func integer(v css.Value) Value {
	if n, ok := number(v).(float64); ok && n == math.Trunc(n) {
		return n
	}
	return nil
}

// unsigned refuses a negative literal. A calc() is clamped when it is used.
func unsigned(accept word) word {
	return func(v css.Value) Value {
		if v.Kind == css.Number && v.Number < 0 {
			return nil
		}
		return accept(v)
	}
}

var pixelsPer = map[string]float64{"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}

// lengthOrPercent accepts a length or a percentage. A bare number is in pixels.
func lengthOrPercent(v css.Value) Value {
	terms := sum(v)
	if terms == nil {
		return nil
	}
	result := Length{}
	for _, unit := range sortedKeys(terms) {
		switch factor, absolute := pixelsPer[unit]; {
		case absolute:
			result["px"] = tidy(result["px"] + terms[unit]*factor)
		case slices.Contains([]string{"%", "em", "rem", "vw", "vh"}, unit):
			result[unit] = tidy(terms[unit])
		default:
			return nil
		}
	}
	return result
}

func length(v css.Value) Value {
	if _, percent := sum(v)["%"]; percent {
		return nil
	}
	return lengthOrPercent(v)
}

// tidy keeps a number finite, and drops digits that the runtime's floats could not hold.
func tidy(n float64) float64 {
	const largest = 1 << 31
	if math.IsNaN(n) {
		return 0
	}
	return math.Round(max(-largest, min(n, largest))*1e7)/1e7 + 0 // no -0
}

// sum returns a number or a calc() as amounts by the units written, or nil.
func sum(v css.Value) map[string]float64 {
	switch {
	case v.Kind == css.Number:
		return map[string]float64{v.Text: v.Number}
	case v.Kind == css.Function && v.Text == "calc":
		return calc(css.Values(v.Args).Words())
	}
	return nil
}

func calc(words css.Values) map[string]float64 {
	if len(words)%2 == 0 {
		return nil
	}
	total := map[string]float64{}
	term := operand(words[0])
	addTerm := func() {
		for unit, amount := range term {
			total[unit] += amount
		}
	}
	for i := 1; i < len(words) && term != nil; i += 2 {
		switch next := operand(words[i+1]); {
		case words[i].Is("+"):
			addTerm()
			term = next
		case words[i].Is("-"):
			addTerm()
			term = scaled(next, -1)
		case words[i].Is("*") && isPlain(term):
			term = scaled(next, term[""])
		case words[i].Is("*") && isPlain(next):
			term = scaled(term, next[""])
		case words[i].Is("/") && isPlain(next) && next[""] != 0:
			term = scaled(term, 1/next[""])
		default:
			term = nil
		}
	}
	if addTerm(); term == nil {
		return nil
	}
	return total
}

func operand(v css.Value) map[string]float64 {
	if v.Kind == css.Block && v.Text == "(" {
		return calc(css.Values(v.Args).Words())
	}
	return sum(v)
}

func isPlain(terms map[string]float64) bool {
	_, plain := terms[""]
	return plain && len(terms) == 1
}

func scaled(terms map[string]float64, factor float64) map[string]float64 {
	for unit := range terms {
		terms[unit] *= factor
	}
	return terms
}

// arguments parses the comma-separated arguments of a function, each of which is one word.
func arguments(v css.Value, accept func(index int) word) []Value {
	var args []Value
	for i, part := range css.Values(v.Args).Words().Split(",") {
		arg := one(accept(i))(part)
		if arg == nil {
			return nil
		}
		args = append(args, arg)
	}
	return args
}

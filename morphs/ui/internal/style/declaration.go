package style

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/css"
)

// Declarations gives longhands their values.
type Declarations map[string]Value

// The reasons why a declaration is refused.
var (
	ErrProperty = errors.New("unsupported property")
	ErrValue    = errors.New("unsupported value")
)

// Properties returns the names of the longhands and shorthands.
func Properties() []string { return slices.Concat(sortedKeys(longhands), sortedKeys(Shorthands)) }

// Longhands returns what a property sets, which is nothing if it is unknown.
func Longhands(property string) []string {
	if _, ok := longhands[property]; ok {
		return []string{property}
	}
	return Shorthands[property].Longhands
}

// Set parses a declaration whose var()s have been substituted, and lays it over the others.
func (d Declarations) Set(property string, value css.Values) error {
	names, words := Longhands(property), value.Words()
	var parse grammar
	if l, ok := longhands[property]; ok {
		parse = l.parse
	}
	if utility := utilityLonghands[property]; utility != nil {
		names, parse = []string{property}, utility
	}
	var values []Value
	switch global := one(keywords("inherit initial unset"))(words); {
	case names == nil:
		return fmt.Errorf("%w %s", ErrProperty, property)
	case len(words) == 0:
	case global != nil:
		values = slices.Repeat([]Value{global}, len(names))
	case parse != nil:
		values = []Value{parse(words)}
	default:
		values = splitters[Shorthands[property].Rule](names, words)
	}
	if len(values) == 0 || values[0] == nil {
		return fmt.Errorf("%w for %s: %s", ErrValue, property, value)
	}
	for i, name := range names {
		d[name] = values[i]
	}
	return nil
}

// SetText is [Declarations.Set] for a value that is still text.
func (d Declarations) SetText(property, text string, variables Variables) error {
	value, err := css.ParseValues(text)
	if err == nil {
		value, err = variables.Substitute(value)
	}
	if err != nil && Longhands(property) != nil {
		return fmt.Errorf("%w for %s: %w", ErrValue, property, err)
	}
	return d.Set(property, value)
}

// Variables has the custom properties of :root.
type Variables map[string]css.Values

// maxExpansion bounds the work of substitution, which a cycle or repeated doubling would not.
const maxExpansion = 10_000

// Substitute replaces each var() in a value.
func (vars Variables) Substitute(value css.Values) (css.Values, error) {
	budget := maxExpansion
	return vars.substitute(value, &budget)
}

func (vars Variables) substitute(value css.Values, budget *int) (result css.Values, err error) {
	for _, v := range value {
		if v.Kind != css.Function || v.Text != "var" {
			if v.Args, err = vars.substitute(v.Args, budget); err != nil {
				return nil, err
			}
			result = append(result, v)
			continue
		}
		name := css.Values(v.Args).Split(",")[0].String()
		replacement, declared := vars[name]
		if comma := slices.IndexFunc(v.Args, func(v css.Value) bool { return v.Is(",") }); !declared && comma >= 0 {
			replacement = v.Args[comma+1:]
		} else if !declared {
			return nil, fmt.Errorf("%s is not declared on :root", name)
		}
		if *budget -= 1 + len(replacement); *budget < 0 {
			return nil, fmt.Errorf("%s refers to itself, or grows too long", name)
		}
		if replacement, err = vars.substitute(replacement, budget); err != nil {
			return nil, err
		}
		result = append(result, replacement...)
	}
	return result, nil
}

// Hyphenated turns the name of an inline style, such as marginTop, into its CSS name.
func Hyphenated(camelCase string) string {
	var name strings.Builder
	for _, r := range camelCase {
		if r >= 'A' && r <= 'Z' {
			name.WriteByte('-')
			r += 'a' - 'A'
		}
		name.WriteRune(r)
	}
	return name.String()
}

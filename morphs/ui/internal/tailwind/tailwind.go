// Package tailwind resolves the utility classes of Tailwind 3 from a table.
package tailwind

import (
	"cmp"
	_ "embed" // for table.json
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/morphc/morphc/frontend/css"
	"github.com/morphc/morphc/morphs/ui/internal/style"
)

//go:embed table.json
var tableText []byte

// family is the classes that share a prefix, such as px-4, px-px and px-[3em].
type family struct {
	Prefix   string
	Rank     int    // its place in Tailwind's sheet
	CSS      string // with $ for the value
	Scale    int
	Color    bool // it takes /opacity
	Negative bool // it takes a leading -
}

type utilityTable struct {
	Keyframes string
	Scales    []map[string]string // from a suffix, such as "-4", to a value
	Families  []family
	Fixed     map[string]family
}

var table = sync.OnceValue(func() (t utilityTable) {
	if err := json.Unmarshal(tableText, &t); err != nil {
		panic(err)
	}
	return t
})

// variants are in the order of Tailwind's sheet.
var variants = []string{"placeholder", "first", "last", "odd", "even", "focus-within", "hover", "focus", "focus-visible", "active", "enabled", "disabled", "group-hover"}

var positions = map[string]css.Position{"first": {Offset: 1}, "last": {Offset: 1, FromEnd: true}, "odd": {Step: 2, Offset: 1}, "even": {Step: 2}}

// Utility is the rule that a class stands for.
type Utility struct {
	Class        string
	Selector     css.Selector
	Declarations style.Declarations
	Important    bool
	variants     int // a bit for each
	rank         int
}

// Compare orders utilities as Tailwind's sheet does.
func Compare(a, b Utility) int {
	return cmp.Or(cmp.Compare(a.variants, b.variants), cmp.Compare(a.rank, b.rank), cmp.Compare(a.Class, b.Class))
}

// Keyframes returns those of the animate-* classes.
func Keyframes() []css.Keyframes { return style.Builtin(table().Keyframes).Keyframes }

// Resolve returns the utility of a class, if there is one and all that it sets is supported.
func Resolve(class string, variables style.Variables) (Utility, bool) {
	u := Utility{Class: class, Selector: css.Selector{Text: "." + class}}
	subject := css.Compound{Classes: []string{class}}
	prefixes, name := splitVariants(class)
	for _, variant := range prefixes {
		at := slices.Index(variants, variant)
		switch position, positional := positions[variant]; {
		case at < 0:
			return u, false
		case positional:
			subject.Positions = append(subject.Positions, position)
		case variant == "placeholder":
			u.Selector.Placeholder = true
		case variant == "group-hover":
			u.Selector.Compounds, subject.Combinator = []css.Compound{{Classes: []string{"group"}, States: []string{"hover"}}}, " "
		default:
			subject.States = append(subject.States, variant)
		}
		u.variants |= 1 << at
	}
	u.Selector.Compounds = append(u.Selector.Compounds, subject)
	name, u.Important = strings.CutPrefix(name, "!")
	if fixed, ok := table().Fixed[name]; ok {
		return u, u.set(fixed, "", variables)
	}
	name, negative := strings.CutPrefix(name, "-")
	for _, f := range table().Families {
		if suffix, ok := strings.CutPrefix(name, f.Prefix); ok && (f.Negative || !negative) {
			if value := f.value(suffix, negative); value != "" && u.set(f, value, variables) {
				return u, true
			}
		}
	}
	return u, false
}

func splitVariants(class string) (prefixes []string, name string) {
	head, _, _ := strings.Cut(class, "[")
	colon := strings.LastIndexByte(head, ':')
	if colon < 0 {
		return nil, class
	}
	return strings.Split(head[:colon], ":"), class[colon+1:]
}

func (u *Utility) set(f family, value string, variables style.Variables) bool {
	u.rank, u.Declarations = f.Rank, style.Declarations{}
	for declaration := range strings.SplitSeq(f.CSS, "; ") {
		property, text, _ := strings.Cut(declaration, ": ")
		if property == "transform" && text == style.UtilityTransform {
			u.Declarations[property] = text
		} else if u.Declarations.SetText(property, strings.ReplaceAll(text, "$", value), variables) != nil {
			return false
		}
	}
	return true
}

// value returns the CSS for what follows the prefix, or "".
func (f family) value(suffix string, negative bool) string {
	value := cmp.Or(table().Scales[f.Scale][suffix], arbitrary(strings.TrimPrefix(suffix, "-")))
	switch slash := strings.LastIndexByte(suffix, '/'); {
	case value == "" && f.Color && slash > 0:
		return translucent(f.value(suffix[:slash], false), suffix[slash+1:])
	case value == "" || suffix != "" && suffix[0] != '-':
		return ""
	case negative:
		return "calc(" + value + " * -1)"
	case strings.HasPrefix(value, "var(") && f.CSS == "font-size: $":
		return "" // text-[var(--x)] is a colour
	}
	return value
}

// arbitrary returns the CSS in [brackets], or "". Tailwind lets calc() go without spaces.
func arbitrary(text string) string {
	if len(text) < 3 || text[0] != '[' || text[len(text)-1] != ']' {
		return ""
	}
	value := strings.ReplaceAll(text[1:len(text)-1], "_", " ")
	if strings.HasPrefix(value, "calc(") {
		value = tightOperator.ReplaceAllString(value, "$1 $2 ")
	}
	return value
}

var tightOperator = regexp.MustCompile(`(\d[a-z%]*|\))([+-])`)

// translucent gives a colour the opacity written after its slash.
func translucent(color, opacity string) string {
	parsed := style.Declarations{}
	if parsed.SetText("color", color, nil) != nil {
		return ""
	}
	c, plain := parsed["color"].(style.Color)
	alpha := arbitrary(opacity)
	if percent, err := strconv.Atoi(opacity); err == nil && percent%5 == 0 && percent >= 0 && percent <= 100 {
		alpha = opacity + "%"
	}
	if !plain || alpha == "" {
		return ""
	}
	return fmt.Sprintf("rgb(%g %g %g / %s)", c[0], c[1], c[2], alpha)
}

// InFamily reports whether a class looks meant for Tailwind: it has a variant, or a family's prefix.
func InFamily(class string) bool {
	prefixes, name := splitVariants(class)
	_, fixed := table().Fixed[name]
	return prefixes != nil || fixed || slices.ContainsFunc(table().Families, func(f family) bool {
		return strings.HasPrefix(strings.TrimPrefix(name, "-"), f.Prefix+"-")
	})
}

// Classes returns the table's classes, without variants, signs or arbitrary values.
// A few need something that is not supported, and do not resolve.
func Classes() []string {
	classes := slices.Collect(maps.Keys(table().Fixed))
	for _, f := range table().Families {
		for suffix := range table().Scales[f.Scale] {
			classes = append(classes, f.Prefix+suffix)
		}
	}
	slices.Sort(classes)
	return slices.Compact(classes)
}

package style

import (
	"cmp"
	_ "embed" // for defaults.css
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/css"
	"github.com/morphc/morphc/source"
)

// Defaults is the sheet that lies under every app's own.
//
//go:embed defaults.css
var Defaults string

// Layer is the first thing that the cascade sorts by: importance, then origin.
type Layer uint8

// The layers, weakest first. Inline styles lie between the last two.
const (
	DefaultLayer Layer = iota
	SheetLayer
	ImportantLayer
)

// Rule is one selector with declarations of one importance.
type Rule struct {
	Selector     css.Selector
	Declarations Declarations
	Layer        Layer
	order        int
}

// Frame is what a keyframes rule says at one offset.
type Frame struct {
	Offset       float64      `json:"offset"`
	Declarations Declarations `json:"declarations"`
}

// Index holds the parsed rules and keyframes of an app.
type Index struct {
	Variables Variables
	Keyframes map[string][]Frame // each in order of offset

	rules   map[string][]*Rule // by something that the subject must have: "#id", ".class", "tag" or ""
	count   int
	classes map[string]bool
	diags   *source.Diagnostics
}

// NewIndex reads the default sheet and then the app's, and warns of what it skips.
func NewIndex(sheets []*css.Sheet, diags *source.Diagnostics) *Index {
	x := &Index{Variables: Variables{}, Keyframes: map[string][]Frame{}, rules: map[string][]*Rule{}, classes: map[string]bool{}, diags: diags}
	x.addSheet(Builtin(Defaults), DefaultLayer)
	for _, important := range []bool{false, true} {
		for _, sheet := range sheets {
			x.addVariables(sheet, important)
		}
	}
	for _, sheet := range sheets {
		x.addSheet(sheet, SheetLayer)
	}
	return x
}

// Builtin parses a sheet that is part of the compiler.
func Builtin(text string) *css.Sheet {
	files := source.NewFileSet()
	file, err := files.Add("builtin.css", []byte(text))
	if err != nil {
		panic(err)
	}
	diags := source.NewDiagnostics(files)
	sheet := css.Parse(file, diags)
	if diags.Len() > 0 {
		panic(diags)
	}
	return sheet
}

func isCustom(d css.Declaration) bool { return strings.HasPrefix(d.Property, "--") }

func (x *Index) addVariables(sheet *css.Sheet, important bool) {
	for _, rule := range sheet.Rules {
		onRoot := slices.ContainsFunc(rule.Selectors, func(s css.Selector) bool { return s.Text == ":root" || s.Text == "html" })
		for _, d := range rule.Declarations {
			switch {
			case !isCustom(d) || d.Important != important:
			case onRoot:
				x.Variables[d.Property] = d.Value
			default:
				x.skip(d, errors.New("a custom property can only be declared on :root"))
			}
		}
	}
}

func (x *Index) addSheet(sheet *css.Sheet, layer Layer) {
	for _, rule := range sheet.Rules {
		normal, important := x.parse(rule.Declarations, false), x.parse(rule.Declarations, true)
		for _, selector := range rule.Selectors {
			x.Add(selector, normal, layer)
			x.Add(selector, important, ImportantLayer)
		}
	}
	for _, keyframes := range sheet.Keyframes {
		x.AddKeyframes(keyframes)
	}
}

func (x *Index) parse(list []css.Declaration, important bool) Declarations {
	parsed := Declarations{}
	for _, d := range list {
		if isCustom(d) || d.Important != important {
			continue
		}
		value, err := x.Variables.Substitute(d.Value)
		if err == nil {
			err = parsed.Set(d.Property, value)
		}
		if err != nil {
			x.skip(d, err)
		}
	}
	return parsed
}

func (x *Index) skip(d css.Declaration, why error) {
	warning := x.diags.Errorf(css.CodeUnsupported, d.Span, "%v; the declaration is skipped", why)
	warning.Severity = source.Warning
	if near := source.Closest(d.Property, slices.Values(Properties())); near != "" && errors.Is(why, ErrProperty) {
		warning.Hint = "did you mean " + near + "?"
	}
}

// Add appends a rule.
func (x *Index) Add(selector css.Selector, declarations Declarations, layer Layer) {
	x.noteClasses(selector)
	if len(declarations) == 0 {
		return
	}
	subject := selector.Compounds[len(selector.Compounds)-1]
	key := subject.Tag
	if len(subject.IDs) > 0 {
		key = "#" + subject.IDs[0]
	} else if len(subject.Classes) > 0 {
		key = "." + subject.Classes[0]
	}
	x.count++
	x.rules[key] = append(x.rules[key], &Rule{selector, declarations, layer, x.count})
}

func (x *Index) noteClasses(selector css.Selector) {
	for _, compound := range selector.Compounds {
		for _, class := range compound.Classes {
			x.classes[class] = true
		}
		for _, inner := range slices.Concat(compound.Not...) {
			x.noteClasses(inner)
		}
	}
}

// Mentions reports whether a selector names a class.
func (x *Index) Mentions(class string) bool { return x.classes[class] }

// AddKeyframes replaces the keyframes of that name. At one offset, later declarations win.
func (x *Index) AddKeyframes(keyframes css.Keyframes) {
	byOffset := map[float64]Declarations{}
	for _, frame := range keyframes.Frames {
		parsed := x.parse(frame.Declarations, false)
		for _, offset := range frame.Offsets {
			if byOffset[offset] == nil {
				byOffset[offset] = Declarations{}
			}
			maps.Copy(byOffset[offset], parsed)
		}
	}
	frames := []Frame{}
	for _, offset := range slices.Sorted(maps.Keys(byOffset)) {
		frames = append(frames, Frame{tidy(offset), byOffset[offset]})
	}
	x.Keyframes[keyframes.Name] = frames
}

// Match is a rule that may apply to an element. Its Guard is nil if it always does.
type Match struct {
	*Rule
	Guard *css.Selector
}

// Match returns the rules that may apply to an element, weakest first.
func (x *Index) Match(e *Element) []Match {
	var matches []Match
	for _, key := range x.keysOf(e) {
		for _, rule := range x.rules[key] {
			if guard, verdict := reduce(rule.Selector, e); verdict != never {
				matches = append(matches, Match{rule, guard})
			}
		}
	}
	slices.SortFunc(matches, func(a, b Match) int {
		first, second := a.Selector.Specificity(), b.Selector.Specificity()
		return cmp.Or(cmp.Compare(a.Layer, b.Layer), slices.Compare(first[:], second[:]), cmp.Compare(a.order, b.order))
	})
	return matches
}

func (x *Index) keysOf(e *Element) []string {
	keys := []string{"", e.Tag}
	for mark, names := range map[string]Names{"#": e.ID, ".": e.Classes} {
		for _, name := range slices.Concat(names.Always, names.Sometimes) {
			keys = append(keys, mark+name)
		}
		if names.Open {
			keys = append(keys, slices.DeleteFunc(sortedKeys(x.rules), func(key string) bool { return !strings.HasPrefix(key, mark) })...)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

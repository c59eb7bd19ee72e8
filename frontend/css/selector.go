package css

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Selector is a chain of compounds, of which the last is the subject.
type Selector struct {
	Text        string
	Compounds   []Compound
	Placeholder bool // it ends in ::placeholder
}

// MarshalText makes a dump of the facts show a selector as text.
func (s Selector) MarshalText() ([]byte, error) { return []byte(s.Text), nil }

// Compound is what one element must be, such as a.big:hover.
type Compound struct {
	Combinator string // its relation to the compound before: " ", ">", "+" or "~"; "" for the first
	Tag        string // "" for any
	IDs        []string
	Classes    []string
	States     []string // each one of [States]
	Positions  []Position
	Not        [][]Selector // a list for each :not()
}

// States are the pseudo-classes that take no argument and say nothing of position.
var States = []string{"hover", "active", "focus", "disabled", "focus-within", "focus-visible", "enabled", "root"}

// Position holds for the children numbered Step*n + Offset, counting from 1.
type Position struct {
	Step    int  `json:"step"`
	Offset  int  `json:"offset"`
	FromEnd bool `json:"from_end,omitempty"`
}

// Specificity counts ids, then classes and pseudo-classes, then types.
func (s Selector) Specificity() (sum [3]int) {
	if s.Placeholder {
		sum[2]++
	}
	for _, c := range s.Compounds {
		sum[0] += len(c.IDs)
		sum[1] += len(c.Classes) + len(c.States) + len(c.Positions)
		if c.Tag != "" {
			sum[2]++
		}
		for _, list := range c.Not {
			var most [3]int
			for _, inner := range list {
				if own := inner.Specificity(); slices.Compare(own[:], most[:]) > 0 {
					most = own
				}
			}
			sum = [3]int{sum[0] + most[0], sum[1] + most[1], sum[2] + most[2]}
		}
	}
	return sum
}

// unsupportedError names a part of a well-formed selector.
type unsupportedError string

func (e unsupportedError) Error() string { return string(e) }

var errSelector = errors.New("this selector is malformed")

// selectors keeps the supported selectors of a list, since a browser would apply them.
func (p *parser) selectors(prelude Values) []Selector {
	var list []Selector
	for _, part := range prelude.Split(",") {
		selector, err := parseSelector(part)
		switch {
		case err == nil:
			list = append(list, selector)
		case errors.Is(err, errSelector):
			p.malformed(prelude.span(), err.Error())
			return nil
		default:
			p.unsupported(part.span(), err.Error())
		}
	}
	return list
}

func parseSelector(values Values) (s Selector, err error) {
	s.Text = values.String()
	for combinator := ""; ; {
		compound := Compound{Combinator: combinator}
		rest, err := s.compound(&compound, values)
		if err != nil {
			return s, err
		}
		if len(rest) == len(values) {
			return s, errSelector
		}
		if s.Compounds = append(s.Compounds, compound); len(rest) == 0 {
			return s, nil
		}
		switch values = rest.trim(); {
		case s.Placeholder:
			return s, errSelector
		case values[0].Is(">") || values[0].Is("+") || values[0].Is("~"):
			combinator, values = values[0].Text, values[1:].trim()
		case rest[0].Kind == Space:
			combinator = " "
		default:
			return s, errSelector
		}
	}
}

// compound reads simple selectors into c, and returns what follows them.
func (s *Selector) compound(c *Compound, values Values) (rest Values, err error) {
	if len(values) > 0 && values[0].Kind == Ident {
		c.Tag, values = strings.ToLower(values[0].Text), values[1:]
	} else if len(values) > 0 && values[0].Is("*") {
		values = values[1:]
	}
	for len(values) > 0 && err == nil {
		switch v, more := values[0], len(values) > 1; {
		case v.Kind == Hash:
			c.IDs, values = append(c.IDs, v.Text), values[1:]
		case v.Is(".") && more && values[1].Kind == Ident:
			c.Classes, values = append(c.Classes, values[1].Text), values[2:]
		case v.Kind == Block && v.Text == "[":
			err = unsupportedError("an attribute selector")
		case v.Is(":") && len(values) > 2 && values[1].Is(":"):
			if !values[2].Is("placeholder") {
				err = unsupportedError("::" + values[2].Text)
			}
			s.Placeholder, values = true, values[3:]
		case v.Is(":") && more:
			err, values = c.pseudoClass(values[1]), values[2:]
		default:
			return values, nil
		}
	}
	return values, err
}

func (c *Compound) pseudoClass(v Value) error {
	switch name := strings.ToLower(v.Text); {
	case v.Kind == Ident && slices.Contains(States, name):
		c.States = append(c.States, name)
	case v.Is("first-child"), v.Is("last-child"):
		c.Positions = append(c.Positions, Position{0, 1, name == "last-child"})
	case v.Kind == Function && (name == "nth-child" || name == "nth-last-child"):
		position, err := parsePosition(Values(v.Args).Words())
		position.FromEnd = name == "nth-last-child"
		c.Positions = append(c.Positions, position)
		return err
	case v.Kind == Function && name == "not":
		var list []Selector
		for _, part := range Values(v.Args).Split(",") {
			inner, err := parseSelector(part)
			if err != nil {
				return err
			}
			list = append(list, inner)
		}
		c.Not = append(c.Not, list)
	case v.Kind == Ident || v.Kind == Function:
		return unsupportedError(":" + name)
	default:
		return errSelector
	}
	return nil
}

var stepAndOffset = regexp.MustCompile(`^(?:([+-]?)(\d{0,9})n([+-]\d{1,9})?|([+-]?\d{1,9}))$`)

func parsePosition(words Values) (Position, error) {
	text := strings.ToLower(words.String())
	match := stepAndOffset.FindStringSubmatch(text)
	switch {
	case text == "odd":
		return Position{Step: 2, Offset: 1}, nil
	case text == "even":
		return Position{Step: 2}, nil
	case slices.ContainsFunc(words, func(v Value) bool { return v.Is("of") }):
		return Position{}, unsupportedError(":nth-child(… of …)")
	case match == nil:
		return Position{}, errSelector
	}
	if match[2] == "" && match[4] == "" {
		match[2] = "1"
	}
	step, _ := strconv.Atoi(match[1] + match[2]) // a part that is absent is 0
	offset, _ := strconv.Atoi(match[3] + match[4])
	return Position{Step: step, Offset: offset}, nil
}

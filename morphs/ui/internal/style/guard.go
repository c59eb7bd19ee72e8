package style

import (
	"slices"

	"github.com/morphc/morphc/frontend/css"
)

// Element is what is known of an element while compiling.
type Element struct {
	Tag         string
	ID, Classes Names
	Focusable   bool
	Disableable bool     // it has a disabled attribute
	Parent      *Element // nil for html, and where that depends on who uses a component
}

// Names is what an id or class attribute can hold.
type Names struct {
	Always, Sometimes []string
	Open              bool // it may also hold names that the compiler cannot list
}

// verdict is a truth value with a middle. "And" is min, and "or" is max.
type verdict uint8

const (
	never verdict = iota
	perhaps
	always
)

func (v verdict) not() verdict { return always - v }

func atMost(v verdict, possible bool) verdict {
	if possible {
		return v
	}
	return never
}

func (n Names) have(name string) verdict {
	if slices.Contains(n.Always, name) {
		return always
	}
	return atMost(perhaps, n.Open || slices.Contains(n.Sometimes, name))
}

func (e *Element) inState(state string) verdict {
	switch state {
	case "root":
		return atMost(always, e.Tag == "html")
	case "focus", "focus-visible":
		return atMost(perhaps, e.Focusable)
	case "disabled":
		return atMost(perhaps, e.Disableable)
	}
	return perhaps
}

// reduce decides a selector for an element as far as it can. For the verdict perhaps it returns
// the guard: the selector without the parts that are known to hold.
func reduce(s css.Selector, e *Element) (*css.Selector, verdict) {
	last := len(s.Compounds) - 1
	subject, own := e.reduce(s.Compounds[last])
	if own == never || s.Placeholder && e.Tag != "input" {
		return nil, never
	}
	context := (&chain{compounds: s.Compounds, known: map[link]verdict{}}).context(last, e)
	switch {
	case min(own, context) != perhaps:
		return nil, min(own, context)
	case context == always:
		subject.Combinator = ""
		return &css.Selector{Compounds: []css.Compound{subject}}, perhaps
	}
	return &css.Selector{Compounds: append(slices.Clone(s.Compounds[:last]), subject)}, perhaps
}

// reduce returns the undecided tests of a compound, and the verdict on them all.
func (e *Element) reduce(c css.Compound) (css.Compound, verdict) {
	all := atMost(always, c.Tag == "" || c.Tag == e.Tag)
	c.Tag = ""
	c.IDs = undecided(c.IDs, e.ID.have, &all)
	c.Classes = undecided(c.Classes, e.Classes.have, &all)
	c.States = undecided(c.States, e.inState, &all)
	c.Positions = undecided(c.Positions, func(css.Position) verdict { return perhaps }, &all)
	c.Not = undecided(c.Not, func(list []css.Selector) (none verdict) {
		none = always
		for _, inner := range list {
			_, matched := reduce(inner, e)
			none = min(none, matched.not())
		}
		return none
	}, &all)
	return c, all
}

func undecided[T any](tests []T, decide func(T) verdict, all *verdict) (left []T) {
	for _, test := range tests {
		v := decide(test)
		if *all = min(*all, v); v == perhaps {
			left = append(left, test)
		}
	}
	return left
}

// chain matches the compounds before a subject. It remembers its answers, because a selector with
// many descendant combinators can be laid on a deep tree in exponentially many ways.
type chain struct {
	compounds []css.Compound
	known     map[link]verdict
}

type link struct {
	compound int
	element  *Element
}

// context decides whether the compounds before i hold, given that e matches compound i.
func (c *chain) context(i int, e *Element) (v verdict) {
	if known, ok := c.known[link{i, e}]; ok {
		return known
	}
	switch combinator := c.compounds[i].Combinator; {
	case combinator == "":
		return always
	case e.Tag == "html":
		return never
	case e.Parent == nil || combinator == "+" || combinator == "~":
		return perhaps
	default:
		if _, v = e.Parent.reduce(c.compounds[i-1]); v != never {
			v = min(v, c.context(i-1, e.Parent))
		}
		if combinator == " " {
			v = max(v, c.context(i, e.Parent))
		}
	}
	c.known[link{i, e}] = v
	return v
}

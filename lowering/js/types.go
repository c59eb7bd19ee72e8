package js

import (
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
)

// kinds is a set of the kinds of value. A heap cell's shape holds its kind as one of these bits.
type kinds uint32

const (
	kUndefined kinds = 1 << iota
	kNull
	kBool
	// The next three describe integers other than -0, and add up: a type with none but them is held as an i64.
	kNatural  // from 0 up to 2^32
	kNegative // the same below 0
	kCounted  // larger only by steps so small that no program lives to reach 2^53
	kFraction // any number at all
	kString
	kArray
	kFunction
	kFloat64s
	kInt32s
	kUint8s
	kObject // any other

	kNullish   = kUndefined | kNull
	kInt32     = kNatural | kNegative
	kInteger   = kInt32 | kCounted
	kNumber    = kInteger | kFraction
	kTyped     = kFloat64s | kInt32s | kUint8s
	kReference = kArray | kFunction | kTyped | kObject
	kCell      = kString | kReference
	kAny       = kNullish | kBool | kNumber | kCell
)

func (k kinds) has(some kinds) bool   { return k&some != 0 }
func (k kinds) within(all kinds) bool { return k&^all == 0 }

// typ is the set of values that an expression may have. The zero typ is empty: control never gets there.
type typ struct {
	kinds kinds   // values of which nothing more is known
	sites []*site // by id; shared, so never changed
}

var anything = typ{kinds: kAny}

func (t typ) never() bool { return t.kinds == 0 && len(t.sites) == 0 }

// all returns the kinds, with those of the sites.
func (t typ) all() kinds {
	all := t.kinds
	for _, s := range t.sites {
		all |= s.kind
	}
	return all
}

func (t typ) only(mask kinds) typ {
	return typ{t.kinds & mask, t.sitesWhere(func(s *site) bool { return s.kind.has(mask) })}
}

func (t typ) sitesWhere(keep func(*site) bool) []*site {
	return slices.DeleteFunc(slices.Clone(t.sites), func(s *site) bool { return !keep(s) })
}

// site returns the one site that t stands for, or nil.
func (t typ) site() *site {
	if t.kinds == 0 && len(t.sites) == 1 {
		return t.sites[0]
	}
	return nil
}

func (t typ) equal(u typ) bool { return t.kinds == u.kinds && slices.Equal(t.sites, u.sites) }

// A site stands for the objects that one piece of the program makes.
//
// While it is closed, every use of its objects is one that lowering sees, so
// they need no run-time description: a record is a struct, and the items of an
// array have a type. It opens when one of them reaches code that knows nothing of it.
type site struct {
	watchers
	id   int
	role siteRole
	kind kinds
	name string
	open bool
	// shaped means that its records start with a shape, as something has to tell them from other cells.
	shaped bool

	fields  map[tsx.Key]*field // of a record or a class
	order   []*field
	size    watchers         // of the number of fields
	settled map[tsx.Key]bool // the fields that have a value before anything can read them
	items   *cell            // of an array
	code    *instance        // of a function
	class   *class           // of a class, and of a record that is its instance
	builtin *builtin
}

type siteRole uint8

const (
	recordSite siteRole = iota
	arraySite
	functionSite
	classSite
	builtinSite
)

// field is a property of a closed object.
type field struct {
	cell
	key   tsx.Key
	site  *site
	index int64
}

// maxSites bounds the choices that one use of a value has to make.
const maxSites = 12

func (p *program) newSite(role siteRole, kind kinds, name string) *site {
	p.numSites++
	return &site{id: p.numSites, role: role, kind: kind, name: name, fields: map[tsx.Key]*field{}, settled: map[tsx.Key]bool{}}
}

func typeOf(s *site) typ { return typ{sites: []*site{s}} }

// keepsIdentity reports whether it is still of use to know the site once it is open.
func (s *site) keepsIdentity() bool { return s.role == functionSite || s.role == builtinSite }

// join returns the union. Where it could not tell a site's objects from unknown ones, it opens the site.
func (p *program) join(a, b typ) typ {
	t := typ{a.kinds | b.kinds, a.sites}
	if len(b.sites) > 0 && !slices.Equal(a.sites, b.sites) {
		t.sites = slices.Concat(a.sites, b.sites)
		slices.SortFunc(t.sites, func(x, y *site) int { return x.id - y.id })
		t.sites = slices.Compact(t.sites)
	}
	for {
		lost := func(s *site) bool {
			return s.kind.has(t.kinds) || s.open && !s.keepsIdentity() || len(t.sites) > maxSites
		}
		i := slices.IndexFunc(t.sites, lost)
		if i < 0 {
			return t
		}
		s := t.sites[i]
		p.open(s)
		t = typ{t.kinds | s.kind, slices.Delete(slices.Clone(t.sites), i, i+1)}
	}
}

// open gives up what is known of a site, and of all that can be reached from it.
func (p *program) open(first *site) {
	for work := []*site{first}; len(work) > 0; work = work[1:] {
		s := work[0]
		if s.open {
			continue
		}
		s.open = true
		p.wake(&s.watchers)
		for _, f := range s.order {
			work = append(work, f.typ.sites...)
		}
		switch {
		case s.role == arraySite:
			work = append(work, s.items.typ.sites...)
		case s.role == functionSite:
			p.adapterOf(s)
		case s.role == builtinSite:
			p.openBuiltin(s.builtin)
		case s.class != nil:
			work = append(work, s.class.relatives()...)
		}
	}
}

// A cell holds the type of a variable, parameter, result, field or item. It only grows.
type cell struct {
	watchers
	typ typ
}

// flow adds t to what a cell may hold.
func (p *program) flow(c *cell, t typ) {
	if joined := p.join(c.typ, t); !joined.equal(c.typ) {
		c.typ = joined
		p.wake(&c.watchers)
	}
}

// watchers are the instances whose code depends on something that may still change.
type watchers struct{ list []*instance }

func (w *watchers) add(in *instance) {
	if n := len(w.list); n == 0 || w.list[n-1] != in {
		w.list = append(w.list, in)
	}
}

func (p *program) wake(w *watchers) {
	p.changed = true
	for _, in := range w.list {
		p.schedule(in)
	}
	w.list = nil
}

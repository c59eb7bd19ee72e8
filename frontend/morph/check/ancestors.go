package check

import (
	"slices"

	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// headers is the work on `inherits` lists that naming one type set off. It is
// done in a loop, since each list can name further types.
type headers struct {
	active      bool
	waiting     []*class
	constraints []func() // cannot be checked until every ancestor is known
}

// resolveAncestors resolves what cl inherits, now or before the outermost call returns.
func (c *checker) resolveAncestors(cl *class) {
	h := &c.headers
	if h.waiting = append(h.waiting, cl); h.active {
		return
	}
	h.active = true
	var resolved []*class
	for len(h.waiting) > 0 {
		next := h.waiting[len(h.waiting)-1]
		h.waiting, resolved = h.waiting[:len(h.waiting)-1], append(resolved, next)
		saved := c.enter(&next.env, next.use)
		c.checkTypeParams(next.decl.TypeParams)
		for _, written := range next.decl.Inherits {
			if !c.inherit(next, c.resolveType(written), written.Span()) {
				next.broken = true
			}
		}
		c.context = saved
	}
	h.active = false
	for _, next := range resolved {
		c.measureAncestry(next, 0)
	}
	constraints := h.constraints
	h.constraints = nil
	for _, check := range constraints {
		check()
	}
}

// inherit makes t a parent of cl, unless that breaks a rule. So ancestry never has a cycle.
func (c *checker) inherit(cl *class, t *types.Type, at source.Span) bool {
	self, name := cl.typ, cl.decl.Name.Span()
	switch {
	case t == types.Invalid:
	case self.Kind == types.KindStruct:
		c.errorf("inheritance", at, "a struct cannot inherit anything").Hint = "make it a class"
	case !t.IsObject():
		c.errorf("inheritance", at, "%s cannot be inherited; only a class or an interface can", t)
	case self.Kind == types.KindInterface && t.Kind != types.KindInterface:
		c.errorf("inheritance", at, "an interface can inherit only interfaces, and %s is a class", t)
	case t.Kind == types.KindClass && self.Base != nil:
		c.errorf("inheritance", name, "%s has two base classes, %s and %s", self.Name, self.Base, t).Hint = "make one an interface"
	case t == self || cl.hasHeirs && t.Inherits(self):
		first := c.firstInCycle(cl, c.classOf(t))
		c.errorf("inheritance", first.decl.Name.Span(), "%s inherits itself", first.typ.Name)
	default:
		if t.Kind == types.KindClass {
			self.Base = t
		} else {
			self.Interfaces = append(self.Interfaces, t)
		}
		parent := c.classOf(t)
		cl.parents, parent.hasHeirs = append(cl.parents, parent), true
		return true
	}
	return false
}

// firstInCycle returns the type declared first among those on the cycle that cl would close by inheriting parent.
func (c *checker) firstInCycle(cl, parent *class) *class {
	first := cl
	for next := parent; next != cl; {
		if next.decl.Name.Span().Start < first.decl.Name.Span().Start {
			first = next
		}
		if len(next.parents) == 1 {
			next = next.parents[0]
		} else {
			next = next.parents[slices.IndexFunc(next.parents, func(p *class) bool { return p.typ.Inherits(cl.typ) })]
		}
	}
	return first
}

// measureAncestry sets cl's height, and cuts a line of ancestors that is too long to recurse along.
func (c *checker) measureAncestry(cl *class, below int) {
	if cl.height > 0 {
		return
	}
	cl.height = 1
	for _, parent := range cl.parents {
		if below < syntax.MaxDepth {
			c.measureAncestry(parent, below+1)
		}
		if cl.broken = cl.broken || parent.broken; parent.height == 0 || parent.height >= syntax.MaxDepth {
			c.errorf("too-deep", cl.decl.Name.Span(), "%s is in a line of more than %d types that inherit one another", cl.typ.Name, syntax.MaxDepth)
			cl.parents, cl.typ.Base, cl.typ.Interfaces, cl.broken, cl.height = nil, nil, nil, true, 1
			return
		}
		cl.height = max(cl.height, parent.height+1)
	}
}

// ancestors returns the given types and all that they inherit, each once, nearest first.
func ancestors(classes ...*class) []*class {
	var all []*class
	seen := map[*class]bool{}
	add := func(list []*class) {
		for _, cl := range list {
			if !seen[cl] {
				seen[cl], all = true, append(all, cl)
			}
		}
	}
	add(classes)
	for i := 0; i < len(all); i++ {
		add(all[i].parents)
	}
	return all
}

// listedInterfaces returns the interfaces that cl itself lists, with those that they inherit.
func listedInterfaces(cl *class) []*class {
	return ancestors(slices.DeleteFunc(slices.Clone(cl.parents), func(p *class) bool { return p.typ == cl.typ.Base })...)
}

// commonAncestor returns the nearest class or interface that all the types are or inherit, or nil.
func (c *checker) commonAncestor(all ...*types.Type) *types.Type {
	if !all[0].IsObject() {
		return nil
	}
	for _, ancestor := range ancestors(c.classOf(all[0])) {
		if !slices.ContainsFunc(all, func(t *types.Type) bool { return !t.Inherits(ancestor.typ) }) {
			return ancestor.typ
		}
	}
	return nil
}

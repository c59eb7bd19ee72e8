package check

import (
	"iter"
	"maps"
	"slices"

	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
)

// declareMembers enters the names of cl's own members, the first time it is called.
func (c *checker) declareMembers(cl *class) {
	if cl.members != nil {
		return
	}
	cl.members = map[string]*symbol{}
	if base := c.baseOf(cl); base != nil {
		c.declareMembers(base)
		cl.fieldCount, cl.ctors = base.fieldCount, base.ctors
	}
	if cl.decl == nil {
		return
	}
	saved := c.enter(&cl.env, cl.use)
	ctors := &methodSet{}
	for _, member := range cl.decl.Members {
		switch d := member.(type) {
		case *syntax.VarDecl:
			for i := range d.Names {
				c.declareSymbol(cl.members, &d.Names[i], d.Mods, cl.addField(&d.Names[i], d))
			}
		case *syntax.MethodDecl:
			if cl.decl.isOnDemand(d.Name.Name) {
				continue
			}
			m := newMethod(d, &cl.env)
			if cl.methods = append(cl.methods, m); d.Constructor {
				ctors.methods, cl.ctors = append(ctors.methods, m), ctors
			} else {
				c.declareMethod(cl.members, m)
			}
		}
	}
	c.context = saved
}

// ownMember returns the member of that name that cl itself declares, or nil.
func (c *checker) ownMember(cl *class, name string) *symbol {
	c.declareMembers(cl)
	sym := cl.members[name]
	if sym != nil || cl.decl == nil || !cl.decl.isOnDemand(name) {
		return sym
	}
	for _, d := range cl.decl.onDemand[name] {
		c.declareMethod(cl.members, newMethod(d, &cl.env))
	}
	return cl.members[name]
}

func (cl *class) addField(ident *syntax.Ident, d *syntax.VarDecl) *field {
	f := &field{ident: ident, decl: d, owner: cl, index: cl.fieldCount}
	cl.fields = append(cl.fields, f)
	cl.fieldCount++
	return f
}

func (c *checker) baseOf(cl *class) *class {
	if cl.typ.Base == nil {
		return nil
	}
	return c.classOf(cl.typ.Base)
}

// suppliers returns the parents whose members cl has. A class gets none from its interfaces.
func (c *checker) suppliers(cl *class) []*class {
	if cl.typ.Kind == types.KindInterface {
		return cl.parents
	}
	for i, parent := range cl.parents {
		if parent.typ == cl.typ.Base {
			return cl.parents[i : i+1]
		}
	}
	return nil
}

// member returns the *field or *methodSet that cl declares or inherits under a name, or nil.
func (c *checker) member(cl *class, name string) any {
	var found any
	if sym := c.ownMember(cl, name); sym != nil {
		found = sym.what
	}
	parents := c.suppliers(cl)
	if len(parents) == 0 {
		return found
	}
	if merged, known := cl.visible[name]; known {
		return merged
	}
	own := found != nil
	for _, parent := range parents {
		inherited := c.member(parent, name)
		nearer, _ := found.(*methodSet)
		further, _ := inherited.(*methodSet)
		if found == nil {
			found = inherited
		} else if nearer != nil && further != nil && (!own || nearer.isOverloaded() || further.isOverloaded()) {
			found = c.mergeOverloads(nearer, further)
		}
	}
	if cl.visible == nil {
		cl.visible = map[string]any{}
	}
	cl.visible[name] = found
	return found
}

// accessMember is member for a use in the current code. It reports a private
// member, except that the library's are not seen at all.
func (c *checker) accessMember(cl *class, name *syntax.Ident) any {
	member := c.member(cl, name.Name)
	var owner *class
	switch member := member.(type) {
	case *field:
		if member.decl == nil || c.canAccess(member.decl.Mods, &member.owner.env) {
			return member
		}
		owner = member.owner
	case *methodSet:
		if slices.ContainsFunc(member.methods, c.canCall) {
			return member
		}
		owner = member.methods[0].env.owner
	}
	if owner == nil || owner.env.module.library {
		return nil
	}
	c.errorf("private", name.Span(), "'%s' is private to %s", name.Name, owner.typ.Name)
	return reported{}
}

// canAccess reports whether the current code may use something declared in e.
func (c *checker) canAccess(mods syntax.Modifiers, e *env) bool {
	switch {
	case !mods.Has(syntax.ModPrivate), e.module.library && c.env.module.library:
		return true
	case e.owner != nil:
		return c.env.owner != nil && c.env.owner.decl == e.owner.decl
	}
	return c.env.module == e.module
}

func (c *checker) canCall(m *method) bool { return c.canAccess(m.decl.Mods, m.env) }

// memberNames lists the members of cl that the current code may use.
func (c *checker) memberNames(cl *class) iter.Seq[string] {
	var lists []iter.Seq[string]
	for _, ancestor := range ancestors(cl) {
		if c.declareMembers(ancestor); ancestor.decl != nil {
			for name := range ancestor.decl.onDemand {
				c.ownMember(ancestor, name)
			}
		}
		if c.canAccess(syntax.ModPrivate, &ancestor.env) {
			lists = append(lists, maps.Keys(ancestor.members))
		} else {
			lists = append(lists, publicNames(ancestor.members))
		}
	}
	return concat(lists...)
}

package check

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
)

// checkInheritance checks cl's members against one another and against its ancestors'.
func (c *checker) checkInheritance(cl *class) {
	base := c.baseOf(cl)
	for _, f := range cl.fields {
		if base != nil && c.isInherited(base, f.ident.Name) {
			c.errorf("duplicate", f.ident.Span(), "the field '%s' has the name of a member inherited from %s", f.ident.Name, base.typ)
		}
	}
	overridden := map[*method]bool{}
	for _, m := range cl.methods {
		set := cl.ctors
		if !m.decl.Constructor {
			set = cl.members[m.Name].methods()
			if cl.typ.Kind == types.KindClass {
				overridden[c.checkOverride(cl, m)] = true
			}
		}
		if set != nil && set.methods[0] == m && !m.Library {
			c.checkOverloads(set)
		}
	}
	if cl.typ.Kind != types.KindClass {
		return
	}
	if base != nil {
		c.checkAbstract(cl, slices.DeleteFunc(slices.Clone(base.abstract), func(m *method) bool { return overridden[m] }))
	}
	if len(cl.typ.Interfaces) > 0 && !cl.broken {
		c.checkInterfaces(cl)
	}
}

// isInherited reports whether base has a member of that name that its heirs can know of.
func (c *checker) isInherited(base *class, name string) bool {
	switch member := c.member(base, name).(type) {
	case *field:
		return !member.owner.env.module.library || c.canAccess(member.decl.Mods, &member.owner.env)
	case *methodSet:
		return !member.methods[0].Library || c.canCall(member.methods[0])
	}
	return false
}

// checkOverride checks m against the inherited methods of its name, and returns the one that it replaces, or nil.
func (c *checker) checkOverride(cl *class, m *method) *method {
	at, mods := m.decl.Name.Span(), m.decl.Mods
	if mods.Has(syntax.ModAbstract) {
		if cl.decl.Mods.Has(syntax.ModAbstract) {
			cl.abstract = append(cl.abstract, m)
		} else {
			c.errorf("abstract", at, "'%s' is abstract, so %s must be too", m.Name, cl.typ.Name).Hint =
				fmt.Sprintf("write '%s abstract class'", cl.typ.Name)
		}
	}
	base := c.baseOf(cl)
	if base == nil {
		return nil
	}
	old := c.findMethod(base, m.Name, func(other *method) bool { return c.sameParams(m, other) })
	if set, ok := c.member(base, m.Name).(*methodSet); old == nil && ok && !set.isOverloaded() && !mods.Has(syntax.ModOverload) {
		old = set.methods[0]
	}
	virtual := old != nil && old.Virtual
	switch {
	case !virtual && mods.Has(syntax.ModOverride) && old != nil:
		c.errorf("override", at, "'%s' cannot be overridden: it is not virtual in %s", m.Name, old.Owner)
	case !virtual && mods.Has(syntax.ModOverride) && !cl.broken:
		c.errorf("override", at, "%s has no virtual method '%s' with these parameters", base.typ, m.Name).Hint =
			c.suggest(m.Name, c.memberNames(base))
	case !virtual:
		return nil
	case !mods.Has(syntax.ModOverride):
		c.errorf("override", at, "'%s' replaces a virtual method of %s, so it needs 'override'", m.Name, old.Owner)
	case !c.sameSignature(m, old):
		c.errorf("override", at, "'%s' must have the signature that it has in %s: %s", m.Name, old.Owner, old)
	}
	return old
}

// findMethod returns the method of that name that passes the test and is nearest to cl, or nil.
func (c *checker) findMethod(cl *class, name string, test func(*method) bool) *method {
	for ; cl != nil; cl = c.baseOf(cl) {
		if set := c.ownMember(cl, name).methods(); set != nil {
			if i := slices.IndexFunc(set.methods, test); i >= 0 {
				return set.methods[i]
			}
		}
	}
	return nil
}

// checkAbstract deals with the inherited abstract methods that cl does not override.
func (c *checker) checkAbstract(cl *class, missing []*method) {
	if cl.decl.Mods.Has(syntax.ModAbstract) {
		cl.abstract = append(cl.abstract, missing...)
		return
	}
	for _, m := range missing {
		c.resolveSignature(m, cl.use)
		c.errorf("unimplemented", cl.decl.Name.Span(), "%s does not override the abstract method %s of %s", cl.typ.Name, m, m.Owner).Hint =
			"add it with 'override', or make the class abstract"
	}
}

func (c *checker) checkInterfaces(cl *class) {
	for _, iface := range listedInterfaces(cl) {
		c.declareMembers(iface)
		for _, wanted := range iface.methods {
			c.resolveSignature(wanted, cl.use)
			if c.implementation(cl, wanted) != nil {
				continue
			}
			d := c.errorf("unimplemented", cl.decl.Name.Span(), "%s does not have the method %s of %s", cl.typ.Name, wanted, iface.typ)
			if c.member(cl, wanted.Name) != nil {
				d.Hint = fmt.Sprintf("its '%s' must be public and have exactly that signature", wanted.Name)
			}
		}
	}
}

// implementation returns the method by which cl satisfies an interface's, or nil.
func (c *checker) implementation(cl *class, wanted *method) *method {
	return c.findMethod(cl, wanted.Name, func(m *method) bool {
		return !m.decl.Mods.Has(syntax.ModPrivate) && c.sameSignature(m, wanted)
	})
}

func (c *checker) sameParams(a, b *method) bool {
	if a.isGeneric() || b.isGeneric() || len(a.decl.Params) != len(b.decl.Params) {
		return false
	}
	c.resolveSignature(a, c.use)
	c.resolveSignature(b, c.use)
	return slices.EqualFunc(a.paramTypes, b.paramTypes, alike)
}

func (c *checker) sameSignature(a, b *method) bool {
	return c.sameParams(a, b) && alike(a.Result, b.Result) && a.Async == b.Async
}

func alike(a, b *types.Type) bool { return is(a, b) || b == types.Invalid }

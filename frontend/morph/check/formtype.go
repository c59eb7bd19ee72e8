package check

import (
	"maps"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// formDecl is a declaration form with members. It names a type, so it is
// checked when first mentioned, wherever it stands in its file.
type formDecl struct {
	*syntax.Form
	module *module

	typ     *types.Type // nil until it is first mentioned
	checked *facts.Form
	methods []*method
	members map[string]*symbol // the methods, by name
}

func (d *formDecl) encloses(name *syntax.Ident) bool {
	return d.Span().Start <= name.Span().Start && name.Span().End <= d.Span().End
}

// formAround returns the declaration form that a name is written in, or nil.
func (c *checker) formAround(name *syntax.Ident) *formDecl {
	for _, d := range c.packages.declared {
		if d.encloses(name) {
			return d
		}
	}
	return nil
}

// declareForm returns what the name of a declaration form means.
func (c *checker) declareForm(s *syntax.Form, m *module) any {
	if c.packages.forms[s.Keyword.Name].Body != trail.MembersBody {
		return s
	}
	d := &formDecl{Form: s, module: m, members: map[string]*symbol{}}
	c.packages.declared[s] = d
	return d
}

// formType checks d, if that has not been started, and returns its type.
func (c *checker) formType(d *formDecl) *types.Type {
	if d.typ != nil {
		return d.typ
	}
	decl := &trail.TypeDecl{Name: d.Declared.Name, Kind: types.KindHandle}
	d.typ = c.packageType(decl, nil, d.Declared.Span())
	saved := c.enter(&d.module.env, source.Span{})
	c.fn = &body{f: &facts.Func{Library: d.module.library}, kind: setupBody}
	d.checked, _ = c.checkForm(d.Form)
	decl.Fact = d.checked.Fact
	c.resolveDeclarations(nil, d.methods, d.members)
	for _, m := range d.methods {
		if !m.isGeneric() {
			c.enqueue(m, m.env)
		}
	}
	c.context = saved
	return d.typ
}

// DeclareMethod implements [trail.FormContext].
func (ctx *formContext) DeclareMethod(member trail.Member) {
	d := ctx.c.packages.declared[ctx.written]
	m := newMethod(member.Syntax.(*syntax.MethodDecl), &d.module.env)
	m.Name = d.Declared.Name + "." + m.Name
	d.methods = append(d.methods, m)
	ctx.c.declareMethod(d.members, m)
}

// formMethod sets t to a method that a form has declared.
func (c *checker) formMethod(t *term, d *formDecl, link *syntax.Link) {
	c.formType(d)
	name := &link.Name
	switch sym := d.members[name.Name]; {
	case sym == nil:
		c.errorf("unknown-member", name.Span(), "the %s %s has no method '%s' that can be called", d.Keyword.Name, d.typ, name.Name).Hint =
			c.suggest(name.Name, maps.Keys(d.members))
	case sym.private && !d.encloses(name):
		c.errorf("private", name.Span(), "'%s' is private to %s", name.Name, d.typ)
	default:
		c.denote(t, sym.what, name, link.TypeArgs)
		return
	}
	t.setValue(invalid(t.span))
}

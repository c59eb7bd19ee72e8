package check

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// term is what a name and the links after it mean so far: a value, or something
// that needs another link to become one.
type term struct {
	// operand is the value if what is nil. Otherwise it is the receiver of a
	// method, or has no Expr. Its span is always that of the whole term.
	operand
	what     any // a *methodSet, a *featureSet, or something that names a type
	name     *syntax.Ident
	typeArgs []*syntax.Type
	at       source.Pos // where a call of it is reported
	via      route
}

// route is how a method was reached.
type route uint8

const (
	viaName    route = iota // by its name, or as a member of the receiver
	viaBase                 // base.Name
	viaLibrary              // a library method that takes the receiver as its first argument
	viaMath                 // Math.Name
)

func (t *term) setValue(x operand) {
	x.span = t.span
	*t = term{operand: x}
}

func (c *checker) valueOfName(x syntax.Expr) operand {
	var t term
	c.term(&t, x)
	return c.valueOf(&t)
}

// term sets t to the meaning of x.
func (c *checker) term(t *term, x syntax.Expr) {
	if name, typeArgs := nameIn(x); name != nil {
		t.span = x.Span()
		c.denote(t, c.lookup(name), name, typeArgs)
	} else if p, ok := x.(*syntax.Postfix); ok {
		c.postfix(t, p, p.Links)
	} else {
		t.operand = c.anyExpr(x)
	}
}

// denote sets t to what a lookup of name found.
func (c *checker) denote(t *term, what any, name *syntax.Ident, typeArgs []*syntax.Type) {
	at := name.Span()
	x := operand{}
	switch what := what.(type) {
	case *varName:
		x = c.read(what, at)
	case *global:
		if name := c.resolveGlobal(what, at); name != nil {
			x = c.read(name, at)
		}
	case *field:
		x = c.ownField(what, at)
	case mathConstant:
		x = c.floating(string(what), 0, name)
	case *syntax.Form:
		c.errorf("not-a-value", at, "'%s' is %s, not a value", name.Name, describe(what))
	case reported:
	case nil:
		c.unknown(name, "name")
	default:
		*t = term{operand: operand{span: t.span}, what: what, name: name, typeArgs: typeArgs, at: at.Start}
		if set, ok := what.(*methodSet); ok && set.methods[0].Owner != nil {
			this := c.this(at, "another member")
			if t.Expr, t.access = this.Expr, this.access; this.isInvalid() {
				t.setValue(this)
			}
		}
		return
	}
	if x.Expr == nil || typeArgs != nil && !x.isInvalid() && !c.checkTypeArity(name.Name, 0, len(typeArgs), t.span) {
		x = invalid(at)
	}
	t.setValue(x)
}

// ownField returns a field of this. Where a constant is required, one that a class initialises with a constant is one.
func (c *checker) ownField(f *field, at source.Span) operand {
	x := c.fieldOf(c.this(at, "another member"), f, at, at.Start)
	if c.constant && x.access == constantPlace && f.init != nil && f.owner.typ.Kind == types.KindClass {
		if value := c.asConstant(f.init); value != nil {
			x.Expr = value
		}
	}
	return x
}

func (c *checker) fieldOf(x operand, f *field, name source.Span, at source.Pos) operand {
	t := c.fieldType(f, name)
	if x.isInvalid() || t == types.Invalid {
		return invalid(name)
	}
	result := operand{Expr: &facts.Field{Typed: typed(t, at), X: x.Expr, Index: f.index}, span: name, access: mutablePlace}
	if f.decl != nil && isConst(f.decl) {
		result.access = constantPlace
	} else if x.Type().Kind == types.KindStruct && x.access != structReceiver {
		result.access = x.access
	}
	return result
}

// postfix sets t to the meaning of p's operand followed by the given links of p.
func (c *checker) postfix(t *term, p *syntax.Postfix, links []syntax.Link) {
	if c.head(t, p.X, links) {
		if links = links[1:]; t.literal != nil {
			t.literal = p
		}
		t.bare = false
	}
	for len(links) > 0 {
		link, used := &links[0], 1
		if features := c.featuresOf(t); features != nil && link.Kind == syntax.CallLink {
			used = c.trail(t, features, links)
		} else if link.Kind == syntax.CallLink {
			t.setValue(c.call(t, link))
		} else if link.Kind == syntax.IndexLink {
			t.setValue(c.index(c.receiver(t, link), link))
		} else {
			c.selectMember(t, link)
		}
		t.span = source.Span{Start: p.Span().Start, End: links[used-1].Span().End}
		links = links[used:]
	}
}

// head sets t to the meaning of x. If x only qualifies the member that links
// start with, it sets t to the meaning of that instead, and reports true.
func (c *checker) head(t *term, x syntax.Expr, links []syntax.Link) (qualifies bool) {
	var member *syntax.Link
	if t.span = x.Span(); len(links) > 0 && links[0].Kind == syntax.MemberLink {
		member = &links[0]
	}
	name, typeArgs := nameIn(x)
	switch {
	case name != nil:
		what := c.lookup(name)
		if qualifies = member != nil && c.qualified(t, what, name, typeArgs, member); !qualifies {
			c.denote(t, what, name, typeArgs)
		}
	case !isKeyword(x, syntax.Base) || member == nil:
		c.term(t, x)
	default:
		c.baseMember(t, x.Span(), member)
		qualifies = true
	}
	if qualifies {
		t.span.End = member.Span().End
	}
	return qualifies
}

// nameIn returns the name and type arguments that x consists of, or nil.
func nameIn(x syntax.Expr) (*syntax.Ident, []*syntax.Type) {
	switch x := x.(type) {
	case *syntax.Ident:
		return x, nil
	case *syntax.Generic:
		return &x.Name, x.Args
	}
	return nil, nil
}

// qualified sets t and reports true if name.member goes through a module or a
// package's dotted name, and not through what lookup found for name.
func (c *checker) qualified(t *term, what any, name *syntax.Ident, typeArgs []*syntax.Type, link *syntax.Link) bool {
	switch what.(type) {
	case *varName, *global, *field:
		return false
	}
	if m := c.visibleModule(name.Name); m != nil && typeArgs == nil {
		if member := c.lookupInModule(m, &link.Name); member != nil {
			if c.denote(t, member, &link.Name, link.TypeArgs); m.library && m.name == mathModule {
				t.via = viaMath
			}
			return true
		} else if !namesType(what) {
			c.unknownInModule(m, &link.Name)
			t.setValue(invalid(t.span))
			return true
		}
	}
	if _, ofPackage := what.(*trail.TypeDecl); what == nil || ofPackage {
		return c.packageSymbol(t, name, slices.Concat(typeArgs, link.TypeArgs), link)
	}
	return false
}

func (c *checker) typeOfTerm(t *term) *types.Type {
	return c.applyTypeArgs(t.what, t.name, t.typeArgs, t.span)
}

// valueOf returns t as a value.
func (c *checker) valueOf(t *term) operand {
	switch what := t.what.(type) {
	case nil:
		return t.operand
	case *methodSet:
		return c.methodValue(t, what)
	case *featureSet:
		return c.fail("not-a-value", t.span, "'%s' must be called", t.name.Name)
	case *formDecl:
		return c.fail("not-a-value", t.span, "'%s' is %s, not a value", t.name.Name, describe(what))
	}
	c.errorf("not-a-value", t.span, "'%s' is a type, not a value", t.name.Name).Hint =
		fmt.Sprintf("make an object with '%s(...)', or declare a variable with 'name as %[1]s;'", t.name.Name)
	return invalid(t.span)
}

func (c *checker) methodValue(t *term, set *methodSet) operand {
	m := set.methods[0]
	c.resolveSignature(m, c.blame(t.span))
	var why string
	switch {
	case len(set.methods) > 1:
		why = "it is overloaded"
	case m.isGeneric() || t.typeArgs != nil:
		why = "it is generic"
	case t.via != viaName || m.Primitive || slices.Contains(m.paramTypes, textType):
		why = "it can only be called"
	case m.Owner != nil && !m.Owner.IsObject():
		why = "it belongs to neither a class nor an interface"
	default:
		c.require(m, t.span)
		closure := &facts.Closure{Typed: typed(c.methodType(m.paramTypes, c.yields(m)), t.at), Func: &m.Func, Recv: t.Expr, Dispatch: m.Virtual}
		return operand{Expr: closure, span: t.span}
	}
	c.errorf("not-a-value", t.span, "the method '%s' is not a value: %s", t.name.Name, why).Hint = "call it, or wrap the call in a lambda"
	return invalid(t.span)
}

package check

import (
	"slices"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

func (c *checker) misplacedBase(at source.Span) operand {
	if owner := c.env.owner; owner == nil || owner.typ.Base == nil && !owner.broken {
		return c.fail("no-base", at, "'base' is only available in a class that inherits a class")
	}
	return c.fail("no-base", at, "'base' is used as 'base.Method(...)', or as 'base(...);' at the start of a constructor")
}

func (c *checker) baseMember(t *term, at source.Span, link *syntax.Link) {
	owner := c.env.owner
	switch {
	case owner != nil && owner.broken:
		t.setValue(invalid(at))
	case owner == nil || owner.typ.Base == nil:
		t.setValue(c.misplacedBase(at))
	default:
		c.memberOf(t, c.this(at, "'base'"), c.baseOf(owner), link)
		if t.via = viaBase; t.what == nil && !t.isInvalid() {
			t.setValue(c.misplacedBase(at))
		}
	}
}

// receiver returns t as the value that a link applies to.
func (c *checker) receiver(t *term, link *syntax.Link) operand {
	return c.unwrap(c.settle(c.usable(c.valueOf(t))), link.Span().Start)
}

func (c *checker) selectMember(t *term, link *syntax.Link) {
	if d, ok := t.what.(*formDecl); ok && t.typeArgs == nil {
		c.formMethod(t, d, link)
		return
	}
	if namesType(t.what) {
		t.setValue(c.enumMember(c.typeOfTerm(t), link))
		return
	}
	x := c.receiver(t, link)
	typ, name := x.Type(), link.Name.Name
	if hasLength(typ) && name == "Length" && link.TypeArgs == nil {
		t.setValue(operand{Expr: &facts.Length{Typed: typed(types.Int, link.Span().Start), X: x.Expr}, access: lengthValue})
		return
	}
	c.memberOf(t, x, c.classOf(typ), link)
}

// memberOf sets t to a member of x, as found in cl (which may be nil), the library or a package.
func (c *checker) memberOf(t *term, x operand, cl *class, link *syntax.Link) {
	name, at := &link.Name, link.Span().Start
	var member any
	via := viaName
	if x.isInvalid() {
		member = reported{}
	} else if cl != nil {
		member = c.accessMember(cl, name)
	} else if m := c.membersOf(x.Type()); m != nil {
		if set := m.export(name.Name).symbol.methods(); set != nil {
			member, via = set, viaLibrary
		}
	}
	if member == nil {
		member = c.packageMember(x, link)
	}
	switch member := member.(type) {
	case *field:
		c.checkTypeArity(name.Name, 0, len(link.TypeArgs), link.Span())
		t.setValue(c.fieldOf(x, member, name.Span(), at))
	case operand:
		t.setValue(member)
	case *methodSet, *featureSet:
		*t = term{operand: operand{Expr: x.Expr, span: t.span, access: x.access}, what: member, name: name, typeArgs: link.TypeArgs, at: at, via: via}
	case nil:
		c.unknownMember(x.Type(), cl, name)
		t.setValue(invalid(t.span))
	default:
		t.setValue(invalid(t.span))
	}
}

func (c *checker) enumMember(t *types.Type, link *syntax.Link) operand {
	name := &link.Name
	switch {
	case t == types.Invalid:
	case t.Kind != types.KindEnum:
		c.errorf("unknown-member", name.Span(), "%s is a type, and only an enum has members of its own", t).Hint =
			"there are no static members: use a value of the type, or a file-level method"
	default:
		if position, ok := c.classOf(t).enum[name.Name]; ok {
			c.checkTypeArity(name.Name, 0, len(link.TypeArgs), link.Span())
			return operand{Expr: integer(t, int64(position), name.Span().Start)}
		}
		c.errorf("unknown-member", name.Span(), "%s has no member '%s'", t, name.Name).Hint = c.suggest(name.Name, slices.Values(t.Members))
	}
	return invalid(name.Span())
}

func (c *checker) index(x operand, link *syntax.Link) operand {
	t, at := x.Type(), link.Span().Start
	sequence := t == types.String || t.Kind == types.KindArray
	if !sequence && t.Kind != types.KindDictionary {
		return c.packageIndex(trail.Index, x, link, nil)
	}
	if len(link.Args) > 1 {
		c.errorf("bad-index", link.Args[1].Span(), "%s takes one index", t).Hint = "for nested arrays write 'a[i][j]'"
		return invalid(x.span)
	}
	if r, ok := link.Args[0].(*syntax.Range); ok && sequence {
		return operand{Expr: &facts.Slice{Typed: typed(t, at), X: x.Expr, Low: c.converted(r.Low, types.Int), High: c.converted(r.High, types.Int)}}
	}
	key, elem, access := types.Int, types.Byte, stringByte
	if t != types.String {
		elem, access = t.Elem(), mutablePlace
	}
	if !sequence {
		key = t.Args[0]
	}
	return operand{Expr: &facts.Index{Typed: typed(elem, at), X: x.Expr, Index: c.converted(link.Args[0], key)}, access: access}
}

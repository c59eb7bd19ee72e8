package check

import (
	"fmt"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// assignment checks a store to anything but a lone name. One into a package's
// type is an operator of its own, not a write to a place.
func (c *checker) assignment(s *syntax.Assign) {
	switch p, _ := s.Target.(*syntax.Postfix); {
	case p == nil || p.Links[len(p.Links)-1].Kind == syntax.CallLink:
		c.assign(c.expr(s.Target), s.Value, s)
	case p.Links[len(p.Links)-1].Kind == syntax.MemberLink:
		c.memberAssignment(s, p)
	default:
		c.elementAssignment(s, p)
	}
}

// elementAssignment checks an assignment to p, which ends in an index.
func (c *checker) elementAssignment(s *syntax.Assign, p *syntax.Postfix) {
	var t term
	last := &p.Links[len(p.Links)-1]
	c.postfix(&t, p, p.Links[:len(p.Links)-1])
	x := c.receiver(&t, last)
	if isPackageType(x.Type()) {
		c.emit(&facts.Eval{Start: start(s), X: c.packageIndex(trail.IndexSet, x, last, s.Value).Expr})
		return
	}
	target := c.index(x, last)
	target.span = p.Span()
	c.assign(target, s.Value, s)
}

// memberAssignment checks an assignment to p, which ends in a member.
func (c *checker) memberAssignment(s *syntax.Assign, p *syntax.Postfix) {
	var t term
	last := &p.Links[len(p.Links)-1]
	qualified := false
	if len(p.Links) == 1 {
		qualified = c.head(&t, p.X, p.Links)
	} else {
		c.postfix(&t, p, p.Links[:len(p.Links)-1])
	}
	switch {
	case qualified:
		t.bare = false
	case t.what == nil && last.TypeArgs == nil && c.packages.setsMembers(t.Type()):
		c.emit(&facts.Eval{Start: start(s), X: c.packageMemberSet(t.operand, &last.Name, s.Value).Expr})
		return
	default:
		c.selectMember(&t, last)
	}
	t.span = p.Span()
	c.assign(c.usable(c.valueOf(&t)), s.Value, s)
}

func (c *checker) incDec(s *syntax.IncDec) {
	x := c.expr(s.Target)
	if t, ok := x.Expr.(*facts.Trail); ok && t.Feature.Operator == trail.Index {
		c.errorf("not-a-place", x.span, "'%s' cannot change an element of %s", s.Op, t.Args[0].Type()).Hint =
			fmt.Sprintf("store the new value, as in 'x[i, j] is x[i, j] %c 1;'", s.Op.String()[0])
		return
	}
	if !c.write(x, s.Span().End) {
		return
	}
	if !x.Type().IsNumeric() {
		c.errorf("bad-operands", s.Span(), "'%s' needs a number, not %s", s.Op, x.Type())
		return
	}
	step := &facts.Step{Start: start(s), Place: x.Expr, By: 1}
	if s.Op == syntax.MinusMinus {
		step.By = -1
	}
	c.emit(step)
}

func (c *checker) assignName(ident *syntax.Ident, what any, d *syntax.VarDecl) {
	target := invalid(ident.Span())
	switch what := what.(type) {
	case *varName:
		target = c.variableOperand(what, ident.Span())
	case *global:
		if name := c.resolveGlobal(what, ident.Span()); name != nil {
			target = c.variableOperand(name, ident.Span())
		}
	case *field:
		target = c.fieldOf(c.this(ident.Span(), "another member"), what, ident.Span(), ident.Span().Start)
	case reported:
	default:
		c.errorf("not-a-place", ident.Span(), "'%s' already names %s, so this would assign to it", ident.Name, describe(what)).Hint =
			fmt.Sprintf("choose another name, or hide that one with '%s as Type;'", ident.Name)
	}
	c.assign(target, d.Value, d)
}

func (c *checker) assign(target operand, value syntax.Expr, s syntax.Stmt) {
	x := c.flexible(value)
	if !c.write(target, s.Span().End) {
		return
	}
	t := target.Type()
	if target.name != nil && c.refuseWider(target.name.v, x) {
		x = invalid(x.span)
	}
	c.emit(&facts.Assign{Start: start(s), Place: target.Expr, Value: c.convert(x, t)})
}

// refuseWider reports an error if x does not fit v, but would have with another declaration of v.
func (c *checker) refuseWider(v *variable, x operand) bool {
	from := x.Type()
	var wider *types.Type
	switch {
	case from.IsFloating() && v.Type.IsNumeric() && !c.accepts(x, v.Type):
		wider = from
	case from.IsObject() && v.Type.IsObject() && !c.accepts(x, v.Type):
		wider = c.commonAncestor(v.Type, from)
	}
	if wider == nil {
		return false
	}
	d := c.errorf("type-mismatch", x.span, "expected %s, found %s", v.Type, from)
	d.Hint = fmt.Sprintf("'%s' keeps the type that it got on line %d; declare it 'as %s' there", v.Name, c.Files.Position(v.Pos).Line, wider)
	if types.Casts(from, v.Type) {
		d.Hint += fmt.Sprintf(", or convert this with 'as %s'", v.Type)
	}
	return true
}

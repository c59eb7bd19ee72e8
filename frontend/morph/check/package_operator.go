package check

import (
	"slices"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// packageOperator applies the feature that takes over op for these operands, if there is one.
func (c *checker) packageOperator(op trail.Operator, args []operand, at source.Span) (result operand, ok bool) {
	site := &callSite{name: "this operator", args: args, at: at}
	best, tied := c.chooseFeature(c.packages.operators[op], site)
	if best == nil {
		return result, false
	}
	if tied != nil {
		c.refuseTie(best, tied, site)
		return invalid(at), true
	}
	result, _ = c.buildTrail(best, site, nil)
	return result, true
}

// sliceOperators has what an indexing operator becomes when its index is a range.
var sliceOperators = map[trail.Operator]trail.Operator{trail.Index: trail.Slice, trail.IndexSet: trail.SliceSet}

// isCopiedPart reports whether e indexes or slices a package's type and gives that type again.
func isCopiedPart(e facts.Expr) bool {
	t, ok := e.(*facts.Trail)
	return ok && (t.Feature.Operator == trail.Index || t.Feature.Operator == trail.Slice) && t.Type() == t.Args[0].Type()
}

// packageIndex checks x[...], or a store of value there, for a type that the language does not index.
func (c *checker) packageIndex(op trail.Operator, x operand, link *syntax.Link, value syntax.Expr) operand {
	exprs := link.Args
	if r, ok := exprs[0].(*syntax.Range); ok && len(exprs) == 1 {
		exprs, op = []syntax.Expr{r.Low, r.High}, sliceOperators[op]
	}
	if value != nil {
		if isCopiedPart(x.Expr) {
			c.errorf("not-a-place", link.Span(), "this would store into a copy, which indexing %s makes", x.Type()).Hint =
				"give all the indices at once, as in 'x[i, j] is v;'"
			return invalid(x.span)
		}
		exprs = append(slices.Clip(exprs), value)
	} else if x.isInvalid() {
		return x
	} else if !isPackageType(x.Type()) {
		d := c.errorf("bad-index", link.Span(), "%s cannot be indexed", x.Type())
		if x.Type() == types.Dynamic {
			d.Hint = "cast it first, as in '(value as Array<int>)[i]'"
		}
		return invalid(x.span)
	}
	args := c.arguments(exprs, x)
	defer c.dropArguments(args)
	if anyInvalid(args) {
		return invalid(x.span)
	}
	if result, ok := c.packageOperator(op, args, link.Span()); ok {
		return result
	}
	if value != nil {
		return c.fail("bad-index", link.Span(), "%s cannot be stored into with (%s)", x.Type(), list(typesOf(args[1:])))
	}
	return c.fail("bad-index", link.Span(), "%s cannot be indexed with (%s)", x.Type(), list(typesOf(args[1:])))
}

// setsMembers reports whether a package takes over stores to the members of a type.
func (p *packages) setsMembers(t *types.Type) bool {
	takes := func(f *trail.Feature) bool { return f.Params[0].Accepts[0].Matches(t) }
	return t.Kind == types.KindHandle && slices.ContainsFunc(p.operators[trail.MemberSet], takes)
}

// packageMemberSet checks `x.name is value` for such a type.
func (c *checker) packageMemberSet(x operand, name *syntax.Ident, value syntax.Expr) operand {
	args := c.arguments([]syntax.Expr{value}, x, operand{Expr: text(name.Name, name.Span().Start), span: name.Span()})
	defer c.dropArguments(args)
	if anyInvalid(args) {
		return invalid(x.span)
	}
	if result, ok := c.packageOperator(trail.MemberSet, args, name.Span()); ok {
		return result
	}
	return c.fail("type-mismatch", args[2].span, "'%s' of %s cannot be set to %s", name.Name, x.Type(), args[2].Type())
}

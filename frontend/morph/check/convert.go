package check

import (
	"cmp"
	"fmt"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// arrayLiteral is the elements of [a, b] before they have a common type.
type arrayLiteral struct{ elems []operand }

// untypedArray is the type of an array literal whose elements do not give it one.
var untypedArray = &types.Type{Kind: types.KindNull, Name: "an array literal"}

func (c *checker) arrayLiteral(x *syntax.ArrayLit) operand {
	elems := make([]operand, len(x.Elems))
	for i, elem := range x.Elems {
		elems[i] = c.flexible(elem)
	}
	t := untypedArray
	if elem := c.commonType(elems); elem != nil {
		t = c.libraryType("Array", x.Span(), elem)
	}
	if t == types.Invalid {
		return invalid(x.Span())
	}
	return operand{Expr: &facts.ArrayLit{Typed: typed(t, x.Span().Start)}, array: &arrayLiteral{elems}}
}

// commonType returns the first type among the operands' to which all convert implicitly, or nil.
func (c *checker) commonType(operands []operand) *types.Type {
	for _, x := range operands {
		if x.isInvalid() {
			return types.Invalid
		}
	}
	refused := map[*types.Type]bool{types.Null: true, untypedArray: true}
	for _, x := range operands {
		if t := x.Type(); !refused[t] && c.acceptsAll(operands, t) {
			return t
		}
		refused[x.Type()] = true
	}
	return nil
}

func (c *checker) acceptsAll(operands []operand, to *types.Type) bool {
	for _, x := range operands {
		if !c.accepts(x, to) {
			return false
		}
	}
	return true
}

// settle gives an array literal the type that its own elements have.
func (c *checker) settle(x operand) operand {
	switch {
	case x.array == nil:
		return x
	case len(x.array.elems) == 0:
		c.errorf("untyped", x.span, "an empty array literal has no element type here").Hint = "write '[] as Array<T>' or 'Array<T>()'"
		return invalid(x.span)
	case x.Type() == untypedArray:
		elem := cmp.Or(c.commonAncestor(typesOf(x.array.elems)...), types.Dynamic)
		c.errorf("untyped", x.span, "these elements have no type in common").Hint = fmt.Sprintf("name one with a cast, such as '[...] as Array<%s>'", elem)
		return invalid(x.span)
	}
	return operand{Expr: c.convert(x, x.Type()), span: x.span}
}

// accepts reports whether x converts implicitly to a type.
func (c *checker) accepts(x operand, to *types.Type) bool {
	from := x.Type()
	switch {
	case from == to:
		return true
	case x.array != nil && to.Kind == types.KindArray:
		return c.acceptsAll(x.array.elems, to.Elem())
	case from == untypedArray:
		return to == types.Invalid
	}
	return to == textType || types.Converts(from, to) || c.narrowed(x, held(to)) != nil || to.IsObject() && c.isBroken(from)
}

// isBroken reports whether an error has hidden some of what t inherits.
func (c *checker) isBroken(t *types.Type) bool {
	cl := c.classOf(t)
	return cl != nil && cl.broken
}

// narrowed returns x as a byte or int32 if it is a constant int that fits, or nil.
func (c *checker) narrowed(x operand, to *types.Type) *facts.Const {
	if x.Type() != types.Int || to != types.Byte && to != types.Int32 || c.asConstant(x.Expr) == nil {
		return nil
	}
	low, high := to.Range()
	if value, _ := c.evaluate(x.Expr); value != nil && value.Int >= low && value.Int <= high {
		return integer(to, value.Int, x.span.Start)
	}
	return nil
}

// convert converts x implicitly, or reports that it cannot be.
func (c *checker) convert(x operand, to *types.Type) facts.Expr {
	return c.convertAt(x, to, x.span.Start)
}

// convertAt is convert with the place to blame if the conversion fails when it runs.
func (c *checker) convertAt(x operand, to *types.Type, at source.Pos) facts.Expr {
	if x.array != nil && to.Kind == types.KindArray {
		lit := &facts.ArrayLit{Typed: typed(to, x.Pos()), Elems: make([]facts.Expr, len(x.array.elems))}
		for i, elem := range x.array.elems {
			lit.Elems[i] = c.convert(elem, to.Elem())
		}
		return lit
	}
	if x.Type() == to && x.array == nil {
		return x.Expr
	}
	if to == types.Invalid {
		return invalid(x.span).Expr
	}
	x = c.widened(c.settle(x), to)
	from := x.Type()
	switch {
	case to == textType:
		return conversion(x.Expr, types.String, facts.Cast, at)
	case types.Converts(from, to):
		return conversion(x.Expr, to, facts.Implicit, at)
	}
	if value := c.narrowed(x, held(to)); value != nil {
		return conversion(value, to, facts.Implicit, at)
	}
	if !to.IsObject() || !c.isBroken(from) {
		c.errorf("type-mismatch", x.span, "expected %s, found %s", to, from).Hint = mismatchHint(from, to)
	}
	return invalid(x.span).Expr
}

func mismatchHint(from, to *types.Type) string {
	switch {
	case from.String() == to.String():
		return "these are two types of one name, from different declarations"
	case from == types.Null:
		return fmt.Sprintf("'maybe %s' can hold null", to)
	case to == types.Bool && from.IsNumeric():
		return "numbers are not truth values; compare with 0"
	case to == types.Bool && from.IsReference():
		return "compare with null"
	case from.Kind == types.KindMethod && types.Converts(from.Result, to) && to != types.Dynamic:
		return "is a call missing its parentheses?"
	case types.Casts(from, to):
		return fmt.Sprintf("convert it with 'as %s'", to)
	}
	return ""
}

// widened reads the unsuffixed literals of x as doubles if that is what it is wanted as.
func (c *checker) widened(x operand, wanted *types.Type) operand {
	if x.literal == nil || x.Type() != types.Float || held(wanted) != types.Double {
		return x
	}
	was := c.wide
	c.wide = true
	wide := c.anyExpr(x.literal)
	c.wide, wide.span = was, x.span
	return wide
}

// conversion builds a conversion that the types allow, folding those of literals.
func conversion(x facts.Expr, to *types.Type, mode facts.ConvertMode, at source.Pos) facts.Expr {
	from := x.Type()
	value, _ := x.(*facts.Const)
	switch {
	case from == to || from == types.Invalid:
		return x
	case from == types.Null && to == types.String:
		return text("null", x.Pos())
	case from == types.Null:
		return &facts.Zero{Typed: typed(to, x.Pos())}
	case value == nil || !from.IsNumeric() || !to.IsNumeric() || to.Kind < from.Kind:
		return &facts.Convert{Typed: typed(to, at), X: x, Mode: mode}
	}
	wider := &facts.Const{Typed: typed(to, value.At), Float: value.Float}
	switch {
	case to.IsInteger():
		wider.Int = value.Int
	case to == types.Float:
		wider.Float = float64(float32(value.Int))
	case from.IsInteger():
		wider.Float = float64(value.Int)
	}
	return wider
}

// unwrap turns a `maybe T` into a T, which throws at the given place if it is null.
func (c *checker) unwrap(x operand, at source.Pos) operand {
	if t := x.Type(); t.Kind == types.KindMaybe {
		return operand{Expr: conversion(x.Expr, t.Elem(), facts.Implicit, at), span: x.span}
	}
	return x
}

func (c *checker) condition(x syntax.Expr) facts.Expr { return c.converted(x, types.Bool) }

func (c *checker) cast(cast *syntax.Cast) operand {
	x := c.flexible(cast.X)
	first := &cast.Steps[0]
	allMaybe := first.Type.Kind == syntax.MaybeType && !first.Parenthesized
	for i := range cast.Steps {
		step := &cast.Steps[i]
		to, mode := c.valueType(step.Type), facts.Cast
		if allMaybe || step.Type.Kind == syntax.MaybeType {
			to, mode = c.table.Maybe(to), facts.CastOrNull
		}
		x = operand{Expr: c.castStep(x, to, mode, step.Span()), span: source.Span{Start: x.span.Start, End: step.Span().End}}
	}
	return x
}

func (c *checker) castStep(x operand, to *types.Type, mode facts.ConvertMode, at source.Span) facts.Expr {
	if to == types.Invalid || x.array != nil && to.Kind == types.KindArray {
		return c.convert(x, to)
	}
	x = c.widened(c.settle(x), to)
	from := x.Type()
	if types.Casts(from, to) {
		return conversion(x.Expr, to, mode, at.Start)
	}
	if !c.isBroken(from) && !c.isBroken(to) {
		c.errorf("bad-cast", at, "%s cannot be cast to %s", from, to)
	}
	return invalid(at).Expr
}

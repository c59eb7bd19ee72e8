package check

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

var binaryOps = [...]facts.Op{
	syntax.Plus: facts.Add, syntax.Minus: facts.Sub, syntax.Star: facts.Mul, syntax.Slash: facts.Div, syntax.Percent: facts.Rem,
	syntax.Caret: facts.Pow, syntax.CaretCaret: facts.Root, syntax.And: facts.And, syntax.Or: facts.Or, syntax.Tilde: facts.Xor,
	syntax.ShiftLeft: facts.Shl, syntax.ShiftRight: facts.Shr, syntax.ShiftRightZero: facts.UShr,
	syntax.Equal: facts.Eq, syntax.NotEqual: facts.Ne, syntax.Less: facts.Lt, syntax.LessEqual: facts.Le,
	syntax.Greater: facts.Gt, syntax.GreaterEqual: facts.Ge, syntax.AndAnd: facts.AndAlso, syntax.OrOr: facts.OrElse,
}

var packageOperators = map[syntax.Token]trail.Operator{
	syntax.Plus: trail.Add, syntax.Minus: trail.Sub, syntax.Star: trail.Mul, syntax.Slash: trail.Div, syntax.At: trail.MatMul,
}

func isArithmetic(op facts.Op) bool { return op >= facts.Add && op <= facts.Rem }
func isBitwise(op facts.Op) bool    { return op >= facts.And && op <= facts.UShr }
func isOrdering(op facts.Op) bool   { return op >= facts.Lt && op <= facts.Ge }

func (c *checker) binary(b *syntax.Binary) operand {
	x := c.flexible(b.X)
	for i := range b.Ops {
		op := &b.Ops[i]
		y := c.flexible(op.Y)
		literal := x.literal != nil && y.literal != nil && isArithmetic(binaryOps[op.Op])
		at := source.Span{Start: op.Pos, End: op.Pos + source.Pos(len(op.Op.String()))}
		x = operand{Expr: c.operate(op.Op, x, y, at), span: source.Span{Start: x.span.Start, End: y.span.End}}
		if literal && i == len(b.Ops)-1 {
			x.literal = b
		} else if literal {
			x.literal = &syntax.Binary{X: b.X, Ops: b.Ops[:i+1]}
		}
	}
	return x
}

// operate applies a binary operator.
func (c *checker) operate(sign syntax.Token, x, y operand, at source.Span) facts.Expr {
	op := binaryOps[sign]
	switch op {
	case facts.AndAlso, facts.OrElse:
		return c.binaryNode(op, x, y, types.Bool, types.Bool, at.Start)
	case facts.Eq, facts.Ne:
		return c.equality(op, x, y, at)
	}
	x, y = c.settle(x), c.settle(y)
	if x.isInvalid() || y.isInvalid() {
		return invalid(at).Expr
	}
	if op == facts.Add && x.Type() != types.String && y.Type() != types.String && (held(x.Type()) == types.String || held(y.Type()) == types.String) {
		x, y = c.unwrapString(x, at.Start), c.unwrapString(y, at.Start)
	}
	if op == facts.Add && (x.Type() == types.String || y.Type() == types.String) {
		return &facts.Binary{Typed: typed(types.String, at.Start), Op: facts.Concat, X: printable(x), Y: printable(y)}
	}
	x, y = c.unwrap(x, at.Start), c.unwrap(y, at.Start)
	if operands, result := operatorTypes(op, x.Type(), y.Type()); result != nil {
		// A package's operator is chosen by the types, and what a dynamic holds is known too late for that.
		if isPackageType(x.Type()) || isPackageType(y.Type()) {
			return c.refuseOperands(sign, x, y, at)
		}
		if op == facts.Root && x.Type() != types.Double && y.Type() != types.Double {
			x.literal, y.literal = nil, nil
		}
		return c.binaryNode(op, x, y, operands, result, at.Start)
	}
	if result, ok := c.packageOperator(packageOperators[sign], []operand{x, y}, at); ok {
		return result.Expr
	}
	return c.refuseOperands(sign, x, y, at)
}

func (c *checker) refuseOperands(sign syntax.Token, x, y operand, at source.Span) facts.Expr {
	c.errorf("bad-operands", at, "'%s' does not apply to %s and %s", sign, x.Type(), y.Type()).Hint = operatorHint(binaryOps[sign], x.Type(), y.Type())
	return invalid(at).Expr
}

func (c *checker) unwrapString(x operand, at source.Pos) operand {
	if held(x.Type()) == types.String {
		return c.unwrap(x, at)
	}
	return x
}

// printable returns x as an operand of Concat, which takes any type but that of null.
func printable(x operand) facts.Expr {
	if x.Type() == types.Null {
		return text("null", x.Pos())
	}
	return x.Expr
}

// operatorTypes returns the type that op converts its operands to and the type
// of its result, or nil if the language's own operator does not apply.
func operatorTypes(op facts.Op, x, y *types.Type) (operands, result *types.Type) {
	dynamic := x == types.Dynamic || y == types.Dynamic
	switch {
	case op == 0:
		return nil, nil
	case dynamic && (isArithmetic(op) || isOrdering(op)):
		operands = types.Dynamic
	case x.IsNumeric() && y.IsNumeric():
		operands = types.Arithmetic(x, y)
	case x == y && isOrdering(op) && isOrdered(x):
		operands = x
	}
	switch {
	case operands == nil, isBitwise(op) && operands != types.Int:
		return nil, nil
	case isOrdering(op):
		return operands, types.Bool
	case op == facts.Root && operands == types.Int:
		return types.Double, types.Double
	}
	return operands, operands
}

func operatorHint(op facts.Op, x, y *types.Type) string {
	switch {
	case x == types.Dynamic || y == types.Dynamic:
		return "cast the dynamic value first"
	case x == types.Bool && y == types.Bool && (isBitwise(op) || op == facts.Pow):
		return "for bools, use '&&', '||' or '!='"
	case x == types.Bool && isOrdering(op):
		return "comparisons do not chain; write 'a < b && b < c'"
	case x == types.String && op == facts.Mul:
		return "repeat a string with 's.Repeat(n)'"
	}
	return ""
}

func (c *checker) binaryNode(op facts.Op, x, y operand, operands, result *types.Type, at source.Pos) facts.Expr {
	return &facts.Binary{Typed: typed(result, at), Op: op, X: c.convertAt(x, operands, at), Y: c.convertAt(y, operands, at)}
}

func (c *checker) equality(op facts.Op, x, y operand, at source.Span) facts.Expr {
	if x.Type().Kind != types.KindArray && y.Type().Kind != types.KindArray {
		x, y = c.settle(x), c.settle(y)
	}
	a, b := x.Type(), y.Type()
	switch {
	case a == types.Invalid || b == types.Invalid:
		return invalid(at).Expr
	case a == types.Null && b == types.Null:
		return boolean(op == facts.Eq, at.Start)
	case isMethod(a) && b != types.Null || isMethod(b) && a != types.Null:
		return c.fail("bad-operands", at, "a method can be compared only with null").Expr
	}
	if common := c.comparedAs(x, y); common != nil {
		return c.binaryNode(op, x, y, common, types.Bool, at.Start)
	}
	d := c.errorf("bad-operands", at, "%s and %s cannot be compared", a, b)
	if a == types.Null || b == types.Null {
		d.Hint = "only references, dynamic and maybe types can be null"
	} else if a == types.Byte && b == types.String {
		d.Hint = "an element of a string is a byte; write the character in single quotes"
	}
	return invalid(at).Expr
}

// comparedAs returns the type in which == compares two operands, or nil.
func (c *checker) comparedAs(x, y operand) *types.Type {
	a, b := held(x.Type()), held(y.Type())
	var common *types.Type
	switch {
	case a == types.Dynamic || b == types.Dynamic:
		return types.Dynamic
	case a.IsNumeric() && b.IsNumeric():
		common = types.Arithmetic(a, b)
	case a == b:
		common = a
	case c.accepts(y, x.Type()):
		common = a
	case c.accepts(x, y.Type()):
		common = b
	default:
		return nil
	}
	if a != x.Type() || b != y.Type() {
		return c.table.Maybe(common)
	}
	return common
}

// prefixOperator applies -, ! or ~.
func (c *checker) prefixOperator(u *syntax.Unary, x operand) operand {
	at := u.Span().Start
	if u.Op == syntax.Not {
		return operand{Expr: &facts.Unary{Typed: typed(types.Bool, at), Op: facts.Not, X: c.convertAt(x, types.Bool, at)}}
	}
	x = c.unwrap(x, at)
	t := x.Type()
	switch {
	case u.Op == syntax.Tilde && t.IsInteger():
		return operand{Expr: &facts.Unary{Typed: typed(types.Int, at), Op: facts.Complement, X: c.convert(x, types.Int)}}
	case u.Op == syntax.Minus && t.IsNumeric():
		result := operand{Expr: negate(c.convert(x, types.Arithmetic(t, t)), at)}
		if x.literal != nil {
			result.literal = u
		}
		return result
	case u.Op == syntax.Minus:
		if result, ok := c.packageOperator(trail.Neg, []operand{x}, u.Span()); ok {
			return result
		}
	}
	return c.fail("bad-operands", u.Span(), "'%s' does not apply to %s", u.Op, t)
}

func negate(x facts.Expr, at source.Pos) facts.Expr {
	value, ok := x.(*facts.Const)
	switch {
	case !ok:
		return &facts.Unary{Typed: typed(x.Type(), at), Op: facts.Neg, X: x}
	case value.T == types.Int:
		return integer(types.Int, -value.Int, at)
	}
	return &facts.Const{Typed: typed(value.T, at), Float: -value.Float}
}

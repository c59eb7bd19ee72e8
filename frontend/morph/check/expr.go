package check

import (
	"math"
	"strconv"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// operand is a checked expression, with what its surroundings may still need to know.
type operand struct {
	facts.Expr
	span source.Span

	// literal is its syntax if it is built from numeric literals alone. It is
	// checked again, with double literals, if it turns out to be wanted as a double.
	literal syntax.Expr
	// array is set for an array literal whose elements have not been converted
	// yet, since the type that it is converted to decides theirs.
	array *arrayLiteral

	name   *varName // if it is a whole variable
	access access
	bare   bool // a lone name of a mutable variable that is not a struct
}

// access says whether an operand can be written, or why not.
type access uint8

const (
	plainValue access = iota
	mutablePlace
	structReceiver // `this` in a struct, whose fields are places though it is not one
	constantPlace
	stringByte
	lengthValue
)

func typed(t *types.Type, at source.Pos) facts.Typed { return facts.Typed{T: t, At: at} }

func invalid(at source.Span) operand {
	return operand{Expr: &facts.Zero{Typed: typed(types.Invalid, at.Start)}, span: at}
}

func (x operand) isInvalid() bool { return x.Type() == types.Invalid }

func integer(t *types.Type, value int64, at source.Pos) *facts.Const {
	return &facts.Const{Typed: typed(t, at), Int: value}
}

func boolean(value bool, at source.Pos) *facts.Const {
	if value {
		return integer(types.Bool, 1, at)
	}
	return integer(types.Bool, 0, at)
}

func text(value string, at source.Pos) *facts.Const {
	return &facts.Const{Typed: typed(types.String, at), Text: value}
}

// expr checks an expression that must have a value, of a type of its own.
func (c *checker) expr(x syntax.Expr) operand { return c.settle(c.flexible(x)) }

// flexible is expr for a value that is about to be converted or settled.
func (c *checker) flexible(x syntax.Expr) operand { return c.usable(c.anyExpr(x)) }

// converted checks an expression and converts it implicitly.
func (c *checker) converted(x syntax.Expr, to *types.Type) facts.Expr {
	return c.convert(c.flexible(x), to)
}

func (c *checker) usable(x operand) operand {
	if x.Type() == types.Void {
		return c.fail("void", x.span, "this gives no value, so it cannot be used as one")
	}
	return x
}

// anyExpr is flexible for an expression that may have no value.
func (c *checker) anyExpr(x syntax.Expr) operand {
	c.depth++
	var result operand
	switch x := x.(type) {
	case *syntax.Ident:
		if local := c.lookupLocal(x.Name); local != nil {
			result = c.read(local, x.Span())
		} else {
			result = c.valueOfName(x)
		}
	case *syntax.Generic, *syntax.Postfix:
		result = c.valueOfName(x)
	case *syntax.IntLit:
		result = operand{Expr: integer(types.Int, x.Value, x.Span().Start), literal: x}
	case *syntax.FloatLit:
		result = c.floating(x.Digits, x.Suffix, x)
	case *syntax.StringLit:
		result.Expr = text(x.Value, x.Span().Start)
	case *syntax.Binary:
		result = c.binary(x)
	case *syntax.Unary:
		result = c.unary(x)
	case *syntax.Paren:
		result = c.anyExpr(x.X)
		result.bare = false
	default:
		result = c.otherExpr(x)
	}
	result.span = x.Span()
	c.depth--
	return result
}

func (c *checker) otherExpr(x syntax.Expr) operand {
	at := x.Span()
	switch x := x.(type) {
	case *syntax.Keyword:
		return c.keyword(x)
	case *syntax.Cast:
		return c.cast(x)
	case *syntax.ArrayLit:
		return c.arrayLiteral(x)
	case *syntax.Lambda:
		return c.lambda(x)
	case *syntax.Thread:
		return c.thread(x)
	case *syntax.MatchExpr:
		return c.matchExpr(x)
	case *syntax.Typeof:
		if t := c.settle(c.anyExpr(x.X)).Type(); t != types.Invalid {
			return operand{Expr: text(t.String(), at.Start)}
		}
		return invalid(at)
	case *syntax.Sizeof:
		return c.sizeof(x)
	}
	return c.fail("bad-index", at, "a range is not a value; it can slice an array or a string, or follow 'in'")
}

func (c *checker) read(name *varName, at source.Span) operand {
	name.lastRead = max(name.lastRead, at.Start)
	return c.variableOperand(name, at)
}

func (c *checker) keyword(x *syntax.Keyword) operand {
	at := x.Span()
	switch x.Word {
	case syntax.This:
		return c.this(at, "'this'")
	case syntax.Base:
		return c.misplacedBase(at)
	case syntax.Null:
		return operand{Expr: &facts.Zero{Typed: typed(types.Null, at.Start)}}
	}
	return operand{Expr: boolean(x.Word == syntax.True, at.Start)}
}

func (c *checker) floating(digits string, suffix byte, x syntax.Expr) operand {
	t, bits := types.Float, 32
	if suffix == 'd' || suffix == 0 && c.wide {
		t, bits = types.Double, 64
	}
	at := x.Span()
	value, _ := strconv.ParseFloat(digits, bits) // the only error is overflow, which gives infinity
	if math.IsInf(value, 0) {
		c.overflows[at.Start] = at
	} else if c.wide {
		delete(c.overflows, at.Start)
	}
	return operand{Expr: &facts.Const{Typed: typed(t, at.Start), Float: value}, span: at, literal: x}
}

func (c *checker) warnOfOverflows() {
	for _, at := range c.overflows {
		c.warn("overflow", at, "this number is too large for its type, and becomes infinity",
			"a float reaches about 3.4e38, and a double (suffix 'd') about 1.8e308")
	}
}

var widths = map[*types.Type]int64{types.Bool: 1, types.Byte: 1, types.Int32: 4, types.Int: 8, types.Float: 4, types.Double: 8}

func (c *checker) sizeof(x *syntax.Sizeof) operand {
	t := c.resolveType(x.Type)
	if widths[t] == 0 && t != types.Invalid {
		return c.fail("bad-operands", x.Type.Span(), "sizeof takes a numeric type or bool, not %s", t)
	} else if t == types.Invalid {
		return invalid(x.Span())
	}
	return operand{Expr: integer(types.Int, widths[t], x.Span().Start)}
}

func (c *checker) unary(x *syntax.Unary) operand {
	at := x.Span().Start
	v := c.expr(x.X)
	if v.isInvalid() {
		return v
	}
	switch t := v.Type(); x.Op {
	case syntax.Another:
		if t == types.Null {
			return v
		}
		return operand{Expr: &facts.Another{Typed: typed(t, at), X: v.Expr}}
	case syntax.Move:
		return c.move(v)
	case syntax.AddressOf:
		return c.addressOf(v, at)
	case syntax.ValueOf:
		if t.Kind != types.KindPointer {
			return c.fail("bad-operands", v.span, "'value of' needs a pointer, not %s", t)
		}
		return operand{Expr: &facts.Deref{Typed: typed(t.Elem(), at), X: v.Expr}, access: mutablePlace}
	case syntax.Await:
		if t.Kind != types.KindTask {
			return c.fail("await", v.span, "'await' needs a task, not %s", t)
		}
		return operand{Expr: &facts.Await{Typed: typed(t.Elem(), at), X: v.Expr}}
	}
	return c.prefixOperator(x, v)
}

func (c *checker) move(x operand) operand {
	switch {
	case x.name == nil || x.name.v.ReadOnly || x.name.v.Global:
		return c.fail("bad-move", x.span, "only a mutable local variable or parameter can be moved")
	case x.name.v.fn != c.fn:
		return c.fail("bad-move", x.span, "'%s' belongs to the enclosing method, so it cannot be moved here", x.name.v.Name)
	}
	if c.fn.moves == nil {
		c.fn.moves = map[*facts.Ref]bool{}
	}
	c.fn.moves[x.Expr.(*facts.Ref)] = true
	return operand{Expr: x.Expr}
}

func (c *checker) addressOf(x operand, at source.Pos) operand {
	_, ofAddress := x.Expr.(*facts.AddressOf)
	switch {
	case ofAddress:
	case x.name == nil:
		c.errorf("bad-address", x.span, "only a variable has an address; a field, an element or a value has none")
		return invalid(x.span)
	case x.name.v.ReadOnly || x.name.v.Atomic:
		return c.fail("bad-address", x.span, "'%s' is constant or atomic, so it has no address", x.name.v.Name)
	default:
		x.name.v.InMemory, x.name.v.Escapes = true, true
		c.write(x, x.span.End)
	}
	return operand{Expr: &facts.AddressOf{Typed: typed(c.table.Pointer(x.Type()), at), X: x.Expr}}
}

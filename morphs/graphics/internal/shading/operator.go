package shading

import (
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/source"
)

func (s *stage) unary(x *syntax.Unary) value {
	switch v := s.expr(x.X); {
	case v.kind == invalid:
		return v
	case x.Op == syntax.Not && v.kind == Bool, x.Op == syntax.Minus && (v.kind.isNumber() || v.kind.isVector()):
		return s.computed(v.kind, "(%s%s)", x.Op, v.code)
	default:
		return s.fail(x.Span(), "'%s' does not apply to %s in a shader", x.Op, v.kind)
	}
}

func (s *stage) binary(b *syntax.Binary) value {
	x := s.expr(b.X)
	for _, op := range b.Ops {
		y, result := s.expr(op.Y), value{}
		if x.kind != invalid && y.kind != invalid {
			if result = s.operate(op.Op, x, y); result.kind == invalid {
				at := source.Span{Start: op.Pos, End: op.Pos + source.Pos(len(op.Op.String()))}
				s.errorf(at, "'%s' does not apply to %s and %s in a shader", op.Op, x.kind, y.kind)
			}
		}
		x = result
	}
	return x
}

// operate applies a binary operator. The result is invalid if that does not apply.
func (s *stage) operate(op syntax.Token, x, y value) value {
	numbers, bools := x.kind.isNumber() && y.kind.isNumber(), x.kind == Bool && y.kind == Bool
	if x.kind != y.kind {
		x, y = s.floating(x), s.floating(y)
	}
	infix := func(applies bool, kind Kind) value {
		if !applies {
			return value{}
		}
		return s.computed(kind, "(%s %s %s)", x.code, op, y.code)
	}
	switch op {
	case syntax.AndAnd, syntax.OrOr:
		return infix(bools, Bool)
	case syntax.Equal, syntax.NotEqual:
		return infix(numbers || bools, Bool)
	case syntax.Less, syntax.LessEqual, syntax.Greater, syntax.GreaterEqual:
		return infix(numbers, Bool)
	case syntax.Percent:
		if numbers {
			return s.call(x.kind, s.helper("remainder_of"), x, y)
		}
	case syntax.Plus, syntax.Minus, syntax.Star, syntax.Slash:
		if op == syntax.Slash && x.kind == Int && y.kind == Int {
			return s.call(Int, s.helper("quotient_of"), x, y)
		}
		if op == syntax.Star && x.kind == Matrix4 && y.kind == Vector3 {
			y = s.computed(Vector4, "vec4(%s, 1.0)", y.code)
		}
		kind := arithmeticKind(op, x.kind, y.kind)
		return infix(kind != invalid, kind)
	}
	return value{}
}

// arithmeticKind returns the result of + - * or / in GLSL, or invalid. An int has only an int beside it.
func arithmeticKind(op syntax.Token, x, y Kind) Kind {
	isTransform := op == syntax.Star && x == Matrix4
	switch {
	case x.isNumber() && y.isNumber(), x.isVector() && (y == Float || converts(y, x)), isTransform && y == Matrix4:
		return x
	case x == Float && y.isVector():
		return y
	case isTransform && converts(y, Vector4):
		return Vector4
	}
	return invalid
}

// floating returns an int as a float, and anything else as it is.
func (s *stage) floating(v value) value {
	if v.kind == Int {
		return s.convert(v, Float)
	}
	return v
}

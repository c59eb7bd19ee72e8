package check

import (
	"strings"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
)

// mathModule is the one standard module with typing rules of its own.
const mathModule = "Math"

// mathConstant is the digits of a member of Math that acts as a floating literal.
type mathConstant string

func mathAddition(m *module, name string) any {
	switch name {
	case "PI":
		return mathConstant("3.14159265358979323846")
	case "E":
		return mathConstant("2.71828182845904523536")
	}
	if set := m.export(strings.ToLower(name[:1]) + name[1:]).symbol.methods(); set != nil {
		return set
	}
	return nil
}

// callMath types a call like an operator: the widest argument decides. The
// library's generic functions work in that type. The others work in double, and
// their result is rounded if that type is float.
func (c *checker) callMath(m *method, t *term, args []operand, link *syntax.Link) operand {
	if !c.checkTypeArity(t.name.Name, 0, len(t.typeArgs), t.span) || !c.checkArity(t.name.Name, len(m.decl.Params), len(args), link.Span()) {
		return invalid(t.span)
	}
	widest := types.Int
	for i, arg := range args {
		if arg = c.unwrap(c.settle(arg), arg.span.Start); arg.Type() == types.Dynamic && !m.isGeneric() {
			arg.Expr = c.convert(arg, types.Double)
		}
		if arg.isInvalid() {
			return arg
		} else if !arg.Type().IsNumeric() {
			return c.fail("type-mismatch", arg.span, "Math.%s takes numbers, not %s", t.name.Name, arg.Type())
		}
		args[i], widest = arg, types.Arithmetic(widest, arg.Type())
	}
	param := types.Double
	if m.isGeneric() {
		if m, param = c.methodInstance(m, []*types.Type{widest}, t.span), widest; m == nil {
			return invalid(t.span)
		}
	}
	c.require(m, t.span)
	call := &facts.Call{Typed: typed(m.Result, t.at), Func: &m.Func}
	for _, arg := range args {
		if widest != types.Double {
			arg.literal = nil // being passed on as a double does not make a literal one
		}
		call.Args = append(call.Args, c.convert(arg, param))
	}
	if widest == types.Float && m.Result == types.Double {
		return operand{Expr: &facts.Convert{Typed: typed(types.Float, t.at), X: call, Mode: facts.Cast}}
	}
	return operand{Expr: call}
}

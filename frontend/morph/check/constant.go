package check

import (
	"errors"
	"fmt"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
)

// literalValue returns the value of a literal, or of a constant that names one, or nil.
func literalValue(e facts.Expr) *facts.Const {
	if ref, ok := e.(*facts.Ref); ok {
		e = ref.Var.Constant
	}
	value, _ := e.(*facts.Const)
	return value
}

// asConstant returns e, or the literal that it names, if it is a constant expression, and otherwise nil.
func (c *checker) asConstant(e facts.Expr) facts.Expr {
	if value := literalValue(e); value != nil {
		return value
	}
	if c.firstNonConstant(e) != nil {
		return nil
	}
	return e
}

func (c *checker) firstNonConstant(e facts.Expr) (culprit facts.Node) {
	facts.Walk(e, func(n facts.Node) bool {
		if culprit == nil && !c.isConstantStep(n.(facts.Expr)) {
			culprit = n
		}
		return culprit == nil
	})
	return culprit
}

// isConstantStep reports whether e is constant, given that its operands are.
func (c *checker) isConstantStep(e facts.Expr) bool {
	switch e := e.(type) {
	case *facts.Const, *facts.Unary, *facts.Binary, *facts.Convert:
		return isPlain(e.Type())
	case *facts.Ref:
		return e.Var.Constant != nil || e.T == types.Invalid
	case *facts.Call:
		return c.constexpr[e.Func] != nil
	}
	return e.Type() == types.Invalid
}

// constantOperand checks an expression that has to be a constant of a type.
func (c *checker) constantOperand(x syntax.Expr, t *types.Type) operand {
	was := c.constant
	c.constant = true
	result := operand{Expr: c.converted(x, t), span: x.Span()}
	c.constant = was
	return result
}

// requireConstant returns the value of x, or nil after an error. what says what x is for.
func (c *checker) requireConstant(x operand, what string) *facts.Const {
	if culprit := c.firstNonConstant(x.Expr); culprit != nil {
		c.errorf("not-constant", c.wordAt(culprit.Pos()), "%s must be a constant expression, and this is not", what).Hint =
			"it may use literals, enum members, operators, casts, constants made of those, and constexpr methods"
		return nil
	}
	value, err := c.evaluate(x.Expr)
	if err != nil {
		c.errorf("not-constant", x.span, "%s cannot be computed: %v", what, err)
	}
	if value == nil {
		return nil
	}
	return &facts.Const{Typed: typed(x.Type(), x.span.Start), Int: value.Int, Float: value.Float, Text: value.Text}
}

// errReported says that a constant depends on code whose error has been reported.
var errReported = errors.New("already reported")

// evaluate computes a constant expression. It returns neither a value nor an
// error if the expression depends on code whose error has been reported.
func (c *checker) evaluate(e facts.Expr) (*facts.Const, error) {
	if value := literalValue(e); value != nil {
		return value, nil
	}
	if err := c.prepare(e); errors.Is(err, errReported) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if c.Evaluator == nil {
		return nil, errors.New("this compiler has no evaluator for constants")
	}
	return c.Evaluator.Evaluate(e, world{c})
}

// prepare checks the constexpr methods that e can reach, and makes sure that nothing it can reach is in error.
func (c *checker) prepare(e facts.Expr) (err error) {
	reached := map[any]bool{}
	pending := []facts.Node{e}
	visit := func(n facts.Node) bool {
		switch n := n.(type) {
		case *facts.Ref:
			if v := n.Var; v.Constant != nil && !reached[v] && !c.evaluable[v] {
				reached[v], pending = true, append(pending, v.Constant)
			}
		case *facts.Call:
			if m := c.constexpr[n.Func]; !reached[m] && !c.evaluable[m] {
				if err = c.prepareMethod(m); err == nil {
					reached[m], pending = true, append(pending, m.Body)
				}
			}
		}
		if x, ok := n.(facts.Expr); ok && x.Type() == types.Invalid {
			err = errReported
		}
		return err == nil
	}
	for len(pending) > 0 && err == nil {
		n := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		facts.Walk(n, func(n facts.Node) bool { return err == nil && visit(n) })
	}
	for key := range reached {
		c.evaluable[key] = err == nil
	}
	return err
}

func (c *checker) prepareMethod(m *method) error {
	switch {
	case m.state == started:
		return fmt.Errorf("it calls '%s', whose own code needs this value", m.Name)
	case c.depth > maxDemand:
		return errors.New("too many constants wait for one another")
	}
	if m.check(c); m.failed || m.Body == nil {
		return errReported
	}
	return nil
}

func (c *checker) assert(s *syntax.Assert) {
	value := c.requireConstant(c.constantOperand(s.Cond, types.Bool), "the condition of a static_assert")
	switch {
	case value == nil || value.Int != 0:
	case s.Message == "":
		c.errorf("static-assert", s.Span(), "static assertion failed")
	default:
		c.errorf("static-assert", s.Span(), "static assertion failed: %s", s.Message)
	}
}

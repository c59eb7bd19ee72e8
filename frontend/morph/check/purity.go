package check

import (
	"fmt"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// checkPurity holds a constexpr method to what can run inside the compiler.
func (c *checker) checkPurity(m *method) {
	for i, t := range m.paramTypes {
		c.reportImpurity(m, m.decl.Params[i].Type.Span().Start, impureType(t))
	}
	if m.decl.Result != nil {
		c.reportImpurity(m, m.decl.Result.Span().Start, impureType(m.Result))
	}
	// What is thrown is made dynamic, which is not the method's doing.
	thrown := map[facts.Node]bool{}
	facts.Walk(m.Body, func(n facts.Node) bool {
		if s, ok := n.(*facts.Throw); ok {
			_, converted := s.X.(*facts.Convert)
			thrown[s.X] = converted
		}
		if thrown[n] {
			return true
		}
		problem := c.impurity(n)
		c.reportImpurity(m, n.Pos(), problem)
		return problem == ""
	})
}

func (c *checker) reportImpurity(m *method, at source.Pos, problem string) {
	if problem != "" {
		c.errorf("impure", c.wordAt(at), "the constexpr method '%s' cannot %s", m.Name, problem).Hint =
			"it may use only numbers, bools, strings and enums, its own locals, constants and other constexpr methods"
	}
}

// impurity says what n does that a constexpr method may not, or returns "".
func (c *checker) impurity(n facts.Node) string {
	switch n := n.(type) {
	case *facts.Ref:
		if n.Var.Global && n.Var.Constant == nil && n.T != types.Invalid {
			return fmt.Sprintf("use the global '%s'", n.Var.Name)
		}
		if !n.Var.Global {
			return "" // its declaration has been judged
		}
	case *facts.Call:
		if c.constexpr[n.Func] == nil {
			return fmt.Sprintf("call '%s', which is not constexpr", n.Func.Name)
		}
	case *facts.Declare:
		return impureType(n.Var.Type)
	case *facts.Try:
		for _, clause := range n.Catches {
			if clause.Var != nil && impureType(clause.Var.Type) != "" {
				return impureType(clause.Var.Type)
			}
		}
	case *facts.ParallelFor:
		return "run a parallel for"
	case *facts.AtomicUpdate:
		return "update an atomic variable"
	case *facts.Trail, *facts.Form:
		return "use a package's feature"
	}
	if x, ok := n.(facts.Expr); ok {
		return impureType(x.Type())
	}
	return ""
}

func impureType(t *types.Type) string {
	if isPlain(t) || is(t, types.Void) {
		return ""
	}
	return fmt.Sprintf("handle a value of type %s", t)
}

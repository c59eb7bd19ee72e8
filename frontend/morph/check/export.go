package check

import (
	"strings"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// checkCrossing checks that the parameters and the result of an extern or an export can cross between Morph and C.
func (c *checker) checkCrossing(m *method) {
	code, passed, returned := "extern", "to", "from"
	if m.Extern == "" {
		code, passed, returned = "export", "from", "to"
	}
	const hint = "numbers, bool and string can; so can a Pointer to a number, as a parameter"
	crosses := func(t *types.Type) bool { return t.IsNumeric() || t == types.Bool || is(t, types.String) }
	for i, t := range m.paramTypes {
		if !crosses(t) && (t.Kind != types.KindPointer || !t.Elem().IsNumeric()) {
			c.errorf(code, m.decl.Params[i].Type.Span(), "%s cannot be passed %s C", t, passed).Hint = hint
		}
	}
	if !crosses(m.Result) && m.Result != types.Void {
		c.errorf(code, m.decl.Result.Span(), "%s cannot be returned %s C", m.Result, returned).Hint = hint
	}
}

// exports returns the public methods of the main file, each of which C must be able to call.
func (c *checker) exports(main *module) (exported []*facts.Func) {
	c.enter(&main.env, source.Span{})
	const hint = "a private method is not exported"
	for _, m := range main.methods {
		sym := main.own[m.Name]
		set := sym.methods()
		if set == nil || sym.private || m.Extern != "" || m.Name == "Init" {
			continue
		}
		switch at := m.decl.Name.Span(); {
		case m.isGeneric() || m.Async || len(set.methods) > 1:
			c.errorf("export", at, "C cannot call a method that is generic, async or overloaded").Hint = hint
		case m.Name == "main" || strings.HasPrefix(m.Name, "morph_"):
			c.errorf("export", at, "the runtime needs the C name '%s' for itself", m.Name).Hint = hint
		default:
			c.checkCrossing(m)
			exported = append(exported, &m.Func)
		}
	}
	return exported
}

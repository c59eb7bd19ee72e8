package check

import (
	"fmt"
	"strings"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

func (c *checker) switchStmt(s *syntax.Switch) (stuck bool) {
	x := c.unwrap(c.expr(s.Subject), s.Subject.Span().Start)
	t := x.Type()
	if t.IsInteger() {
		t = types.Int
	} else if !isDiscrete(t) && t != types.Invalid {
		c.errorf("bad-operands", x.span, "'switch' takes an integer, a bool, a string or an enum, not %s", t).Hint = "'match' takes any value"
		t = types.Invalid
	}
	result := &facts.Switch{Start: start(s), X: c.convert(x, t), Sections: make([]facts.Section, len(s.Sections))}
	seen := map[facts.Const]source.Span{}
	var byDefault facts.Const // a key that no label has, since it has no type
	c.pushTarget(switchTarget, result.At)
	for i, section := range s.Sections {
		key, at := &byDefault, section.Keyword
		if section.Label != nil {
			key, at = c.caseLabel(section.Label, t), section.Label.Span()
			result.Sections[i].Label = key
		}
		if key != nil {
			value := facts.Const{Typed: facts.Typed{T: key.T}, Int: key.Int, Text: key.Text}
			if earlier, repeated := seen[value]; repeated {
				c.errorf("bad-case", at, "this label is already on line %d", c.Files.Position(earlier.Start).Line)
			}
			seen[value] = at
		}
		result.Sections[i].Body, stuck = c.blockOf(section.Stmts, s)
		result.Sections[i].Body.At = section.Keyword.Start
	}
	hasBreak := c.popTarget()
	_, hasDefault := seen[byDefault]
	c.emit(result)
	return stuck && hasDefault && !hasBreak
}

func (c *checker) caseLabel(label syntax.Expr, t *types.Type) *facts.Const {
	return c.requireConstant(c.constantOperand(label, t), "a case label")
}

func (c *checker) matchStmt(s *syntax.MatchStmt) (stuck bool) {
	result := &facts.Match{Start: start(s)}
	stuck = true
	_, unknown := c.match(result, &s.Match, func(written *syntax.Arm, arm *facts.MatchArm) {
		body, armStuck := c.nested(written.Body)
		arm.Body, stuck = body, stuck && armStuck
	})
	c.emit(result)
	return stuck && (result.Exhaustive || unknown)
}

func (c *checker) matchExpr(x *syntax.MatchExpr) operand {
	at := c.wordAt(x.Span().Start)
	result := &facts.MatchValue{Match: facts.Match{Start: start(x)}}
	var values []operand
	missing, unknown := c.match(&result.Match, &x.Match, func(written *syntax.Arm, _ *facts.MatchArm) {
		values = append(values, c.flexible(written.Value))
	})
	if !result.Match.Exhaustive && !unknown {
		c.errorf("not-exhaustive", at, "a match that gives a value must cover every case").Hint = missingHint(missing)
	}
	t := c.commonType(values)
	if t == nil && len(values) > 0 {
		c.errorf("untyped", at, "the arms of this match have no type in common").Hint = "cast one arm to a type that all convert to"
	}
	if t == nil || t == types.Invalid {
		return invalid(at)
	}
	for i, value := range values {
		result.Match.Arms[i].Value = c.convert(value, t)
	}
	result.Typed = typed(t, at.Start)
	return operand{Expr: result}
}

func missingHint(missing []string) string {
	if len(missing) == 0 {
		return "end it with 'default then ...;'"
	}
	return fmt.Sprintf("add %s, or 'default then ...;'", strings.Join(missing[:min(len(missing), maxListed)], ", "))
}

// match checks the subjects and patterns into result, calling rest to finish each
// arm. It returns the values that a lone enum or bool subject may have and no
// pattern names, and whether an error leaves exhaustiveness unknown.
func (c *checker) match(result *facts.Match, m *syntax.Match, rest func(*syntax.Arm, *facts.MatchArm)) (missing []string, unknown bool) {
	for _, subject := range m.Subjects {
		x := c.typedValue(c.expr(subject))
		v := &facts.Var{Name: "subject", Pos: x.span.Start, Type: x.Type(), ReadOnly: true}
		result.Subjects = append(result.Subjects, &facts.Declare{Start: start(subject), Var: v, Value: x.Expr})
		unknown = unknown || x.isInvalid()
	}
	result.Arms = make([]facts.MatchArm, len(m.Arms))
	named := map[int64]bool{}
	for i := range m.Arms {
		arm, errors := &m.Arms[i], c.errors
		if arm.Patterns != nil {
			result.Arms[i].Cond = c.patterns(arm, result.Subjects, named)
		} else if result.Exhaustive = true; i != len(m.Arms)-1 {
			c.errorf("bad-pattern", arm.Span(), "'default' must be the last arm of a match")
		}
		unknown = unknown || c.errors > errors
		rest(arm, &result.Arms[i])
	}
	t := result.Subjects[0].Var.Type
	if result.Exhaustive || len(m.Subjects) > 1 || t != types.Bool && t.Kind != types.KindEnum {
		return nil, unknown
	}
	values, qualifier := t.Members, t.Name+"."
	if t == types.Bool {
		values, qualifier = []string{"false", "true"}, ""
	}
	for i := 0; i < len(values) && len(missing) < maxListed; i++ {
		if !named[int64(i)] {
			missing = append(missing, qualifier+values[i])
		}
	}
	result.Exhaustive = missing == nil
	return missing, unknown
}

// patterns returns the condition under which an arm fits, or nil if it always
// does. It adds to named the constants that it compares with.
func (c *checker) patterns(arm *syntax.Arm, subjects []*facts.Declare, named map[int64]bool) facts.Expr {
	join := facts.OrElse
	if len(subjects) > 1 {
		if join = facts.AndAlso; len(arm.Patterns) != len(subjects) {
			c.errorf("bad-pattern", arm.Span(), "this arm has %s for %s", count(len(arm.Patterns), "pattern"), count(len(subjects), "subject"))
			return nil
		}
	}
	var cond facts.Expr
	for i, pattern := range arm.Patterns {
		at := pattern.Span()
		var test facts.Expr
		if name, ok := pattern.(*syntax.Ident); !ok || name.Name != "_" {
			v := subjects[i%len(subjects)].Var
			x := c.flexible(pattern)
			if value := literalValue(x.Expr); value != nil && value.T == v.Type {
				named[value.Int] = true
			}
			test = c.equality(facts.Eq, operand{Expr: &facts.Ref{Typed: typed(v.Type, at.Start), Var: v}, span: at}, x, at)
		} else if len(subjects) == 1 && len(arm.Patterns) > 1 {
			test = boolean(true, at.Start) // the alternatives before it are still evaluated
		}
		if cond == nil {
			cond = test
		} else if test != nil {
			cond = &facts.Binary{Typed: typed(types.Bool, at.Start), Op: join, X: cond, Y: test}
		}
	}
	return cond
}

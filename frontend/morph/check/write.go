package check

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// parameter is what is known of a parameter that a direct call could bind.
//
// Whether it is a reference parameter is a least fixed point over the program.
// The flags only ever turn on, and each is passed to each argument once, so
// they are kept up to date as bodies are checked, in linear time overall.
type parameter struct {
	arguments       []mention
	written, escape int // how many of the arguments have been marked so
}

// mention is a use of a variable that writes it, or may turn out to.
type mention struct {
	name *varName
	span source.Span
	end  source.Pos // where the write has happened
	// since is where the code that can run after the write starts: at end, or at
	// the start of the outermost loop that the variable outlives.
	since  source.Pos
	newest *alias // of those made from name so far
	shared bool   // the iterations of a parallel for share the variable
}

func (c *checker) mention(x operand, end source.Pos) mention {
	v := x.name.v
	m := mention{name: x.name, span: x.span, end: end, since: end, newest: x.name.newest}
	if parallel := c.fn.parallel; parallel != nil && !v.Atomic {
		m.shared = v.fn == nil || v.fn.level < parallel.level
	}
	if x.name.alias != nil {
		for _, target := range c.fn.targets {
			if target.kind == loopTarget && (v.Global || target.at > v.Pos) {
				m.since = min(m.since, target.at)
			}
		}
	}
	return m
}

// write checks that x is a place that can be written, and records the write, which is over at end.
func (c *checker) write(x operand, end source.Pos) bool {
	switch {
	case x.isInvalid():
		return false
	case x.access != mutablePlace:
		c.refuseWrite(x)
		return false
	case x.name != nil:
		c.markWritten(c.mention(x, end))
		c.propagate(x.name.v)
	default:
		if v := holder(x.Expr); v != nil {
			v.Written, v.Escapes = true, v.Escapes || v.Captured
		}
	}
	return true
}

const readOnlyHint = "constants and the variables of 'for (x in ...)' are read-only; copy it to a new name"

func (c *checker) refuseWrite(x operand) {
	switch {
	case x.access == constantPlace && x.name != nil:
		c.errorf("read-only", x.span, "'%s' is a constant and cannot be changed", x.name.v.Name).Hint = readOnlyHint
	case x.access == constantPlace:
		d := c.errorf("read-only", x.span, "this is a constant, or part of one, and cannot be changed")
		if v := holder(x.Expr); v != nil && v.ReadOnly {
			d.Hint = readOnlyHint
		}
	case x.access == stringByte:
		c.errorf("read-only", x.span, "the bytes of a string cannot be changed").Hint = "build a new string with slices and '+'"
	case x.access == lengthValue:
		c.errorf("read-only", x.span, "Length is read-only")
	default:
		d := c.errorf("not-a-place", x.span, "this is a value, not a variable, field or element that can be changed")
		if field, ok := x.Expr.(*facts.Field); ok && field.X.Type().Kind == types.KindStruct {
			d.Hint = "a struct that comes from a call, a cast or a 'maybe' is a copy: keep it in a variable, change that, and store it back"
		}
	}
}

// holder returns the variable that is, or directly holds, the struct of which e is a part.
func holder(e facts.Expr) *facts.Var {
	for {
		switch x := e.(type) {
		case *facts.Ref:
			return x.Var
		case *facts.Field:
			if e = x.X; e.Type().Kind != types.KindStruct {
				return nil
			}
		default:
			return nil
		}
	}
}

// keepInMemory records that a method works directly on the struct at a place.
func keepInMemory(place facts.Expr) {
	if v := holder(place); v != nil {
		v.InMemory, v.Written, v.Escapes = true, true, v.Escapes || v.Captured
	}
}

func (c *checker) markWritten(m mention) {
	m.name.v.Written = true
	noteWriteForAliases(m)
	if m.shared {
		// The write may come to light in another method, whose instance is not to blame.
		saved := c.enter(c.library.env, source.Span{})
		c.errorf("parallel", m.span, "a parallel for cannot write '%s', which is declared outside it", m.name.v.Name).Hint =
			"declare it 'atomic', or store each result in an array element"
		c.context = saved
	}
}

// bindArgument records that a direct call passes the bare variable x to param.
func (c *checker) bindArgument(param *variable, x operand, end source.Pos) {
	x.Expr.(*facts.Ref).Bare = true
	param.param.arguments = append(param.param.arguments, c.mention(x, end))
	c.propagate(param)
}

// propagate draws the consequences of a change to v's flags.
func (c *checker) propagate(v *variable) {
	for work := []*variable{v}; len(work) > 0; {
		v, work = work[len(work)-1], work[:len(work)-1]
		v.Escapes = v.Escapes || v.Captured && v.Written
		p := v.param
		if p == nil || !v.Written {
			continue
		}
		v.ByRef = true
		for ; p.written < len(p.arguments); p.written++ {
			argument := p.arguments[p.written]
			c.markWritten(argument)
			c.warnOfChangedCounter(argument, v)
			argument.name.v.InMemory = true
			work = append(work, argument.name.v)
		}
		for ; v.Escapes && p.escape < len(p.arguments); p.escape++ {
			argument := p.arguments[p.escape].name.v
			argument.Escapes = true
			work = append(work, argument)
		}
	}
}

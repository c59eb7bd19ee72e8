package check

import (
	"fmt"

	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/source"
)

// alias is a name that `y is x;` gave to an existing variable.
//
// Whoever writes the variable under one of its names and then reads it under the
// other most likely expected a copy, and is warned. "Then" goes by the order of
// the text, which costs nothing and is right for nearly all code.
type alias struct {
	span         source.Span
	name, source string
	original     *varName
	previous     *alias // made from the same original before this one

	writtenSince    source.Pos // the least since of the writes under this name
	originalWritten source.Pos // the end of the first write under the original name that follows span
}

// newAlias returns a second name for the bare variable x.
func (c *checker) newAlias(ident *syntax.Ident, x operand, statement source.Span) *varName {
	a := &alias{span: statement, name: ident.Name, source: x.name.v.Name, original: x.name, previous: x.name.newest}
	if x.name.newest = a; x.name.alias != nil {
		a.source = x.name.alias.name
	}
	name := &varName{v: x.name.v, alias: a}
	if !c.env.module.library {
		c.aliases = append(c.aliases, name)
	}
	return name
}

func noteWriteForAliases(m mention) {
	if a := m.name.alias; a != nil && (a.writtenSince == 0 || m.since < a.writtenSince) {
		a.writtenSince = m.since
	}
	for a := m.newest; a != nil && m.end > a.span.End && (a.originalWritten == 0 || m.end < a.originalWritten); a = a.previous {
		a.originalWritten = m.end
	}
}

func (c *checker) warnOfAliases() {
	for _, name := range c.aliases {
		a := name.alias
		surprise := c.surprise(name)
		if surprise == "" {
			continue
		}
		hint := fmt.Sprintf("for a separate variable write '%s is (%s);'", a.name, a.source)
		if name.v.Type.IsReference() {
			hint += fmt.Sprintf(", or '%s is another %s;' to copy the object too", a.name, a.source)
		}
		c.warn("alias", a.span, fmt.Sprintf("'%s' is an alias of '%s', not a copy, so %s", a.name, a.source, surprise), hint)
	}
}

// surprise says how an alias behaves differently from a copy, or returns "" if that does not show.
func (c *checker) surprise(name *varName) string {
	a, v := name.alias, name.v
	line := func(p source.Pos) int { return c.Files.Position(p).Line }
	written, read := a.writtenSince.IsValid(), a.original.lastRead
	switch {
	case written && (read >= a.writtenSince || v.Global && (read < a.span.Start || read > a.span.End)):
		return fmt.Sprintf("writing it also changes '%s', which is still read on line %d", a.source, line(read))
	case written && v.param != nil && len(v.param.arguments) > 0:
		return fmt.Sprintf("writing it also changes the variable that is passed on line %d", line(v.param.arguments[0].span.Start))
	case a.originalWritten.IsValid() && name.lastRead >= a.originalWritten:
		return fmt.Sprintf("it changes when '%s' is written on line %d", a.source, line(a.originalWritten))
	}
	return ""
}

// warnOfChangedCounter warns if the body of a for loop passes its counter to param, which is written.
// The method most likely only uses its parameter as a local, and the loop may then never end.
func (c *checker) warnOfChangedCounter(argument mention, param *variable) {
	counter := argument.name.v
	if at := argument.span; counter.counted.Start <= at.Start && at.End <= counter.counted.End {
		c.warn("alias", at, fmt.Sprintf("this call changes the loop's counter '%s', because the method writes its parameter '%s'", counter.Name, param.Name),
			fmt.Sprintf("to pass its value write '(%s)'", counter.Name))
	}
}

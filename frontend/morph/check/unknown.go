package check

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

func (c *checker) unknownInModule(m *module, name *syntax.Ident) {
	if m.own[name.Name] != nil && !m.library {
		c.errorf("private", name.Span(), "'%s' is private to module %s", name.Name, m.name)
		return
	}
	c.errorf("unknown-name", name.Span(), "module %s has no '%s'", m.name, name.Name).Hint = c.suggest(name.Name, publicNames(m.own))
}

func (c *checker) unknownMember(t *types.Type, cl *class, name *syntax.Ident) {
	if cl != nil && cl.broken {
		return
	}
	names := c.packages.memberNames(t)
	if cl != nil {
		names = concat(names, c.memberNames(cl))
	} else if m := c.membersOf(t); m != nil {
		names = concat(names, publicNames(m.own))
	}
	if hasLength(t) {
		names = concat(names, slices.Values([]string{"Length"}))
	}
	hint := c.suggest(name.Name, names)
	switch {
	case t == types.Dynamic:
		hint = fmt.Sprintf("cast it first, as in '(value as Type).%s'", name.Name)
	case t.Kind == types.KindPointer:
		hint = fmt.Sprintf("go through the pointer: '(value of p).%s'", name.Name)
	case t.Kind == types.KindTask:
		hint = "get a task's result with 'await'"
	case c.packages.setsMembers(t) && hint == "":
		hint = fmt.Sprintf("its members can be set whole, as in 'value.%s is ...;', but not read", name.Name)
	case name.Name == "ToString":
		hint = "the text of any value is 'value as string'"
	case hint == "" && hasLength(t):
		hint = "its members are " + strings.Join(slices.Compact(slices.Sorted(names)), ", ")
		if t.Kind != types.KindDictionary {
			hint += "; a part of it is 'value[from..to]'"
		}
	}
	c.errorf("unknown-member", name.Span(), "%s has no member '%s'", t, name.Name).Hint = hint
}

// unknown reports a name that lookup did not find, once in each method.
func (c *checker) unknown(name *syntax.Ident, noun string) {
	if c.env.owner != nil && c.env.owner.broken && noun == "name" {
		return // it may be a member of the base that is missing
	}
	if c.fn != nil && c.fn.kind != setupBody && !c.firstTime(c.fn.f.Pos, name.Name) {
		c.errors++
		return
	}
	for _, m := range c.env.module.imports {
		if sym := m.own[name.Name]; sym != nil && sym.private {
			c.unknownInModule(m, name)
			return
		}
	}
	var hint string
	if c.declaring == name.Name && c.fn.kind == lambdaBody {
		hint = fmt.Sprintf("a lambda cannot see the name it initialises; declare '%s as method(...);' first, then assign it", name.Name)
	} else if c.suggestions < maxSuggestions {
		hint = cmp.Or(c.endedBlockHint(name), c.qualifierHint(name), c.suggest(name.Name, c.visibleNames(noun == "name")))
	}
	c.errorf("unknown-"+noun, name.Span(), "unknown %s '%s'", noun, name.Name).Hint = hint
}

// endedBlockHint helps with the name of a variable whose block, earlier in this method, has ended.
func (c *checker) endedBlockHint(name *syntax.Ident) (hint string) {
	if c.fn == nil || c.fn.kind == setupBody {
		return ""
	}
	for _, s := range c.stmts {
		facts.Walk(s, func(n facts.Node) bool {
			if d, ok := n.(*facts.Declare); ok && d.Var.Name == name.Name && d.Var.Type != types.Invalid && c.fn.f.Pos < d.At && d.At < name.Span().Start {
				hint = fmt.Sprintf("the '%s' of line %d lasts only to the end of its block; write '%[1]s as %[3]s;' before that block",
					name.Name, c.Files.Position(d.At).Line, d.Var.Type)
			}
			return hint == ""
		})
	}
	return hint
}

// qualifierHint helps with a name that is a module, or is found only through a module, an enum or a form.
func (c *checker) qualifierHint(name *syntax.Ident) string {
	if c.visibleModule(name.Name) != nil {
		return fmt.Sprintf("%s is a module: name one of its members, as in '%[1]s.Name'", name.Name)
	}
	if d := c.formAround(name); d != nil && d.members[name.Name] != nil {
		return fmt.Sprintf("did you mean '%s.%s'?", d.Declared.Name, name.Name)
	}
	modules := slices.Clone(c.env.module.imports)
	for _, standard := range slices.Sorted(maps.Keys(c.library.modulePaths)) {
		modules = append(modules, c.visibleModule(standard))
	}
	for _, m := range modules {
		if m.export(name.Name).symbol != nil || m.library && c.library.addition(m, name.Name) != nil {
			return fmt.Sprintf("did you mean '%s.%s'?", m.name, name.Name)
		}
	}
	for _, m := range append(modules, c.env.module) {
		for _, d := range m.types {
			if !m.library && slices.ContainsFunc(d.Values, func(v syntax.Ident) bool { return v.Name == name.Name }) {
				return fmt.Sprintf("did you mean '%s.%s'?", d.Name.Name, name.Name)
			}
		}
	}
	return ""
}

// visibleNames lists the names that could stand here, in no particular order.
func (c *checker) visibleNames(values bool) iter.Seq[string] {
	m := c.env.module
	lists := []iter.Seq[string]{
		maps.Keys(m.own), publicNames(c.library.prelude), maps.Keys(c.packages.types),
		slices.Values([]string{"int", "int32", "byte", "float", "double", "bool", "string", "dynamic", "Pointer", "Task"}),
	}
	for _, imported := range m.imports {
		lists = append(lists, publicNames(imported.own), slices.Values([]string{imported.name}))
	}
	if values {
		lists = append(lists, c.localNames, maps.Keys(c.packages.symbols), maps.Keys(c.library.modulePaths),
			slices.Values([]string{"true", "false", "null", "this"}))
		if c.env.owner != nil {
			lists = append(lists, c.memberNames(c.env.owner))
		}
	}
	return concat(lists...)
}

func publicNames(scope map[string]*symbol) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name, sym := range scope {
			if !sym.private && !yield(name) {
				return
			}
		}
	}
}

func concat(lists ...iter.Seq[string]) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, list := range lists {
			for name := range list {
				if !yield(name) {
					return
				}
			}
		}
	}
}

// maxSuggestions bounds the searches for a misspelt name, each of which reads a whole scope.
const maxSuggestions = 50

// otherLanguages maps names from other languages, in lower case, to Morph's.
var otherLanguages = map[string]string{
	"println": "Print", "printf": "Print", "puts": "Print", "len": "Length", "size": "Length", "count": "Length",
	"push": "Add", "append": "Add", "has": "Contains", "containskey": "Contains", "includes": "Contains",
	"find": "IndexOf", "strip": "Trim", "upper": "ToUpper", "lower": "ToLower", "delete": "Remove",
	"list": "Array", "vector": "Array", "map": "Dictionary", "dict": "Dictionary", "exception": "Error",
	"long": "int", "integer": "int", "boolean": "bool", "str": "string", "char": "byte", "any": "dynamic", "object": "dynamic",
	"self": "this", "nil": "null", "none": "null", "nullptr": "null",
}

// suggest returns a hint that names the candidate the writer probably meant, or "".
func (c *checker) suggest(name string, candidates iter.Seq[string]) string {
	if c.suggestions++; c.suggestions > maxSuggestions {
		return ""
	}
	best := source.Closest(name, candidates)
	if ours := otherLanguages[strings.ToLower(name)]; ours != "" {
		for candidate := range candidates {
			if candidate == ours {
				best = ours
			}
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("did you mean '%s'?", best)
}

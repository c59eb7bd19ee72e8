package sdk

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/sdk/internal/manifest"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

const (
	arrayName = "Array"
	selfName  = "Self"

	// maxTypeArguments bounds the text of one type, and with it the recursion over patterns.
	maxTypeArguments = 32
)

var typeClasses = map[string]trail.PatternKind{"numeric": trail.AnyNumeric, "enum": trail.AnyEnum, "any": trail.AnyType}

// invalidPattern stands for a type whose error has been reported.
var invalidPattern = trail.Pattern{Kind: trail.Exact, Type: types.Invalid}

var voidPattern = trail.Pattern{Kind: trail.Exact, Type: types.Void}

// isBuiltinName reports whether a name means something in every manifest.
func isBuiltinName(name string) bool {
	_, isClass := typeClasses[name]
	return isClass || name == arrayName || name == selfName || types.Predeclared(name) != nil
}

// allow says what a pattern may be besides one type of a value.
type allow uint8

const (
	allowClasses allow = 1 << iota
	allowVoid
	allowSelf
)

// scope reads the types that one table writes.
type scope struct {
	types    namespace[*trail.TypeDecl]
	unit     *unit
	generics []trail.Generic
}

// readGenerics reads a table's generic_* keys into the scope, and their default_* keys if wanted.
func (s *scope) readGenerics(t *manifest.Table, withDefaults bool) {
	outer := *s // what a parameter may be cannot depend on another
	for _, at := range t.Prefixed("generic_") {
		g := trail.Generic{Name: strings.TrimPrefix(at.Key(), "generic_"), Allowed: outer.patterns(at)}
		if !isIdentifier(g.Name) || isBuiltinName(g.Name) {
			at.Errorf(codeValue, "%q cannot name a type parameter", g.Name)
		}
		s.generics = append(s.generics, g)
	}
	if !withDefaults {
		return
	}
	for _, at := range t.Prefixed("default_") {
		name := strings.TrimPrefix(at.Key(), "default_")
		i := s.generic(name)
		if i < 0 {
			at.Errorf(codeUnknown, "unknown generic %q: the table has no generic_%s", name, name)
			continue
		}
		fallback := outer.pattern(at, 0)
		if !slices.ContainsFunc(s.generics[i].Allowed, func(p trail.Pattern) bool { return covers(p, fallback) }) {
			at.Errorf(codeValue, "generic_%s does not allow %q", name, at.Text())
		}
		s.generics[i].Default = &fallback
	}
}

// covers reports whether every type that fits inner fits outer. An invalid pattern fits anything.
func covers(outer, inner trail.Pattern) bool {
	if inner.Kind == trail.Exact {
		return inner.Type == types.Invalid || outer.Type == types.Invalid || outer.Matches(inner.Type)
	}
	return outer.Kind == trail.AnyType ||
		outer.Kind == inner.Kind && outer.Decl == inner.Decl && slices.EqualFunc(outer.Args, inner.Args, covers)
}

func (s *scope) generic(name string) int {
	return slices.IndexFunc(s.generics, func(g trail.Generic) bool { return g.Name == name })
}

// params reads a table's param_* keys.
func (s *scope) params(t *manifest.Table) []trail.Param {
	var params []trail.Param
	for _, at := range t.Prefixed("param_") {
		params = append(params, trail.Param{Name: strings.TrimPrefix(at.Key(), "param_"), Accepts: s.patterns(at)})
	}
	return params
}

// patterns reads a list of types and classes. The result is never empty.
func (s *scope) patterns(at *manifest.Value) []trail.Pattern {
	var list []trail.Pattern
	for _, item := range at.List() {
		list = append(list, s.pattern(item, allowClasses))
	}
	if len(list) == 0 {
		at.Errorf(codeValue, "must list at least one type")
		return []trail.Pattern{invalidPattern}
	}
	return list
}

func (s *scope) pattern(at *manifest.Value, allowed allow) trail.Pattern {
	return s.parse(at, at.Text(), allowed)
}

// parse reads a type such as "Array<Grid<t>>".
func (s *scope) parse(at *manifest.Value, text string, allowed allow) trail.Pattern {
	if strings.Count(text, "<")+strings.Count(text, ",") > maxTypeArguments {
		at.Errorf(codeValue, "a type may have at most %d type arguments in all", maxTypeArguments)
		return invalidPattern
	}
	name, args, ok := splitType(text)
	if !ok {
		at.Errorf(codeValue, "%q is not a type", strings.TrimSpace(text)).Hint = `write it like "float" or "Array<t>"`
		return invalidPattern
	}
	p, arity := s.named(at, name, allowed)
	if p.Type != types.Invalid && len(args) != arity {
		at.Errorf(codeValue, "%s takes %d type arguments, not %d", name, arity, len(args))
		return invalidPattern
	}
	for _, arg := range args {
		p.Args = append(p.Args, s.parse(at, arg, allowed&allowClasses))
	}
	return p
}

// named resolves the name of a type, and says how many arguments it takes.
func (s *scope) named(at *manifest.Value, name string, allowed allow) (p trail.Pattern, arity int) {
	class, isClass := typeClasses[name]
	switch {
	case isClass && allowed&allowClasses == 0:
		at.Errorf(codeValue, "%q is a class of types, and one type is needed here", name)
	case name == selfName && allowed&allowSelf == 0:
		at.Errorf(codeValue, "only a chain link can return Self")
	case name == types.Void.Name && allowed&allowVoid == 0:
		at.Errorf(codeValue, "only a result can be void")
	case isClass:
		return trail.Pattern{Kind: class}, 0
	case name == selfName:
		return trail.Pattern{Kind: trail.Self}, 0
	case name == arrayName:
		return trail.Pattern{Kind: trail.ArrayOf}, 1
	case types.Predeclared(name) != nil:
		return trail.Pattern{Kind: trail.Exact, Type: types.Predeclared(name)}, 0
	case s.generic(name) >= 0:
		return trail.Pattern{Kind: trail.Parameter, Generic: s.generic(name)}, 0
	default:
		if decl, ok := s.types.find(s.unit, at, name); ok {
			return trail.Pattern{Kind: trail.Declared, Decl: decl}, len(decl.Generics)
		}
	}
	return invalidPattern, 0
}

// splitType separates a type's name from the texts of its arguments.
func splitType(text string) (name string, args []string, ok bool) {
	name, rest, generic := strings.Cut(text, "<")
	name = strings.TrimSpace(name)
	if !generic {
		return name, nil, isIdentifier(name)
	}
	rest, ok = strings.CutSuffix(strings.TrimSpace(rest), ">")
	depth, start := 0, 0
	for i, c := range rest {
		switch {
		case c == '<':
			depth++
		case c == '>':
			depth--
		case c == ',' && depth == 0:
			args, start = append(args, rest[start:i]), i+1
		}
	}
	return name, append(args, rest[start:]), ok && depth == 0 && isIdentifier(name)
}

// spell writes some patterns so that two lists that accept the same read the same.
func (s *scope) spell(patterns []trail.Pattern) string {
	texts := make([]string, len(patterns))
	for i, p := range patterns {
		texts[i] = s.spellOne(p)
	}
	slices.Sort(texts)
	return strings.Join(slices.Compact(texts), "|")
}

func (s *scope) spellOne(p trail.Pattern) string {
	name := arrayName
	switch p.Kind {
	case trail.Exact:
		return p.Type.Name
	case trail.Parameter:
		return s.spell(s.generics[p.Generic].Allowed)
	case trail.AnyNumeric:
		return "numeric"
	case trail.AnyEnum:
		return "enum"
	case trail.AnyType:
		return "any"
	case trail.Declared:
		name = p.Decl.Name
	}
	if len(p.Args) == 0 {
		return name
	}
	args := make([]string, len(p.Args))
	for i, arg := range p.Args {
		args[i] = s.spellOne(arg)
	}
	return name + "<" + strings.Join(args, ", ") + ">"
}

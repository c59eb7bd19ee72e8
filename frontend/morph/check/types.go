package check

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// env is what the text of a declaration can see: its file, its type, and the
// type arguments of the instance being checked.
type env struct {
	module *module
	owner  *class

	name   string // of the generic that params belong to
	params []syntax.Param
	args   []*types.Type
	outer  *env // the owner's, in an instance of a generic method
	depth  int  // how many instances of the user's generics led to this one
}

func (e *env) typeArg(name string) *types.Type {
	for ; e != nil; e = e.outer {
		for i := range e.params {
			if e.params[i].Name.Name == name {
				return e.args[i]
			}
		}
	}
	return nil
}

func (e *env) isInstance() bool { return e.args != nil }

func (e *env) describe() string { return fmt.Sprintf("%s<%s>", e.name, list(e.args)) }

// wrapperType is Pointer or Task, before it has its argument.
type wrapperType string

// namesType reports whether a result of lookup is a type, perhaps one that still needs arguments.
func namesType(what any) bool {
	switch what.(type) {
	case *types.Type, *typeDecl, *formDecl, *trail.TypeDecl, wrapperType:
		return true
	}
	return false
}

// describe says what kind of thing a result of lookup is.
func describe(what any) string {
	switch what := what.(type) {
	case *varName, *global, mathConstant:
		return "a variable or constant"
	case *field:
		return "a field"
	case *methodSet, *featureSet:
		return "a method"
	case *syntax.Form:
		return "a " + what.Keyword.Name
	case *formDecl:
		return "a " + what.Keyword.Name
	}
	return "a type"
}

// valueType resolves a type that must have values.
func (c *checker) valueType(t *syntax.Type) *types.Type { return c.nonVoid(c.resolveType(t), t.Span()) }

func (c *checker) nonVoid(t *types.Type, at source.Span) *types.Type {
	if t != types.Void {
		return t
	}
	c.errorf("void", at, "void has no values; it is only a result type, or the argument of Task")
	return types.Invalid
}

// resultType resolves the result of a signature, which may be absent.
func (c *checker) resultType(t *syntax.Type) *types.Type {
	if t == nil {
		return types.Void
	}
	return c.resolveType(t)
}

func (c *checker) resolveType(t *syntax.Type) *types.Type {
	switch t.Kind {
	case syntax.MaybeType:
		return c.table.Maybe(c.valueType(t.Elem))
	case syntax.BareMethodType:
		return types.AnyMethod
	case syntax.MethodType:
		params := make([]*types.Type, len(t.Args))
		for i, arg := range t.Args {
			params[i] = c.valueType(arg)
		}
		return c.methodType(params, c.resultType(t.Elem))
	}
	what := c.lookupType(t)
	if what == nil {
		return types.Invalid
	}
	return c.applyTypeArgs(what, &t.Name, t.Args, t.Span())
}

func (c *checker) methodType(params []*types.Type, result *types.Type) *types.Type {
	if result == types.Invalid || slices.Contains(params, types.Invalid) {
		return types.Invalid
	}
	return c.table.Method(params, result)
}

// lookupType finds the name in a named type. Variables and members do not hide
// types. It returns nil after reporting an error.
func (c *checker) lookupType(t *syntax.Type) any {
	var what any
	if t.Module != nil {
		m := c.visibleModule(t.Module.Name)
		if m == nil {
			c.errorf("unknown-name", t.Module.Span(), "unknown module '%s'", t.Module.Name).Hint =
				fmt.Sprintf("import it with 'module %s;'", t.Module.Name)
		} else if what = c.lookupInModule(m, &t.Name); what == nil {
			c.unknownInModule(m, &t.Name)
		}
	} else if arg := c.env.typeArg(t.Name.Name); arg != nil {
		return arg
	} else if what = c.lookupInFile(&t.Name); what == nil {
		c.unknown(&t.Name, "type")
	}
	if namesType(what) {
		return what
	}
	if what != nil && what != (reported{}) {
		c.errorf("unknown-type", t.Name.Span(), "'%s' is %s, not a type", t.Name.Name, describe(what))
	}
	return nil
}

// applyTypeArgs returns the type that a type's name means with the given arguments.
func (c *checker) applyTypeArgs(what any, name *syntax.Ident, written []*syntax.Type, at source.Span) *types.Type {
	arity := 0
	switch what := what.(type) {
	case *typeDecl:
		arity = len(what.TypeParams)
	case *trail.TypeDecl:
		arity = len(what.Generics)
	case wrapperType:
		arity = 1
	}
	if !c.checkTypeArity(name.Name, arity, len(written), at) {
		return types.Invalid
	}
	args, ok := c.typeArgs(written, what == wrapperType("Task"))
	if !ok {
		return types.Invalid
	}
	switch what := what.(type) {
	case *typeDecl:
		return c.instantiate(what, args, at)
	case *formDecl:
		return c.formType(what)
	case *trail.TypeDecl:
		return c.packageType(what, args, at)
	case wrapperType:
		if what == "Task" {
			return c.table.Task(args[0])
		}
		return c.table.Pointer(args[0])
	}
	return what.(*types.Type)
}

func (c *checker) checkTypeArity(name string, want, got int, at source.Span) bool {
	if want != got {
		d := c.errorf("type-arguments", at, "'%s' takes %s, not %d", name, count(want, "type argument"), got)
		if got == 0 {
			d.Hint = fmt.Sprintf("write them after the name: '%s<...>'", name)
		}
	}
	return want == got
}

// typeArgs resolves type arguments and reports whether all are valid.
func (c *checker) typeArgs(written []*syntax.Type, allowVoid bool) (args []*types.Type, ok bool) {
	for _, t := range written {
		arg := c.resolveType(t)
		if !allowVoid && !c.env.module.library {
			arg = c.nonVoid(arg, t.Span())
		}
		args = append(args, arg)
	}
	return args, !slices.Contains(args, types.Invalid)
}

// isDiscrete reports whether t can be a dictionary's key or a switch's subject.
func isDiscrete(t *types.Type) bool {
	return t.IsInteger() || t == types.Bool || t == types.String || t.Kind == types.KindEnum
}

// isPlain reports whether constant expressions can have type t.
func isPlain(t *types.Type) bool { return isDiscrete(t) || t.IsFloating() }

func isOrdered(t *types.Type) bool { return isPlain(t) && t != types.Bool }

func hasLength(t *types.Type) bool {
	return t == types.String || t.Kind == types.KindArray || t.Kind == types.KindDictionary
}

func isMethod(t *types.Type) bool { return t.Kind == types.KindMethod || t == types.AnyMethod }

// held returns what a maybe type holds, and any other type as it is.
func held(t *types.Type) *types.Type {
	if t.Kind == types.KindMaybe {
		return t.Elem()
	}
	return t
}

package check

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// Limits on the user's generics. The second stops a few declarations that each
// instantiate the next twice, which stays shallow but doubles at every step.
const (
	maxInstanceDepth = 64
	maxInstances     = 200_000
)

// admit counts a new instance of one of the user's generics, and reports whether it is within the limits.
func (c *checker) admit(e *env, nesting int, at source.Span) bool {
	if e.module.library {
		return true
	}
	e.depth = c.env.depth + 1
	c.instanced++
	switch {
	case c.runaway:
	case max(e.depth, nesting) > maxInstanceDepth:
		c.errorf("too-deep", at, "instances of generics are nested more than %d deep at '%s'", maxInstanceDepth, e.name).Hint =
			"does a generic use itself with ever larger type arguments?"
	case c.instanced > maxInstances:
		c.errorf("too-deep", at, "the program needs more than %d instances of generics", maxInstances)
	default:
		return true
	}
	c.runaway = true
	return false
}

// admitClass checks the arguments of a new instance of a generic type.
func (c *checker) admitClass(cl *class, at source.Span) bool {
	args := cl.env.args
	if cl.decl.kind() == types.KindDictionary && !isDiscrete(args[0]) {
		c.errorf("constraint", at, "a dictionary's keys are integers, bools, strings or enums, not %s", args[0])
		return false
	}
	for _, arg := range args {
		if inner := c.classOf(held(arg)); inner != nil {
			cl.nesting = max(cl.nesting, inner.nesting)
		}
	}
	if !cl.env.module.library {
		cl.nesting++
		c.onRollback(func() { cl.stale = true })
	}
	if !c.admit(&cl.env, cl.nesting, at) {
		return false
	}
	if !c.headers.active && !slices.ContainsFunc(cl.env.params, hasGenericConstraint) {
		return c.meetsConstraints(&cl.env, at)
	}
	// The arguments' ancestors are not all known yet, or the constraint may name this very instance.
	user := c.context
	c.headers.constraints = append(c.headers.constraints, func() {
		saved := c.enter(user.env, user.use)
		cl.stale = !c.meetsConstraints(&cl.env, at)
		c.context = saved
	})
	return true
}

func hasGenericConstraint(p syntax.Param) bool { return p.Type != nil && p.Type.Args != nil }

func (c *checker) checkTypeParams(params []syntax.Param) {
	if len(params) < 2 {
		return
	}
	seen := map[string]*symbol{}
	for i := range params {
		c.declareSymbol(seen, &params[i].Name, 0, nil)
	}
}

func (c *checker) meetsConstraints(e *env, at source.Span) bool {
	problem, ok := c.unmetConstraint(e, at)
	if problem != "" {
		c.errorf("constraint", at, "%s", problem)
	}
	return ok
}

// unmetConstraint checks e's type arguments. It describes a problem unless that has been reported.
func (c *checker) unmetConstraint(e *env, at source.Span) (problem string, ok bool) {
	defer func(saved context) { c.context = saved }(c.enter(e, c.blame(at)))
	for i, p := range e.params {
		if p.Type == nil {
			continue
		}
		arg, want := e.args[i], ""
		switch builtin := c.builtinConstraint(p.Type); {
		case builtin == "Numeric" && !arg.IsNumeric():
			want = "a number"
		case builtin == "Comparable" && !isOrdered(arg):
			want = "a number, a string or an enum"
		case builtin == "":
			bound := c.resolveType(p.Type)
			if !bound.IsObject() {
				if bound != types.Invalid {
					c.errorf("constraint", p.Type.Span(), "a constraint is Numeric, Comparable, a class or an interface, not %s", bound)
				}
				return "", false
			}
			if !arg.IsObject() || !arg.Inherits(bound) && !c.isBroken(arg) {
				want = fmt.Sprintf("%s or inherit it", bound)
			}
		}
		if want != "" {
			return fmt.Sprintf("%s of '%s' must be %s, and %s is not", p.Name.Name, e.name, want, arg), false
		}
	}
	return "", true
}

// builtinConstraint returns "Numeric" or "Comparable" if t is that word and no type hides it.
func (c *checker) builtinConstraint(t *syntax.Type) string {
	name := t.Name.Name
	if (name == "Numeric" || name == "Comparable") && t.Module == nil && t.Args == nil && c.lookupInFile(&t.Name) == nil {
		return name
	}
	return ""
}

func (m *method) instanceEnv(args []*types.Type) *env {
	return &env{module: m.env.module, owner: m.env.owner, name: m.Name, params: m.decl.TypeParams, args: args, outer: m.env}
}

// methodInstance returns the instance of a generic method, with its signature resolved, or nil.
func (c *checker) methodInstance(generic *method, args []*types.Type, at source.Span) *method {
	key, _ := c.table.Instance(generic, args...)
	if m := c.instances[key]; m != nil {
		return m
	}
	m := newMethod(generic.decl, generic.instanceEnv(key.Args))
	if m.TypeArgs = key.Args; !c.admit(m.env, 0, at) {
		return nil
	}
	c.instances[key] = m
	if !m.Library {
		c.onRollback(func() { delete(c.instances, key) })
	}
	c.checkTypeParams(m.decl.TypeParams)
	c.resolveSignature(m, c.blame(at))
	return m
}

// specialise returns the instance of a generic method for a call, given its
// type arguments or nil. If there is none it says why, unless that has been reported.
func (c *checker) specialise(generic *method, typeArgs []*types.Type, args []operand, at source.Span) (*method, problem) {
	if typeArgs == nil {
		var why string
		if typeArgs, why = c.infer(generic, args); typeArgs == nil {
			return nil, problem{"inference", why}
		}
	}
	if why, ok := c.unmetConstraint(generic.instanceEnv(typeArgs), at); !ok {
		return nil, problem{"constraint", why}
	}
	return c.methodInstance(generic, typeArgs, at), problem{}
}

// problem is an error that is reported only if no other overload fits.
type problem struct{ code, message string }

package check

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// arguments checks the arguments of a call, after any that are given as operands.
// They live on a shared stack until dropArguments.
func (c *checker) arguments(exprs []syntax.Expr, first ...operand) []operand {
	mark := len(c.operands)
	c.operands = append(c.operands, first...)
	for _, x := range exprs {
		arg := c.flexible(x)
		c.operands = append(c.operands, arg)
	}
	return slices.Clip(c.operands[mark:])
}

func (c *checker) dropArguments(args []operand) { c.operands = c.operands[:len(c.operands)-len(args)] }

func anyInvalid(args []operand) bool { return slices.ContainsFunc(args, operand.isInvalid) }

func (c *checker) call(t *term, link *syntax.Link) operand {
	var args []operand
	if t.via == viaLibrary {
		args = c.arguments(link.Args, t.operand)
	} else {
		args = c.arguments(link.Args)
	}
	defer c.dropArguments(args)
	switch what := t.what.(type) {
	case nil:
		return c.callValue(c.settle(c.usable(t.operand)), args, link)
	case *methodSet:
		if t.via == viaMath {
			return c.callMath(what.methods[0], t, args, link)
		}
		return c.callMethod(t, what, args, link)
	}
	return c.construct(c.typeOfTerm(t), args, source.Span{Start: t.span.Start, End: link.Span().End})
}

func (c *checker) checkArity(name string, want, got int, at source.Span) bool {
	if want != got {
		c.errorf("argument-count", at, "'%s' takes %s, not %d", name, count(want, "argument"), got)
	}
	return want == got
}

func (c *checker) convertAll(args []operand, params []*types.Type) []facts.Expr {
	converted := make([]facts.Expr, len(args))
	for i, arg := range args {
		converted[i] = c.convert(arg, params[i])
	}
	return converted
}

func (c *checker) callValue(x operand, args []operand, link *syntax.Link) operand {
	t := x.Type()
	params, result := t.Args, t.Result
	switch {
	case t == types.Invalid:
		return x
	case t == types.AnyMethod:
		params, result = slices.Repeat([]*types.Type{types.Dynamic}, len(args)), types.Dynamic
	case t.Kind != types.KindMethod:
		d := c.errorf("not-callable", x.span, "this is %s, not a method, so it cannot be called", t)
		if x.access == lengthValue {
			d.Hint = "Length is written without parentheses"
		} else if t == types.Dynamic {
			d.Hint = "cast it first, as in '(value as method)(...)'"
		}
		return invalid(x.span)
	case !c.checkArity(t.String(), len(params), len(args), link.Span()):
		return invalid(x.span)
	}
	return operand{Expr: &facts.CallValue{Typed: typed(result, link.Span().Start), X: x.Expr, Args: c.convertAll(args, params)}}
}

func (c *checker) callMethod(t *term, set *methodSet, args []operand, link *syntax.Link) operand {
	typeArgs, ok := c.typeArgs(t.typeArgs, false)
	if !ok {
		return invalid(t.span)
	}
	site := callSite{name: t.name.Name, typeArgs: typeArgs, args: args, at: t.name.Span()}
	if t.via == viaLibrary {
		site.hidden = 1
	}
	m := c.choose(set, &site)
	if m == nil || !c.checkCall(t, m) {
		return invalid(t.span)
	}
	c.require(m, site.at)
	call := &facts.Call{Typed: typed(c.yields(m), t.at), Func: &m.Func, Args: c.convertAll(args, m.paramTypes)}
	for i, arg := range args {
		if param := m.params[i]; arg.bare && param.param != nil && arg.Type() == param.Type && !arg.name.v.Atomic {
			c.bindArgument(param, arg, link.Span().End)
		}
	}
	if m.Owner != nil {
		call.Recv, call.Dispatch = t.Expr, m.Virtual && t.via != viaBase
		// A task outlives the call, so it gets its own copy of a struct.
		if m.Owner.Kind == types.KindStruct && (t.access == mutablePlace || t.access == structReceiver) && !m.Async {
			call.InPlace = true
			keepInMemory(t.Expr)
		}
	}
	return operand{Expr: call}
}

// checkCall applies the rules for calling m that its signature does not express.
func (c *checker) checkCall(t *term, m *method) bool {
	switch {
	case t.via == viaBase && m.decl.Mods.Has(syntax.ModAbstract):
		c.errorf("abstract", t.name.Span(), "'%s' is abstract in %s, so there is no body to call", m.Name, m.Owner)
	case m.Library && m.Name == "Sort" && len(m.Params) == 0 && m.Owner != nil && m.Owner.Kind == types.KindArray && !isOrdered(m.Owner.Elem()):
		c.errorf("constraint", t.name.Span(), "Sort() needs numbers, strings or enums, and %s has no order", m.Owner.Elem()).Hint =
			fmt.Sprintf("pass one: 'Sort(method(a as %s, b as %[1]s) as bool { ... })'", m.Owner.Elem())
	default:
		return true
	}
	return false
}

// callSite is what a call offers to the methods that it could mean.
type callSite struct {
	name     string
	typeArgs []*types.Type
	args     []operand
	hidden   int // leading arguments that the caller did not write as such
	at       source.Span
}

// choose returns the method of a set that a call means, with its signature
// resolved, or nil. Its arguments may still fail to convert if it had no rival.
func (c *checker) choose(set *methodSet, site *callSite) *method {
	var only *method
	rivals := 0
	for _, m := range set.methods {
		if len(set.methods) == 1 || c.isCandidate(m, site) {
			only, rivals = m, rivals+1
		}
	}
	if rivals == 1 {
		return c.fit(only, site)
	}
	if anyInvalid(site.args) {
		return nil
	}
	var best []*method
	bestScore := -1
	for _, m := range set.methods {
		if !c.isCandidate(m, site) {
			continue
		}
		if c.resolveSignature(m, c.blame(site.at)); m.isGeneric() {
			m, _ = c.specialise(m, site.typeArgs, site.args, site.at)
		}
		if score := c.score(m, site.args); score > bestScore {
			best, bestScore = append(best[:0], m), score
		} else if score == bestScore && score >= 0 {
			best = append(best, m)
		}
	}
	if len(best) == 1 {
		return best[0]
	}
	c.refuseOverloads(set, best, site)
	return nil
}

func (c *checker) isCandidate(m *method, site *callSite) bool {
	return len(m.decl.Params) == len(site.args) && (site.typeArgs == nil || len(site.typeArgs) == len(m.decl.TypeParams)) && c.canCall(m)
}

// score returns how many arguments have exactly their parameter's type, or -1 if m is nil or does not accept them.
func (c *checker) score(m *method, args []operand) int {
	if m == nil {
		return -1
	}
	exact := 0
	for i, arg := range args {
		if arg.Type() == m.paramTypes[i] {
			exact++
		} else if !c.accepts(arg, m.paramTypes[i]) {
			return -1
		}
	}
	return exact
}

// fit checks a call against the only method that it can mean.
func (c *checker) fit(m *method, site *callSite) *method {
	if !c.checkArity(site.name, len(m.decl.Params)-site.hidden, len(site.args)-site.hidden, site.at) ||
		site.typeArgs != nil && !c.checkTypeArity(site.name, len(m.decl.TypeParams), len(site.typeArgs), site.at) {
		return nil
	}
	if !m.isGeneric() {
		c.resolveSignature(m, c.blame(site.at))
		return m
	}
	if anyInvalid(site.args) {
		return nil
	}
	instance, why := c.specialise(m, site.typeArgs, site.args, site.at)
	if why.message != "" {
		c.errorf(why.code, site.at, "%s", why.message)
	}
	return instance
}

// maxListed is how many overloads a hint shows.
const maxListed = 6

func (c *checker) refuseOverloads(set *methodSet, tied []*method, site *callSite) {
	var usable []*method
	for _, m := range set.methods {
		if c.resolveSignature(m, c.blame(site.at)); m.duplicate || slices.Contains(m.paramTypes, types.Invalid) {
			return
		} else if c.canCall(m) {
			usable = append(usable, m)
		}
	}
	given := list(typesOf(site.args[site.hidden:]))
	if len(tied) > 1 {
		c.errorf("overload", site.at, "'%s' is ambiguous for (%s): %s and %s fit equally well", site.name, given, tied[0], tied[1]).Hint =
			"cast the arguments to the types of the one you mean"
		return
	}
	c.errorf("overload", site.at, "no '%s' takes (%s)", site.name, given).Hint = "there are " + list(usable[:min(len(usable), maxListed)])
}

func typesOf(args []operand) []*types.Type {
	list := make([]*types.Type, len(args))
	for i, arg := range args {
		list[i] = arg.Type()
	}
	return list
}

// construct checks T(args).
func (c *checker) construct(t *types.Type, args []operand, at source.Span) operand {
	cl := c.classOf(t)
	switch {
	case t == types.Invalid:
	case cl == nil || t.Kind == types.KindEnum:
		c.errorf("not-callable", at, "the type %s has no constructor", t).Hint =
			fmt.Sprintf("convert a value with 'value as %s', or declare a variable with 'name as %[1]s;'", t)
	case t.Kind == types.KindInterface:
		c.errorf("abstract", at, "%s is an interface, so it cannot be instantiated", t)
	case cl.decl != nil && cl.decl.Mods.Has(syntax.ModAbstract):
		c.errorf("abstract", at, "%s is abstract, so it cannot be instantiated", t)
	case cl.decl == nil && t.Kind == types.KindStruct:
		return c.record(t, args, at)
	default:
		// Even with bad arguments it is a T, so the code that uses it can be checked.
		if ctor, converted, ok := c.chooseConstructor(cl, args, at); ok {
			return operand{Expr: &facts.New{Typed: typed(t, at.Start), Ctor: ctor, Args: converted}}
		}
		return operand{Expr: &facts.New{Typed: typed(t, at.Start)}}
	}
	return invalid(at)
}

// chooseConstructor returns the constructor of cl that takes args, which is nil for the empty one.
func (c *checker) chooseConstructor(cl *class, args []operand, at source.Span) (ctor *facts.Func, converted []facts.Expr, ok bool) {
	if c.declareMembers(cl); cl.ctors == nil {
		if len(args) > 0 && !cl.broken {
			c.errorf("argument-count", at, "%s has no constructor, so it takes no arguments", cl.typ).Hint =
				"add 'constructor method(...) { ... }' to it"
		}
		return nil, nil, len(args) == 0
	}
	if !slices.ContainsFunc(cl.ctors.methods, c.canCall) {
		c.errorf("private", at, "the constructor of %s is private", cl.typ)
		return nil, nil, false
	}
	m := c.choose(cl.ctors, &callSite{name: cl.typ.Name, args: args, at: at})
	if m == nil {
		return nil, nil, false
	}
	c.require(m, at)
	return &m.Func, c.convertAll(args, m.paramTypes), true
}

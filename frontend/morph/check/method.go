package check

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// method is a declared method, or one instance of a generic one.
type method struct {
	facts.Func
	decl *syntax.MethodDecl
	env  *env

	// These and Func's Params and Result are set by resolveSignature.
	params     []*variable
	paramTypes []*types.Type // textType stays itself here, and is string in params

	state     progress
	failed    bool        // its body has an error
	duplicate bool        // it has been reported for sharing its name
	use       source.Span // where the user's code first needed it
	neededBy  *method
}

// methodSet is the methods that share a name.
type methodSet struct{ methods []*method }

const dispatched = syntax.ModVirtual | syntax.ModOverride | syntax.ModAbstract

func newMethod(d *syntax.MethodDecl, e *env) *method {
	m := &method{decl: d, env: e}
	m.Name, m.Pos, m.Extern = d.Name.Name, d.Name.Span().Start, d.Symbol
	m.Library, m.Async = e.module.library, d.Mods.Has(syntax.ModAsync)
	m.Virtual = d.Mods.Has(dispatched)
	if e.owner != nil {
		m.Owner = e.owner.typ
		m.Virtual = m.Virtual || m.Owner.Kind == types.KindInterface
	}
	m.Primitive = m.Library && m.Owner == nil && d.Body == nil && m.Extern == ""
	return m
}

// isGeneric reports whether m still needs type arguments.
func (m *method) isGeneric() bool { return m.decl.TypeParams != nil && m.TypeArgs == nil }

// String spells m's name and, once it is resolved, its signature.
func (m *method) String() string {
	switch m.Result {
	case nil:
		return m.Name + "<...>(...)"
	case types.Void:
		return fmt.Sprintf("%s(%s)", m.Name, list(m.paramTypes))
	}
	return fmt.Sprintf("%s(%s) as %s", m.Name, list(m.paramTypes), m.Result)
}

func (s *methodSet) isOverloaded() bool {
	return len(s.methods) > 1 || s.methods[0].decl.Mods.Has(syntax.ModOverload)
}

func (c *checker) declareMethod(scope map[string]*symbol, m *method) {
	earlier := scope[m.decl.Name.Name]
	set := earlier.methods()
	if set == nil {
		c.declareSymbol(scope, &m.decl.Name, m.decl.Mods, &methodSet{[]*method{m}})
		return
	}
	if !m.decl.Mods.Has(syntax.ModOverload) || !set.methods[0].decl.Mods.Has(syntax.ModOverload) {
		c.errorf("duplicate", m.decl.Name.Span(), "there is already a method '%s' here, on line %d", m.Name, c.Files.Position(earlier.span.Start).Line).Hint =
			"methods may share a name if each is marked 'overload' and their parameter types differ"
		m.duplicate = true
	}
	set.methods = append(set.methods, m)
	earlier.private = earlier.private && m.decl.Mods.Has(syntax.ModPrivate)
}

// paramKey identifies m's parameter types. It is nil if they are generic or in error.
func (c *checker) paramKey(m *method) *types.Type {
	if m.isGeneric() {
		return nil
	}
	if c.resolveSignature(m, c.use); slices.Contains(m.paramTypes, types.Invalid) {
		return nil
	}
	return c.table.Method(m.paramTypes, types.Void)
}

// checkOverloads refuses two methods of a set that have the same parameter types.
func (c *checker) checkOverloads(set *methodSet) {
	if len(set.methods) == 1 {
		return
	}
	seen := map[*types.Type]bool{}
	for _, m := range set.methods {
		key := c.paramKey(m)
		if key != nil && seen[key] && !m.duplicate {
			c.errorf("duplicate", m.decl.Name.Span(), "there is already a '%s' that takes (%s)", m.Name, list(m.paramTypes))
			m.duplicate = true
		}
		seen[key] = true
	}
}

// mergeOverloads returns nearer together with the methods of further that it does not hide.
func (c *checker) mergeOverloads(nearer, further *methodSet) *methodSet {
	merged := &methodSet{slices.Clone(nearer.methods)}
	hidden := map[any]bool{}
	for _, m := range nearer.methods {
		hidden[m], hidden[c.paramKey(m)] = true, true
	}
	for _, m := range further.methods {
		if key := c.paramKey(m); !hidden[m] && (key == nil || !hidden[key]) {
			merged.methods = append(merged.methods, m)
		}
	}
	return merged
}

// resolveSignature resolves the parameters and result of m, the first time it is called.
func (c *checker) resolveSignature(m *method, use source.Span) {
	if m.Result != nil || m.isGeneric() {
		return
	}
	if m.env.owner != nil && !m.Library && m.TypeArgs == nil {
		use = m.env.owner.use
	}
	saved := c.enter(m.env, use)
	m.params, m.paramTypes = c.parameters(&m.Func, &m.decl.Signature)
	direct := !m.Library && !m.Virtual && !m.Async && !m.decl.Constructor && m.Extern == ""
	for _, p := range m.params {
		if direct && p.Type.Kind != types.KindStruct {
			p.param = &parameter{}
		}
	}
	if m.Extern != "" && !m.Library {
		c.checkCrossing(m)
	}
	if m.decl.Mods.Has(syntax.ModConstexpr) {
		c.constexpr[&m.Func] = m
	}
	c.context = saved
}

// parameters resolves a signature into f. The variables belong to no body yet.
func (c *checker) parameters(f *facts.Func, s *syntax.Signature) ([]*variable, []*types.Type) {
	params, paramTypes := make([]*variable, len(s.Params)), make([]*types.Type, len(s.Params))
	f.Params = make([]*facts.Var, len(s.Params))
	for i := range s.Params {
		p := &s.Params[i]
		t := c.valueType(p.Type)
		if paramTypes[i] = t; t == textType {
			t = types.String
		}
		params[i] = newVariable(p.Name.Name, p.Name.Span().Start, t, nil)
		params[i].Global, f.Params[i] = false, &params[i].Var
	}
	f.Result = c.resultType(s.Result)
	return params, paramTypes
}

// require sees to it that m is checked, because the code at a span needs it.
func (c *checker) require(m *method, at source.Span) {
	c.resolveSignature(m, c.blame(at))
	if m.state != untouched {
		return
	}
	m.state, m.use = queued, c.blame(at)
	if owner := m.env.owner; owner != nil && !m.Library && m.TypeArgs == nil {
		m.use = owner.use
	}
	if m.neededBy = nil; c.fn != nil {
		m.neededBy = c.fn.method
	}
	c.enqueue(m, m.env)
}

// yields returns the type of a call of m.
func (c *checker) yields(m *method) *types.Type {
	if m.Async && m.Result != types.Invalid {
		return c.table.Task(m.Result)
	}
	return m.Result
}

// check checks the body of m.
func (m *method) check(c *checker) {
	if m.state >= started || c.runaway && m.env.depth > 0 {
		return
	}
	m.state = started
	errors := c.errors
	saved := c.enter(m.env, m.use)
	c.fn = &body{f: &m.Func, method: m}
	if m.Owner != nil {
		c.fn.this = newVariable("this", m.Pos, m.Owner, c.fn)
		m.This = &c.fn.this.Var
	}
	if !m.Library {
		c.program.Funcs = append(c.program.Funcs, &m.Func)
	}
	c.checkBody(m.params, &m.decl.Signature, m.decl.Body, m.decl.Name.Span())
	if m.decl.Mods.Has(syntax.ModConstexpr) && m.Body != nil {
		c.checkPurity(m)
	}
	c.context, m.state = saved, finished
	m.failed = c.errors > errors || m.Result == types.Invalid || slices.Contains(m.paramTypes, types.Invalid)
}

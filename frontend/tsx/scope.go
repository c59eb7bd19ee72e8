package tsx

import (
	"iter"
	"maps"

	"github.com/grafana/sobek/ast"
	"github.com/grafana/sobek/token"

	"github.com/morphc/morphc/source"
)

// BindingKind says how a name was declared.
type BindingKind string

// The kinds of binding. Parameters, classes and functions are Let.
const (
	Var   BindingKind = "var"
	Let   BindingKind = "let"
	Const BindingKind = "const"
)

// Binding is one declared name. Every use of it, in any module, refers to the same Binding.
type Binding struct {
	At
	Name  string
	Kind  BindingKind
	Owner *Function

	Once     bool // its scope is entered at most once
	Assigned bool // it may change after it is initialized
	Captured bool // a function other than its owner uses it
	Early    bool // a closure that uses it may be made before it is initialized
	Checked  bool // some use of it is

	// Function is what a function declaration gives it when its scope is entered.
	Function *Function
	// Value is the initializer of a constant that is a literal. At the top of a
	// library module it is any initializer: a Literal, a Class, or a Function that computes it.
	Value Expr

	state readiness
	uses  int
}

// readiness is what is known of a binding at the place that is being read.
type readiness uint8

const (
	pending  readiness = iota // it may not be initialized
	promised                  // it will be, before any function made here can run
	ready
)

// Scope is the bindings that come to exist together.
type Scope struct {
	Bindings []*Binding

	outer *Scope
	names map[string]meaning
}

// meaning is what a name stands for: a binding, or the module of `import * as name`.
// It is neither for an import that failed, or that is only a type.
type meaning struct {
	binding   *Binding
	namespace *Module
	imported  bool
	failure   *source.Diagnostic // to report if the name is used as a value
}

func (s *Scope) lookup(name string) (meaning, bool) {
	for ; s != nil; s = s.outer {
		if m, found := s.names[name]; found {
			return m, true
		}
	}
	return meaning{}, false
}

func (s *Scope) visible() iter.Seq[string] {
	return func(yield func(string) bool) {
		for scope := s; scope != nil; scope = scope.outer {
			for name := range maps.Keys(scope.names) {
				if !yield(name) {
					return
				}
			}
		}
	}
}

func (r *reader) openScope() *Scope {
	r.scope = &Scope{outer: r.scope, names: map[string]meaning{}}
	return r.scope
}

func (r *reader) closeScope() { r.scope = r.scope.outer }

// hidden adds a binding that no name leads to.
func (r *reader) hidden(scope *Scope, name string, at At, state readiness) *Binding {
	b := &Binding{At: at, Name: name, Kind: Const, Owner: r.frame.fn, Once: r.once(), state: state}
	scope.Bindings = append(scope.Bindings, b)
	return b
}

// declare adds a name to the current scope. Only a var or a function can be there already.
func (r *reader) declare(id *ast.Identifier, kind BindingKind) *Binding {
	name := id.Name.String()
	if b := r.scope.names[name].binding; b != nil {
		return b
	}
	b := r.hidden(r.scope, r.text.spelling(id), r.at(id.Idx), pending)
	b.Kind = kind
	if kind == Var {
		b.state, b.Assigned = ready, true
	}
	r.scope.names[name] = meaning{binding: b}
	return b
}

func (r *reader) declareAll(target ast.Expression, kind BindingKind) {
	eachName(target, func(id *ast.Identifier) { r.declare(id, kind) })
}

func (r *reader) declareVars(list []*ast.VariableDeclaration) {
	for _, declaration := range list {
		for _, b := range declaration.List {
			r.declareAll(b.Target, Var)
		}
	}
}

// declareLexical adds the names that statements declare for the whole of their block.
func (r *reader) declareLexical(list []ast.Statement) {
	for _, s := range list {
		switch s := declarationIn(s).(type) {
		case *ast.LexicalDeclaration:
			for _, b := range s.List {
				r.declareAll(b.Target, kindOf(s.Token == token.CONST))
			}
		case *ast.ClassDeclaration:
			r.declare(className(s.Class), Let)
		case *ast.FunctionDeclaration:
			if b := r.declare(s.Function.Name, Let); b.state == pending {
				b.state = promised
			} else {
				b.Assigned = true
			}
		}
	}
}

func kindOf(isConst bool) BindingKind {
	if isConst {
		return Const
	}
	return Let
}

// defaultName is the binding of an `export default` that has no name of its own.
const defaultName = "default"

func className(c *ast.ClassLiteral) *ast.Identifier {
	if c.Name == nil {
		return &ast.Identifier{Name: defaultName, Idx: c.Class}
	}
	return c.Name
}

// declarationIn returns what an export statement declares, and any other statement as it is.
func declarationIn(s ast.Statement) ast.Statement {
	e, isExport := s.(*ast.ExportDeclaration)
	switch {
	case !isExport:
		return s
	case e.Variable != nil:
		return e.Variable
	case e.LexicalDeclaration != nil:
		return e.LexicalDeclaration
	case e.ClassDeclaration != nil:
		return e.ClassDeclaration
	case e.HoistableDeclaration != nil:
		return e.HoistableDeclaration.FunctionDeclaration
	case e.AssignExpression != nil:
		binding := &ast.Binding{Target: &ast.Identifier{Name: defaultName, Idx: e.Idx}, Initializer: e.AssignExpression}
		return &ast.LexicalDeclaration{Idx: e.Idx, Token: token.CONST, List: []*ast.Binding{binding}}
	}
	return &ast.EmptyStatement{Semicolon: e.Idx}
}

// eachName visits the names that a pattern binds.
func eachName(target ast.Expression, visit func(*ast.Identifier)) {
	switch t := target.(type) {
	case *ast.Identifier:
		visit(t)
	case *ast.AssignExpression:
		eachName(t.Left, visit)
	case *ast.PropertyShort:
		visit(&t.Name)
	case *ast.PropertyKeyed:
		eachName(t.Value, visit)
	case *ast.ArrayPattern:
		for _, element := range t.Elements {
			eachName(element, visit)
		}
		eachName(t.Rest, visit)
	case *ast.ObjectPattern:
		for _, property := range t.Properties {
			eachName(property, visit)
		}
		eachName(t.Rest, visit)
	}
}

// use returns a use of b at the place that is being read.
func (r *reader) use(b *Binding, at At) *Name {
	b.uses++
	state := b.state
	switch home := b.Owner.Module; {
	case home.Library && b.Owner.Role == ModuleBody:
		state = ready
	case home != r.module && r.cyclic && b.Function == nil && b.Kind != Var:
		state = pending
	case home != r.module:
		state = ready
	}
	b.Checked = b.Checked || state == pending
	if b.Owner != r.frame.fn {
		b.Captured, b.Early = true, b.Early || state != ready
		for f := r.frame; !b.Once && f.fn != b.Owner && !f.captured[b]; f = f.outer {
			f.captured[b], f.fn.Captures = true, append(f.fn.Captures, b)
		}
	}
	return &Name{At: at, Binding: b, Checked: state == pending}
}

package shading

import (
	"fmt"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// MisplacedPass is the message for a pass statement anywhere else than where it belongs.
const MisplacedPass = "'pass' is allowed only at the top level of a shader's Vertex method"

// maxBranchDepth bounds nested ifs, of which each else-if is one more. Drivers have fixed stacks for them.
const maxBranchDepth = 32

// stage is Vertex or Fragment while it is compiled.
type stage struct {
	*compiler
	decl    *syntax.MethodDecl
	results []Kind // what it may return

	code    strings.Builder
	helpers []string // the names of those that the code calls

	locals   map[string]*local
	declared []*local // in the open scopes, outermost first
	names    int      // how many the code has declared
	scopes   int
	branches int
	returned bool // there is a return above
}

type local struct {
	value
	name     string
	scope    int
	constant bool
	hides    *local
}

func (c *compiler) newStage(m *trail.Member, results ...Kind) *stage {
	s := &stage{compiler: c, decl: m.Syntax.(*syntax.MethodDecl), results: results, locals: map[string]*local{}}
	if declared := c.types.kindOf(m.Type.Result); slices.Contains(results, declared) {
		s.results = []Kind{declared}
	} else if s.decl.Result != nil && m.Type.Result != types.Invalid {
		s.refuseResult(s.decl.Result.Span(), m.Type.Result)
	}
	return s
}

func (s *stage) refuseResult(at source.Span, got any) {
	want := s.results[0].String()
	if len(s.results) > 1 {
		want += " or " + s.results[1].String()
	}
	s.errorf(at, "%s returns %s, not %s", s.decl.Name.Name, want, got)
}

func (s *stage) isVertex() bool { return s.decl.Name.Name == vertexName }

func (s *stage) line(format string, args ...any) {
	s.code.WriteString(strings.Repeat("  ", 1+min(s.branches, maxBranchDepth)))
	fmt.Fprintf(&s.code, format, args...)
	s.code.WriteByte('\n')
}

// variable declares a GLSL variable that starts as v. No two have one name, so blocks need no braces.
func (s *stage) variable(name string, v value) value {
	s.names++
	result := value{kind: v.kind, code: glslName('l', s.names, name), at: v.at}
	s.line("%s %s = %s;", v.kind.glsl(), result.code, v.code)
	return result
}

func (s *stage) declareLocal(name *syntax.Ident, v value) *local {
	s.refuseReserved(name.Name, name.Span())
	if v.kind.isResource() {
		v = s.fail(name.Span(), "a local cannot be %s", v.kind)
	}
	l := &local{value: s.variable(name.Name, v), name: name.Name, scope: s.scopes, hides: s.locals[name.Name]}
	s.locals[l.name], s.declared = l, append(s.declared, l)
	return l
}

func (s *stage) parameter(name *syntax.Ident, input value) {
	s.requireNew(name)
	if input.kind.isResource() {
		input.kind = invalid // it has been refused as a parameter
	}
	s.declareLocal(name, input)
}

func (s *stage) requireNew(name *syntax.Ident) {
	if l := s.locals[name.Name]; l != nil && l.scope == s.scopes {
		s.errorf(name.Span(), "'%s' is already declared here", name.Name)
	}
}

func (s *stage) body() {
	if !s.block(s.decl.Body.Stmts...) {
		s.errorf(s.decl.Name.Span(), "%s can reach its end without returning", s.decl.Name.Name)
	}
}

// block compiles statements in a scope of their own, and reports whether every path returns.
func (s *stage) block(stmts ...syntax.Stmt) (returns bool) {
	mark := len(s.declared)
	s.scopes++
	for _, stmt := range stmts {
		returns = s.stmt(stmt) || returns
	}
	s.scopes--
	for _, l := range slices.Backward(s.declared[mark:]) {
		s.locals[l.name] = l.hides
	}
	s.declared = s.declared[:mark]
	return returns
}

func (s *stage) stmt(stmt syntax.Stmt) (returns bool) {
	switch stmt := stmt.(type) {
	case *syntax.VarDecl:
		s.varDecl(stmt)
	case *syntax.Assign:
		s.assign(stmt.Target, stmt.Value)
	case *syntax.Block:
		return s.block(stmt.Stmts...)
	case *syntax.If:
		return s.branch(stmt.Branches, stmt.Else)
	case *syntax.Return:
		s.returnStmt(stmt)
		return true
	case *syntax.Form:
		s.form(stmt)
	case *syntax.While, *syntax.For, *syntax.ForIn:
		s.errorf(stmt.Span(), "a shader cannot have loops")
	case *syntax.ExprStmt:
		if s.expr(stmt.X).kind != invalid {
			s.errorf(stmt.Span(), "this value is not used")
		}
	default:
		s.refuseStmt(stmt)
	}
	return false
}

func (s *stage) refuseStmt(stmt syntax.Stmt) {
	s.errorf(stmt.Span(), "this statement is not allowed in a shader")
	s.hint("a stage has locals, assignments, if, pass and return")
}

func (s *stage) varDecl(d *syntax.VarDecl) {
	if d.Mods&^syntax.ModConst != 0 || d.Value == nil && d.Steps == nil {
		s.refuseStmt(d)
		return
	}
	for i := range d.Names {
		switch name := &d.Names[i]; {
		case d.Value == nil && s.locals[name.Name] != nil:
			s.declareLocal(name, s.cast(s.expr(name), d.Steps))
		case d.Value == nil:
			kind := s.typeNamed(d.Steps[0].Type)
			s.declareLocal(name, s.cast(value{kind: kind, code: kind.glsl() + "(0)"}, d.Steps[1:]))
		case d.Mods.Has(syntax.ModConst):
			s.requireNew(name)
			s.declareLocal(name, s.expr(d.Value)).constant = true
		case s.isVariable(name.Name):
			s.assign(name, d.Value)
		default:
			s.declareLocal(name, s.expr(d.Value))
		}
	}
}

func (s *stage) assign(target, written syntax.Expr) {
	place, v := s.expr(target), s.expr(written)
	if place.kind != invalid && !place.mutable {
		s.errorf(place.at, "this cannot be changed")
		s.hint("a stage can assign only its own locals and parameters")
		return
	}
	s.line("%s = %s;", place.code, s.convert(v, place.kind).code)
}

// branch compiles an if. The rest of its chain goes inside its else.
func (s *stage) branch(branches []syntax.Branch, otherwise syntax.Stmt) (returns bool) {
	first := branches[0]
	if s.branches == maxBranchDepth {
		s.errorf(first.Cond.Span(), "a shader's ifs may nest at most %d deep, counting each 'else if'", maxBranchDepth)
		return true
	}
	s.line("if (%s) {", s.convert(s.expr(first.Cond), Bool).code)
	returns = s.inBranch(func() bool { return s.block(first.Body) })
	if len(branches) == 1 && otherwise == nil {
		s.line("}")
		return false
	}
	s.line("} else {")
	returns = s.inBranch(func() bool {
		if len(branches) > 1 {
			return s.branch(branches[1:], otherwise)
		}
		return s.block(otherwise)
	}) && returns
	s.line("}")
	return returns
}

func (s *stage) inBranch(compile func() bool) bool {
	s.branches++
	defer func() { s.branches-- }()
	return compile()
}

func (s *stage) returnStmt(r *syntax.Return) {
	if s.returned = true; r.Value == nil {
		s.refuseResult(r.Span(), "nothing")
		return
	}
	switch v := s.expr(r.Value); {
	case v.kind == invalid:
	case v.kind == Vector3 && s.isVertex() && slices.Contains(s.results, Vector3):
		s.line("return vec4(%s, 1.0);", v.code)
	case slices.Contains(s.results, v.kind) || !s.isVertex() && converts(v.kind, Color):
		s.line("return %s;", v.code)
	default:
		s.refuseResult(v.at, v.kind)
	}
}

func (s *stage) form(f *syntax.Form) {
	if f.Keyword.Name != "pass" {
		s.refuseStmt(f)
		return
	}
	name, at, l := f.Name.Name, f.Name.Span(), s.locals[f.Name.Name]
	passed := varying{name: name, at: at}
	switch {
	case !s.isVertex() || s.scopes > 1:
		s.errorf(f.Span(), MisplacedPass)
	case s.returned:
		s.errorf(f.Span(), "'pass' must come before any 'return'")
	case l == nil:
		s.errorf(at, "only a parameter or a local can be passed, and '%s' is neither", name)
	case s.varying(name) >= 0:
		s.errorf(at, "'%s' is passed twice", name)
	case l.kind != Float && !l.kind.isVector() && l.kind != invalid:
		s.errorf(at, "only a float, a vector or a Color can be passed, and '%s' is %s", name, l.kind)
	case len(s.varyings) == maxVaryings:
		s.errorf(at, "a shader may pass at most %d values", maxVaryings)
	default:
		passed.kind = l.kind
		s.line("%s = %s;", varyingName(len(s.varyings), name), l.code)
	}
	// Even one that was refused is recorded, so that Fragment's parameter is no second error.
	if s.isVertex() && s.varying(name) < 0 && len(s.varyings) <= maxVaryings {
		s.varyings = append(s.varyings, passed)
	}
}

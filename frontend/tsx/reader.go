package tsx

import (
	"iter"

	"github.com/grafana/sobek/ast"
	"github.com/grafana/sobek/file"

	"github.com/morphc/morphc/source"
)

const (
	maxDepth = 2000
	tooDeep  = "this is nested more than 2000 deep"
)

// reader turns the parser's tree of one module into ours.
type reader struct {
	*loader
	module  *Module
	text    *erased
	imports map[ast.Statement]*Import
	scope   *Scope
	frame   *frame
	class   *classFrame
	depth   int
	gaveUp  bool // it has met something too deep
}

// frame is the state of the function that is being read.
type frame struct {
	fn       *Function
	outer    *frame
	captured map[*Binding]bool
	static   bool
	loops    int
	targets  []target
	labels   []string // those just before the statement that is being read
	returns  int
}

func (r *reader) at(idx file.Idx) At { return At(r.text.pos(idx)) }

func (r *reader) errorf(code string, at At, format string, args ...any) *source.Diagnostic {
	return r.diags.Errorf(code, spanAt(at.Pos()), format, args...)
}

// refuse reports a construct that is not supported, and returns something to stand in its place.
func (r *reader) refuse(at At, what string) Expr {
	r.errorf("mx-js-syntax", at, "%s not supported", what)
	return &Literal{At: at}
}

func didYouMean(name string, known iter.Seq[string]) string {
	if closest := source.Closest(name, known); closest != "" {
		return "did you mean '" + closest + "'?"
	}
	return ""
}

// once reports whether the code that is being read runs at most once.
func (r *reader) once() bool { return r.frame.fn.Role == ModuleBody && r.frame.loops == 0 }

// nested reads n one level down, unless that is too deep.
func (r *reader) nested(n ast.Node, read func() Node) Node {
	if r.depth >= maxDepth {
		at := r.at(n.Idx0())
		if !r.gaveUp {
			r.errorf("mx-transpile", at, tooDeep)
		}
		r.gaveUp = true
		return &Literal{At: at}
	}
	r.depth++
	defer func() { r.depth-- }()
	return read()
}

// hoistModule makes room for the module's functions, so that other modules know them as such.
func (r *reader) hoistModule() {
	for _, s := range r.text.program.Body {
		if d, isFunction := declarationIn(s).(*ast.FunctionDeclaration); isFunction {
			r.scope.names[d.Function.Name.Name.String()].binding.Function = &Function{}
		}
	}
}

func (r *reader) readModule() {
	body, list := r.module.Body, r.text.program.Body
	r.hoist(list)
	if !r.module.Library {
		body.Body = &Block{At: body.At, Body: r.statements(list)}
		return
	}
	// No code runs to set up a library module, so what a program does not use costs nothing.
	for _, statement := range list {
		switch s := declarationIn(statement).(type) {
		case *ast.ClassDeclaration:
			b := r.scope.names[className(s.Class).Name.String()].binding
			b.Value = r.readClass(s.Class, b.Name)
		case *ast.LexicalDeclaration:
			for _, b := range s.List {
				r.libraryVariable(b)
			}
		case *ast.FunctionDeclaration, *ast.ImportDeclaration, *ast.EmptyStatement:
		default:
			if e, ok := s.(*ast.ExpressionStatement); !ok || !isDirective(e) {
				r.refuse(r.at(s.Idx0()), "at the top of a library module, a statement is")
			}
		}
	}
}

func isDirective(s *ast.ExpressionStatement) bool {
	_, isText := s.Expression.(*ast.StringLiteral)
	return isText
}

func (r *reader) libraryVariable(declared *ast.Binding) {
	id, isName := declared.Target.(*ast.Identifier)
	if !isName {
		r.refuse(r.at(declared.Idx0()), "at the top of a library module, a pattern is")
		return
	}
	b := r.scope.names[id.Name.String()].binding
	var value Expr = &Literal{At: b.At}
	b.Value = r.inFunction(&Function{At: b.At, Name: b.Name, Role: Arrow}, false, func(fn *Function) {
		if declared.Initializer != nil {
			value = r.expr(declared.Initializer)
		}
		fn.Body = &Block{At: b.At, Body: []Node{&Return{b.At, value}}}
	})
	if literal, isLiteral := value.(*Literal); isLiteral {
		b.Value = literal
	}
}

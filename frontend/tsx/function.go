package tsx

import "github.com/grafana/sobek/ast"

// inFunction has read fill in fn, in a frame and a scope of its own.
func (r *reader) inFunction(fn *Function, static bool, read func(*Function)) *Function {
	fn.Module, fn.Once = r.module, r.once()
	r.frame = &frame{fn: fn, outer: r.frame, captured: map[*Binding]bool{}, static: static}
	fn.Scope = r.openScope()
	read(fn)
	r.closeScope()
	r.frame = r.frame.outer
	return fn
}

// function reads a function of any form but an arrow. ownName lets it refer to itself.
func (r *reader) function(fn *Function, literal *ast.FunctionLiteral, static, ownName bool) *Function {
	if literal.Generator {
		r.refuse(fn.At, "generators are")
	} else if literal.Async {
		r.refuse(fn.At, "async functions are")
	}
	outer := r.openScope() // its own name gives way to anything that it declares
	defer r.closeScope()
	return r.inFunction(fn, static, func(fn *Function) {
		if ownName {
			fn.Self = r.hidden(fn.Scope, fn.Name, fn.At, ready)
			outer.names[literal.Name.Name.String()] = meaning{binding: fn.Self}
		}
		r.parameters(literal.ParameterList)
		r.body(literal.Body, literal.DeclarationList, r.statement)
	})
}

func (r *reader) arrow(literal *ast.ArrowFunctionLiteral, name string) *Function {
	fn := &Function{At: r.at(literal.Start), Name: name, Role: Arrow}
	if literal.Async {
		r.refuse(fn.At, "async functions are")
	}
	return r.inFunction(fn, false, func(fn *Function) {
		r.parameters(literal.ParameterList)
		switch body := literal.Body.(type) {
		case *ast.BlockStatement:
			r.body(body, literal.DeclarationList, r.statement)
		case *ast.ExpressionBody:
			value := r.expr(body.Expression)
			fn.Body = &Block{At: fn.At, Body: []Node{&Return{startOf(value), value}}}
		}
	})
}

func (r *reader) parameters(list *ast.ParameterList) {
	fn := r.frame.fn
	for _, p := range list.List {
		r.declareAll(p.Target, Let)
	}
	r.declareAll(list.Rest, Let)
	for _, p := range list.List {
		fn.Params = append(fn.Params, r.element(p.Target, p.Initializer, true))
	}
	if list.Rest != nil {
		fn.Rest = r.target(list.Rest, true)
	}
}

// body reads the statements of a function, each through read.
func (r *reader) body(block *ast.BlockStatement, vars []*ast.VariableDeclaration, read func(ast.Statement) Node) {
	fn := r.frame.fn
	r.declareVars(vars)
	for _, s := range block.List { // a function takes the place of a var or a parameter
		if d, isFunction := s.(*ast.FunctionDeclaration); isFunction {
			delete(fn.Scope.names, d.Function.Name.Name.String())
		}
	}
	fn.Body = &Block{At: fn.At, Scope: r.openScope()}
	r.declareLexical(block.List)
	r.hoist(block.List)
	for _, s := range block.List {
		if read := read(s); read != nil {
			fn.Body.Body = append(fn.Body.Body, read)
		}
	}
	r.closeScope()
}

// hoist reads the functions that statements declare, as they exist before any statement runs.
func (r *reader) hoist(list []ast.Statement) {
	var declared []*Binding
	for _, s := range list {
		if d, isFunction := declarationIn(s).(*ast.FunctionDeclaration); isFunction {
			b := r.scope.names[d.Function.Name.Name.String()].binding
			b.Function = r.function(&Function{At: r.at(d.Function.Function), Name: b.Name, Role: Plain}, d.Function, false, false)
			declared = append(declared, b)
		}
	}
	for _, b := range declared {
		b.state = ready
	}
}

// home returns the frame whose this is in force.
func (r *reader) home() *frame {
	f := r.frame
	for f.fn.Role == Arrow {
		f = f.outer
	}
	return f
}

// implicit returns the binding in *slot, which is a part of fn, and makes it on first use.
func implicit(fn *Function, slot **Binding, name string) *Binding {
	if *slot == nil {
		*slot = &Binding{At: fn.At, Name: name, Kind: Const, Owner: fn, state: ready}
		fn.Scope.Bindings = append(fn.Scope.Bindings, *slot)
	}
	return *slot
}

func (r *reader) this(at At) Expr {
	fn := r.home().fn
	if fn.Role == ModuleBody {
		return &Literal{At: at}
	}
	return r.use(implicit(fn, &fn.This, "this"), at)
}

func (r *reader) newTarget(at At) Expr {
	switch fn := r.home().fn; fn.Role {
	case Constructor:
		return r.use(fn.NewTarget, at)
	case Method:
		return &Literal{At: at}
	}
	return r.refuse(at, "new.target outside a class is")
}

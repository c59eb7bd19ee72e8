package tsx

import (
	"slices"

	"github.com/grafana/sobek/ast"
	"github.com/grafana/sobek/token"
)

// target is a statement that a break or continue inside it may lead out of.
type target struct {
	label        *Label
	names        []string
	loop, breaks bool // whether a continue, and a break, without a name mean it
}

func (r *reader) statements(list []ast.Statement) (read []Node) {
	for _, s := range list {
		if n := r.statement(s); n != nil {
			read = append(read, n)
		}
	}
	return read
}

// statement returns nil for one that does nothing where it stands.
func (r *reader) statement(s ast.Statement) Node {
	return r.nested(s, func() Node { return r.readStatement(s) })
}

func (r *reader) readStatement(statement ast.Statement) Node {
	switch s := declarationIn(statement).(type) {
	case *ast.EmptyStatement, *ast.DebuggerStatement, *ast.FunctionDeclaration, *ast.ImportDeclaration:
		return nil
	case *ast.ExpressionStatement:
		if isDirective(s) {
			return nil
		}
		return r.expr(s.Expression)
	case *ast.BlockStatement:
		return r.block(s)
	case *ast.VariableStatement:
		return r.variables(r.at(s.Var), s.List, false)
	case *ast.LexicalDeclaration:
		return r.variables(r.at(s.Idx), s.List, true)
	case *ast.ClassDeclaration:
		id := className(s.Class)
		class := r.readClass(s.Class, r.text.spelling(id))
		return &Declare{class.At, r.target(id, true), class}
	case *ast.IfStatement:
		return r.ifChain(s)
	case *ast.LabelledStatement:
		return r.labeled(s)
	case *ast.BranchStatement:
		return r.jump(s)
	case *ast.SwitchStatement:
		return r.switchStatement(s)
	case *ast.WhileStatement:
		return r.loop(&Loop{At: r.at(s.While)}, s.Test, nil, s.Body)
	case *ast.DoWhileStatement:
		return r.loop(&Loop{At: r.at(s.Do), TestLast: true}, s.Test, nil, s.Body)
	case *ast.ForStatement:
		return r.forStatement(s)
	case *ast.ForInStatement:
		return r.forEach(&ForEach{At: r.at(s.For), Keys: true}, s.Into, s.Source, s.Body)
	case *ast.ForOfStatement:
		if s.Await {
			r.refuse(r.at(s.For), "for await is")
		}
		return r.forEach(&ForEach{At: r.at(s.For)}, s.Into, s.Source, s.Body)
	case *ast.ReturnStatement:
		return r.returnStatement(s)
	case *ast.ThrowStatement:
		return &Throw{r.at(s.Throw), r.expr(s.Argument)}
	case *ast.TryStatement:
		return r.try(s)
	case *ast.WithStatement:
		return r.refuse(r.at(s.With), "the with statement is")
	}
	return r.refuse(r.at(statement.Idx0()), "this statement is")
}

func (r *reader) block(s *ast.BlockStatement) *Block {
	if s == nil {
		return nil
	}
	b := &Block{At: r.at(s.LeftBrace), Scope: r.openScope()}
	r.declareLexical(s.List)
	r.hoist(s.List)
	b.Body = r.statements(s.List)
	r.closeScope()
	return b
}

func (r *reader) variables(at At, list []*ast.Binding, lexical bool) Node {
	group := &Block{At: at}
	for _, b := range list {
		var value Expr = &Literal{At: at}
		if b.Initializer != nil {
			value = r.named(b.Initializer, r.nameOf(b.Target))
		}
		switch {
		case lexical:
			target := r.target(b.Target, true)
			r.noteTakenApart(target, value)
			if name, isName := target.(*Name); isName && name.Binding.Kind == Const {
				if literal, isLiteral := value.(*Literal); isLiteral {
					name.Binding.Value = literal
				}
			}
			group.Body = append(group.Body, &Declare{startOf(target), target, value})
		case b.Initializer != nil:
			target := r.target(b.Target, false)
			r.noteTakenApart(target, value)
			group.Body = append(group.Body, &Assign{At: at, Target: target, Value: value})
		}
	}
	if len(group.Body) == 1 {
		return group.Body[0]
	}
	return group
}

// ifChain reads an if with its else ifs, which are not nested in it.
func (r *reader) ifChain(s *ast.IfStatement) Node {
	var first Node
	for link := &first; ; {
		read := &If{At: r.at(s.If), Test: r.expr(s.Test), Then: r.statement(s.Consequent)}
		*link, link = read, &read.Else
		next, goesOn := s.Alternate.(*ast.IfStatement)
		if !goesOn {
			if s.Alternate != nil {
				*link = r.statement(s.Alternate)
			}
			return first
		}
		s = next
	}
}

// within calls read with a new target for jumps, which takes the labels that have just been read.
func (r *reader) within(t target, read func()) *Label {
	f := r.frame
	t.label, t.names, f.labels = &Label{}, f.labels, nil
	if len(t.names) > 0 {
		t.label.Name = t.names[0]
	}
	f.targets = append(f.targets, t)
	if t.loop {
		f.loops++
		defer func() { f.loops-- }()
	}
	read()
	f.targets = f.targets[:len(f.targets)-1]
	return t.label
}

func (r *reader) labeled(s *ast.LabelledStatement) Node {
	r.frame.labels = append(r.frame.labels, s.Label.Name.String())
	switch s.Statement.(type) {
	case *ast.LabelledStatement, *ast.ForStatement, *ast.ForInStatement, *ast.ForOfStatement, *ast.WhileStatement, *ast.DoWhileStatement:
		return r.statement(s.Statement)
	}
	read := &Labeled{At: r.at(s.Label.Idx)}
	read.Label = r.within(target{}, func() { read.Body = r.statement(s.Statement) })
	return read
}

func (r *reader) jump(s *ast.BranchStatement) Node {
	read := &Jump{At: r.at(s.Idx), Continue: s.Token == token.CONTINUE}
	for _, t := range slices.Backward(r.frame.targets) {
		meant := t.loop || t.breaks && !read.Continue
		if s.Label != nil {
			meant = slices.Contains(t.names, s.Label.Name.String())
		}
		if meant {
			read.Label = t.label
			return read
		}
	}
	return r.refuse(read.At, "a jump out of a function is")
}

func (r *reader) switchStatement(s *ast.SwitchStatement) Node {
	read := &Switch{At: r.at(s.Switch), Value: r.expr(s.Discriminant), Scope: r.openScope()}
	defer r.closeScope()
	var all []ast.Statement
	for _, c := range s.Body {
		all = append(all, c.Consequent...)
	}
	r.declareLexical(all)
	r.hoist(all)
	read.Label = r.within(target{breaks: true}, func() {
		for _, c := range s.Body {
			for _, b := range read.Scope.Bindings {
				if b.Function == nil {
					b.state = pending // control may come here past its declaration
				}
			}
			read.Cases = append(read.Cases, &Case{r.maybe(c.Test), r.statements(c.Consequent)})
		}
	})
	return read
}

func (r *reader) loop(read *Loop, test, update ast.Expression, body ast.Statement) Node {
	read.Label = r.within(target{loop: true}, func() {
		read.Test, read.Update, read.Body = r.maybe(test), r.maybe(update), r.statement(body)
	})
	return read
}

func (r *reader) forStatement(s *ast.ForStatement) Node {
	read := &Loop{At: r.at(s.For), Scope: r.openScope()}
	defer r.closeScope()
	r.frame.loops++ // what the initializer declares is copied for each turn
	switch init := s.Initializer.(type) {
	case *ast.ForLoopInitializerExpression:
		read.Init = r.expr(init.Expression)
	case *ast.ForLoopInitializerVarDeclList:
		read.Init = r.variables(read.At, init.List, false)
	case *ast.ForLoopInitializerLexicalDecl:
		r.declareLexical([]ast.Statement{&init.LexicalDeclaration})
		read.Init = r.variables(read.At, init.LexicalDeclaration.List, true)
	}
	r.frame.loops--
	return r.loop(read, s.Test, s.Update, s.Body)
}

func (r *reader) forEach(read *ForEach, into ast.ForInto, source ast.Expression, body ast.Statement) Node {
	read.Source = r.expr(source)
	read.Label = r.within(target{loop: true}, func() {
		read.Scope = r.openScope()
		defer r.closeScope()
		switch into := into.(type) {
		case *ast.ForDeclaration:
			r.declareAll(into.Target, kindOf(into.IsConst))
			read.Target, read.Declares = r.target(into.Target, true), true
		case *ast.ForIntoVar:
			read.Target = r.target(into.Binding.Target, false)
		case *ast.ForIntoExpression:
			read.Target = r.target(into.Expression, false)
		}
		read.Body = r.statement(body)
	})
	return read
}

func (r *reader) returnStatement(s *ast.ReturnStatement) Node {
	at, fn := r.at(s.Return), r.frame.fn
	r.frame.returns++
	switch {
	case fn.Role == ModuleBody:
		return r.refuse(at, "return outside a function is")
	case s.Argument == nil:
		return &Return{at, &Literal{At: at}}
	case fn.Role == Constructor:
		fn.Class.Returns = true
	}
	return &Return{at, r.expr(s.Argument)}
}

func (r *reader) try(s *ast.TryStatement) Node {
	read := &Try{At: r.at(s.Try), Body: r.block(s.Body)}
	if s.Catch != nil {
		read.Scope = r.openScope()
		if s.Catch.Parameter != nil {
			r.declareAll(s.Catch.Parameter, Let)
			read.Caught = r.target(s.Catch.Parameter, true)
		}
		read.Catch = r.block(s.Catch.Body)
		r.closeScope()
	}
	read.Finally = r.block(s.Finally)
	return read
}

package tsx

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/grafana/sobek/ast"
	"github.com/grafana/sobek/file"
	"github.com/grafana/sobek/token"
)

func (r *reader) expr(e ast.Expression) Expr { return r.named(e, "") }

// maybe reads an expression that may be left out.
func (r *reader) maybe(e ast.Expression) Expr {
	if e == nil {
		return nil
	}
	return r.expr(e)
}

// named reads e. A function or class without a name of its own takes this one.
func (r *reader) named(e ast.Expression, name string) Expr {
	return r.nested(e, func() Node { return r.readExpr(e, name) })
}

func (r *reader) exprs(list []ast.Expression, at At) (read []Expr) {
	for _, e := range list {
		if e == nil {
			read = append(read, &Literal{At: at})
		} else {
			read = append(read, r.expr(e))
		}
	}
	return read
}

func startOf(n Node) At { return At(n.Pos()) }

func (r *reader) readExpr(expression ast.Expression, name string) Expr {
	switch e := expression.(type) {
	case *ast.NullLiteral:
		return &Literal{r.at(e.Idx), Null{}}
	case *ast.BooleanLiteral:
		return &Literal{r.at(e.Idx), e.Value}
	case *ast.StringLiteral:
		return r.stringLiteral(r.at(e.Idx), wtf8(e.Value))
	case *ast.NumberLiteral:
		return r.number(e)
	case *ast.TemplateLiteral:
		return r.template(e)
	case *ast.Identifier:
		return r.identifier(e)
	case *ast.ThisExpression:
		return r.this(r.at(e.Idx))
	case *ast.ArrayLiteral:
		at := r.at(e.LeftBracket)
		return &Array{at, r.exprs(e.Value, at)}
	case *ast.SpreadElement:
		value := r.expr(e.Expression)
		return &Spread{startOf(value), value}
	case *ast.ObjectLiteral:
		return r.objectLiteral(e)
	case *ast.FunctionLiteral:
		if e.Name != nil {
			name = r.text.spelling(e.Name)
		}
		return r.function(&Function{At: r.at(e.Function), Name: name, Role: Plain}, e, false, e.Name != nil)
	case *ast.ArrowFunctionLiteral:
		return r.arrow(e, name)
	case *ast.ClassLiteral:
		return r.readClass(e, name)
	case *ast.UnaryExpression:
		return r.unary(e)
	case *ast.BinaryExpression:
		return r.binary(e)
	case *ast.AssignExpression:
		return r.assign(e)
	case *ast.ConditionalExpression:
		test := r.expr(e.Test)
		return &Conditional{startOf(test), test, r.expr(e.Consequent), r.expr(e.Alternate)}
	case *ast.SequenceExpression:
		read := r.expr(e.Sequence[0])
		for _, next := range e.Sequence[1:] {
			read = &Binary{startOf(read), ",", read, r.expr(next)}
		}
		return read
	case *ast.DotExpression, *ast.PrivateDotExpression, *ast.BracketExpression:
		return r.member(e)
	case *ast.OptionalChain:
		value := r.expr(e.Expression)
		return &Chain{startOf(value), value}
	case *ast.CallExpression:
		return r.call(e)
	case *ast.NewExpression:
		at := r.at(e.New)
		read := &New{at, r.expr(e.Callee), r.exprs(e.ArgumentList, at)}
		r.members.constructions = append(r.members.constructions, use{read.Callee, r.module})
		return read
	case *ast.MetaProperty:
		if e.Meta.Name == "new" {
			return r.newTarget(r.at(e.Meta.Idx))
		}
		return r.refuse(r.at(max(e.Idx, e.Meta.Idx)), "import.meta is")
	case *ast.RegExpLiteral:
		return r.refuse(r.at(e.Idx), "regular expressions are")
	case *ast.AwaitExpression:
		return r.refuse(r.at(e.Await), "await is")
	case *ast.YieldExpression:
		return r.refuse(r.at(e.Yield), "yield is")
	}
	return r.refuse(r.at(expression.Idx0()), "this expression is")
}

func (r *reader) stringLiteral(at At, text string) *Literal {
	if !r.module.Library {
		r.Texts = append(r.Texts, text)
	}
	return &Literal{at, text}
}

func (r *reader) number(e *ast.NumberLiteral) Expr {
	switch n := e.Value.(type) {
	case int64:
		return &Literal{r.at(e.Idx), float64(n)}
	case float64:
		return &Literal{r.at(e.Idx), n}
	}
	return r.refuse(r.at(e.Idx), "bigint is")
}

func (r *reader) template(e *ast.TemplateLiteral) Expr {
	at := r.at(e.OpenQuote)
	if e.Tag == nil {
		read := &Template{At: at, Values: r.exprs(e.Expressions, at)}
		for _, element := range e.Elements {
			read.Texts = append(read.Texts, r.stringLiteral(at, wtf8(element.Parsed)).Value.(string))
		}
		return read
	}
	texts := &TemplateTexts{at, &Array{At: at}, &Array{At: at}}
	for _, element := range e.Elements {
		cooked := &Literal{At: at}
		if element.Valid {
			cooked.Value = wtf8(element.Parsed)
		}
		texts.Cooked.Items, texts.Raw.Items = append(texts.Cooked.Items, cooked), append(texts.Raw.Items, &Literal{at, element.Literal})
	}
	return r.noteCall(&Call{At: at, Callee: r.expr(e.Tag), Args: append([]Expr{texts}, r.exprs(e.Expressions, at)...)})
}

func (r *reader) objectLiteral(e *ast.ObjectLiteral) Expr {
	read := &Object{At: r.at(e.LeftBrace)}
	for _, property := range e.Value {
		var p *Property
		switch e := property.(type) {
		case *ast.SpreadElement:
			p = &Property{Kind: SpreadProperty, Value: r.expr(e.Expression)}
		case *ast.PropertyShort:
			p = &Property{Kind: FieldProperty, Key: Key{Name: e.Name.Name.String()}, Value: r.identifier(&e.Name)}
		case *ast.PropertyKeyed:
			p = &Property{Kind: FieldProperty, Key: r.propertyKey(e.Key, e.Computed)}
			if e.Kind == ast.PropertyKindValue {
				if p.Key.Name == "__proto__" && !e.Computed {
					r.errorf("mx-js-member", r.at(e.Key.Idx0()), "'__proto__' is not supported").Hint = useClasses
				}
				p.Value = r.named(e.Value, p.Key.Name)
				break
			}
			p.Kind = PropertyKind(e.Kind)
			p.Value = r.function(&Function{At: r.at(e.Key.Idx0()), Name: methodName(p), Role: Method}, e.Value.(*ast.FunctionLiteral), false, false)
		}
		r.noteStored(p.Key)
		read.Properties = append(read.Properties, p)
	}
	return read
}

func (r *reader) noteStored(key Key) {
	if !r.module.Library {
		r.Stored[key.Name] = true
	}
}

// propertyKey reads the key of a property that is being defined or taken apart.
func (r *reader) propertyKey(e ast.Expression, computed bool) Key {
	if private, isPrivate := e.(*ast.PrivateIdentifier); isPrivate {
		return r.privateKey(private)
	}
	if text, isText := e.(*ast.StringLiteral); isText && !computed {
		return Key{Name: wtf8(text.Value)}
	}
	key := r.expr(e)
	if literal, isLiteral := key.(*Literal); isLiteral {
		if n, isNumber := literal.Value.(float64); isNumber && n == math.Trunc(n) && math.Abs(n) < 1e15 {
			return Key{Name: strconv.FormatInt(int64(n), 10)}
		}
	}
	return keyOf(key)
}

func keyOf(e Expr) Key {
	if literal, isLiteral := e.(*Literal); isLiteral {
		if text, isText := literal.Value.(string); isText {
			return Key{Name: text}
		}
	}
	return Key{Computed: e}
}

func (r *reader) unary(e *ast.UnaryExpression) Expr {
	if e.Operator == token.INCREMENT || e.Operator == token.DECREMENT {
		target := r.target(e.Operand, false)
		return &Update{startOf(target), e.Operator.String()[:1], e.Postfix, target}
	}
	at, op := r.at(e.Idx), e.Operator.String()
	if id, isName := e.Operand.(*ast.Identifier); isName && op == "typeof" && r.isUnknown(id.Name.String()) {
		return &Literal{at, "undefined"}
	}
	operand := r.expr(e.Operand)
	if literal, isLiteral := operand.(*Literal); isLiteral {
		if n, isNumber := literal.Value.(float64); isNumber && op == "-" {
			return &Literal{at, -n}
		}
		if op == "void" {
			return &Literal{At: at}
		}
	}
	if m, isMember := operand.(*Member); isMember && op == "delete" {
		r.members.changed = append(r.members.changed, use{m, r.module})
		if m.Super != nil {
			r.errorf("mx-js-op", at, "delete of a member of super is not supported")
		}
	}
	return &Unary{at, op, operand}
}

// binary reads a chain such as a + b + c, which is long but not nested.
func (r *reader) binary(e *ast.BinaryExpression) Expr {
	chain := []*ast.BinaryExpression{e}
	for left, goesOn := e.Left.(*ast.BinaryExpression); goesOn; left, goesOn = left.Left.(*ast.BinaryExpression) {
		chain = append(chain, left)
	}
	var read Expr
	first := chain[len(chain)-1]
	if private, isPrivate := first.Left.(*ast.PrivateIdentifier); isPrivate {
		read, chain = &HasPrivate{r.at(private.Idx), r.privateKey(private), r.expr(first.Right)}, chain[:len(chain)-1]
	} else {
		read = r.expr(first.Left)
	}
	for _, link := range slices.Backward(chain) {
		read = &Binary{startOf(read), link.Operator.String(), read, r.expr(link.Right)}
	}
	return read
}

func (r *reader) assign(e *ast.AssignExpression) Expr {
	target := r.target(e.Left, false)
	op, name := strings.TrimSuffix(e.Operator.String(), "="), ""
	if op == "" || op == "&&" || op == "||" || op == "??" {
		name = r.nameOf(e.Left)
	}
	read := &Assign{startOf(target), op, target, r.named(e.Right, name)}
	r.noteTakenApart(target, read.Value)
	return read
}

// optional reads e, and reports whether ?. follows it.
func (r *reader) optional(e ast.Expression) (Expr, bool) {
	if o, isOptional := e.(*ast.Optional); isOptional {
		return r.expr(o.Expression), true
	}
	return r.expr(e), false
}

func (r *reader) member(expression ast.Expression) Expr {
	if found, at, ok := r.throughNamespace(expression); ok {
		return r.valueOf(found, "", at)
	}
	m := &Member{}
	switch e := expression.(type) {
	case *ast.DotExpression:
		r.object(m, e.Left)
		m.At, m.Key = r.at(e.Identifier.Idx), Key{Name: e.Identifier.Name.String()}
	case *ast.PrivateDotExpression:
		r.object(m, e.Left)
		m.At, m.Key = r.at(e.Identifier.Idx), r.privateKey(&e.Identifier)
	case *ast.BracketExpression:
		r.object(m, e.Left)
		m.Key = keyOf(r.expr(e.Member))
		m.At = startOf(m.Object)
	}
	if m.Key.Computed == nil && !r.module.Library {
		r.members.reads = append(r.members.reads, m)
	}
	return m
}

func (r *reader) call(e *ast.CallExpression) Expr {
	if super, isSuper := e.Callee.(*ast.SuperExpression); isSuper {
		at := r.at(super.Idx)
		return r.superCall(at, r.exprs(e.ArgumentList, at))
	}
	if _, isImport := e.Callee.(*ast.DynamicImportExpression); isImport {
		return r.refuse(r.at(e.LeftParenthesis-file.Idx(len("import"))), "import() is")
	}
	read := &Call{}
	read.Callee, read.Optional = r.optional(e.Callee)
	read.At = startOf(read.Callee)
	read.Args = r.exprs(e.ArgumentList, read.At)
	return r.noteCall(read)
}

func (r *reader) noteCall(call *Call) Expr {
	r.members.calls = append(r.members.calls, use{call.Callee, r.module})
	return call
}

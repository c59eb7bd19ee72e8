package check

import (
	"slices"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// grammarOf describes the catalog's forms to the parser.
func grammarOf(catalog *trail.Catalog) syntax.Grammar {
	heads := [...]syntax.Head{
		trail.NoHead: syntax.HeadNone, trail.NameHead: syntax.HeadName,
		trail.ArgsHead: syntax.HeadArgs, trail.OptionalArgsHead: syntax.HeadOptionalArgs,
	}
	bodies := [...]syntax.Body{
		trail.NoBody: syntax.BodyNone, trail.StatementsBody: syntax.BodyStatements,
		trail.HandlersBody: syntax.BodyHandlers, trail.MembersBody: syntax.BodyMembers,
	}
	g := syntax.Grammar{Reserved: catalog.Keywords}
	for _, f := range catalog.Forms {
		g.Forms = append(g.Forms, syntax.FormSyntax{
			Keyword: f.Keyword, Declaration: f.Position == trail.Declaration, Head: heads[f.Head], Body: bodies[f.Body],
		})
	}
	return g
}

// formContext implements [trail.FormContext] for one use of a form.
type formContext struct {
	arguments
	written *syntax.Form
	result  *facts.Form
	bodies  []*syntax.Block
	stuck   bool // the body that was checked last cannot reach its end
}

func (c *checker) form(s *syntax.Form) (stuck bool) {
	if d := c.packages.declared[s]; d != nil {
		c.formType(d)
		c.emit(d.checked)
		return false
	}
	checked, stuck := c.checkForm(s)
	c.emit(checked)
	return stuck
}

func (c *checker) checkForm(s *syntax.Form) (checked *facts.Form, stuck bool) {
	form := c.packages.forms[s.Keyword.Name]
	ctx := &formContext{arguments: arguments{c, make([]facts.Expr, len(s.Args))}, written: s}
	view := ctx.view(form)
	ctx.result = &facts.Form{
		Start: start(s), Form: form, Args: ctx.exprs,
		Bodies: make([]*facts.Block, len(ctx.bodies)), Locals: map[*facts.Block][]*facts.Var{},
	}
	fact, err := form.Component.Check(ctx, view)
	c.componentError(err, form.Prefix, s.Keyword.Span())
	for i := range ctx.bodies {
		ctx.CheckBody(trail.Body{Index: i})
	}
	ctx.result.Fact = fact
	return ctx.result, form.RunsOnce && ctx.stuck
}

func (ctx *formContext) view(form *trail.Form) trail.FormView {
	s := ctx.written
	view := trail.FormView{Span: s.Span()}
	for _, name := range []*syntax.Ident{s.Name, s.Declared} {
		if name != nil {
			view.Name = name.Name
		}
	}
	for i, arg := range s.Args {
		view.Args = append(view.Args, trail.FormArg{Word: dottedName(arg.Value), Span: arg.Value.Span(), Index: i})
		if arg.Label != nil {
			view.Args[i].Label = arg.Label.Name
		}
	}
	if s.Body != nil {
		view.Body = new(ctx.addBody(s.Body))
	}
	for _, member := range s.Members {
		if handler, ok := member.(*syntax.MethodDecl); ok && form.Body == trail.HandlersBody {
			view.Handlers = append(view.Handlers, trail.Handler{Name: handler.Name.Name, Span: handler.Name.Span(), Body: ctx.addBody(handler.Body)})
		} else {
			view.Members = append(view.Members, ctx.c.formMembers(member)...)
		}
	}
	return view
}

func (ctx *formContext) addBody(block *syntax.Block) trail.Body {
	ctx.bodies = append(ctx.bodies, block)
	return trail.Body{Span: block.Span(), Index: len(ctx.bodies) - 1}
}

// dottedName returns the text of x if it is names joined by dots, and otherwise "".
func dottedName(x syntax.Expr) string {
	var links []syntax.Link
	if p, ok := x.(*syntax.Postfix); ok {
		x, links = p.X, p.Links
	}
	first, ok := x.(*syntax.Ident)
	if !ok {
		return ""
	}
	word := []byte(first.Name)
	for _, link := range links {
		if link.Kind != syntax.MemberLink || link.TypeArgs != nil {
			return ""
		}
		word = append(append(word, '.'), link.Name.Name...)
	}
	return string(word)
}

// formMembers resolves the types of what one declaration in a form's braces declares.
func (c *checker) formMembers(member syntax.Stmt) (members []trail.Member) {
	switch d := member.(type) {
	case *syntax.VarDecl:
		t, _ := c.memberVariable(d)
		for i := range d.Names {
			members = append(members, trail.Member{Name: d.Names[i].Name, Span: d.Names[i].Span(), Type: t, Syntax: d})
		}
	case *syntax.MethodDecl:
		members = append(members, trail.Member{Name: d.Name.Name, Span: d.Name.Span(), Syntax: d})
		if d.TypeParams == nil {
			var f facts.Func
			_, params := c.parameters(&f, &d.Signature)
			members[0].Type = c.methodType(params, f.Result)
		}
	}
	return members
}

// CheckArg implements [trail.FormContext].
func (ctx *formContext) CheckArg(arg trail.FormArg, want *types.Type) (trail.Arg, bool) {
	c, written := ctx.c, ctx.written.Args[arg.Index].Value
	var x facts.Expr
	if want == nil {
		x = c.typedValue(c.expr(written)).Expr
	} else {
		x = c.converted(written, want)
	}
	ctx.exprs[arg.Index] = x
	return trail.Arg{Type: x.Type(), Span: arg.Span, Index: arg.Index}, x.Type() != types.Invalid
}

// CheckBody implements [trail.FormContext].
func (ctx *formContext) CheckBody(body trail.Body) {
	switch {
	case ctx.result.Bodies[body.Index] != nil:
	case ctx.result.Form.Body == trail.HandlersBody:
		ctx.CheckHandlers(false, trail.Handler{Body: body})
	default:
		ctx.result.Phases = append(ctx.result.Phases, facts.Phase{Bodies: []*facts.Block{ctx.statements(body)}})
	}
}

func (ctx *formContext) statements(body trail.Body) *facts.Block {
	c := ctx.c
	if ctx.result.Bodies[body.Index] == nil {
		c.forms = append(c.forms, ctx.result.Form)
		ctx.result.Bodies[body.Index], ctx.stuck = c.nested(ctx.bodies[body.Index])
		c.forms = c.forms[:len(c.forms)-1]
	}
	return ctx.result.Bodies[body.Index]
}

// CheckHandlers implements [trail.FormContext].
func (ctx *formContext) CheckHandlers(repeated bool, handlers ...trail.Handler) {
	c, phase := ctx.c, facts.Phase{Repeated: repeated}
	if repeated {
		c.pushTarget(loopTarget, ctx.result.At)
		defer c.popTarget()
	}
	c.pushTarget(handlerTarget, ctx.result.At)
	defer c.popTarget()
	for _, handler := range handlers {
		phase.Bodies = append(phase.Bodies, ctx.handler(handler))
	}
	ctx.result.Phases = append(ctx.result.Phases, phase)
}

func (ctx *formContext) handler(h trail.Handler) *facts.Block {
	c := ctx.c
	defer c.closeScope(c.openScope())
	var locals []*facts.Var
	for _, local := range h.Locals {
		v := c.declareLocal(syntax.NewIdent(local.Name, h.Span), local.Type)
		v.ReadOnly, locals = true, append(locals, &v.Var)
	}
	block := ctx.statements(h.Body)
	ctx.result.Locals[block] = locals
	return block
}

// CheckCall implements [trail.FormContext].
func (ctx *formContext) CheckCall(arg trail.FormArg) trail.Body {
	c, written := ctx.c, ctx.written.Args[arg.Index].Value
	call := &facts.CallValue{Typed: typed(types.Void, arg.Span.Start), X: c.converted(written, c.methodType(nil, types.Void))}
	block := &facts.Block{Start: start(written), Stmts: []facts.Stmt{&facts.Eval{Start: start(written), X: call}}}
	ctx.result.Bodies = append(ctx.result.Bodies, block)
	return trail.Body{Span: arg.Span, Index: len(ctx.result.Bodies) - 1}
}

// Enclosing implements [trail.FormContext].
func (ctx *formContext) Enclosing() []*trail.Form {
	forms := slices.Clone(ctx.c.forms)
	slices.Reverse(forms)
	return forms
}

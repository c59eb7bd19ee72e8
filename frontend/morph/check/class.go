package check

import (
	"maps"
	"slices"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// typeDecl is a class, struct, interface or enum as declared, perhaps generic.
type typeDecl struct {
	*syntax.TypeDecl
	module *module
	plain  *types.Type // its one type, if it is not generic and has been named
	// onDemand is the methods of a library type that an instance declares only if
	// it is asked for them by name. Most instances of Array need few of its many.
	onDemand map[string][]*syntax.MethodDecl
}

// isOnDemand reports whether instances of d put off declaring the methods of that name.
func (d *typeDecl) isOnDemand(name string) bool {
	if !d.module.library || d.TypeParams == nil {
		return false
	}
	if d.onDemand == nil {
		d.onDemand = map[string][]*syntax.MethodDecl{}
		for _, member := range d.Members {
			if m, ok := member.(*syntax.MethodDecl); ok && !m.Constructor {
				d.onDemand[m.Name.Name] = append(d.onDemand[m.Name.Name], m)
			}
		}
		maps.DeleteFunc(d.onDemand, func(_ string, methods []*syntax.MethodDecl) bool {
			return slices.ContainsFunc(methods, func(m *syntax.MethodDecl) bool { return m.Body == nil || m.Mods.Has(dispatched) })
		})
	}
	return d.onDemand[name] != nil
}

// class is one instance of a declared type, or a package's struct or error.
type class struct {
	facts.Class
	typ  *types.Type
	decl *typeDecl // nil for a package's type
	env  env
	use  source.Span

	parents  []*class // the base and the interfaces, in written order
	hasHeirs bool
	height   int  // the length of its longest line of ancestors, counting itself
	broken   bool // an ancestor is in error, so a member may be missing for that reason
	stale    bool // made by a REPL entry that was dropped, or with arguments that were refused
	nesting  int  // how deeply the user's generics nest in its spelling

	members    map[string]*symbol // its own; nil until first needed
	visible    map[string]any     // members with inherited ones merged in, as far as asked for
	fields     []*field
	fieldCount int // inherited ones too
	methods    []*method
	ctors      *methodSet
	enum       map[string]int

	state      progress
	abstract   []*method // declared or inherited, and not overridden
	initialise *body     // of FieldInit
	size       structSize
}

// field is a field as declared in one class.
type field struct {
	ident *syntax.Ident
	decl  *syntax.VarDecl // nil in a package's struct
	owner *class
	index int

	state progress
	typ   *types.Type
	init  facts.Expr // nil if it starts at zero
}

// classOf returns the record of a type that has members, or nil.
func (c *checker) classOf(t *types.Type) *class {
	if cl, ok := t.Decl.(*class); ok {
		return cl
	} else if t.Decl != nil {
		return c.packages.classes[t]
	}
	return nil
}

func (d *typeDecl) kind() types.Kind {
	switch {
	case d.Kind == syntax.Struct:
		return types.KindStruct
	case d.Kind == syntax.Interface:
		return types.KindInterface
	case d.Kind == syntax.Enum:
		return types.KindEnum
	case d.module.library && d.Name.Name == "Array":
		return types.KindArray
	case d.module.library && d.Name.Name == "Dictionary":
		return types.KindDictionary
	}
	return types.KindClass
}

// instantiate returns the type that d is with these arguments, with its ancestors resolved.
func (c *checker) instantiate(d *typeDecl, args []*types.Type, at source.Span) *types.Type {
	if d.plain != nil {
		return d.plain
	}
	if slices.Contains(args, types.Invalid) {
		return types.Invalid
	}
	t, _ := c.table.Instance(d, args...)
	if cl, ok := t.Decl.(*class); ok && !cl.stale {
		return t
	}
	cl := &class{typ: t, decl: d, use: c.blame(at)}
	cl.env = env{module: d.module, owner: cl, name: d.Name.Name, params: d.TypeParams, args: t.Args}
	if args == nil {
		d.plain = t
	} else if !c.admitClass(cl, at) {
		return types.Invalid
	}
	*t = types.Type{Kind: d.kind(), Name: d.Name.Name, Args: t.Args, Decl: cl}
	if d.Kind == syntax.Enum {
		c.declareEnum(cl)
		return t
	}
	c.enqueue(cl, &cl.env)
	c.resolveAncestors(cl)
	return t
}

func (c *checker) declareEnum(cl *class) {
	saved := c.enter(&cl.env, cl.use)
	values := cl.decl.Values
	cl.enum = make(map[string]int, len(values))
	for i := range values {
		if earlier, taken := cl.enum[values[i].Name]; taken {
			c.duplicate(values[i].Name, values[i].Span(), values[earlier].Span())
		}
		cl.enum[values[i].Name] = i
		cl.typ.Members = append(cl.typ.Members, values[i].Name)
	}
	c.context = saved
}

// fieldType returns the type of f, checking its initialiser if that has not been done.
func (c *checker) fieldType(f *field, at source.Span) *types.Type {
	if f.state == finished {
		return f.typ
	}
	if !c.demand(f.state, f.ident.Name, at) {
		return types.Invalid
	}
	f.state = started
	saved := c.enter(&f.owner.env, f.owner.use)
	c.fn, c.inField = f.owner.initialiser(), true
	f.typ, f.init = c.memberVariable(f.decl)
	c.context, f.state = saved, finished
	return f.typ
}

// memberVariable checks the declaration of a field, and returns its type and its initial value or nil.
func (c *checker) memberVariable(d *syntax.VarDecl) (*types.Type, facts.Expr) {
	if d.Value == nil {
		return c.declaredType(d), nil
	}
	c.constant = d.Mods.Has(syntax.ModConstexpr)
	var t term
	if c.term(&t, d.Value); namesType(t.what) {
		return c.nonVoid(c.typeOfTerm(&t), t.span), nil
	}
	x := c.typedValue(c.settle(c.usable(c.valueOf(&t))))
	if c.constant {
		if value := c.requireConstant(x, "the value of a constexpr"); value != nil {
			return value.T, value
		}
		return types.Invalid, nil
	}
	return x.Type(), x.Expr
}

func (cl *class) initialiser() *body {
	if cl.initialise == nil {
		pos := cl.decl.Name.Span().Start
		f := &facts.Func{Name: "fields", Pos: pos, Owner: cl.typ, Result: types.Void, Library: cl.env.module.library}
		f.This = &facts.Var{Name: "this", Pos: pos, Type: cl.typ}
		f.Body = &facts.Block{Start: facts.Start{At: pos}}
		cl.initialise = &body{f: f}
	}
	return cl.initialise
}

// check completes the type: its fields, its initialiser and the rules of
// inheritance. Its methods are queued, except those of the library that nothing has asked for.
func (cl *class) check(c *checker) {
	if cl.state != untouched || cl.stale || c.runaway && cl.env.depth > 0 {
		return
	}
	cl.state = started
	c.declareMembers(cl)
	if base := c.baseOf(cl); base != nil {
		base.check(c)
		cl.typ.Fields = slices.Clone(base.typ.Fields)
	}
	saved := c.enter(&cl.env, cl.use)
	c.completeFields(cl)
	if cl.decl != nil {
		c.checkInheritance(cl)
	}
	for _, m := range slices.Backward(cl.methods) {
		if !m.isGeneric() && (!m.Library || m.Virtual) {
			c.require(m, cl.use)
		}
	}
	if cl.typ.Kind == types.KindStruct && !cl.env.module.library {
		c.structs = append(c.structs, cl)
	}
	c.context, cl.state = saved, finished
}

func (c *checker) completeFields(cl *class) {
	for _, f := range cl.fields {
		cl.typ.Fields = append(cl.typ.Fields, types.Field{Name: f.ident.Name, Type: c.fieldType(f, f.ident.Span()), Owner: cl.typ})
		if f.init == nil {
			continue
		}
		cl.FieldInit = cl.initialiser().f
		at, block := f.ident.Span().Start, cl.FieldInit.Body
		this := &facts.Ref{Typed: typed(cl.typ, at), Var: cl.FieldInit.This}
		place := &facts.Field{Typed: typed(f.typ, at), X: this, Index: f.index}
		block.Stmts = append(block.Stmts, &facts.Assign{Start: facts.Start{At: at}, Place: place, Value: f.init})
	}
}

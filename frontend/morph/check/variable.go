package check

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// global is a file-level variable, constant or alias.
type global struct {
	ident    *syntax.Ident
	decl     *syntax.VarDecl
	module   *module
	order    int // in its file
	readOnly bool

	state progress
	name  *varName
	init  facts.Stmt // nil if it has no initialiser
}

func isConst(d *syntax.VarDecl) bool { return d.Mods.Has(syntax.ModConst | syntax.ModConstexpr) }

// resolveGlobal checks g's declaration if that has not been done, and returns its name or nil.
func (c *checker) resolveGlobal(g *global, at source.Span) *varName {
	if user := c.global; user != nil && user.module == g.module && user.order <= g.order {
		c.errorf("global-order", at, "'%s' is used before it is initialised", g.ident.Name).Hint =
			"globals are initialised in written order; move its declaration up"
		return nil
	}
	if g.state == finished || !c.demand(g.state, g.ident.Name, at) {
		return g.name
	}
	g.state = started
	saved := c.enter(&g.module.env, source.Span{})
	c.fn, c.global = &body{f: &facts.Func{Library: g.module.library}, kind: setupBody}, g
	v := newVariable(g.ident.Name, g.ident.Span().Start, nil, nil)
	if g.name = &v.own; g.decl.Value == nil {
		v.Type = c.declaredType(g.decl)
	} else if x := c.initialiser(g.decl); x.bare && !g.decl.Mods.Has(qualifiers) {
		g.name = c.newAlias(g.ident, x, g.decl.Span())
	} else {
		g.init = c.initialise(v, x, g.decl)
	}
	c.context, g.state = saved, finished
	return g.name
}

const qualifiers = syntax.ModConst | syntax.ModConstexpr | syntax.ModAtomic

// declaredType returns the type of `x as T;` or `x;`.
func (c *checker) declaredType(d *syntax.VarDecl) *types.Type {
	switch len(d.Steps) {
	case 0:
		return types.Dynamic
	case 1:
		return c.valueType(d.Steps[0].Type)
	}
	c.errorf("bad-cast", d.Steps[1].Span(), "'then' casts a local variable, and '%s' is not one", d.Names[0].Name)
	return types.Invalid
}

// maxRepeats bounds how often nested `a, b is ...` statements may have one piece of code checked.
const maxRepeats = 1024

// initialiser checks the value of a declaration that takes its type from it.
func (c *checker) initialiser(d *syntax.VarDecl) operand {
	was := c.constant
	c.constant = d.Mods.Has(syntax.ModConstexpr)
	x := c.expr(d.Value)
	c.constant = was
	return c.typedValue(x)
}

// typedValue refuses a plain null where a variable would take its type.
func (c *checker) typedValue(x operand) operand {
	if x.Type() != types.Null {
		return x
	}
	c.errorf("untyped", x.span, "plain null gives no type to a variable").Hint = "declare it as 'name as Type;', which starts as null"
	return invalid(x.span)
}

// initialise gives v its type and flags from its declaration and its value.
func (c *checker) initialise(v *variable, x operand, d *syntax.VarDecl) *facts.Declare {
	v.Type, v.ReadOnly, v.Atomic = x.Type(), isConst(d), d.Mods.Has(syntax.ModAtomic)
	switch {
	case d.Mods.Has(syntax.ModConstexpr):
		if value := c.requireConstant(x, "the value of a constexpr"); value != nil {
			x.Expr, v.Constant = value, value
		} else {
			v.Type = types.Invalid
		}
	case v.ReadOnly:
		v.Constant = c.asConstant(x.Expr)
	case v.Atomic && v.Type != types.Bool && !is(v.Type, types.Int):
		c.errorf("atomic", x.span, "an atomic variable is an int or a bool, not %s", v.Type)
		v.Type = types.Invalid
	}
	return &facts.Declare{Start: start(d), Var: &v.Var, Value: x.Expr}
}

// varDecl checks a declaration in a block, which may be an assignment or a cast statement.
func (c *checker) varDecl(d *syntax.VarDecl) {
	if d.Value == nil {
		c.declareTyped(d)
		return
	}
	repeats := c.repeats
	if c.repeats *= len(d.Names); repeats > 1 && c.repeats > max(repeats, maxRepeats) {
		c.errorf("too-deep", d.Names[0].Span(), "declarations of several names are nested too deeply; each repeats its value")
		for i := range d.Names {
			c.declareLocal(&d.Names[i], types.Invalid)
		}
	} else {
		for i := range d.Names {
			c.declareOrAssign(&d.Names[i], d)
		}
	}
	c.repeats = repeats
}

func (c *checker) declareOrAssign(ident *syntax.Ident, d *syntax.VarDecl) {
	plain := !d.Mods.Has(qualifiers)
	switch {
	case plain:
		if what := c.lookup(ident); what != nil && !isPackageName(what) {
			c.assignName(ident, what, d)
			return
		}
	case d.Mods.Has(syntax.ModAtomic):
		if name := c.lookupVariable(ident); name != nil && name.v.Atomic {
			c.atomicUpdate(name, ident, d)
			return
		}
	}
	outer := c.declaring
	c.declaring = ident.Name
	x := c.initialiser(d)
	if c.declaring = outer; plain && x.bare {
		if !x.name.v.Global {
			c.emit(&facts.Eval{Start: start(d), X: x.Expr}) // to the move check, naming it is a use
		}
		c.bind(ident, c.newAlias(ident, x, d.Span()))
		return
	}
	if !plain {
		c.checkUnique(ident)
	}
	v := c.newLocal(ident, nil)
	c.emit(c.initialise(v, x, d))
	c.bind(ident, &v.own)
}

// isPackageName reports whether a result of lookup is a package's type or
// feature. A declaration hides one, so that a new package breaks no program.
func isPackageName(what any) bool {
	switch what.(type) {
	case *trail.TypeDecl, *featureSet:
		return true
	}
	return false
}

// lookupVariable returns the local or global that a name means, or nil.
func (c *checker) lookupVariable(ident *syntax.Ident) *varName {
	switch what := c.lookup(ident).(type) {
	case *varName:
		return what
	case *global:
		return c.resolveGlobal(what, ident.Span())
	}
	return nil
}

// declareTyped checks `x as T;` and `x;`, which cast x if it is already a local.
func (c *checker) declareTyped(d *syntax.VarDecl) {
	ident := &d.Names[0]
	s := &facts.Declare{Start: start(d)}
	var t *types.Type
	switch {
	case c.lookupLocal(ident.Name) == nil:
		t = c.declaredType(d)
	case d.Steps == nil:
		s.Value, t = c.convert(c.expr(ident), types.Dynamic), types.Dynamic
	default:
		s.Value = c.expr(syntax.NewCast(ident, d.Steps)).Expr
		t = s.Value.Type()
	}
	s.Var = &c.declareLocal(ident, t).Var
	c.emit(s)
}

var atomicOps = map[syntax.Token]bool{
	syntax.Plus: true, syntax.Minus: true, syntax.Star: true, syntax.And: true, syntax.Or: true, syntax.Tilde: true,
}

func (c *checker) atomicUpdate(name *varName, ident *syntax.Ident, d *syntax.VarDecl) {
	update, ok := d.Value.(*syntax.Binary)
	if ok {
		left, named := update.X.(*syntax.Ident)
		ok = named && len(update.Ops) == 1 && atomicOps[update.Ops[0].Op] && c.isNameOf(left, name.v)
	}
	switch {
	case !ok:
		c.errorf("atomic", d.Value.Span(), "'%s' is already atomic, so this must read 'atomic %[1]s is %[1]s OP value;'", ident.Name).Hint =
			"OP is one of + - * & | ~, and a longer value needs parentheses; a plain store needs no 'atomic'"
	case !is(name.v.Type, types.Int):
		c.errorf("atomic", d.Value.Span(), "only an atomic int can be updated with an operator")
	default:
		value := c.converted(update.Ops[0].Y, types.Int)
		c.write(c.variableOperand(name, ident.Span()), d.Span().End)
		c.emit(&facts.AtomicUpdate{Start: start(d), Var: &name.v.Var, Op: binaryOps[update.Ops[0].Op], Value: value})
	}
}

func (c *checker) isNameOf(ident *syntax.Ident, v *variable) bool {
	name := c.lookupVariable(ident)
	return name != nil && name.v == v
}

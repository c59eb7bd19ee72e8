package tsx

import (
	"slices"
	"strings"

	"github.com/grafana/sobek/ast"
)

// classFrame is the state of the class that is being read.
type classFrame struct {
	*Class
	outer    *classFrame
	number   int
	privates map[string]bool
	fields   []*DefineField
}

func (r *reader) readClass(literal *ast.ClassLiteral, name string) *Class {
	c := &Class{At: r.at(literal.Class), Name: name, Once: r.once(), Scope: r.openScope(), Discreet: true}
	defer r.closeScope()
	c.Self = r.hidden(c.Scope, name, c.At, pending)
	if literal.Name != nil && (!r.module.Library || !c.Once) {
		c.Name = r.text.spelling(literal.Name)
		c.Self.Name, c.Scope.names[literal.Name.Name.String()] = c.Name, meaning{binding: c.Self}
	}
	if literal.SuperClass != nil {
		c.Extends = r.expr(literal.SuperClass)
		c.Parent = r.hidden(c.Scope, "super", c.At, ready)
		r.members.bases = append(r.members.bases, use{c.Extends, r.module})
	}
	r.classes++
	r.class = &classFrame{Class: c, outer: r.class, number: r.classes, privates: privatesOf(literal)}
	defer func() { r.class = r.class.outer }()

	members, constructor := r.declareMembers(literal)
	c.Self.state = promised
	for _, element := range literal.Body {
		if e, isMethod := element.(*ast.MethodDefinition); isMethod && members[e] != nil {
			fn := &Function{At: r.at(e.Idx), Name: methodName(members[e]), Role: Method, Class: c}
			members[e].Value = r.function(fn, e.Body, e.Static, false)
		}
	}
	if fields := r.initializer(literal, members, false); fields != nil {
		c.Fields = &Declare{c.At, &Name{At: c.At, Binding: r.hidden(c.Scope, "fields", c.At, ready)}, fields}
	}
	if !r.module.Library || !c.Once {
		r.constructor(constructor)
	}
	c.Statics = r.initializer(literal, members, true)
	return c
}

// declareMembers reads the keys of a class's methods and fields. The constructor, which may be nil, is no member.
func (r *reader) declareMembers(literal *ast.ClassLiteral) (members map[ast.ClassElement]*Property, constructor *ast.FunctionLiteral) {
	c := r.class
	members = map[ast.ClassElement]*Property{}
	for _, element := range literal.Body {
		switch e := element.(type) {
		case *ast.MethodDefinition:
			if key, isText := e.Key.(*ast.StringLiteral); isText && key.Value == "constructor" && !e.Static && !e.Computed {
				constructor = e.Body
				continue
			}
			members[e] = &Property{Kind: PropertyKind(e.Kind), Key: r.propertyKey(e.Key, e.Computed), Static: e.Static}
		case *ast.FieldDefinition:
			members[e] = &Property{Kind: FieldProperty, Key: r.propertyKey(e.Key, e.Computed), Static: e.Static}
			if members[e].Key.Computed != nil {
				members[e].Saved = r.hidden(c.Scope, "key", c.At, promised)
			}
		default:
			continue
		}
		c.Members = append(c.Members, members[element])
		if !r.module.Library {
			r.members.declared[members[element].Key.Name] = true
		}
	}
	return members, constructor
}

func methodName(p *Property) string {
	if p.Kind == MethodProperty || p.Key.Computed != nil {
		return p.Key.Name
	}
	return string(p.Kind) + " " + p.Key.Name
}

func privatesOf(literal *ast.ClassLiteral) map[string]bool {
	names := map[string]bool{}
	for _, element := range literal.Body {
		var key ast.Expression
		switch e := element.(type) {
		case *ast.MethodDefinition:
			key = e.Key
		case *ast.FieldDefinition:
			key = e.Key
		}
		if private, isPrivate := key.(*ast.PrivateIdentifier); isPrivate {
			names[privateName(private)] = true
		}
	}
	return names
}

func privateName(id *ast.PrivateIdentifier) string {
	return "#" + strings.TrimPrefix(id.Name.String(), "#")
}

func (r *reader) privateKey(id *ast.PrivateIdentifier) Key {
	name := privateName(id)
	for c := r.class; c != nil; c = c.outer {
		if c.privates[name] {
			written := r.text.spelling(&ast.Identifier{Name: "#" + id.Name, Idx: id.Idx})
			return Key{Name: "#" + strings.TrimPrefix(written, "#"), Private: c.number}
		}
	}
	r.errorf("mx-undefined", r.at(id.Idx), "no enclosing class declares '%s'", name)
	return Key{Name: name}
}

// initializer returns a method that defines the static or the other fields, or nil if there are none.
func (r *reader) initializer(literal *ast.ClassLiteral, members map[ast.ClassElement]*Property, static bool) *Function {
	c := r.class
	fn := r.inFunction(&Function{At: c.At, Name: "fields", Role: Method, Class: c.Class}, static, func(fn *Function) {
		fn.Body = &Block{At: c.At}
		this := implicit(fn, &fn.This, "this")
		for _, element := range literal.Body {
			switch e := element.(type) {
			case *ast.FieldDefinition:
				if e.Static == static {
					fn.Body.Body = append(fn.Body.Body, r.field(e, members[e], this))
				}
			case *ast.ClassStaticBlock:
				if static {
					block := &ast.ArrowFunctionLiteral{Start: e.Static, ParameterList: &ast.ParameterList{}, Body: e.Block, DeclarationList: e.DeclarationList}
					fn.Body.Body = append(fn.Body.Body, &Call{At: r.at(e.Static), Callee: r.arrow(block, "")})
				}
			}
		}
	})
	if len(fn.Body.Body) == 0 {
		return nil
	}
	return fn
}

func (r *reader) field(e *ast.FieldDefinition, p *Property, this *Binding) *DefineField {
	c, at := r.class, r.at(e.Idx)
	d := &DefineField{At: at, This: r.use(this, at), Key: p.Key, Value: &Literal{At: at}}
	if p.Saved != nil {
		d.Key = Key{Computed: r.use(p.Saved, at)}
	}
	before := this.uses
	if e.Initializer != nil {
		d.Value = r.named(e.Initializer, p.Key.Name)
	}
	if p.Static {
		return d
	}
	c.Stores++
	if this.uses != before {
		c.Discreet, c.FieldsUseThis = false, true
	}
	if c.Discreet && p.Saved == nil {
		c.Settled = append(c.Settled, p.Key)
		if e.Initializer == nil {
			c.fields = append(c.fields, d)
		}
	}
	return d
}

// constructor reads the class's own, or makes the one that it has by default.
func (r *reader) constructor(literal *ast.FunctionLiteral) {
	c := r.class
	c.Constructor = r.inFunction(&Function{At: c.At, Name: c.Name, Role: Constructor, Class: c.Class}, false, func(fn *Function) {
		implicit(fn, &fn.NewTarget, "new.target")
		this := implicit(fn, &fn.This, "this")
		if c.Extends != nil {
			this.state, this.Assigned, this.Checked = pending, true, true
		} else {
			fn.Fields = r.fieldsOf(c.Class, c.At)
		}
		if literal != nil {
			r.parameters(literal.ParameterList)
			c.Discreet = c.Discreet && this.uses == 0
			r.body(literal.Body, literal.DeclarationList, r.constructorStatement)
			return
		}
		fn.Body = &Block{At: c.At}
		if c.Forwards = c.Extends != nil; c.Forwards {
			args := r.hidden(fn.Scope, "args", c.At, ready)
			fn.Rest = &Name{At: c.At, Binding: args}
			fn.Body.Body = []Node{r.superCall(c.At, []Expr{&Spread{c.At, r.use(args, c.At)}})}
		}
	})
}

// constructorStatement reads a statement at the top of a constructor, and notes what it does with this.
func (r *reader) constructorStatement(s ast.Statement) Node {
	c, this := r.class, r.frame.fn.This
	if len(r.frame.fn.Body.Body) == 0 && this.uses > 0 {
		c.Discreet = false // a function that was hoisted
	}
	before, returns := this.uses, r.frame.returns
	read := r.statement(s)
	key, stores := storeInto(read, this)
	if stores && !slices.Contains(c.Settled, key) {
		c.Stores++
	}
	switch {
	case stores && c.Discreet && this.uses == before+1:
		c.Settled = append(c.Settled, key)
		for _, d := range c.fields {
			d.Overwritten = d.Overwritten || d.Key == key
		}
	case this.uses != before || r.frame.returns != returns:
		c.Discreet = false
	}
	return read
}

// storeInto matches this.name = value.
func storeInto(s Node, this *Binding) (Key, bool) {
	if assign, isAssign := s.(*Assign); isAssign && assign.Op == "" {
		if m, isMember := assign.Target.(*Member); isMember && m.Key.Computed == nil && m.Super == nil {
			name, isName := m.Object.(*Name)
			return m.Key, isName && name.Binding == this
		}
	}
	return Key{}, false
}

func (r *reader) fieldsOf(c *Class, at At) *Name {
	if c.Fields == nil {
		return nil
	}
	return r.use(c.Fields.Target.(*Name).Binding, at)
}

func (r *reader) superCall(at At, args []Expr) Expr {
	fn := r.home().fn
	if fn.Role != Constructor || fn.Class.Parent == nil {
		return r.refuse(at, "super() outside the constructor of a derived class is")
	}
	this := r.use(fn.This, at)
	fn.This.uses-- // this use shows the object to nobody
	return &SuperCall{at, r.use(fn.Class.Parent, at), r.use(fn.NewTarget, at), this, r.fieldsOf(fn.Class, at), args}
}

// object reads what comes before the dot or bracket of m.
func (r *reader) object(m *Member, left ast.Expression) {
	super, isSuper := left.(*ast.SuperExpression)
	if !isSuper {
		m.Object, m.Optional = r.optional(left)
		return
	}
	at, home := r.at(super.Idx), r.home()
	if home.fn.Class == nil {
		m.Object = r.refuse(at, "super outside a class is")
		return
	}
	m.Object, m.Super = r.this(at), &Super{r.use(home.fn.Class.Self, at), home.static}
}

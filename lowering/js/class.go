package js

import (
	"fmt"
	"maps"
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
)

// memberTable has what a class declares.
type memberTable struct {
	members   []*member
	byKey     map[memberKey]*member
	inherited *memberTable
}

type memberKey struct {
	key    tsx.Key
	static bool
}

// member is a method, a pair of accessors or, with none of them, a field.
type member struct {
	memberKey
	method, getter, setter *site
	constant               *tsx.Literal
	published              bool
}

func (m *member) functions() []*site {
	return slices.DeleteFunc([]*site{m.method, m.getter, m.setter}, func(s *site) bool { return s == nil })
}

func (m *member) isField() bool { return m.method == nil && m.getter == nil && m.setter == nil }

func (t *memberTable) own(key tsx.Key, static bool) *member { return t.byKey[memberKey{key, static}] }

func (t *memberTable) find(key tsx.Key, static bool) *member {
	for ; t != nil; t = t.inherited {
		if m := t.own(key, static); m != nil {
			return m
		}
	}
	return nil
}

// addMembers reports whether each key stands for one method, field or pair of accessors.
func (p *program) addMembers(t *memberTable, c *tsx.Class) (plain bool) {
	t.byKey, plain = map[memberKey]*member{}, true
	for _, declared := range c.Members {
		key := memberKey{declared.Key, declared.Static}
		m, again := t.byKey[key]
		if !again {
			m = &member{memberKey: key}
			t.byKey[key], t.members = m, append(t.members, m)
		}
		slot := map[tsx.PropertyKind]**site{tsx.MethodProperty: &m.method, tsx.GetProperty: &m.getter, tsx.SetProperty: &m.setter}[declared.Kind]
		pairs := (declared.Kind == tsx.GetProperty || declared.Kind == tsx.SetProperty) && m.method == nil && !m.isField()
		if plain = plain && declared.Key.Computed == nil && (!again || pairs); slot != nil {
			*slot = p.functionSite(declared.Value.(*tsx.Function), nil)
			(*slot).code.siblings = t
		}
	}
	return plain
}

// A class is one of the user's that is defined once. While it is closed nothing
// of it exists as the program runs, but for its static fields and its instances, which are records.
type class struct {
	memberTable
	node              *tsx.Class
	parent            *class
	children          []*class
	object, instances *site
	// unseen means that no code can see an instance before this class's constructor goes on with it.
	unseen bool
}

// relatives returns the sites that open together.
func (c *class) relatives() []*site {
	sites := []*site{c.object, c.instances}
	if c.parent != nil {
		sites = append(sites, c.parent.object)
	}
	for _, child := range c.children {
		sites = append(sites, child.object)
	}
	return sites
}

func (p *program) newClass(node *tsx.Class, parent *class) *class {
	c := &class{node: node, parent: parent, unseen: true}
	c.object, c.instances = p.newSite(classSite, kFunction, node.Name), p.newSite(recordSite, kObject, node.Name)
	c.object.class, c.instances.class, p.classes[node] = c, c, c
	plain := p.addMembers(&c.memberTable, node) && !node.Returns
	if parent != nil {
		parent.children, c.inherited = append(parent.children, c), &parent.memberTable
		c.unseen = parent.unseen && parent.node.Discreet
		maps.Copy(c.instances.settled, parent.instances.settled)
	}
	for _, key := range node.Settled {
		c.instances.settled[key] = c.instances.settled[key] || c.unseen
	}
	for _, m := range c.members {
		// A name that is both a field and a method, or a private field that is missing for a while, takes a real object.
		inherited := c.inherited.find(m.key, m.static)
		clashes := inherited != nil && (inherited.isField() != m.isField() || m.static && m.isField())
		plain = plain && !clashes && (m.static || !m.isField() || m.key.Private == 0 || c.unseen && !node.FieldsUseThis)
	}
	for key := range c.instances.settled {
		m := c.find(key, false)
		plain = plain && (m == nil || m.isField())
	}
	c.settleStatics()
	if !plain {
		p.open(c.object)
	}
	return c
}

// settleStatics notes the static fields that get a constant before any other code runs.
func (c *class) settleStatics() {
	if c.node.Statics == nil {
		return
	}
	for _, s := range c.node.Statics.Body.Body {
		d, isField := s.(*tsx.DefineField)
		if !isField || literalOf(d.Value) == nil {
			return
		}
		c.object.settled[d.Key] = true
	}
}

// closedClass returns what is known of a class with that parent, or nil if it is open.
func (f *function) closedClass(node *tsx.Class, parent value) *class {
	c := f.p.classes[node]
	var base *class
	if s := f.resolve(parent.typ).site(); s != nil && s.role == classSite {
		base = s.class
	}
	fits := node.Once && (node.Extends == nil || base != nil)
	if c == nil && fits {
		c = f.p.newClass(node, base)
	}
	if c == nil {
		return nil
	}
	if !fits || c.parent != base {
		f.p.open(c.object)
	}
	if c.object.add(f.in); c.object.open {
		return nil
	}
	return c
}

func (f *function) class(node *tsx.Class) value {
	f.enter(node.Scope)
	parent := f.undefined()
	if node.Extends != nil {
		parent = f.expr(node.Extends)
		f.initialize(node.Parent, parent)
	}
	if node.Fields != nil {
		f.statement(node.Fields)
	}
	if !f.live() {
		return f.stop()
	}
	var object value
	if c := f.closedClass(node, parent); c != nil {
		object = f.static(c.object)
	} else {
		object = f.defineClass(node, parent)
	}
	f.initialize(node.Self, object)
	if node.Statics != nil {
		f.invoke(f.makeClosure(node.Statics), object, arguments{}, nil)
	}
	return object
}

func (f *function) static(s *site) value { return f.wordOf(typeOf(s), f.Addr(f.out.object(s))) }

func (f *function) defineClass(node *tsx.Class, parent value) value {
	f.moveTo(node)
	object := f.generic(f.makeClosure(node.Constructor))
	f.runtime("defineClass", object, boolValue(f.Bool(node.Extends != nil)), parent, f.number(float64(node.Stores)))
	for _, m := range node.Members {
		key := f.keyValue(m.Key)
		if m.Saved != nil {
			f.initialize(m.Saved, key)
		}
		if m.Value != nil {
			f.defineMethod(f.runtime("homeOf", object, boolValue(f.Bool(m.Static))), m, key, hidden)
		}
	}
	return object
}

// defineMethod gives an open object a method or an accessor.
func (f *function) defineMethod(object value, m *tsx.Property, key value, attributes int) {
	fn := f.namedAfter(m, key, f.expr(m.Value))
	if m.Kind == tsx.MethodProperty {
		f.runtime("defineProperty", object, key, fn, f.number(float64(attributes)))
	} else {
		f.runtime("defineAccessor", object, key, fn, boolValue(f.Bool(m.Kind == tsx.SetProperty)), f.number(float64(attributes)))
	}
}

// namedAfter gives a function that has no name that of its computed key.
func (f *function) namedAfter(p *tsx.Property, key, v value) value {
	if fn, isFunction := p.Value.(*tsx.Function); isFunction && p.Key.Computed != nil && fn.Name == "" {
		f.runtime("nameFunction", v, key)
	}
	return v
}

func (f *function) beginConstructor(newTarget value) {
	fn := f.in.fn
	f.initialize(fn.NewTarget, newTarget)
	if fn.Class.Extends != nil {
		return
	}
	this := f.bySite(newTarget, func(target value) value {
		if s := target.site(); s != nil && s.role == classSite {
			return f.newRecord(s.class.instances)
		}
		return f.runtime("newInstance", target)
	})
	if f.initialize(fn.This, this); fn.Fields != nil {
		f.invoke(f.load(fn.Fields), this, arguments{}, nil)
	}
}

func (f *function) endConstructor(result value) value {
	return f.require(result, kReference, func(other value) value {
		if f.in.fn.Class.Extends != nil {
			f.require(other, kUndefined, func(value) value {
				return f.runtime("throwTypeError", f.text("Derived constructors may only return object or undefined"))
			})
		}
		return f.load(&tsx.Name{At: f.in.fn.At, Binding: f.in.fn.This, Checked: f.in.fn.This.Checked})
	})
}

func (f *function) superCall(e *tsx.SuperCall) value {
	parent, newTarget := f.load(e.Parent), f.load(e.NewTarget)
	args := f.arguments(e, e.Args)
	f.moveTo(e)
	this := f.construct(parent, newTarget, args, e.Parent)
	if !f.live() {
		return f.stop()
	}
	f.Check(f.not(f.isInitialized(e.This.Binding)), func() {
		f.runtime("throwReferenceError", f.text("Super constructor may only be called once"))
	})
	if f.initialize(e.This.Binding, this); e.Fields != nil {
		f.invoke(f.load(e.Fields), this, arguments{}, nil)
	}
	return this
}

func (f *function) construct(callee, newTarget value, args arguments, named tsx.Expr) value {
	isNew := callee.parts != nil && newTarget.parts != nil && callee.parts[0] == newTarget.parts[0]
	return f.bySite(callee, func(callee value) value {
		target, s := newTarget, callee.site()
		if isNew {
			target = callee
		}
		switch {
		case s == nil || args.spreads():
		case s.role == classSite:
			return f.constructClosed(s.class, target, args)
		case s.role == builtinSite && s.builtin.constructor != nil:
			return f.callFunction(s.builtin.constructor, callee, target, args)
		}
		count, values := f.spill(args)
		return f.runtime("construct", callee, target, count, values, f.text(describe(named)))
	})
}

func (f *function) constructClosed(c *class, newTarget value, args arguments) value {
	if c.node.Forwards {
		this := f.constructClosed(c.parent, newTarget, args)
		if c.node.Fields != nil {
			f.invoke(f.static(f.p.functionSite(c.node.Fields.Value.(*tsx.Function), nil)), this, arguments{}, nil)
		}
		return this
	}
	this := f.callInstance(f.p.functionSite(c.node.Constructor, nil).code, value{}, newTarget, args)
	if newTarget.kinds != 0 || slices.ContainsFunc(newTarget.sites, func(s *site) bool { return s.role != classSite }) {
		return this
	}
	// The constructor serves other subclasses too, but what it makes here is an instance of new.target.
	return f.typed(this, typ{this.kinds, this.sitesWhere(func(s *site) bool {
		return s.class != nil && slices.Contains(newTarget.sites, s.class.object)
	})})
}

func (f *function) defineField(d *tsx.DefineField) {
	this := f.load(d.This)
	var key value
	if d.Key.Computed != nil {
		key = f.expr(d.Key.Computed)
	}
	v := f.expr(d.Value)
	c := f.p.classes[f.in.fn.Class]
	if f.moveTo(d); c != nil && d.Key.Computed == nil {
		if c.object.add(f.in); !c.object.open {
			if !d.Overwritten || !c.unseen {
				f.set(this, d.Key, v)
			}
			return
		}
	}
	if d.Key.Computed != nil {
		f.runtime("defineProperty", this, key, v, f.number(0))
	} else {
		f.storeOpen("defineField", this, d.Key, v)
	}
}

// superMember returns the member that super.key is, if the class is closed and has it.
func (f *function) superMember(e *tsx.Member) *member {
	s := f.load(e.Super.Class).site()
	if s == nil || s.role != classSite || e.Key.Computed != nil {
		return nil
	}
	return s.class.inherited.find(e.Key, e.Super.Static)
}

func (f *function) superReference(e *tsx.Member, this value) reference {
	key := f.keyValue(e.Key)
	home := func() value {
		f.lookUpKey(e.Key, key, kObject|kFunction)
		return f.runtime("homeOf", f.load(e.Super.Class), boolValue(f.Bool(e.Super.Static)))
	}
	return reference{
		load: func() value {
			switch m := f.superMember(e); {
			case m != nil && m.method != nil:
				return f.static(m.method)
			case m != nil && m.getter != nil:
				return f.callInstance(m.getter.code, value{}, this, arguments{})
			}
			return f.runtime("getSuper", home(), key, this)
		},
		store: func(v value) {
			if m := f.superMember(e); m != nil && m.setter != nil {
				f.callInstance(m.setter.code, value{}, this, arguments{list: []value{v}})
			} else {
				f.runtime("setSuper", home(), key, v, this)
			}
		},
	}
}

func (f *function) instanceOf(v, target value) value {
	return f.bySite(target, func(target value) value {
		switch s := target.site(); {
		case s != nil && s.role == classSite:
			return f.bySite(v, func(v value) value {
				made := v.site()
				return boolValue(f.Bool(made != nil && made.role == recordSite && made.class.extends(s.class)))
			})
		case s != nil && s.role == builtinSite && s.builtin.constructor != nil:
			return f.runtime("inherits", f.borrowed(v), f.raw(f.Addr(f.out.prototype(s.builtin))))
		}
		return f.runtime("instanceOf", f.borrowed(v), target)
	})
}

func (c *class) extends(base *class) bool {
	for c != nil && c != base {
		c = c.parent
	}
	return c != nil
}

// overload returns the instance that a call with n arguments goes to.
func (in *instance) overload(n int) *instance {
	if in.siblings == nil || !in.fn.Module.Library {
		return in
	}
	key := tsx.Key{Name: fmt.Sprint(in.fn.Name, "$", n)}
	for _, static := range []bool{false, true} {
		if m := in.siblings.own(key, static); m != nil {
			return m.method.code
		}
	}
	return in
}

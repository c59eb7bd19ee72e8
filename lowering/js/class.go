package js

import (
	"maps"

	"github.com/morphc/morphc/frontend/tsx"
)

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
	c.object.add(f.in)
	if c.object.open {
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

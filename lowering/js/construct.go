package js

import (
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
)

// This file lowers new, constructors, the fields that they define, and super.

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
	f.initialize(fn.This, this)
	if fn.Fields != nil {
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
	f.initialize(e.This.Binding, this)
	if e.Fields != nil {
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
	f.moveTo(d)
	if c != nil && d.Key.Computed == nil {
		c.object.add(f.in)
		if !c.object.open {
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

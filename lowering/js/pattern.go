package js

import (
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
)

// bindExpr gives target the value of e. In [a, b] = [b, a] no array is made.
func (f *function) bindExpr(target, e tsx.Expr, declares bool) {
	pattern, isPattern := target.(*tsx.ArrayPattern)
	array, isArray := e.(*tsx.Array)
	if !isPattern || !isArray || pattern.Rest != nil || len(pattern.Elements) > len(array.Items) || slices.ContainsFunc(array.Items, isSpread) {
		f.bindFrom(target, f.expr(e), declares, e)
		return
	}
	values := make([]value, len(array.Items))
	for i, item := range array.Items {
		values[i] = f.expr(item)
	}
	for i, element := range pattern.Elements {
		if element != nil {
			f.bind(element, values[i], declares)
		}
	}
}

// bind assigns v to a target or, with declares, initializes the target.
func (f *function) bind(target tsx.Expr, v value, declares bool) {
	f.bindFrom(target, v, declares, nil)
}

// bindFrom is bind for the value of an expression, which errors can then name.
func (f *function) bindFrom(target tsx.Expr, v value, declares bool, from tsx.Expr) {
	if !f.live() {
		return
	}
	switch t := target.(type) {
	case *tsx.ArrayPattern:
		f.moveTo(t)
		f.bindArray(t, v, declares, from)
	case *tsx.ObjectPattern:
		f.moveTo(t)
		f.bindObject(t, v, declares, from)
	default:
		f.bindLater(target, declares, func() value { return v })
	}
}

// bindLater evaluates the object and key of a target before the value, as the language has it.
func (f *function) bindLater(target tsx.Expr, declares bool, get func() value) {
	switch t := target.(type) {
	case *tsx.Default:
		f.bindLater(t.Target, declares, func() value {
			return f.require(get(), ^kUndefined, func(value) value { return f.expr(t.Value) })
		})
	case *tsx.Member:
		ref := f.reference(t)
		ref.store(get())
	case *tsx.Name:
		if declares {
			f.initialize(t.Binding, get())
		} else {
			f.assign(t, get())
		}
	default:
		f.bind(target, get(), declares)
	}
}

func (f *function) bindArray(pattern *tsx.ArrayPattern, v value, declares bool, from tsx.Expr) {
	items := f.iterate(v, from)
	next := func() value {
		var m merge
		done := f.NewBlock("exhausted")
		f.arrive(&m, items(done))
		if f.goOn(done) {
			f.arrive(&m, f.undefined())
		}
		return f.finish(&m)
	}
	for _, element := range pattern.Elements {
		if element == nil {
			next()
		} else {
			f.bindLater(element, declares, next)
		}
	}
	if pattern.Rest != nil {
		f.bindLater(pattern.Rest, declares, func() value {
			rest := f.newArray(f.p.arraySite(f.in, pattern), nil)
			f.appendAll(rest, items)
			return rest
		})
	}
}

func (f *function) bindObject(pattern *tsx.ObjectPattern, v value, declares bool, from tsx.Expr) {
	v = f.require(v, ^kNullish, func(nullish value) value {
		first := f.undefined()
		if len(pattern.Properties) > 0 && pattern.Properties[0].Key.Computed == nil {
			first = f.keyValue(pattern.Properties[0].Key)
		}
		return f.runtime("throwCannotDestructure", nullish, first, f.text(describe(from)))
	})
	var taken []value
	for _, p := range pattern.Properties {
		key := f.keyValue(p.Key)
		taken = append(taken, key)
		f.bindLater(p.Value, declares, func() value {
			if p.Key.Computed != nil {
				return f.getKeyed(v, key)
			}
			return f.get(v, p.Key)
		})
	}
	if pattern.Rest != nil {
		f.bindLater(pattern.Rest, declares, func() value {
			rest := f.openObject(nil, nil, 0)
			f.runtime("copyProperties", rest, v, f.newArray(f.p.arraySite(f.in, pattern), taken))
			return rest
		})
	}
}

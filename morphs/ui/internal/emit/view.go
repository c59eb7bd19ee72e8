package emit

import (
	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/morphs/ui/internal/plan"
)

func (e *emitter) view(at tsx.At, t *plan.Template) tsx.Expr {
	slots := &tsx.Array{At: at}
	if t.Live {
		for _, slot := range t.Slots {
			slots.Items = append(slots.Items, e.closure(at, slot))
		}
		return e.call(at, "live", number(at, t.ID), slots)
	}
	// A snapshot's props are evaluated into their object, and their own slots stay empty.
	inProps := map[int]bool{}
	for _, slot := range t.Slots {
		for _, prop := range propsOf(slot) {
			inProps[prop.Slot] = inProps[prop.Slot] || prop.Constant == nil
		}
	}
	for i, slot := range t.Slots {
		var value tsx.Expr = &tsx.Literal{At: at}
		if slot.Props != nil {
			value = e.object(at, slot.Props, func(i int) tsx.Expr { return e.value(at, t.Slots[i]) })
		} else if !inProps[i] {
			value = e.value(at, slot)
		}
		slots.Items = append(slots.Items, value)
	}
	var key tsx.Expr = &tsx.Literal{At: at}
	if t.Key != nil {
		key = e.Node(t.Key)
	}
	return e.call(at, "snapshot", number(at, t.ID), key, slots)
}

func propsOf(slot *plan.Slot) []plan.Prop {
	if slot.Props == nil {
		return nil
	}
	return slot.Props.List
}

func (e *emitter) value(at tsx.At, slot *plan.Slot) tsx.Expr {
	if slot.Content != nil {
		return e.view(at, slot.Content)
	}
	return e.Node(slot.Value)
}

func (e *emitter) object(at tsx.At, props *plan.Props, valueOf func(slot int) tsx.Expr) tsx.Expr {
	object := &tsx.Object{At: at}
	for _, prop := range props.List {
		p := &tsx.Property{Kind: tsx.FieldProperty, Key: tsx.Key{Name: prop.Name}}
		if prop.Name == "" {
			p.Kind = tsx.SpreadProperty
		}
		if prop.Constant != nil {
			p.Value = e.Node(prop.Constant)
		} else {
			p.Value = valueOf(prop.Slot)
		}
		object.Properties = append(object.Properties, p)
	}
	return object
}

// closure makes the function for a slot of a live view.
func (e *emitter) closure(at tsx.At, slot *plan.Slot) tsx.Expr {
	switch {
	case slot.Props != nil:
		// Each prop is computed by itself, so that a change of one leaves the others as they were.
		fn := e.arrow(at, slot.Function)
		site := parameter(fn, "site")
		object := e.object(at, slot.Props, func(i int) tsx.Expr { return e.call(at, "prop", name(at, site), number(at, i)) })
		fn.Body.Body = []tsx.Node{&tsx.Return{At: at, Value: object}}
		return fn
	case slot.Rows != nil:
		return e.row(slot.Rows, slot.Function)
	case slot.Keys != nil:
		return e.key(slot.Keys, slot.Function)
	}
	return e.thunk(slot.Function, e.value(at, slot))
}

// row makes the function that gives a row's view from the signals of its item and its index.
func (e *emitter) row(rows *plan.Rows, called string) tsx.Expr {
	callback := rows.Callback
	at := callback.At
	fn := e.arrow(at, called)
	fn.Body.Scope = e.Scope(callback.Scope)
	for _, param := range callback.Params {
		signal := name(at, parameter(fn, "signal"))
		if plain, ok := param.(*tsx.Name); ok {
			e.signals[plain.Binding] = true
			fn.Body.Body = append(fn.Body.Body, declare(at, e.Binding(plain.Binding), signal))
			continue
		}
		d := e.newDerivation(fn.Body.Scope, at, declaredBy(param))
		unpack := &tsx.Declare{At: at, Target: e.Node(param), Value: e.call(at, "read", signal)}
		fn.Body.Body = append(fn.Body.Body, e.declareDerivation(d, unpack))
	}
	fn.Body.Body = append(fn.Body.Body, &tsx.Return{At: at, Value: e.view(at, rows.Template)})
	return fn
}

// key makes the function that gives the key of an item. Its parameters are plain values.
func (e *emitter) key(rows *plan.Rows, called string) (fn *tsx.Function) {
	callback, key := rows.Callback, rows.Key.Expr.Ref.(tsx.Expr)
	for _, b := range callback.Scope.Bindings { // the row has been made
		delete(e.signals, b)
		delete(e.derived, b)
	}
	e.Again(callback.Scope, append([]tsx.Node{key}, callback.Params...), func() {
		fn = e.thunk(called, e.Node(key))
		fn.Scope = e.Scope(callback.Scope)
		for _, param := range callback.Params {
			fn.Params = append(fn.Params, e.Node(param))
		}
	})
	return fn
}

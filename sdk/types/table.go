package types

import "slices"

// Table interns the types of one program that are made from other types.
// The zero Table is ready to use.
type Table struct {
	lists map[listNode]*listNode
	types map[instanceKey]*Type
}

// listNode is an interned list of types, which makes the list a map key.
type listNode struct {
	rest *listNode
	last *Type
}

type instanceKey struct {
	origin any
	args   *listNode
}

// Instance returns the one type for origin, any comparable value, with those
// arguments. If it is new, only Args is set and the caller fills in the rest.
func (tb *Table) Instance(origin any, args ...*Type) (t *Type, isNew bool) {
	if tb.types == nil {
		tb.lists, tb.types = map[listNode]*listNode{}, map[instanceKey]*Type{}
	}
	key := instanceKey{origin: origin}
	for _, arg := range args {
		node := listNode{key.args, arg}
		if key.args = tb.lists[node]; key.args == nil {
			key.args = &listNode{node.rest, node.last}
			tb.lists[node] = key.args
		}
	}
	if t = tb.types[key]; t != nil {
		return t, false
	}
	t = &Type{Args: slices.Clone(args)}
	tb.types[key] = t
	return t, true
}

func (tb *Table) wrap(kind Kind, name string, elem *Type) *Type {
	t, _ := tb.Instance(kind, elem)
	t.Kind, t.Name = kind, name
	return t
}

// Maybe returns the type that holds a t or null: t itself if it admits null.
func (tb *Table) Maybe(t *Type) *Type {
	if t.AdmitsNull() || t == Invalid {
		return t
	}
	return tb.wrap(KindMaybe, "", t)
}

// Pointer returns Pointer<t>.
func (tb *Table) Pointer(t *Type) *Type { return tb.wrap(KindPointer, "Pointer", t) }

// Task returns Task<t>.
func (tb *Table) Task(t *Type) *Type { return tb.wrap(KindTask, "Task", t) }

// Method returns the type of the methods with that signature.
func (tb *Table) Method(params []*Type, result *Type) *Type {
	t, _ := tb.Instance(result, params...)
	t.Kind, t.Result = KindMethod, result
	return t
}

package analysis

import "github.com/morphc/morphc/nir"

// Alias answers questions about the memory accesses of one function.
//
// Where two locations name the same value, an answer takes it to hold the same
// in both. So do not compare accesses on either side of that value's definition,
// as those of two turns of a loop are if the loop defines it.
type Alias struct {
	fn      *nir.Func
	effects *Effects
	dom     *nir.DomTree
	privacy []privacy // by value id, found on demand
	pending []*nir.Value
}

type privacy uint8

const (
	unexamined privacy = iota
	private
	shared
)

// NewAlias returns the alias analysis of f. With nil effects, calls are judged by their declarations.
func NewAlias(f *nir.Func, effects *Effects) *Alias { return &Alias{fn: f, effects: effects} }

// With lets a use the dominator tree, to tell an object from the pointers that are older than it.
func (a *Alias) With(dom *nir.DomTree) *Alias {
	a.dom = dom
	return a
}

// Private reports whether object is a slot or an allocation whose address is
// only offset, compared and accessed through. No call, no other thread and no
// pointer of another origin can then reach it.
func (a *Alias) Private(object *nir.Value) bool {
	if !isLocal(object) {
		return false
	}
	if object.ID() >= len(a.privacy) {
		a.privacy = append(a.privacy, make([]privacy, a.fn.NumValues()-len(a.privacy))...)
	}
	if a.privacy[object.ID()] == unexamined {
		a.privacy[object.ID()] = a.examine(object)
	}
	return a.privacy[object.ID()] == private
}

func (a *Alias) examine(object *nir.Value) privacy {
	a.pending = append(a.pending[:0], object)
	for i := 0; i < len(a.pending); i++ {
		for use := range a.pending[i].Uses() {
			switch in := use.User(); in.Op() {
			case nir.OpPtrAdd:
				a.pending = append(a.pending, in.Result())
			case nir.OpLoad, nir.OpMemCopy, nir.OpMemFill, nir.OpEq, nir.OpNe:
			case nir.OpStore:
				if use.Index() != 0 {
					return shared
				}
			default:
				return shared
			}
		}
	}
	return private
}

// MayAlias reports whether two locations can have a byte in common.
func (a *Alias) MayAlias(x, y *Location) bool {
	if x.Comparable(y) {
		distance := x.Offset - y.Offset
		return -x.Size < distance && distance < y.Size
	}
	if !x.Class.MayAlias(y.Class) {
		return false
	}
	return x.Object == y.Object || !a.excludes(x.Object, y.Object) && !a.excludes(y.Object, x.Object)
}

// excludes reports whether the origin of p shows that q, another value, does not point into its object.
func (a *Alias) excludes(p, q *nir.Value) bool {
	switch {
	case !isIdentified(p) || isUnresolved(q):
		return false
	case isIdentified(q):
		return true
	}
	return isLocal(p) && (a.isOlder(q, p.Def()) || a.Private(p))
}

// isOlder reports whether v comes to exist before in runs, as far as their blocks tell.
func (a *Alias) isOlder(v *nir.Value, in *nir.Instr) bool {
	home := v.Block()
	if v.IsParam() && (home == a.fn.Entry() || home == in.Block()) {
		return true
	}
	return a.dom != nil && home != nil && home != in.Block() && a.dom.Dominates(home, in.Block())
}

func isIdentified(object *nir.Value) bool { return isLocal(object) || object.Symbol() != nil }

// isUnresolved reports whether the search for an object gave up, so that it may be any, even a private one.
func isUnresolved(object *nir.Value) bool { return object.Op() == nir.OpPtrAdd }

// MayWrite reports whether l can hold something else when control goes on from
// in to the next instruction or along one of its edges.
func (a *Alias) MayWrite(in *nir.Instr, l *Location) bool {
	if l.ReadOnly() {
		return false
	}
	if isPlainWrite(in) {
		written := LocationOf(in)
		return a.MayAlias(&written, l)
	}
	return mayTouchShared(in) && a.effects.Of(in).writesBefore(in).MayAlias(l.Class) && !a.Private(l.Object)
}

// MayRead reports whether in, or another thread that it lets go on, can read a byte of l.
func (a *Alias) MayRead(in *nir.Instr, l *Location) bool {
	switch in.Op() {
	case nir.OpLoad:
		read := LocationOf(in)
		return a.MayAlias(&read, l)
	case nir.OpMemCopy:
		read := sourceOf(in)
		return a.MayAlias(&read, l)
	}
	return mayTouchShared(in) && a.effects.Of(in).Reads.MayAlias(l.Class) && !a.Private(l.Object)
}

func isPlainWrite(in *nir.Instr) bool {
	op := in.Op()
	return op == nir.OpStore || op == nir.OpMemCopy || op == nir.OpMemFill
}

// mayTouchShared picks out the calls, package operations and atomics, whose
// operands do not tell which memory they affect.
func mayTouchShared(in *nir.Instr) bool {
	return in.Op() != nir.OpLoad && !isPlainWrite(in) && in.Effects().Has(nir.Reads|nir.Writes|nir.Syncs)
}

// WriteSet sums up what some instructions write, such as those of a loop, in
// constant space. The zero value is empty.
type WriteSet struct {
	objects  uint64   // a hash bit for each identified object written
	direct   ClassSet // what is written in those objects
	visible  ClassSet // the part of direct that is not private
	indirect ClassSet // what is written by calls and through other pointers
}

func objectBit(object *nir.Value) uint64 { return 1 << (object.ID() % 64) }

// Add records what in writes, as [Alias.MayWrite] understands it.
func (w *WriteSet) Add(a *Alias, in *nir.Instr) {
	if mayTouchShared(in) {
		w.indirect.Merge(a.effects.Of(in).writesBefore(in))
	}
	if !isPlainWrite(in) {
		return
	}
	switch l := LocationOf(in); {
	case isUnresolved(l.Object):
		w.objects = ^uint64(0)
		w.direct.Add(l.Class)
		w.indirect.Add(l.Class)
	case isIdentified(l.Object):
		w.objects |= objectBit(l.Object)
		w.direct.Add(l.Class)
		if !a.Private(l.Object) {
			w.visible.Add(l.Class)
		}
	default:
		w.indirect.Add(l.Class)
	}
}

// Merge records what other does.
func (w *WriteSet) Merge(other *WriteSet) {
	w.objects |= other.objects
	w.direct.Merge(&other.direct)
	w.visible.Merge(&other.visible)
	w.indirect.Merge(&other.indirect)
}

// MayWrite reports whether one of the instructions can change l.
func (w *WriteSet) MayWrite(a *Alias, l *Location) bool {
	switch {
	case l.ReadOnly():
		return false
	case w.indirect.MayAlias(l.Class) && !a.Private(l.Object):
		return true
	case isIdentified(l.Object):
		return w.objects&objectBit(l.Object) != 0 && w.direct.MayAlias(l.Class)
	case isUnresolved(l.Object):
		return w.direct.MayAlias(l.Class)
	}
	return w.visible.MayAlias(l.Class)
}

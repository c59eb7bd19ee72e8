package morph

import "github.com/morphc/morphc/lowering/kit"

// growingSet is a set that grows as more of the program is reached.
type growingSet[T comparable] struct {
	members  []T
	has      map[T]bool
	watchers []func(T)
}

func (s *growingSet[T]) add(member T) {
	if s.has[member] {
		return
	}
	if s.has == nil {
		s.has = map[T]bool{}
	}
	s.has[member], s.members = true, append(s.members, member)
	for _, watch := range s.watchers {
		watch(member)
	}
}

// each calls watch for every member, now and in the future.
func (s *growingSet[T]) each(watch func(T)) {
	s.watchers = append(s.watchers, watch)
	for _, member := range s.members {
		watch(member)
	}
}

// defineOpen gives r a body that depends on the members of a set. It is built
// when nothing else is left to do, and again whenever the set has grown.
func defineOpen[T comparable](p *program, r *routine, set *growingSet[T], body func(*function, []T)) {
	waiting := false
	invalidate := func() {
		if waiting {
			return
		}
		waiting = true
		p.stale = append(p.stale, func() {
			waiting = false
			p.build(r, func(f *function) { body(f, set.members) })
		})
	}
	invalidate()
	set.each(func(T) { invalidate() })
}

// callIfAny calls a method of the library only if the whole program turns out to
// add to uses. Any other program is spared that method and all that it needs.
func (f *function) callIfAny(uses *growingSet[bool], name string) {
	r, isNew := f.helper(helperKey{name: "maybe" + name}, kit.Signature{Result: kit.Empty})
	if isNew {
		defineOpen(f.p, r, uses, func(f *function, uses []bool) {
			if len(uses) > 0 {
				f.library(name)
			}
		})
	}
	f.invoke(r)
}

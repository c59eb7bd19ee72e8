package interp

import (
	"math/bits"

	"github.com/morphc/morphc/nir"
)

// promises checks alias classes and declared effects.
//
// A byte takes the class of the first access that has one, and keeps it until
// a write without a class. A function's effects cover only objects that are
// older than the call, and not the reading of read-only globals.
type promises struct {
	shadows map[uint64]*shadow // by object number
	clock   int64              // counts the objects made
	scopes  []scope            // one for each running call that has declared effects
}

type shadow struct {
	born    int64
	classes []nir.AliasClass // for each byte; nil if none has a class
}

type scope struct {
	depth int    // of its frame
	bans  [8]ban // by effect: the innermost call that promised not to have it
}

type ban struct {
	by    *nir.Func
	since int64
}

func (p *promises) born(o *object) {
	p.clock++
	*p.shadowOf(o) = shadow{born: p.clock}
}

func (p *promises) shadowOf(o *object) *shadow {
	s := p.shadows[objectNumber(o.base)]
	if s == nil {
		s = &shadow{}
		p.shadows[objectNumber(o.base)] = s
	}
	return s
}

func (p *promises) enter(f *nir.Func, depth int) {
	if f.Effects == nir.AllEffects {
		return
	}
	var inner scope
	if len(p.scopes) > 0 {
		inner = p.scopes[len(p.scopes)-1]
	}
	inner.depth = depth
	for i := range inner.bans {
		if !f.Effects.Has(1 << i) {
			inner.bans[i] = ban{f, p.clock}
		}
	}
	p.scopes = append(p.scopes, inner)
}

func (p *promises) leave(depth int) {
	if last := len(p.scopes) - 1; last >= 0 && p.scopes[last].depth == depth {
		p.scopes = p.scopes[:last]
	}
}

// allow checks effects on something made at the time born; 0 is before all calls.
func (p *promises) allow(effects nir.Effects, born int64) error {
	if p == nil || len(p.scopes) == 0 {
		return nil
	}
	for ; effects != 0; effects &= effects - 1 {
		i := bits.TrailingZeros8(uint8(effects))
		if ban := p.scopes[len(p.scopes)-1].bans[i]; ban.by != nil && born <= ban.since {
			return undeclared(ban.by, 1<<i)
		}
	}
	return nil
}

func undeclared(f *nir.Func, effect nir.Effects) error {
	return faultf("@%s does not declare the effect `%s`", f.Name(), effect)
}

// result checks a pointer that f, the innermost call, returns.
func (p *promises) result(f *nir.Func, o *object) error {
	if f.Effects.Has(nir.Allocates) || o.kind != heapObject {
		return nil
	}
	if ban := p.scopes[len(p.scopes)-1].bans[bits.TrailingZeros8(uint8(nir.Allocates))]; p.shadowOf(o).born > ban.since {
		return undeclared(f, nir.Allocates)
	}
	return nil
}

func (p *promises) access(o *object, offset, size uint64, effect nir.Effects, class nir.AliasClass) error {
	if !o.writable {
		return nil
	}
	s := p.shadowOf(o)
	if err := p.allow(effect, s.born); err != nil {
		return err
	}
	if class == nir.AnyClass && (s.classes == nil || !effect.Has(nir.Writes)) {
		return nil
	}
	s.classes = append(s.classes, make([]nir.AliasClass, len(o.data)-len(s.classes))...)
	for i := offset; i < offset+size; i++ {
		if !s.classes[i].MayAlias(class) {
			return faultf("accesses of two alias classes touch byte %d of an object", i)
		}
		s.classes[i] = class
	}
	return nil
}

// Package reduce shrinks a NIR module while some property of it holds, such as
// making a pass crash.
package reduce

import (
	"context"

	"github.com/morphc/morphc/nir"
)

// Module returns the smallest variant of m that it finds for which holds is true.
//
// m must verify and have the property, and is not changed. holds gets a copy
// that verifies, and may change it. A variant need not behave like m, end, or
// be free of undefined behaviour: holds must refuse those that it does not want.
// When ctx ends, Module returns the best that it has so far.
func Module(ctx context.Context, m *nir.Module, holds func(*nir.Module) bool) *nir.Module {
	r := reducer{ctx: ctx, best: m.Clone(), holds: holds}
	for progress := true; progress; {
		progress = false
		for _, s := range strategies() {
			progress = r.apply(s) || progress
		}
	}
	return r.best
}

// A strategy lists edits, each of which makes a module simpler. Any run of them
// may be done together. An edit may leave the module invalid.
type strategy func(m *nir.Module) (edits []func())

type reducer struct {
	ctx   context.Context
	best  *nir.Module
	holds func(*nir.Module) bool
}

// apply tries all edits at once, then halves, quarters and so on down to single
// ones, as in delta debugging (Zeller and Hildebrandt, 2002). It goes from the
// last to the first, so that users go before what they use.
func (r *reducer) apply(s strategy) (progress bool) {
	count := len(s(r.best))
	for size := count; size > 0; size /= 2 {
		for end := count; end > 0 && r.ctx.Err() == nil; end = min(end-size, count) {
			candidate := r.best.Clone()
			for _, edit := range s(candidate)[max(0, end-size):end] {
				edit()
			}
			if nir.Verify(candidate) == nil && r.holds(candidate.Clone()) {
				r.best, count, progress = candidate, len(s(candidate)), true
			}
		}
	}
	return progress
}

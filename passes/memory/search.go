package memory

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
)

const (
	searchBudget = 250 // the events and edges that one search may look at
	maxJoinDepth = 4   // the loops in a nest that may each need a parameter for one load
)

// search is the state of one look back from a load or store.
type search struct {
	at       analysis.Location
	typ      nir.Type
	stamp    int32 // marks the block states that belong to this search
	budget   int
	leftHome bool         // whether it got as far as the start of its own block
	region   []*nir.Block // the blocks whose start matters
	stack    []*nir.Block
}

type blockState struct {
	first, end int32 // its events
	stamp      int32
	last       *nir.Value // what it leaves in the location; nil if that is what it found there
	start      content
	param      *nir.Value
}

// content is what a location holds: a value, or the parameter that a join would get.
type content struct {
	value *nir.Value
	join  *nir.Block
}

// find returns what a location holds just before events[i].
func (w *forwarder) find(i int, at analysis.Location, typ nir.Type) (held content, found bool) {
	w.at, w.typ, w.budget, w.leftHome = at, typ, searchBudget, false
	home := w.events[i].in.Block()
	if v, ok := w.scan(w.blocks[home.ID()].first, int32(i)); v != nil || !ok {
		return content{value: v}, ok
	}
	if w.leftHome = true; !w.explore(home, int32(i), nil) || !w.placeJoins() {
		return content{}, false
	}
	return w.blocks[home.ID()].start, true
}

// scan looks back through events[first:end]. It returns no value but true if they leave the location alone.
func (w *forwarder) scan(first, end int32) (v *nir.Value, ok bool) {
	for i := end - 1; i >= first; i-- {
		if v := w.tells(&w.events[i]); v != nil {
			return v, true
		}
		if w.budget--; w.budget < 0 || w.spoils(&w.events[i]) {
			return nil, false
		}
	}
	return nil, true
}

// explore finds the region, and reports whether every edge into it brings a
// value. The caller will see to the value from provider, if that is not nil.
func (w *forwarder) explore(home *nir.Block, origin int32, provider *nir.Block) bool {
	w.stamp++
	w.region, w.stack = w.region[:0], append(w.stack[:0], home)
	for len(w.stack) > 0 {
		b := w.stack[len(w.stack)-1]
		w.stack, w.region = w.stack[:len(w.stack)-1], append(w.region, b)
		if w.budget -= len(b.Preds()); w.budget < 0 || w.addressBeginsIn(b) {
			return false
		}
		for _, e := range b.Preds() {
			from := e.From()
			state := &w.blocks[from.ID()]
			if state.stamp == w.stamp || !w.dom.Reachable(from) {
				continue
			}
			if from == provider {
				state.stamp = w.stamp
				continue
			}
			first := state.first
			if from == home {
				first = origin // around a loop; what comes before is known to be harmless
			}
			last, ok := w.scan(first, state.end)
			if !ok {
				return false
			}
			if from == home && last == w.events[origin].in.Result() {
				last = nil
			}
			if state.stamp, state.last = w.stamp, last; last == nil && from != home {
				w.stack = append(w.stack, from)
			}
		}
	}
	return true
}

// addressBeginsIn reports whether the sought address means nothing, or something else, before b.
func (w *forwarder) addressBeginsIn(b *nir.Block) bool {
	return b == w.fn.Entry() || b == w.at.Base.Block() || w.at.Index != nil && b == w.at.Index.Block()
}

// placeJoins works out what each block of the region starts with. It hopes that
// loops bring back what they were given, and starts over for those that do not.
func (w *forwarder) placeJoins() bool {
	slices.SortFunc(w.region, func(a, b *nir.Block) int { return w.dom.Order(a) - w.dom.Order(b) })
	for _, b := range w.region {
		w.blocks[b.ID()].start = content{}
	}
	for range maxJoinDepth + 1 {
		for _, b := range w.region {
			w.blocks[b.ID()].start = w.meet(b)
		}
		settled := true
		for _, b := range w.region {
			if state := &w.blocks[b.ID()]; w.meet(b) != state.start {
				state.start, settled = content{join: b}, false
				break
			}
		}
		if settled {
			return true
		}
		for _, b := range w.region {
			if state := &w.blocks[b.ID()]; state.start.join != b {
				state.start = content{}
			}
		}
	}
	return false
}

// meet returns what the edges into b bring, leaving out those of which nothing is known yet.
func (w *forwarder) meet(b *nir.Block) (all content) {
	if own := (content{join: b}); w.blocks[b.ID()].start == own {
		return own
	}
	for _, e := range b.Preds() {
		switch brought := w.along(e); {
		case brought == content{}:
		case all == content{}:
			all = brought
		case all != brought:
			return content{join: b}
		}
	}
	return all
}

func (w *forwarder) along(e *nir.Edge) content {
	state := &w.blocks[e.From().ID()]
	switch {
	case !w.dom.Reachable(e.From()):
		return content{}
	case state.last != nil:
		return content{value: state.last}
	}
	return state.start
}

// addParams gives each join of the region its parameter and arguments.
func (w *forwarder) addParams() {
	joins := slices.DeleteFunc(w.region, func(b *nir.Block) bool { return w.blocks[b.ID()].start.join != b })
	for _, b := range joins {
		w.blocks[b.ID()].param = b.AddParam(w.typ)
	}
	for _, b := range joins {
		for _, e := range b.Preds() {
			e.AddArgs(w.materialize(w.along(e), e.Instr()))
		}
	}
}

// materialize returns held as a value of the sought type, for use by next.
func (w *forwarder) materialize(held content, next *nir.Instr) *nir.Value {
	switch {
	case held.join != nil:
		return w.blocks[held.join.ID()].param
	case held.value == nil: // on an edge that nothing takes
		return w.fn.Zero(w.typ)
	}
	return reinterpret(held.value, w.typ, next)
}

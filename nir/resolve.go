package nir

import (
	"slices"
	"sort"

	"github.com/morphc/morphc/internal/reuse"
)

// resolver places the parameters of one variable at a time. It knows blocks by their
// numbers in the dominator tree, so it seldom looks at the code. 0 is any unreachable block.
type resolver struct {
	dom       *DomTree
	frontiers *frontiers  // made when first needed
	seen      []seenBlock // by number
	params    []*Value    // all that were added
	args      []*Value    // for each of them, one for each edge

	variable *variable
	stamp    int32      // marks what is seen of this variable
	sets     []*Value   // what it holds at the end of the blocks that set it
	reads    []read     // latest first
	defs     []int32    // the blocks that set it or may need a parameter for it
	live     []int32    // those at whose start it is needed, while they are few
	edges    []liveEdge // into those
	regions  []region
	open     []int32 // for findRegions
}

type seenBlock struct {
	stamp                 int32
	set, param            int32 // 1 + the place in sets and in params, or 0
	isDef, isJoin, isLive bool
}

// read is an entry with a stand-in, and the number of its block.
type read struct {
	entry entryID
	block int32
}

type liveEdge struct{ from, to int32 }

// region says that from a number on, def is the nearest dominator in defs, or 0.
type region struct{ from, def int32 }

// placeParams adds the parameters and arguments, and gives each entry
// that has a stand-in the value with which its block starts.
func (r *resolver) placeParams(vars []variable, entries []entry, dom *DomTree) {
	r.dom, r.seen, r.stamp = dom, reuse.Zeroed(r.seen, 1+len(dom.walk)), 0
	for i := range vars {
		if vars[i].isRead {
			r.resolve(&vars[i], entries)
		}
	}
	// Arguments come once the parameters are known, so that each edge gets room for them all at once.
	args := r.args
	for _, param := range r.params {
		for _, e := range param.Block().Preds() {
			e.AddArgs(args[0])
			args = args[1:]
		}
	}
	r.params, r.args, r.sets = emptied(r.params), emptied(r.args), emptied(r.sets)
	r.dom, r.frontiers, r.variable = nil, nil, nil
}

// emptied keeps the memory of values, but nothing of the function alive.
func emptied(values []*Value) []*Value {
	clear(values)
	return values[:0]
}

func (r *resolver) resolve(v *variable, entries []entry) {
	r.variable, r.stamp = v, r.stamp+1
	r.gather(entries)
	if r.findLive() {
		r.findLiveJoins()
	} else {
		r.findAllJoins()
	}
	r.findRegions()
	next := len(r.params)
	for _, read := range slices.Backward(r.reads) {
		entries[read.entry].value = r.atStart(read.block)
	}
	for ; next < len(r.params); next++ {
		for _, e := range r.params[next].Block().Preds() {
			r.args = reuse.Append(r.args, r.atEnd(r.dom.number(e.From())))
		}
	}
}

// about returns what is known of the variable in b.
func (r *resolver) about(b int32) *seenBlock {
	seen := &r.seen[b]
	if seen.stamp != r.stamp {
		*seen = seenBlock{stamp: r.stamp}
	}
	return seen
}

func (r *resolver) addDef(b int32) *seenBlock {
	seen := r.about(b)
	if !seen.isDef {
		seen.isDef, r.defs = true, append(r.defs, b)
	}
	return seen
}

// gather lists the sets and reads of the variable.
func (r *resolver) gather(entries []entry) {
	r.defs, r.reads, r.sets = r.defs[:0], r.reads[:0], emptied(r.sets)
	for id := r.variable.last; id != 0; id = entries[id].previous {
		e := &entries[id]
		b := r.dom.numbers[e.block]
		if e.standIn != nil {
			r.reads = append(r.reads, read{id, b})
		}
		if e.set && b != 0 {
			r.sets = append(r.sets, e.value)
			r.addDef(b).set = int32(len(r.sets))
		}
	}
}

// maxBriefLife is the most edges that a variable can be live on, and count as brief.
const maxBriefLife = 32

// findLive searches back from the gets to the sets, and reports whether that way is short.
func (r *resolver) findLive() (brief bool) {
	r.live, r.edges = r.live[:0], r.edges[:0]
	mark := func(b int32) {
		if seen := r.about(b); !seen.isLive && b != 0 {
			seen.isLive, r.live = true, append(r.live, b)
		}
	}
	for _, read := range r.reads {
		mark(read.block)
	}
	for i := 0; i < len(r.live); i++ {
		preds := r.dom.walk[r.live[i]-1].Preds()
		if len(r.edges)+len(preds) > maxBriefLife {
			return false
		}
		for _, e := range preds {
			from := r.dom.number(e.From())
			if r.edges = append(r.edges, liveEdge{from, r.live[i]}); r.about(from).set == 0 {
				mark(from)
			}
		}
	}
	return true
}

// findLiveJoins finds the part of the iterated frontier in which the variable is live.
func (r *resolver) findLiveJoins() {
	for i := 0; i < len(r.defs); i++ {
		def := r.defs[i]
		for _, e := range r.edges {
			if r.dom.encloses(def, e.from) && (def == e.to || !r.dom.encloses(def, e.to)) {
				r.addDef(e.to).isJoin = true
			}
		}
	}
}

func (r *resolver) findAllJoins() {
	if r.frontiers == nil {
		r.frontiers = newFrontiers(r.dom)
	}
	for i := 0; i < len(r.defs); i++ {
		r.frontiers.visit(r.defs[i], func(join int32) { r.addDef(join).isJoin = true })
	}
}

func (r *resolver) findRegions() {
	slices.Sort(r.defs)
	nodes, regions, open := r.dom.nodes, append(r.regions[:0], region{}), append(r.open[:0], 0)
	closeUpTo := func(number int32) {
		for top := open[len(open)-1]; top != 0 && nodes[top].end <= number; top = open[len(open)-1] {
			open = open[:len(open)-1]
			regions = append(regions, region{nodes[top].end, open[len(open)-1]})
		}
	}
	for _, b := range r.defs {
		closeUpTo(b)
		open, regions = append(open, b), append(regions, region{b, b})
	}
	closeUpTo(int32(len(nodes)))
	r.regions, r.open = regions, open
}

func (r *resolver) atStart(b int32) *Value {
	const entry = 1
	if b <= entry {
		return r.zero()
	}
	if r.about(b).isJoin {
		return r.param(b)
	}
	return r.atEnd(r.dom.nodes[b].idom)
}

func (r *resolver) atEnd(b int32) *Value {
	def := b
	if !r.about(b).isDef {
		def = r.regions[sort.Search(len(r.regions), func(i int) bool { return r.regions[i].from > b })-1].def
	}
	switch {
	case def == 0:
		return r.zero()
	case r.seen[def].set != 0:
		return r.sets[r.seen[def].set-1]
	}
	return r.param(def)
}

func (r *resolver) zero() *Value { return r.dom.walk[0].fn.Zero(r.variable.typ) }

func (r *resolver) param(b int32) *Value {
	seen := &r.seen[b]
	if seen.param == 0 {
		param := r.dom.walk[b-1].AddParam(r.variable.typ)
		param.Name, r.params = r.variable.name, reuse.Append(r.params, param)
		seen.param = int32(len(r.params))
	}
	return r.params[seen.param-1]
}

package nir

import (
	"cmp"
	"slices"
	"sort"

	"github.com/morphc/morphc/internal/reuse"
)

// VarID numbers a variable of a [Vars], from 0.
type VarID int32

// Vars turns variables into SSA form. Record the sets and gets of each block in
// order, the blocks in any order, and call Resolve once the edges are final.
//
// A variable gets a parameter in a block of the iterated dominance frontier of
// its sets (Cytron et al., 1991), and only once a get needs it. So the cost
// follows the sets, gets and joins, not the blocks that lie between them. A
// variable that lives briefly costs little even where that frontier is long.
type Vars struct {
	fn      *Func
	vars    []variable
	visits  []int32 // by block id: how many blocks had been seen once it was; 0 if it has not been
	visited int32
	earlier map[varInBlock]int32 // index in the variable's known, for its first indexed
}

type variable struct {
	name    string
	typ     Type
	indexed int32
	known   []varValue // what it holds at the end of each block that sets or gets it
	reads   []varValue // the stand-ins for what it holds at the start of a block
}

type varValue struct {
	block   *Block
	value   *Value
	visited int32 // as in Vars, when this was added
	set     bool
}

type varInBlock struct {
	v     VarID
	block int32
}

// NewVars returns an empty set of variables for f.
func NewVars(f *Func) *Vars { return &Vars{fn: f} }

// Declare adds a variable. It holds zero wherever it has not been set.
func (s *Vars) Declare(name string, t Type) VarID {
	s.vars = reuse.Append(s.vars, variable{name: name, typ: t})
	return VarID(len(s.vars) - 1)
}

// Type returns the type of v.
func (s *Vars) Type(v VarID) Type { return s.vars[v].typ }

// Set records that v holds value from here on in b.
func (s *Vars) Set(v VarID, b *Block, value *Value) {
	if value.Name == "" && value.Def() != nil {
		value.Name = s.vars[v].name
	}
	known := s.at(v, b)
	known.value, known.set = value, true
}

// Get returns what v holds here in b. That may be a stand-in, which can be
// used as an operand, and which Resolve replaces.
func (s *Vars) Get(v VarID, b *Block) *Value {
	known := s.at(v, b)
	if known.value == nil {
		variable := &s.vars[v]
		known.value = newValue(0, variable.typ, kindRead, 0, nil)
		variable.reads = reuse.Append(variable.reads, *known)
	}
	return known.value
}

// maxSearched is how many of a variable's latest blocks are searched before the map is asked.
const maxSearched = 8

// at returns the entry of v for b. Blocks are mostly filled one after another,
// so the search ends at the first entry that is older than all of b's.
func (s *Vars) at(v VarID, b *Block) *varValue {
	variable, visit := &s.vars[v], s.visit(b)
	for i := len(variable.known) - 1; i >= 0 && variable.known[i].visited >= visit; i-- {
		if variable.known[i].block == b {
			return &variable.known[i]
		}
		if len(variable.known)-i == maxSearched {
			if found, ok := s.lookUp(v, b); ok {
				return &variable.known[found]
			}
			break
		}
	}
	variable.known = reuse.Append(variable.known, varValue{block: b, visited: s.visited})
	return &variable.known[len(variable.known)-1]
}

// visit returns the place of b in the order in which blocks were first seen.
func (s *Vars) visit(b *Block) int32 {
	for int(b.id) >= len(s.visits) {
		s.visits = reuse.Append(s.visits, 0)
	}
	if s.visits[b.id] == 0 {
		s.visited++
		s.visits[b.id] = s.visited
	}
	return s.visits[b.id]
}

// lookUp brings the map up to date with the entries of v, and finds that for b.
func (s *Vars) lookUp(v VarID, b *Block) (index int32, ok bool) {
	if s.earlier == nil {
		s.earlier = map[varInBlock]int32{}
	}
	for variable := &s.vars[v]; int(variable.indexed) < len(variable.known); variable.indexed++ {
		s.earlier[varInBlock{v, variable.known[variable.indexed].block.id}] = variable.indexed
	}
	index, ok = s.earlier[varInBlock{v, b.id}]
	return index, ok
}

// Resolve adds the block parameters and arguments, and replaces every stand-in.
// dom must describe the function as it is now.
func (s *Vars) Resolve(dom *DomTree) {
	r := resolver{fn: s.fn, dom: dom, seen: make([]seenBlock, s.fn.numBlocks)}
	for i := range s.vars {
		if len(s.vars[i].reads) > 0 {
			r.resolve(&s.vars[i])
		}
	}
	// A variable may have been set to the stand-in of another, so uses move last.
	for i := range s.vars {
		for _, read := range s.vars[i].reads {
			read.value.ReplaceUses(settle(read.value))
		}
	}
}

// settle follows a chain of stand-ins to the real value, and shortens the chain.
func settle(v *Value) *Value {
	real := v
	for real.kind == kindRead {
		real = real.described().owner.(*Value)
	}
	for v != real {
		next := v.described().owner.(*Value)
		v.described().owner, v = real, next
	}
	return real
}

// resolver places the parameters of one variable at a time.
type resolver struct {
	fn        *Func
	dom       *DomTree
	frontiers *frontiers  // made when first needed
	seen      []seenBlock // by block id

	variable *variable
	defs     []*Block // the blocks that set the variable or may need a parameter for it
	live     []*Block // those at whose start it is needed, while they are few
	regions  []region
	open     []*Block // for findRegions
	pending  []*Value // parameters that have no arguments yet
}

type seenBlock struct {
	variable              *variable // whom the other fields are about
	set, param            *Value
	isDef, isJoin, isLive bool
}

// region says that from a number of the dominator tree on, def is the nearest dominator in defs.
type region struct {
	from int32
	def  *Block
}

func (r *resolver) resolve(v *variable) {
	r.variable = v
	r.findSets()
	if r.findLive() {
		r.findLiveJoins()
	} else {
		r.findAllJoins()
	}
	r.findRegions()
	for _, read := range v.reads {
		read.value.described().owner = r.atStart(read.block)
	}
	for len(r.pending) > 0 {
		param := r.pending[len(r.pending)-1]
		r.pending = r.pending[:len(r.pending)-1]
		for _, e := range param.Block().Preds() {
			e.AddArgs(r.atEnd(e.From()))
		}
	}
}

// about returns what is known of the variable in b.
func (r *resolver) about(b *Block) *seenBlock {
	seen := &r.seen[b.id]
	if seen.variable != r.variable {
		*seen = seenBlock{variable: r.variable}
	}
	return seen
}

func (r *resolver) addDef(b *Block) *seenBlock {
	seen := r.about(b)
	if !seen.isDef {
		seen.isDef, r.defs = true, append(r.defs, b)
	}
	return seen
}

func (r *resolver) findSets() {
	r.defs = r.defs[:0]
	for _, known := range r.variable.known {
		if known.set && r.dom.Reachable(known.block) {
			r.addDef(known.block).set = known.value
		}
	}
}

// maxBriefLife is the most edges that a variable can be live on, and count as brief.
const maxBriefLife = 32

// findLive searches back from the gets to the sets, and reports whether that way is short.
func (r *resolver) findLive() (brief bool) {
	r.live = r.live[:0]
	mark := func(b *Block) {
		if seen := r.about(b); !seen.isLive && r.dom.Reachable(b) {
			seen.isLive, r.live = true, append(r.live, b)
		}
	}
	for _, read := range r.variable.reads {
		mark(read.block)
	}
	for i, edges := 0, 0; i < len(r.live); i++ {
		if edges += len(r.live[i].Preds()); edges > maxBriefLife {
			return false
		}
		for _, e := range r.live[i].Preds() {
			if r.about(e.From()).set == nil {
				mark(e.From())
			}
		}
	}
	return true
}

// findLiveJoins finds the part of the iterated frontier in which the variable is live.
func (r *resolver) findLiveJoins() {
	for i := 0; i < len(r.defs); i++ {
		for _, b := range r.live {
			if r.dom.hasInFrontier(r.defs[i], b) {
				r.addDef(b).isJoin = true
			}
		}
	}
}

func (r *resolver) findAllJoins() {
	if r.frontiers == nil {
		r.frontiers = newFrontiers(r.dom)
	}
	for i := 0; i < len(r.defs); i++ {
		r.frontiers.visit(r.defs[i], func(join *Block) { r.addDef(join).isJoin = true })
	}
}

func (r *resolver) findRegions() {
	nodes := r.dom.nodes
	slices.SortFunc(r.defs, func(a, b *Block) int { return cmp.Compare(nodes[a.id].enter, nodes[b.id].enter) })
	r.regions = append(r.regions[:0], region{})
	open := append(r.open[:0], nil)
	closeUpTo := func(number int32) {
		for top := open[len(open)-1]; top != nil && nodes[top.id].leave <= number; top = open[len(open)-1] {
			open = open[:len(open)-1]
			r.regions = append(r.regions, region{nodes[top.id].leave, open[len(open)-1]})
		}
	}
	for _, b := range r.defs {
		closeUpTo(nodes[b.id].enter)
		open = append(open, b)
		r.regions = append(r.regions, region{nodes[b.id].enter, b})
	}
	closeUpTo(r.fn.numBlocks + 1)
	r.open = open
}

func (r *resolver) atStart(b *Block) *Value {
	if !r.dom.Reachable(b) || b == r.fn.first {
		return r.fn.Zero(r.variable.typ)
	}
	if seen := &r.seen[b.id]; seen.variable == r.variable && seen.isJoin {
		return r.param(b)
	}
	return r.atEnd(r.dom.Idom(b))
}

func (r *resolver) atEnd(b *Block) *Value {
	number := r.dom.nodes[b.id].enter
	def := r.regions[sort.Search(len(r.regions), func(i int) bool { return r.regions[i].from > number })-1].def
	switch {
	case def == nil:
		return r.fn.Zero(r.variable.typ)
	case r.seen[def.id].set != nil:
		return r.seen[def.id].set
	}
	return r.param(def)
}

func (r *resolver) param(b *Block) *Value {
	seen := &r.seen[b.id]
	if seen.param == nil {
		seen.param = b.AddParam(r.variable.typ)
		seen.param.Name = r.variable.name
		r.pending = append(r.pending, seen.param)
	}
	return seen.param
}

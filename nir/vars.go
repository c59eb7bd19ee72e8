package nir

import (
	"cmp"
	"slices"
	"sort"
)

// Var is a variable that may be set many times; see [Vars].
type Var int32

// Vars turns variables into SSA form. Record the sets and gets of each block in
// order, the blocks in any order, and call Resolve once the edges are final.
//
// A variable gets a parameter in a block of the iterated dominance frontier of
// its sets (Cytron et al., 1991), and only once a get needs it. So the cost
// follows the sets, gets and parameters, not the blocks that lie between them.
type Vars struct {
	fn     *Func
	vars   []variable
	latest map[varInBlock]int32 // index in the variable's known
}

type variable struct {
	name  string
	typ   Type
	known []varValue // what it holds at the end of each block that sets or gets it
	reads []varValue // the stand-ins for what it holds at the start of a block
}

type varValue struct {
	block *Block
	value *Value
	set   bool
}

type varInBlock struct {
	v     Var
	block int32
}

// NewVars returns an empty set of variables for f.
func NewVars(f *Func) *Vars { return &Vars{fn: f, latest: map[varInBlock]int32{}} }

// Declare adds a variable. It holds zero wherever it has not been set.
func (s *Vars) Declare(name string, t Type) Var {
	s.vars = append(s.vars, variable{name: name, typ: t})
	return Var(len(s.vars) - 1)
}

// Type returns the type of v.
func (s *Vars) Type(v Var) Type { return s.vars[v].typ }

// Set records that v holds value from here on in b.
func (s *Vars) Set(v Var, b *Block, value *Value) {
	if value.Name == "" && value.kind == kindResult {
		value.Name = s.vars[v].name
	}
	*s.at(v, b) = varValue{b, value, true}
}

// Get returns what v holds here in b. That may be a stand-in, which can be
// used as an operand, and which Resolve replaces.
func (s *Vars) Get(v Var, b *Block) *Value {
	known := s.at(v, b)
	if known.value == nil {
		variable := &s.vars[v]
		known.value = &Value{typ: variable.typ, kind: kindRead}
		variable.reads = append(variable.reads, *known)
	}
	return known.value
}

func (s *Vars) at(v Var, b *Block) *varValue {
	variable := &s.vars[v]
	if n := len(variable.known); n > 0 && variable.known[n-1].block == b {
		return &variable.known[n-1]
	}
	i, ok := s.latest[varInBlock{v, b.id}]
	if !ok {
		i = int32(len(variable.known))
		s.latest[varInBlock{v, b.id}] = i
		variable.known = append(variable.known, varValue{block: b})
	}
	return &variable.known[i]
}

// Resolve adds the block parameters and arguments, and replaces every stand-in.
// dom must describe the function as it is now.
func (s *Vars) Resolve(dom *DomTree) {
	r := resolver{fn: s.fn, dom: dom, frontiers: dom.frontiers(), seen: make([]seenBlock, s.fn.numBlocks)}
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
		real = real.owner.(*Value)
	}
	for v != real {
		next := v.owner.(*Value)
		v.owner, v = real, next
	}
	return real
}

// resolver places the parameters of one variable at a time.
type resolver struct {
	fn        *Func
	dom       *DomTree
	frontiers [][]*Block
	seen      []seenBlock // by block id

	variable *variable
	defs     []*Block // the blocks that set the variable or may need a parameter for it
	regions  []region
	pending  []*Value // parameters that have no arguments yet
}

type seenBlock struct {
	variable   *variable // whom the other fields are about
	set, param *Value
	isJoin     bool
}

// region says that from a number of the dominator tree on, def is the nearest dominator in defs.
type region struct {
	from int32
	def  *Block
}

func (r *resolver) resolve(v *variable) {
	r.variable = v
	r.findDefs()
	r.findRegions()
	for _, read := range v.reads {
		read.value.owner = r.atStart(read.block)
	}
	for len(r.pending) > 0 {
		param := r.pending[len(r.pending)-1]
		r.pending = r.pending[:len(r.pending)-1]
		for _, e := range param.Block().preds {
			e.AddArgs(r.atEnd(e.From()))
		}
	}
}

func (r *resolver) findDefs() {
	r.defs = r.defs[:0]
	mark := func(b *Block) *seenBlock {
		seen := &r.seen[b.id]
		if seen.variable != r.variable {
			*seen = seenBlock{variable: r.variable}
			r.defs = append(r.defs, b)
		}
		return seen
	}
	for _, known := range r.variable.known {
		if known.set && r.dom.Reachable(known.block) {
			mark(known.block).set = known.value
		}
	}
	for i := 0; i < len(r.defs); i++ {
		for _, join := range r.frontiers[r.defs[i].id] {
			mark(join).isJoin = true
		}
	}
}

func (r *resolver) findRegions() {
	nodes := r.dom.nodes
	slices.SortFunc(r.defs, func(a, b *Block) int { return cmp.Compare(nodes[a.id].enter, nodes[b.id].enter) })
	r.regions = append(r.regions[:0], region{})
	open := []*Block{nil}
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

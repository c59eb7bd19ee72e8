package nir

import (
	"sync"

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
	fn   *Func
	vars []variable
	*varLog
}

type variable struct {
	name          string
	typ           Type
	isRead        bool
	last, indexed entryID // its latest entry, and the latest that is in the map
}

// varLog is the record of sets and gets.
type varLog struct {
	entries  []entry // the first is unused
	visits   []int32 // by block id: how many blocks had been seen once it was; 0 if it has not been
	visited  int32
	earlier  map[varInBlock]entryID
	standIns []Value // not yet handed out
	resolver
}

var varLogs = sync.Pool{New: func() any { return &varLog{entries: make([]entry, 1)} }}

// entry is about one variable in one block that sets or gets it.
type entry struct {
	value    *Value // what it holds at the end; once resolved, at the start
	standIn  *Value // for what it holds at the start, if that was asked; its id is the entry's
	block    int32
	visited  int32   // as in varLog, when this was added
	previous entryID // of the same variable
	set      bool
}

type entryID int32

type varInBlock struct {
	v     VarID
	block int32
}

// NewVars returns an empty set of variables for f.
func NewVars(f *Func) *Vars { return &Vars{fn: f, varLog: varLogs.Get().(*varLog)} }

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
	e := &s.entries[s.at(v, b)]
	e.value, e.set = value, true
}

// Get returns what v holds here in b. That may be a stand-in, which can be
// used as an operand, and which Resolve replaces.
func (s *Vars) Get(v VarID, b *Block) *Value {
	id := s.at(v, b)
	e := &s.entries[id]
	if e.value == nil {
		if len(s.standIns) == 0 {
			s.standIns = make([]Value, 16) // they all die together
		}
		e.standIn, s.standIns = &s.standIns[0], s.standIns[1:]
		e.standIn.id, e.standIn.typ, e.standIn.kind = int32(id), s.vars[v].typ, kindStandIn
		e.value, s.vars[v].isRead = e.standIn, true
	}
	return e.value
}

// maxSearched is how many of a variable's latest blocks are searched before the map is asked.
const maxSearched = 8

// at returns the entry of v for b. Blocks are mostly filled one after another,
// so the search ends at the first entry that is older than all of b's.
func (s *Vars) at(v VarID, b *Block) entryID {
	variable, visit := &s.vars[v], s.visit(b)
	for id, n := variable.last, 1; s.entries[id].visited >= visit; id, n = s.entries[id].previous, n+1 {
		if s.entries[id].block == b.id {
			return id
		}
		if n == maxSearched {
			if found := s.lookUp(v, b); found != 0 {
				return found
			}
			break
		}
	}
	s.entries = reuse.Append(s.entries, entry{block: b.id, visited: s.visited, previous: variable.last})
	variable.last = entryID(len(s.entries) - 1)
	return variable.last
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

// lookUp brings the map up to date with the entries of v, and returns that for b, or 0.
func (s *Vars) lookUp(v VarID, b *Block) entryID {
	if s.earlier == nil {
		s.earlier = map[varInBlock]entryID{}
	}
	variable := &s.vars[v]
	for id := variable.last; id != variable.indexed; id = s.entries[id].previous {
		s.earlier[varInBlock{v, s.entries[id].block}] = id
	}
	variable.indexed = variable.last
	return s.earlier[varInBlock{v, b.id}]
}

// Resolve adds the block parameters and arguments, and replaces every stand-in.
// dom must describe the function as it is now. After that, s is of no more use.
func (s *Vars) Resolve(dom *DomTree) {
	s.placeParams(s.vars, s.entries, dom)
	// A variable may have been set to the stand-in of another, so uses move last.
	for i := range s.entries {
		if standIn := s.entries[i].standIn; standIn != nil {
			standIn.ReplaceUses(s.settle(standIn))
		}
	}
	s.release()
	s.varLog = nil
}

// release leaves the memory for the next function, unless there is too much to keep.
func (l *varLog) release() {
	const maxKept = 1 << 15
	if len(l.entries) <= maxKept && len(l.seen) <= maxKept {
		clear(l.entries)
		l.entries, l.visits, l.visited, l.earlier = l.entries[:1], l.visits[:0], 0, nil
		varLogs.Put(l)
	}
}

// settle follows a chain of stand-ins to the real value, and shortens the chain.
func (s *Vars) settle(v *Value) *Value {
	real := v
	for s.isStandIn(real) {
		real = s.entries[real.id].value
	}
	for v != real {
		e := &s.entries[v.id]
		v, e.value = e.value, real
	}
	return real
}

// isStandIn is false of one from another function, which is left for the verifier to find.
func (s *Vars) isStandIn(v *Value) bool {
	return v.kind == kindStandIn && int(v.id) < len(s.entries) && s.entries[v.id].standIn == v
}

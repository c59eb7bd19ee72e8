package memory

import (
	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
)

const (
	wordSize = 8
	maxWords = 32 // of an object whose words are told apart
)

// kinID numbers a kin. Zero is none, which is the kin of null.
type kinID int32

// outside is the kin of all that code beyond the module may reach, and of whatever a number may hide.
const outside kinID = 1

// A kin is a set of objects and functions, such that no pointer may lead both to one of them and to any other.
type kin struct {
	parent kinID   // of the union-find forest; zero at a root, where the other fields count
	words  []kinID // what each word of the objects points to
	ports  []kinID // what the functions' parameters (even) and results (odd) point to
	needed uint32  // the words that are read, or that keep an object alive

	blurred bool // not every access is of one word at a constant offset, so words[0] stands for all
	static  bool // it has a symbol
}

// kinship divides a module's objects into kins, by Steensgaard's unification
// ("Points-to analysis in almost linear time", 1996) with a cell for each word.
type kinship struct {
	kins    []kin
	symbols []kinID // by id
	values  []kinID // of the function being read, by id
	pending [][2]kinID
	// sites are the allocations, loads and stores of the kins that were not yet blurred.
	sites []site
}

type site struct {
	in  *nir.Instr
	kin kinID
}

func newKinship(m *nir.Module) *kinship {
	k := &kinship{kins: []kin{outside: {blurred: true, words: []kinID{outside}}}, symbols: make([]kinID, m.NumSymbols())}
	for _, artifact := range m.Artifacts {
		nir.VisitFuncs(artifact.Value, k.expose)
	}
	for _, g := range m.Globals() {
		k.readGlobal(g)
	}
	for _, f := range m.Funcs() {
		if f.Linkage != nir.Internal {
			k.expose(f)
		}
		if f.Entry() != nil {
			k.readFunc(f)
		}
	}
	return k
}

func (k *kinship) expose(f *nir.Func) { k.unify(k.ofSymbol(f), outside) }

func (k *kinship) readGlobal(g *nir.Global) {
	id := k.ofSymbol(g)
	if g.Linkage != nir.Internal {
		k.unify(id, outside)
	}
	for _, reloc := range g.Relocs {
		target := k.ofSymbol(reloc.Target)
		if k.unify(k.cell(id, reloc.Offset, wordSize), target); reloc.Addend != 0 {
			k.blur(target)
		}
	}
	// The numbers in its data were there before any object, so none leads to one that is not static.
}

func (k *kinship) readFunc(f *nir.Func) {
	k.values = reuse.Zeroed(k.values, f.NumValues())
	self := k.ofSymbol(f)
	k.pass(self, f.Params(), 0)
	for in := range f.Instrs() {
		for _, e := range in.Edges() {
			for i, param := range e.To().Params() {
				k.tie(param, k.of(e.Arg(i)))
			}
		}
		if in.Op() == nir.OpReturn {
			k.pass(self, in.Args(), 1)
		} else {
			k.readInstr(in)
		}
	}
}

func (k *kinship) readInstr(in *nir.Instr) {
	switch in.Op() {
	case nir.OpEq, nir.OpNe:
	case nir.OpAlloc, nir.OpSlot:
		k.sites = reuse.Append(k.sites, site{in, k.of(in.Result())})
	case nir.OpLoad:
		k.access(in, in.Result(), true)
	case nir.OpStore:
		v := in.Arg(1)
		k.access(in, v, v.Type().IsPointer() && v.Block() != nil)
	case nir.OpSelect:
		k.tie(in.Result(), k.of(in.Arg(1)))
		k.tie(in.Result(), k.of(in.Arg(2)))
	case nir.OpPtrAdd:
		k.tie(in.Result(), k.of(in.Arg(0)))
		k.blur(k.of(in.Result()))
	case nir.OpMemCopy:
		k.unify(k.of(in.Arg(0)), k.of(in.Arg(1)))
		k.blur(k.of(in.Arg(0)))
	case nir.OpMemFill:
		k.blur(k.of(in.Arg(0)))
	case nir.OpCall:
		k.call(in, k.ofSymbol(in.Callee()), in.Args())
	case nir.OpCallIndirect:
		k.call(in, k.of(in.Arg(0)), in.Args()[1:])
	default: // whatever else takes or gives a pointer may do anything with it
		if in.Op() == nir.OpDomain {
			nir.VisitFuncs(in.Operation().Attrs, k.expose)
		} else if in.Op().Form() == nir.FormBinary {
			return
		}
		for i := range in.NumArgs() {
			k.tie(in.Arg(i), outside)
		}
		for _, result := range in.Results() {
			k.tie(result, outside)
		}
	}
}

// access notes that v is loaded or stored by in, and whether that makes its word needed.
func (k *kinship) access(in *nir.Instr, v *nir.Value, needed bool) {
	base := k.of(in.Arg(0))
	if base == 0 {
		return
	}
	switch cell := k.cell(base, in.Imm, v.Type().Size()); {
	case v.Type().IsPointer():
		k.tie(v, cell)
	case v.IsConst(), in.Op() == nir.OpLoad && in.Class != nir.AnyClass:
	default: // the number may be a pointer's bits
		k.unify(cell, outside)
	}
	if objects := k.root(base); !objects.blurred {
		if needed {
			objects.needed |= 1 << (in.Imm / wordSize)
		}
		k.sites = reuse.Append(k.sites, site{in, base})
	}
}

func (k *kinship) call(in *nir.Instr, callee kinID, args []*nir.Value) {
	if callee != 0 {
		k.pass(callee, args, 0)
		k.pass(callee, in.Results(), 1)
	}
}

// pass ties values to the parameters (side 0) or results (side 1) of functions.
func (k *kinship) pass(functions kinID, values []*nir.Value, side int) {
	for i, v := range values {
		root := k.find(functions)
		switch {
		case !mayPoint(v):
		case root == outside:
			k.tie(v, outside)
		default:
			port := entry(&k.kins[root].ports, 2*i+side)
			if *port == 0 {
				*port = k.of(v)
			}
			k.tie(v, *port)
		}
	}
}

// entry returns the place of element i, and lengthens the list if it has none.
func entry(list *[]kinID, i int) *kinID {
	if i >= len(*list) {
		*list = append(*list, make([]kinID, i+1-len(*list))...)
	}
	return &(*list)[i]
}

// cell returns the kin that some bytes of the objects point to.
func (k *kinship) cell(id kinID, offset, size int64) kinID {
	if offset < 0 || offset >= maxWords*wordSize || offset%wordSize+size > wordSize {
		k.blur(id)
	}
	word := int(offset / wordSize)
	if k.root(id).blurred {
		word = 0
	}
	cell := entry(&k.root(id).words, word)
	if *cell == 0 {
		*cell = k.newKin()
	}
	return *cell
}

func (k *kinship) newKin() kinID {
	k.kins = reuse.Append(k.kins, kin{})
	return kinID(len(k.kins) - 1)
}

// of returns the kin that v points to, or zero if it is null or a number.
func (k *kinship) of(v *nir.Value) kinID {
	switch {
	case !mayPoint(v):
		return 0
	case v.Symbol() != nil:
		return k.ofSymbol(v.Symbol())
	case k.values[v.ID()] == 0:
		k.values[v.ID()] = k.newKin()
	}
	return k.values[v.ID()]
}

func mayPoint(v *nir.Value) bool { return v.Type().IsPointer() && !v.IsConst() }

// tie says that v may point to the kin id. Most values thus need no kin of their own.
func (k *kinship) tie(v *nir.Value, id kinID) {
	if mayPoint(v) && v.Symbol() == nil && k.values[v.ID()] == 0 {
		k.values[v.ID()] = id
	} else {
		k.unify(k.of(v), id)
	}
}

func (k *kinship) ofSymbol(s nir.Symbol) kinID {
	id := k.symbols[s.ID()]
	if id == 0 {
		id = k.newKin()
		k.symbols[s.ID()], k.kins[id].static = id, true
	}
	return id
}

func (k *kinship) find(id kinID) kinID {
	for k.kins[id].parent != 0 {
		if above := k.kins[k.kins[id].parent].parent; above != 0 {
			k.kins[id].parent = above
		}
		id = k.kins[id].parent
	}
	return id
}

// root returns the kin that id is now part of. The pointer lasts until the next kin is made.
func (k *kinship) root(id kinID) *kin { return &k.kins[k.find(id)] }

func (k *kinship) blur(id kinID) {
	if id != 0 && !k.root(id).blurred {
		blurred := k.newKin()
		k.kins[blurred].blurred = true
		k.unify(id, blurred)
	}
}

// unify makes one kin of two, and so of all that they point to.
func (k *kinship) unify(a, b kinID) {
	if a == 0 || b == 0 {
		return
	}
	for k.pending = append(k.pending, [2]kinID{a, b}); len(k.pending) > 0; {
		pair := k.pending[len(k.pending)-1]
		k.pending = k.pending[:len(k.pending)-1]
		if a, b := k.find(pair[0]), k.find(pair[1]); a != b {
			k.absorb(min(a, b), max(a, b)) // so outside stays a root
		}
	}
}

func (k *kinship) absorb(into, from kinID) {
	to, gone := &k.kins[into], k.kins[from]
	k.kins[from] = kin{parent: into}
	words := gone.words
	if gone.blurred && !to.blurred {
		words, to.words = to.words, gone.words
	}
	to.needed, to.blurred, to.static = to.needed|gone.needed, to.blurred || gone.blurred, to.static || gone.static
	for i, cell := range words {
		if to.blurred {
			i = 0
		}
		k.join(entry(&to.words, i), cell)
	}
	for i, port := range gone.ports {
		if into == outside {
			k.join(&to.words[0], port)
		} else {
			k.join(entry(&to.ports, i), port)
		}
	}
}

// join makes a cell or port stand for id too.
func (k *kinship) join(place *kinID, id kinID) {
	if *place == 0 {
		*place = id
	} else if id != 0 {
		k.pending = append(k.pending, [2]kinID{*place, id})
	}
}

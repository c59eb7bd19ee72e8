package nir

import "unsafe"

// A large program has millions of instructions, so every word in one counts.
// This file has the economies, and nothing else uses package unsafe.

// A Value other than a stand-in is the first field of a larger struct, which its kind names:
// of an Instr for kindResult, and of a describedValue for the later kinds.
// So the commonest value needs no pointer to its owner.
type describedValue struct {
	Value
	description
}

type description struct {
	bits  uint64 // a constant's pattern, or the index of a result or parameter
	owner any    // the *Instr, *Block or Symbol
}

func newValue(id int32, t Type, kind valueKind, bits uint64, owner any) *Value {
	return &(&describedValue{Value{id: id, typ: t, kind: kind}, description{bits, owner}}).Value
}

// instr returns the instruction that holds v, which must be of kindResult.
func (v *Value) instr() *Instr { return (*Instr)(unsafe.Pointer(v)) }

// described returns the rest of v; nil for a stand-in or the first result of an instruction.
func (v *Value) described() *description {
	if v.kind <= kindResult {
		return nil
	}
	return &(*describedValue)(unsafe.Pointer(v)).description
}

// allocateInstr returns an empty instruction with room for some arguments. What
// most instructions need lies in one object, which spares the collector and the cache.
func allocateInstr(op Op, room int) *Instr {
	switch {
	case op == OpJump:
		jump := new(struct {
			Instr
			extra instrExtra
			edge  Edge
		})
		jump.setExtra(&jump.extra, &jump.edge, nil)
		return &jump.Instr
	case op == OpBranch:
		branch := new(struct {
			Instr
			extra   instrExtra
			yes, no Edge
			uses    [1]Use
		})
		branch.setExtra(&branch.extra, &branch.yes, &branch.no)
		branch.args.set(branch.uses[:0])
		return &branch.Instr
	case op == OpCall:
		call := new(struct {
			Instr
			extra instrExtra
		})
		call.setExtra(&call.extra, nil, nil)
		return &call.Instr
	case room == 1:
		unary := new(instrWith[[1]Use])
		unary.args.set(unary.uses[:0])
		return &unary.Instr
	case room == 2:
		binary := new(instrWith[[2]Use])
		binary.args.set(binary.uses[:0])
		return &binary.Instr
	}
	return new(Instr)
}

type instrWith[Uses any] struct {
	Instr
	uses Uses
}

func (in *Instr) setExtra(more *instrExtra, first, second *Edge) {
	in.more, more.storage = more, [2]*Edge{first, second}
	more.edges.set(more.storage[:0])
}

// newEdge returns an empty edge, which the caller adds to the edges.
func (more *instrExtra) newEdge() *Edge {
	if n := int(more.edges.len); n < len(more.storage) && more.storage[n] != nil && more.storage[n].from == nil {
		return more.storage[n]
	}
	return new(Edge)
}

// list is a slice in two words.
type list[T any] struct {
	first    *T
	len, cap uint32
}

func (l *list[T]) all() []T { return unsafe.Slice(l.first, l.len) }

// room is all, with the spare capacity.
func (l *list[T]) room() []T { return unsafe.Slice(l.first, l.cap)[:l.len] }

func (l *list[T]) set(s []T) { *l = list[T]{unsafe.SliceData(s), uint32(len(s)), uint32(cap(s))} }

func (l *list[T]) push(x T) { l.set(append(l.room(), x)) }

// pop removes the last element, and lets go of what it points to.
func (l *list[T]) pop() {
	clear(l.all()[l.len-1:])
	l.len--
}

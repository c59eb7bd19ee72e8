package morph

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

// variable is where a local lives: in SSA values, on the stack if a callee may
// see it, or on the heap if it may outlive its frame.
type variable struct {
	place kit.Place
	// cell, for a loop variable on the heap, holds its address, as each turn has its own.
	cell    nir.Var
	perTurn bool
}

// declare makes a new variable that holds value, or zero if that is nil.
func (f *function) declare(v *facts.Var, value kit.Value) {
	shape := f.shape(v.Type)
	var place kit.Place
	switch {
	case v.Escapes:
		place = f.OnHeap(v.Name, shape, f.p.variableClass(v.Type))
	case v.InMemory:
		place = f.OnStack(v.Name, shape, f.p.variableClass(v.Type))
	default:
		place = f.Variable(v.Name, shape)
	}
	if value == nil && place.Mem.Base == nil {
		value = f.ZeroOf(shape) // it may hold what an earlier turn of a loop left
	}
	if value != nil {
		f.Write(place, value)
	}
	f.vars[v] = variable{place: place}
}

// bindAddress makes v a name for a variable that lives elsewhere.
func (f *function) bindAddress(v *facts.Var, address *nir.Value) {
	f.vars[v] = variable{place: f.pointee(v.Type, address)}
}

// The name is a keyword, so no other variable has it.
func isThis(v *facts.Var) bool { return v.Name == "this" }

func (f *function) bindReceiver(method *facts.Func, this *nir.Value) {
	this.Name = "this"
	switch {
	case method.This == nil:
	case method.Owner.Kind == types.KindStruct:
		f.bindAddress(method.This, this)
	default:
		f.declare(method.This, kit.Value{this})
	}
}

// renewEachTurn returns the code that gives the next turn of a loop its own copy of v.
// Only a variable that escapes can tell.
func (f *function) renewEachTurn(v *facts.Var) (renew func()) {
	if !v.Escapes {
		return func() {}
	}
	cell := f.Declare(v.Name, nir.Ptr)
	keep := func() {
		f.Set(cell, f.vars[v].place.Mem.Base)
		f.vars[v] = variable{cell: cell, perTurn: true}
	}
	keep()
	return func() {
		f.declare(v, f.Read(f.placeOf(v)))
		keep()
	}
}

func (f *function) placeOf(v *facts.Var) kit.Place {
	if v.Global {
		return f.global(v)
	}
	local := f.vars[v]
	if local.perTurn {
		return f.pointee(v.Type, f.Get(local.cell))
	}
	return local.place
}

func (f *function) global(v *facts.Var) kit.Place {
	shape := f.shape(v.Type)
	g := f.p.globals[v]
	if g == nil {
		g = f.p.module.NewGlobal("global."+v.Name, max(shape.Size, 1), shape.Align)
		f.p.globals[v] = g
	}
	if v.InMemory {
		return f.pointee(v.Type, f.Addr(g))
	}
	return kit.At(shape, f.Addr(g), f.p.module.Class(g.Name()))
}

// sharedAtomic reports whether v is atomic, and another thread could see it.
func sharedAtomic(v *facts.Var) bool { return v.Atomic && (v.Global || v.Escapes) }

func (f *function) load(v *facts.Var) kit.Value {
	if known := f.knownConstant(v); known != nil {
		return f.constant(known)
	}
	place := f.placeOf(v)
	switch {
	case !sharedAtomic(v):
		return f.Read(place)
	case v.Type == types.Bool:
		return kit.Value{f.nonZero(f.AtomicLoad(nir.I8, place.Mem))}
	}
	return kit.Value{f.AtomicLoad(nir.I64, place.Mem)}
}

func (f *function) store(v *facts.Var, value kit.Value) {
	place := f.placeOf(v)
	switch {
	case !sharedAtomic(v):
		f.Write(place, value)
	case v.Type == types.Bool:
		f.AtomicStore(place.Mem, f.Convert(nir.OpZExt, value[0], nir.I8))
	default:
		f.AtomicStore(place.Mem, value[0])
	}
}

// update sets the atomic int v to `v op operand`, indivisibly.
func (f *function) update(v *facts.Var, op nir.Op, operand *nir.Value) {
	place := f.placeOf(v)
	switch {
	case !sharedAtomic(v):
		f.Write(place, kit.Value{f.Binary(op, f.Read(place)[0], operand)})
	case op == nir.OpAdd:
		f.AtomicUpdate(nir.OpAtomicAdd, place.Mem, operand)
	case op == nir.OpSub:
		f.AtomicUpdate(nir.OpAtomicAdd, place.Mem, f.Binary(nir.OpSub, f.I64(0), operand))
	default:
		retry, done := f.NewBlock("retry"), f.NewBlock("updated")
		f.FallTo(retry)
		old := f.AtomicLoad(nir.I64, place.Mem)
		seen := f.AtomicCAS(place.Mem, old, f.Binary(op, old, operand))
		f.Branch(f.Binary(nir.OpEq, seen, old), done, retry)
		f.SetBlock(done)
	}
}

func (f *function) nonZero(n *nir.Value) *nir.Value { return f.Binary(nir.OpNe, n, f.Zero(n.Type())) }

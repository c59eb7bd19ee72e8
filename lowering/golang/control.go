package golang

import (
	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// rt calls a function of the runtime, with its arguments and results flattened.
func (f *function) rt(name string, args ...*nir.Value) kit.Value {
	return f.Call(f.l.runtimeFunc(name), args...).Results()
}

// stop ends the block with a call of the runtime that does not return.
func (f *function) stop(name string, args ...*nir.Value) {
	f.rt(name, args...)
	f.Unreachable()
}

// require goes on only if ok holds. Otherwise it calls a function of the runtime that panics.
func (f *function) require(ok *nir.Value, name string, args ...*nir.Value) {
	f.Check(ok, func() { f.stop(name, args...) })
}

// nonNil returns the first word of v, and panics if that is nil.
func (f *function) nonNil(v ssa.Value) *nir.Value {
	p := f.scalar(v)
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.Global, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.MakeClosure, *ssa.MakeInterface:
		return p
	case *ssa.FreeVar:
		if v.Parent().Parent() != nil { // the address of a variable, and not a bound receiver
			return p
		}
	}
	if f.block != nil {
		if at := f.checked[v]; at != nil && at.Dominates(f.block) {
			return p
		}
		f.checked[v] = f.block
	}
	passed, failed := f.NewBlock("ok"), f.nilPanic[f.Handler]
	if failed == nil {
		here := f.Block()
		failed = f.NewBlock("nil")
		f.nilPanic[f.Handler] = failed
		f.SetBlock(failed)
		f.stop("panicNil")
		f.SetBlock(here)
	}
	f.Branch(f.NotNull(p), passed, failed)
	f.SetBlock(passed)
	return p
}

// choose runs yes if cond holds, and returns what that gives. Otherwise it returns no.
func (f *function) choose(cond *nir.Value, yes func() kit.Value, no kit.Value) kit.Value {
	then, join := f.NewBlock("then"), f.NewBlock("join")
	f.Branch(cond, then, join)
	f.Block().Succs()[1].AddArgs(no...)
	f.SetBlock(then)
	v := yes()
	f.Jump(join, v...)
	f.SetBlock(join)
	return addParams(join, nir.TypesOf(no))
}

func (f *function) null() *nir.Value { return f.Zero(nir.Ptr) }

// op is Binary, but folds constants. That spares passes the checks of constant indices.
func (f *function) op(op nir.Op, x, y *nir.Value) *nir.Value {
	if !x.IsConst() || !y.IsConst() {
		return f.Binary(op, x, y)
	}
	t := x.Type()
	if op.Form() == nir.FormCompare {
		t = nir.Bool
	}
	return f.Const(t, op.Evaluator()(x.Type(), t, x.Bits(), y.Bits()))
}

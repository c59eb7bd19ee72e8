package golang

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

func (f *function) makeChannel(v *ssa.MakeChan) kit.Value {
	elem := f.l.shape(elemOf(v.Type()))
	return f.rt("makeChannel", f.int64(v.Size), f.I64(elem.Size), f.Bool(elem.HasPointers))
}

// inbox returns a zeroed place for what a channel gives.
func (f *function) inbox(channel ssa.Value) kit.Place {
	return f.OnStack("received", f.l.shape(elemOf(channel.Type())), nir.AnyClass)
}

func (f *function) receive(v *ssa.UnOp) kit.Value {
	inbox := f.inbox(v.X)
	open := f.rt("receive", f.scalar(v.X), inbox.Mem.Base)[0]
	return f.setResults(v, v.CommaOk, f.Read(inbox), open)
}

func (f *function) selectStatement(v *ssa.Select) kit.Value {
	shape, count := f.l.shape(f.l.runtime.Type("selectCase").Type()), f.I64(int64(len(v.States)))
	cases := f.Slot(shape.Size * count.Int())
	var inboxes []kit.Place
	for i, state := range v.States {
		var value *nir.Value
		if state.Dir == types.SendOnly {
			value = f.spill(state.Send)
		} else {
			inboxes = append(inboxes, f.inbox(state.Chan))
			value = inboxes[len(inboxes)-1].Mem.Base
		}
		f.Write(f.Element(shape, cases, f.I64(int64(i)), nir.AnyClass), kit.Value{f.scalar(state.Chan), value, f.Bool(state.Dir == types.SendOnly)})
	}
	chosen := f.rt("choose", cases, count, count, f.Bool(v.Blocking))
	f.parts[v] = []kit.Value{chosen[:1], chosen[1:]}
	for _, inbox := range inboxes {
		f.parts[v] = append(f.parts[v], f.Read(inbox))
	}
	return nil
}

func (f *function) goStatement(instr *ssa.Go) {
	switch callee := instr.Call.Value; callee.(type) {
	case *ssa.Function, *ssa.Builtin, *ssa.MakeClosure:
	default:
		if !instr.Call.IsInvoke() {
			f.require(f.NotNull(f.scalar(callee)), "panicGoNil")
		}
	}
	f.rt("spawn", f.postpone(instr.Common(), f.null()))
}

package reduce

import (
	"slices"

	"github.com/morphc/morphc/nir"
)

// strategies go from the coarse to the fine. No edit undoes another, so reduction ends.
func strategies() []strategy {
	return []strategy{
		eachFunc(emptyBody),
		dropUnusedSymbols,
		eachInstr(keepOneEdge(0)),
		eachInstr(keepOneEdge(1)),
		eachInstr(dropCases),
		eachFunc(dropUnreachable),
		eachBlock(dropOrphan),
		eachInstr(dropInstr),
		eachInstr(forwardOperand(0)),
		eachInstr(forwardOperand(1)),
		eachInstr(forwardOperand(2)),
		eachBlock(dropParams),
		eachBlock(forwardParams),
		eachBlock(mergeWithPredecessor),
		eachBlock(bypass),
		eachInstr(stopAtJump),
		eachInstr(zeroOperands),
		eachInstr(dropPromises),
		dropUnusedSymbols,
		clearData,
	}
}

// offer adds an edit to a strategy's list.
type offer func(edit func())

func eachFunc(visit func(*nir.Func, offer)) strategy {
	return func(m *nir.Module) (edits []func()) {
		for _, f := range m.Funcs() {
			if f.Entry() != nil {
				visit(f, func(edit func()) { edits = append(edits, edit) })
			}
		}
		return edits
	}
}

func eachBlock(visit func(*nir.Block, offer)) strategy {
	return eachFunc(func(f *nir.Func, add offer) {
		for b := range f.Blocks() {
			if b != f.Entry() {
				visit(b, add)
			}
		}
	})
}

func eachInstr(visit func(*nir.Instr, offer)) strategy {
	return eachFunc(func(f *nir.Func, add offer) {
		for in := range f.Instrs() {
			visit(in, add)
		}
	})
}

func zeros(f *nir.Func, types []nir.Type) []*nir.Value {
	values := make([]*nir.Value, len(types))
	for i, t := range types {
		values[i] = f.Zero(t)
	}
	return values
}

func emptyBody(f *nir.Func, add offer) {
	if first := f.Entry().First(); first.IsTerminator() && len(first.Edges()) == 0 {
		return
	}
	add(func() {
		f.ClearBody()
		if b := nir.NewBuilder(f); f.Is(nir.NoReturn) {
			b.Trap(nir.Abort)
		} else {
			b.Return(zeros(f, f.Sig.Results)...)
		}
	})
}

func dropUnreachable(f *nir.Func, add offer) {
	dom := nir.NewDomTree(f)
	for b := range f.Blocks() {
		if !dom.Reachable(b) {
			add(func() { f.RemoveUnreachable() })
			return
		}
	}
}

// dropOrphan helps where some unreachable code has to stay.
func dropOrphan(b *nir.Block, add offer) {
	if len(b.Preds()) == 0 {
		add(b.Remove)
	}
}

// stopAtJump opens the cycles that are left when their branches have become jumps.
func stopAtJump(in *nir.Instr, add offer) {
	if b := in.Block(); in.Op() == nir.OpJump {
		add(func() {
			in.Remove()
			nir.AtEnd(b, in.Pos).Trap(nir.Abort)
		})
	}
}

// keepOneEdge makes a choice into a jump along edge i. A call goes on as if it returned or unwound.
func keepOneEdge(i int) func(*nir.Instr, offer) {
	return func(in *nir.Instr, add offer) {
		if in.Op() == nir.OpJump || i >= len(in.Edges()) {
			return
		}
		add(func() {
			if in.Edge(i).IsReturn() {
				in.DropUnwindEdge()
				return
			}
			for _, result := range in.Results() {
				result.ReplaceUses(in.Block().Func().Zero(result.Type()))
			}
			in.ReplaceWithJump(in.Edge(i))
		})
	}
}

func dropCases(in *nir.Instr, add offer) {
	if in.Op() == nir.OpSwitch {
		for _, e := range in.Edges()[1:] {
			add(func() { in.RemoveEdge(e) })
		}
	}
}

func dropInstr(in *nir.Instr, add offer) {
	f := in.Block().Func()
	if in.Op().IsTerminator() {
		return
	}
	add(func() {
		if in.HasUnwindEdge() {
			in.DropUnwindEdge()
		}
		in.ReplaceWith(zeros(f, nir.TypesOf(in.Results()))...)
	})
}

// forwardOperand replaces an instruction by its operand i.
func forwardOperand(i int) func(*nir.Instr, offer) {
	return func(in *nir.Instr, add offer) {
		if in.IsTerminator() || in.NumResults() != 1 || i >= in.NumArgs() || in.Arg(i).Type() != in.Result().Type() {
			return
		}
		add(func() { in.ReplaceWith(in.Arg(i)) })
	}
}

func replaceParam(p, with *nir.Value) {
	p.ReplaceUses(with)
	p.Block().RemoveParams(func(v *nir.Value) bool { return v == p })
}

func dropParams(b *nir.Block, add offer) {
	for _, p := range b.Params() {
		add(func() { replaceParam(p, b.Func().Zero(p.Type())) })
	}
}

// forwardParams replaces a parameter by one of its arguments.
func forwardParams(b *nir.Block, add offer) {
	for _, p := range b.Params() {
		if len(b.Preds()) > 0 {
			add(func() { replaceParam(p, b.Preds()[0].Arg(p.Index())) })
		}
	}
}

func mergeWithPredecessor(b *nir.Block, add offer) {
	if len(b.Preds()) != 1 || len(b.Params()) > 0 || b.Preds()[0].Instr().Op() != nir.OpJump || b.Preds()[0].From() == b {
		return
	}
	add(func() {
		into := b.Preds()[0].From()
		if into == b { // earlier merges have closed a cycle
			return
		}
		into.Terminator().Remove()
		for in := range b.Instrs() {
			in.MoveToEnd(into)
		}
		b.Remove()
	})
}

// bypass removes a block that only jumps on.
func bypass(b *nir.Block, add offer) {
	jump := b.First()
	if jump.Op() != nir.OpJump || len(b.Params()) > 0 || jump.Edge(0).To() == b || slices.ContainsFunc(b.Preds(), (*nir.Edge).IsReturn) {
		return
	}
	add(func() {
		if onward := jump.Edge(0); onward.To() != b {
			for _, e := range slices.Clone(b.Preds()) {
				e.Redirect(onward.To(), onward.Args()...)
			}
			b.Remove()
		}
	})
}

func zeroOperands(in *nir.Instr, add offer) {
	for use := range in.Operands() {
		if v := use.Value(); !v.IsInt(0) {
			add(func() { use.Set(in.Block().Func().Zero(v.Type())) })
		}
	}
}

func dropPromises(in *nir.Instr, add offer) {
	if in.Flags != 0 || in.Class != nir.AnyClass {
		add(func() { in.Flags, in.Class = 0, nir.AnyClass })
	}
	if len(in.Targets()) > 0 {
		add(func() { in.SetTargets(nil) })
	}
}

func clearData(m *nir.Module) (edits []func()) {
	for _, g := range m.Globals() {
		if len(g.Init) > 0 {
			edits = append(edits, func() { g.Init = nil })
		}
		if len(g.Relocs) > 0 {
			edits = append(edits, func() { g.Relocs = nil })
		}
	}
	for _, a := range m.Artifacts {
		edits = append(edits, func() { m.Artifacts = slices.DeleteFunc(m.Artifacts, func(b *nir.Artifact) bool { return a == b }) })
	}
	return edits
}

// dropUnusedSymbols offers each symbol that nothing else names.
func dropUnusedSymbols(m *nir.Module) (edits []func()) {
	used := usedSymbols(m)
	offerUnused := func(s nir.Symbol) {
		if !used[s] {
			edits = append(edits, func() { m.RemoveSymbols(func(other nir.Symbol) bool { return other == s }) })
		}
	}
	for _, g := range m.Globals() {
		offerUnused(g)
	}
	for _, f := range m.Funcs() {
		offerUnused(f)
	}
	return edits
}

func usedSymbols(m *nir.Module) map[nir.Symbol]bool {
	used := map[nir.Symbol]bool{}
	useFunc := func(f *nir.Func) { used[f] = true }
	for _, a := range m.Artifacts {
		nir.VisitFuncs(a.Value, useFunc)
	}
	for _, g := range m.Globals() {
		for _, r := range g.Relocs {
			used[r.Target] = true
		}
	}
	for _, f := range m.Funcs() {
		usedByOthers := used[f]
		for in := range f.Instrs() {
			useFunc(in.Callee())
			for _, target := range in.Targets() {
				useFunc(target)
			}
			if op := in.Operation(); op != nil {
				nir.VisitFuncs(op.Attrs, useFunc)
			}
			for use := range in.Operands() {
				used[use.Value().Symbol()] = true
			}
		}
		used[f] = usedByOthers
	}
	return used
}

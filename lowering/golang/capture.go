package golang

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// go/ssa captures every variable by its address. A closure here holds a copy of one that
// can no longer change, which saves an allocation, and a load each time the closure runs.

const (
	maxCopiedCapture = 4 * wordSize // bytes
	maxSearchedBlock = 1000         // instructions, so that the searches stay linear
)

// captureShapes gives the addresses of captured variables the class of closures, which nothing else writes.
func (l *lowerer) captureShapes(fn *ssa.Function) (shapes []*kit.Shape) {
	for _, v := range fn.FreeVars {
		if l.isCopied(v) {
			shapes = append(shapes, l.shape(elemOf(v.Type())))
		} else {
			shapes = append(shapes, pick(is[*types.Pointer](v.Type()), word, l.shape(v.Type())))
		}
	}
	return shapes
}

// captures returns what a new closure holds.
func (f *function) captures(v *ssa.MakeClosure) []kit.Value {
	values := f.valuesOf(v.Bindings)
	for i, free := range v.Fn.(*ssa.Function).FreeVars {
		if f.l.isCopied(free) {
			values[i] = f.Read(f.at(elemOf(free.Type()), values[i][0]))
		}
	}
	return values
}

// bindCaptures reads a function's closure. A copy gets a slot, as the body expects an address.
func (f *function) bindCaptures(address *nir.Value) {
	closure := f.l.closureAt(address, f.l.captureShapes(f.src))
	for i, v := range f.src.FreeVars {
		f.values[v] = f.Read(closure.Field(1 + i))
		if f.l.isCopied(v) {
			slot := f.OnStack(v.Name(), f.l.shape(elemOf(v.Type())), nir.AnyClass)
			f.Write(slot, f.values[v])
			f.values[v] = kit.Value{slot.Mem.Base}
		}
	}
}

// isCopied reports whether closures hold the value of a variable, and not its address.
func (l *lowerer) isCopied(free *ssa.FreeVar) bool {
	fn := free.Parent()
	if fn.Parent() == nil || len(*fn.Referrers()) != 1 {
		return false
	}
	closure, ok := (*fn.Referrers())[0].(*ssa.MakeClosure)
	if !ok {
		return false
	}
	switch v := closure.Bindings[slices.Index(fn.FreeVars, free)].(type) {
	case *ssa.FreeVar:
		return l.isCopied(v)
	case *ssa.Alloc:
		copied, known := l.copied[v]
		if !known {
			size := l.shape(elemOf(v.Type())).Size
			copied = size > 0 && size <= maxCopiedCapture && !l.shape(elemOf(v.Type())).IsLarge() && isFinal(v)
			l.copied[v] = copied
		}
		return copied
	}
	return false
}

// isFinal reports whether a variable is set only in the block that declares it, before any closure has it.
func isFinal(v *ssa.Alloc) bool {
	if len(v.Block().Instrs) > maxSearchedBlock {
		return false
	}
	var early []ssa.Instruction
	for _, instr := range v.Block().Instrs {
		if closure, ok := instr.(*ssa.MakeClosure); ok && slices.Contains(closure.Bindings, ssa.Value(v)) {
			break
		}
		if store, ok := instr.(*ssa.Store); ok && store.Addr == v {
			early = append(early, store)
		}
	}
	return isOnlyRead(v, early)
}

// isOnlyRead reports whether all that uses an address loads from it, but for the given stores.
func isOnlyRead(address ssa.Value, stores []ssa.Instruction) bool {
	for _, user := range *address.Referrers() {
		switch user := user.(type) {
		case *ssa.UnOp:
		case *ssa.Store:
			if user.Val == address || !slices.Contains(stores, ssa.Instruction(user)) {
				return false
			}
		case *ssa.MakeClosure:
			fn := user.Fn.(*ssa.Function)
			if fn.Parent() == nil || len(*fn.Referrers()) != 1 {
				return false
			}
			for i, bound := range user.Bindings {
				if bound == address && !isOnlyRead(fn.FreeVars[i], nil) {
					return false
				}
			}
		default:
			return false
		}
	}
	return true
}

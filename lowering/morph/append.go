package morph

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

// longText is the length from which a string that is being added to gets room to grow.
const longText = 64

// spareRoom is the unused end of the bytes that `s is s + more` last allocated.
// No string includes it and only this call of the method knows of it, so a string
// that ends where it starts can be continued there. A loop of such steps takes linear time.
type spareRoom struct{ start, size nir.Var }

type fieldOf struct {
	owner *types.Type
	index int
}

// holderOf returns what stands for the variable or field that e names, or nil.
// Two objects' fields have the same holder, which costs at most a copy.
func holderOf(e facts.Expr) any {
	switch e := e.(type) {
	case *facts.Ref:
		return e.Var
	case *facts.Field:
		return fieldOf{e.X.Type(), e.Index}
	}
	return nil
}

// assignedValue evaluates the right side of s.
func (f *function) assignedValue(s *facts.Assign) kit.Value {
	holder := holderOf(s.Place)
	joins := joinsOf(s.Value)
	if f.onContinue == nil || holder == nil || len(joins) == 0 || holderOf(joins[0].X) != holder {
		return f.expr(s.Value)
	}
	spare, known := f.spares[holder]
	if !known {
		if f.spares == nil {
			f.spares = map[any]spareRoom{}
		}
		spare = spareRoom{f.Declare("spare", nir.Ptr), f.Declare("room", nir.I64)}
		f.spares[holder] = spare
	}
	parts := f.joinedTexts(joins)
	return f.extend(spare, parts[0], parts[1:])
}

func (f *function) extend(spare spareRoom, head kit.Value, tails []kit.Value) kit.Value {
	added := tails[0][1]
	for _, tail := range tails[1:] {
		added = f.Binary(nir.OpAdd, added, tail[1])
	}
	bytes, length := f.Declare("bytes", nir.Ptr), f.Binary(nir.OpAdd, head[1], added)
	continues := f.Binary(nir.OpEq, f.PtrAdd(head[0], head[1]), f.Get(spare.start))
	f.IfElse(f.Binary(nir.OpAnd, continues, f.Binary(nir.OpSLe, added, f.Get(spare.size))), func() {
		f.Set(bytes, head[0])
	}, func() {
		grows := f.Binary(nir.OpAnd, continues, f.Binary(nir.OpSLe, f.I64(longText), length))
		capacity := f.Binary(nir.OpAdd, length, f.Select(grows, length, f.I64(0)))
		fresh := f.Alloc(capacity, nir.NoScan)
		f.MemCopy(fresh, head[0], head[1])
		f.Set(bytes, fresh)
		f.Set(spare.start, f.PtrAdd(fresh, head[1]))
		f.Set(spare.size, f.Binary(nir.OpSub, capacity, head[1]))
	})
	for _, tail := range tails {
		f.MemCopy(f.Get(spare.start), tail[0], tail[1])
		f.Set(spare.start, f.PtrAdd(f.Get(spare.start), tail[1]))
	}
	f.Set(spare.size, f.Binary(nir.OpSub, f.Get(spare.size), added))
	return kit.Value{f.Get(bytes), length}
}

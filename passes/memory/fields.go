package memory

import (
	"math/bits"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
)

// DeadFieldElimination takes out of objects the words that nothing reads, such as
// the class of an object that is never asked for it, and closes the gaps.
//
// Objects that one pointer may lead to get the same new layout. They keep theirs
// unless every access to them is in sight, at a constant offset from their start.
// A word stays if it may keep another object alive, perhaps for native code.
var DeadFieldElimination = passes.ForModule("core.dead_field_elimination", eliminateFields)

func eliminateFields(c *passes.Context, m *nir.Module) passes.Change {
	k, changed := newKinship(m), false
	for _, s := range k.sites {
		objects, f := k.root(s.kin), s.in.Block().Func()
		if !objects.blurred && !objects.static && layout(objects.needed).apply(c, s.in) {
			c.Changed(f, passes.Instrs)
			changed = true
		}
	}
	return passes.Listed.If(changed)
}

// layout has a bit for each word that stays.
type layout uint32

// bytesBefore returns the room that the words in front of a word now take.
func (l layout) bytesBefore(word int64) int64 {
	return wordSize * int64(bits.OnesCount64(uint64(l)&(1<<min(word, maxWords)-1)))
}

// size is never zero for an object that had bytes, so that it keeps an address of its own.
func (l layout) size(old int64) int64 {
	if old <= wordSize {
		return old
	}
	return min(old, max(wordSize, l.bytesBefore((old-1)/wordSize+1)))
}

// apply fits an allocation or access to the layout, and reports whether that changed it.
func (l layout) apply(c *passes.Context, in *nir.Instr) bool {
	old := in.Imm
	switch word := old / wordSize; {
	case in.Op() == nir.OpAlloc:
		return l.shrink(c, in)
	case in.Op() == nir.OpSlot:
		in.Imm = l.size(old)
	case l&(1<<word) == 0:
		in.Remove()
		return true
	default:
		in.Imm = l.bytesBefore(word) + old%wordSize
	}
	return in.Imm != old
}

func (l layout) shrink(c *passes.Context, alloc *nir.Instr) bool {
	f, old := alloc.Block().Func(), alloc.Arg(0)
	if !old.IsConst() || l.size(old.Int()) == old.Int() {
		return false
	}
	size := l.size(old.Int())
	c.Remark(f, alloc.Pos, "allocation of %d bytes cut to %d: nothing reads the rest", old.Int(), size)
	alloc.SetArg(0, f.Int(old.Type(), size))
	return true
}

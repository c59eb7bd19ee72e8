// Package edit holds the changes to NIR that several passes make.
package edit

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
)

// Sweeper removes instructions that an edit has left unused. The zero value is ready.
type Sweeper struct{ suspects []*nir.Instr }

// SuspectArgs notes the arguments of in, which is about to change or go.
func (s *Sweeper) SuspectArgs(in *nir.Instr) {
	for i := range in.NumArgs() {
		if def := in.Arg(i).Def(); def != nil {
			s.suspects = append(s.suspects, def)
		}
	}
}

// Sweep removes the suspects that are unused and have no effect, then what only they used.
func (s *Sweeper) Sweep() {
	for len(s.suspects) > 0 {
		in := s.suspects[len(s.suspects)-1]
		s.suspects = s.suspects[:len(s.suspects)-1]
		if in.Block() != nil && !in.HasUses() && in.Removable() {
			s.SuspectArgs(in)
			in.Remove()
		}
	}
}

// RemoveUnreachable deletes the blocks that no path reaches. Going
// by the dominator tree, which stays true, it seldom costs a search.
func RemoveUnreachable(c *passes.Context, f *nir.Func) passes.Change {
	return passes.Instrs.If(c.Dom(f).RemoveUnreachable())
}

// Taken returns the edge that a branch or switch takes when its operand is the constant v.
func Taken(in *nir.Instr, v *nir.Value) *nir.Edge {
	if in.Op() == nir.OpBranch {
		return in.Edge(int(1 - v.Bits()))
	}
	for _, e := range in.Edges()[1:] {
		if e.Case == v.Bits() {
			return e
		}
	}
	return in.Edge(0)
}

// IsChoice reports whether in is a branch or a switch.
func IsChoice(in *nir.Instr) bool { return in.Op() == nir.OpBranch || in.Op() == nir.OpSwitch }

// Size returns the number of instructions in blocks, but stops counting once it is above limit.
func Size(limit int, blocks ...*nir.Block) (size int) {
	for _, b := range blocks {
		for in := b.First(); in != nil; in = in.Next() {
			if size++; size > limit {
				return size
			}
		}
	}
	return size
}

package golang

import (
	"go/token"

	"golang.org/x/tools/go/ssa"
)

// isUnused reports whether v is needed by no code that can run. Leaving it out keeps what it refers to dead.
func (f *function) isUnused(v ssa.Value) bool {
	for _, user := range *v.Referrers() {
		if f.blocks[user.Block().Index] == nil && user.Block() != f.src.Recover {
			continue
		}
		switch user := user.(type) {
		case *ssa.MakeInterface, *ssa.ChangeType, *ssa.MakeClosure:
			if !f.isUnused(user.(ssa.Value)) {
				return false
			}
		case *ssa.Call:
			if user.Call.Value == v || !f.l.doesNothing(user.Common()) {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// onlyUser returns the one instruction that uses v, or nil.
func onlyUser(v ssa.Value) ssa.Instruction {
	if users := v.Referrers(); users != nil && len(*users) == 1 {
		return (*users)[0]
	}
	return nil
}

// promptUser returns the only user of the current instruction v if no memory changes before it runs, or else nil.
func (f *function) promptUser(v ssa.Value) ssa.Instruction {
	const farthest = 16
	user := onlyUser(v)
	for _, instr := range f.rest[:min(len(f.rest), farthest)] {
		if instr == user {
			return user
		}
		if !writesNothing(instr) {
			break
		}
	}
	return nil
}

func writesNothing(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.UnOp:
		return instr.Op != token.ARROW
	case *ssa.BinOp, *ssa.Field, *ssa.FieldAddr, *ssa.Index, *ssa.IndexAddr, *ssa.Slice, *ssa.Convert, *ssa.ChangeType, *ssa.Extract:
		return true
	}
	return false
}

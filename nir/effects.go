package nir

import "strings"

// Effects is the set of things that an instruction may do besides giving its results.
// This file alone answers whether one may be removed, moved or merged.
type Effects uint8

// The effects. Running out of stack or memory is none of them: passes may change when it happens.
const (
	Reads     Effects = 1 << iota // reads memory
	Writes                        // writes memory
	Allocates                     // gives a result that differs each time, such as a new address
	Traps                         // may end the program
	Unwinds                       // may leave by an unwind edge
	Diverges                      // may never finish
	IO                            // acts on the world, or on state that NIR cannot address
	Syncs                         // orders memory accesses with other threads

	Pure       Effects = 0
	AllEffects         = ^Pure

	// Observable are the effects that matter even if no result is used.
	Observable = AllEffects &^ (Reads | Allocates)
)

var effectNames = [...]string{"reads", "writes", "allocates", "traps", "unwinds", "diverges", "io", "syncs"}

// Has reports whether e includes any of some.
func (e Effects) Has(some Effects) bool { return e&some != 0 }

// String lists the effects, as in "reads, traps"; it is empty for Pure.
func (e Effects) String() string {
	var list []string
	for i, name := range effectNames {
		if e.Has(1 << i) {
			list = append(list, name)
		}
	}
	return strings.Join(list, ", ")
}

// Effects returns what in may do, going by declarations alone.
func (in *Instr) Effects() Effects {
	switch {
	case in.op == OpCall:
		return in.more.callee.Effects
	case in.op == OpDomain:
		return in.Operation().Family.Effects | in.freshResults()
	case in.op.IsDivision() && (in.Is(NonZero) || in.dividesByConstant()):
		return Pure
	}
	return ops[in.op].effects
}

// A manifest cannot say that a returned handle is shared, so each counts as new.
func (in *Instr) freshResults() Effects {
	for _, result := range in.Results() {
		if result.typ.IsPointer() {
			return Allocates
		}
	}
	return Pure
}

func (in *Instr) dividesByConstant() bool { return in.Arg(1).IsConst() && in.Arg(1).Bits() != 0 }

// Removable reports whether in may be deleted when its results are unused.
func (in *Instr) Removable() bool { return !in.IsTerminator() && !in.Effects().Has(Observable) }

// Mergeable reports whether in may take the results of an equal instruction that
// dominates it. A division may: if the first did not trap, neither would the second.
func (in *Instr) Mergeable() bool {
	return !in.IsTerminator() && (in.op.IsDivision() || in.Effects() == Pure)
}

// Speculatable reports whether in may also run where it would not have.
// A call may not: even a pure function can rely on what its caller has checked.
func (in *Instr) Speculatable() bool {
	if in.op.IsDivision() {
		return in.dividesByConstant() && (!in.Is(NoOverflow) || !in.Arg(1).IsInt(-1))
	}
	return !in.op.IsTerminator() && ops[in.op].effects == Pure
}

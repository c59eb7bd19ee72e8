// Package text reads and writes NIR as text.
//
//	func @abs(%n: i32) -> i32 {
//	entry:
//		%negative = slt %n, 0
//		br %negative, flip, done(%n)
//	flip:
//		%flipped = sub 0, %n
//		jump done(%flipped)
//	done(%result: i32):
//		ret %result
//	}
//
// Parsing what [Print] wrote gives the same module, except that a name which
// repeats within a function gains a suffix. docs/nir.md has the grammar.
package text

import "github.com/morphc/morphc/nir"

// Version is the number of the format, which [Print] writes on the first line.
const Version = 1

// word pairs a keyword with what it stands for.
type word[T any] struct {
	text  string
	value T
}

var (
	flagWords = []word[nir.Flags]{
		{"noscan", nir.NoScan}, {"fixedoffsets", nir.FixedOffsets},
		{"nonzero", nir.NonZero}, {"nooverflow", nir.NoOverflow}, {"nonnegative", nir.NonNegative},
	}
	attrWords    = []word[nir.FuncAttrs]{{"cold", nir.Cold}, {"noreturn", nir.NoReturn}, {"noinline", nir.NoInline}, {"parallel", nir.Parallel}}
	linkageWords = []word[nir.Linkage]{{"export", nir.Exported}, {"import", nir.Imported}}
)

// subjects returns the range of operands that have the type which op works on.
// A literal among them takes its type from the others.
func subjects(op nir.Op, operands int) (from, to int) {
	switch op.Form() {
	case nir.FormUnary, nir.FormBinary, nir.FormCompare, nir.FormConvert, nir.FormSwitch:
		return 0, operands
	case nir.FormSelect, nir.FormStore, nir.FormUpdate:
		return min(1, operands), operands
	}
	return 0, 0
}

// givesSubject reports whether the result of op has the type that op works on.
func givesSubject(op nir.Op) bool {
	form := op.Form()
	return form == nir.FormUnary || form == nir.FormBinary || form == nir.FormSelect || form == nir.FormUpdate
}

// fixedOperands returns the types of the leading operands that are the same wherever op is used.
func fixedOperands(op nir.Op) []nir.Type {
	switch op.Form() {
	case nir.FormSelect, nir.FormBranch:
		return []nir.Type{nir.Bool}
	case nir.FormPtrAdd:
		return []nir.Type{nir.Ptr, nir.I64}
	case nir.FormAlloc:
		return []nir.Type{nir.I64}
	case nir.FormLoad, nir.FormStore, nir.FormUpdate, nir.FormCallIndirect:
		return []nir.Type{nir.Ptr}
	case nir.FormMemCopy:
		return []nir.Type{nir.Ptr, nir.Ptr, nir.I64}
	case nir.FormMemFill:
		return []nir.Type{nir.Ptr, nir.I8, nir.I64}
	}
	return nil
}

package nir

import (
	"errors"
	"fmt"
	"slices"
)

// typeSet has a bit for each built-in type, and one for all opaque types.
type typeSet uint16

const (
	bools    typeSet = 1 << Bool
	ints     typeSet = 1<<I8 | 1<<I16 | 1<<I32 | 1<<I64
	floats   typeSet = 1<<F32 | 1<<F64
	pointers typeSet = 1<<Ptr | 1<<firstOpaque
	anyType          = bools | ints | floats | pointers
)

func (s typeSet) has(t Type) bool { return s&(1<<min(t, firstOpaque)) != 0 }

// maxSlotSize is the size in bytes of the largest stack slot.
const maxSlotSize = 1 << 30

// checkTypes says what is wrong with the arguments and results of in, which belongs to f.
func (in *Instr) checkTypes(f *Func) error {
	var storage [4][8]Type
	args, results := storage[0][:0], storage[1][:0]
	for i := range in.NumArgs() {
		if args = append(args, typeOf(in.Arg(i))); args[i] == Void {
			return fmt.Errorf("operand %d is not a value", i+1)
		}
	}
	for i, result := range in.Results() {
		if results = append(results, result.typ); result.typ == Void {
			return fmt.Errorf("result %d is void", i+1)
		}
	}
	want, subject, err := in.signature(f, storage[2][:0], storage[3][:0])
	switch accepted := ops[in.op].from; {
	case err != nil:
		return err
	case accepted != 0 && len(args) == len(want.Params) && !accepted.has(subject):
		return fmt.Errorf("it does not work on %s", f.module.TypeName(subject))
	case !slices.Equal(args, want.Params):
		return f.module.mismatch("operand", args, want.Params)
	case !slices.Equal(results, want.Results):
		return f.module.mismatch("result", results, want.Results)
	}
	return in.checkImmediates(f.module)
}

// signature appends the types that in should have to params and results.
// The subject is the type that the op works on, which the others follow from.
func (in *Instr) signature(f *Func, params, results []Type) (sig Signature, subject Type, err error) {
	arg := func(i int) Type {
		if i < in.NumArgs() {
			return in.Arg(i).typ
		}
		return Void
	}
	t := arg(0)
	switch in.op.Form() {
	case FormUnary:
		params, results = append(params, t), append(results, t)
	case FormBinary:
		params, results = append(params, t, t), append(results, t)
	case FormCompare:
		params, results = append(params, t, t), append(results, Bool)
	case FormConvert:
		params, results = append(params, t), append(results, in.value.typ)
	case FormSelect:
		t = arg(1)
		params, results = append(params, Bool, t, t), append(results, t)
	case FormPtrAdd:
		params, results = append(params, Ptr, I64), append(results, Ptr)
	case FormSlot:
		results = append(results, Ptr)
	case FormAlloc:
		params, results = append(params, I64), append(results, Ptr)
	case FormLoad:
		t = in.value.typ
		params, results = append(params, Ptr), append(results, t)
	case FormStore:
		t = arg(1)
		params = append(params, Ptr, t)
	case FormUpdate:
		t = arg(1)
		params, results = append(params, Ptr, t), append(results, t)
		if in.op == OpAtomicCAS {
			params = append(params, t)
		}
	case FormMemCopy:
		params = append(params, Ptr, Ptr, I64)
	case FormMemFill:
		params = append(params, Ptr, I8, I64)
	case FormCall:
		if in.more == nil || in.more.callee == nil {
			return sig, t, errors.New("it names no function")
		}
		return in.more.callee.Sig, t, nil
	case FormCallIndirect:
		sig = in.CallSignature()
		return Signature{append(append(params, Ptr), sig.Params...), sig.Results}, t, nil
	case FormDomain:
		if op := in.Operation(); op == nil || op.Family == nil {
			return sig, t, errors.New("it names no family")
		}
		return Signature{TypesOf(in.Args()), TypesOf(in.Results())}, t, nil
	case FormBranch:
		params = append(params, Bool)
	case FormSwitch:
		params = append(params, t)
	case FormReturn:
		params = f.Sig.Results
	case FormJump, FormTrap, FormStop:
	default:
		return sig, t, errors.New("it has no op")
	}
	return Signature{params, results}, t, nil
}

// CallSignature returns the signature that an indirect call expects of its target.
func (in *Instr) CallSignature() Signature {
	return Signature{TypesOf(in.Args()[min(1, in.NumArgs()):]), TypesOf(in.Results())}
}

// TypesOf returns the type of each value.
func TypesOf(values []*Value) []Type {
	types := make([]Type, len(values))
	for i, v := range values {
		types[i] = v.typ
	}
	return types
}

// mismatch describes the first difference between two lists of types that are not equal.
func (m *Module) mismatch(what string, got, want []Type) error {
	if len(got) != len(want) {
		return fmt.Errorf("it has %d %ss but needs %d", len(got), what, len(want))
	}
	i := 0
	for got[i] == want[i] {
		i++
	}
	return fmt.Errorf("%s %d is %s but must be %s", what, i+1, m.TypeName(got[i]), m.TypeName(want[i]))
}

// possibleFlags returns the promises that mean something on in.
func (in *Instr) possibleFlags() Flags {
	switch {
	case in.op == OpAlloc:
		return NoScan | FixedOffsets
	case in.op.IsDivision():
		return NonZero | NoOverflow
	case in.op == OpLoad && in.value.typ.IsInt():
		return NonNegative
	}
	return 0
}

func (in *Instr) checkImmediates(m *Module) error {
	if in.Flags&^in.possibleFlags() != 0 {
		return errors.New("it has a flag that is for another kind of instruction")
	}
	switch in.op.Form() {
	case FormConvert:
		if from, to := in.Arg(0).typ, in.value.typ; !in.op.Converts(from, to) {
			return fmt.Errorf("it cannot make %s from %s", m.TypeName(to), m.TypeName(from))
		}
	case FormSlot:
		if in.Imm < 0 || in.Imm > maxSlotSize {
			return fmt.Errorf("size %d is not between 0 and %d", in.Imm, maxSlotSize)
		}
	case FormTrap:
		if in.Imm < 0 || in.Imm >= int64(NumTrapKinds) {
			return fmt.Errorf("there is no trap of kind %d", in.Imm)
		}
	case FormCallIndirect:
		sig := in.CallSignature()
		if i := slices.IndexFunc(in.Targets(), func(f *Func) bool { return !f.Sig.Equal(sig) }); i >= 0 {
			return fmt.Errorf("target @%s has another signature", in.Targets()[i].name)
		}
	}
	return nil
}

// Converts reports whether the conversion op can make a value of type to from one of type from.
func (op Op) Converts(from, to Type) bool {
	if !ops[op].from.has(from) || !ops[op].to.has(to) {
		return false
	}
	switch op {
	case OpTrunc:
		return to.Bits() < from.Bits()
	case OpZExt, OpSExt:
		return to.Bits() > from.Bits()
	case OpBitcast:
		return from != to && from.Bits() == to.Bits() && from.IsPointer() == to.IsPointer()
	}
	return true
}

package morph

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

var floatPrimitives = map[string]nir.Op{
	"SquareRoot": nir.OpFSqrt, "RoundDown": nir.OpFFloor, "RoundUp": nir.OpFCeil, "RoundNearest": nir.OpFRound,
}

// primitive lowers a call of a method that the library declares without a body.
// The library's primitives.mx says what each does.
func (f *function) primitive(method *facts.Func, args []kit.Value) kit.Value {
	if len(method.TypeArgs) > 0 {
		return f.genericPrimitive(method.Name, method.TypeArgs[0], args)
	}
	if op, ok := floatPrimitives[method.Name]; ok {
		return kit.Value{f.Unary(op, args[0][0])}
	}
	switch method.Name {
	case "AddressNumber":
		return kit.Value{f.Convert(nir.OpPtrToInt, args[0][0], nir.I64)}
	case "OutOfMemory":
		f.outOfMemory()
	case "Bytes", "ContextOf", "HeldType":
		return args[0][:1]
	case "MakeString":
		return kit.Value{args[0][0], args[1][0]}
	case "Word":
		return kit.Value{f.Load(nir.I64, f.element(types.Byte, args[0][0], args[1][0]).Mem)}
	case "HalfWord":
		return kit.Value{f.Convert(nir.OpZExt, f.Load(nir.I32, f.element(types.Byte, args[0][0], args[1][0]).Mem), nir.I64)}
	case "TrailingZeros":
		return kit.Value{f.Unary(nir.OpCtz, args[0][0])}
	case "Seldom":
		f.Block().Func().Attrs |= nir.Cold
	case "HeldKind":
		return kit.Value{f.Convert(nir.OpTrunc, f.Binary(nir.OpAnd, args[0][dynamicType], f.I64(1<<heldKindBits-1)), nir.I32)}
	case "SameHeld":
		return f.sameHeld(args[0], args[1])
	case "CloneObject":
		return f.cloneObject(args[0])
	case "DetachObject":
		f.detachObject(args[0], args[1])
	case "Unwind":
		f.Unwind()
	case "FileName":
		return f.fileName(args[0][0])
	case "NoticeRaised":
		f.callIfAny(&f.p.raises, "AdoptRaised")
	case "NewError":
		return f.newError(args[0], args[1])
	case "CodeOf":
		return kit.Value{f.CodeOf(args[0][0])}
	default:
		panic("the library declares the unknown primitive " + method.Name)
	}
	return nil
}

func (f *function) genericPrimitive(name string, t *types.Type, args []kit.Value) kit.Value {
	shape, x := f.shape(t), args[0]
	switch name {
	case "Allocate":
		return kit.Value{f.allocate(shape, x[0])}
	case "Element":
		return f.Read(f.element(t, x[0], args[1][0]))
	case "SetElement":
		f.Write(f.element(t, x[0], args[1][0]), args[2])
	case "Advance":
		return kit.Value{f.Address(f.element(t, x[0], args[1][0]))}
	case "CopyElements":
		f.MemCopy(x[0], args[1][0], f.Scale(shape, args[2][0]))
	case "ClearElements":
		f.MemFill(x[0], f.Zero(nir.I8), f.Scale(shape, args[1][0]))
	case "Magnitude":
		if t.IsFloating() {
			return kit.Value{f.Unary(nir.OpFAbs, x[0])}
		}
		return kit.Value{f.Select(f.Binary(nir.OpSLt, x[0], f.I64(0)), f.Binary(nir.OpSub, f.I64(0), x[0]), x[0])}
	case "IsNaN":
		if t.IsFloating() {
			return kit.Value{f.Binary(nir.OpFNe, x[0], x[0])}
		}
		return kit.Value{f.Bool(false)}
	case "HashOf":
		if t == types.String {
			return f.library("HashText", x)
		}
		return f.library("HashNumber", kit.Value{f.number(x[0], t, types.Int)})
	case "DeepCopy":
		return f.deepCopy(x, args[1], t)
	default:
		panic("the library declares the unknown primitive " + name)
	}
	return nil
}

// maxAllocation is more than any machine has, and small enough that no size overflows.
const maxAllocation = 1 << 56

func (f *function) allocate(shape *kit.Shape, count *nir.Value) *nir.Value {
	if shape.Size > 1 {
		f.Check(f.Below(count, f.I64(maxAllocation/shape.Size)), f.outOfMemory)
	}
	return f.Alloc(f.Scale(shape, count), shape.AllocFlags())
}

// outOfMemory stops the program as the allocator does: without a line, which would be the library's.
func (f *function) outOfMemory() {
	pos := f.Pos
	f.Pos = nir.Pos{}
	f.Trap(nir.OutOfMemory)
	f.Pos = pos
}

func (f *function) fileName(number *nir.Value) kit.Value {
	if f.p.files == nil {
		f.p.files = f.p.module.NewGlobal("morph.files", 0, 1)
	}
	return f.Read(f.element(types.String, f.Addr(f.p.files), number))
}

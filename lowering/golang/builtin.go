package golang

import (
	"fmt"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// builtinName returns "" for a call of anything else.
func builtinName(c *ssa.CallCommon) string {
	if builtin, ok := c.Value.(*ssa.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

func (f *function) builtin(name string, c *ssa.CallCommon) kit.Value {
	args := c.Args
	switch name {
	case "len", "cap":
		return f.length(args[0], name == "cap")
	case "append":
		return f.append(args[0], args[1])
	case "copy":
		return f.copy(args[0], args[1])
	case "clear":
		f.clearAll(args[0])
	case "delete":
		f.rt("mapDelete", f.mapType(args[0].Type()), f.scalar(args[0]), f.spill(args[1]))
	case "close":
		f.rt("closeChannel", f.scalar(args[0]))
	case "min", "max":
		result := f.value(args[0])
		for _, arg := range args[1:] {
			result = f.extreme(args[0].Type(), result, f.value(arg), name == "max")
		}
		return result
	case "complex":
		return kit.Value{f.scalar(args[0]), f.scalar(args[1])}
	case "real", "SliceData", "StringData":
		return f.value(args[0])[:1]
	case "imag":
		return f.value(args[0])[1:]
	case "print", "println":
		f.print(args, name == "println")
	case "panic":
		f.rt("gopanic", f.value(args[0])...)
	case "recover":
		return f.rt("gorecover", f.offered)
	case "Add":
		return kit.Value{f.PtrAdd(f.scalar(args[0]), f.int64(args[1]))}
	case "Slice":
		data, length := f.scalar(args[0]), f.int64(args[1])
		f.rt("checkUnsafeSlice", data, length, f.I64(f.l.shape(elemOf(args[0].Type())).Size))
		return kit.Value{data, length, length}
	case "String":
		text := kit.Value{f.scalar(args[0]), f.int64(args[1])}
		f.rt("checkUnsafeString", text...)
		return text
	case "ssa:deferstack":
		return f.deferList()
	case "ssa:wrapnilchk":
		f.require(f.NotNull(f.scalar(args[0])), "panicPlain", f.text(nilReceiverMessage(args))...)
		return f.value(args[0])
	default:
		panic(fmt.Sprintf("unknown built-in function %s", name))
	}
	return nil
}

func nilReceiverMessage(args []ssa.Value) string {
	receiver, _, generic := strings.Cut(constantText(args[1].(*ssa.Const)), "[")
	if generic {
		receiver += "[...]"
	}
	short := receiver[strings.LastIndexByte(strings.TrimSuffix(receiver, "[...]"), '.')+1:]
	return fmt.Sprintf("value method %s.%s called using nil *%s pointer", receiver, constantText(args[2].(*ssa.Const)), short)
}

func (f *function) length(v ssa.Value, capacity bool) kit.Value {
	switch t := v.Type().Underlying().(type) {
	case *types.Map:
		return f.rt("mapLen", f.scalar(v))
	case *types.Chan:
		return f.rt(pick(capacity, "channelCap", "channelLen"), f.scalar(v))
	case *types.Array:
		return kit.Value{f.I64(t.Len())}
	case *types.Pointer:
		return kit.Value{f.I64(arrayLength(t.Elem()))}
	}
	return kit.Value{f.value(v)[pick(capacity, 2, 1)]}
}

func (f *function) clearAll(v ssa.Value) {
	if is[*types.Map](v.Type()) {
		f.rt("mapClear", f.mapType(v.Type()), f.scalar(v))
		return
	}
	s := f.value(v)
	f.clear(s[0], f.Scale(f.l.shape(elemOf(v.Type())), s[1]))
}

func (f *function) print(args []ssa.Value, isLine bool) {
	for i, arg := range args {
		if isLine && i > 0 {
			f.rt("printString", f.text(" ")...)
		}
		f.printValue(arg)
	}
	if isLine {
		f.rt("printString", f.text("\n")...)
	}
	f.rt("flushPrint")
}

func (f *function) printValue(arg ssa.Value) {
	switch t, v := arg.Type(), f.value(arg); {
	case isString(t):
		f.rt("printString", v...)
	case isInteger(t):
		f.rt(pick(isUnsigned(t), "printUint", "printInt"), f.int64(arg))
	case isFloat(t), isComplex(t):
		f.rt(pick(isFloat(t), "printFloat", "printComplex"), append(f.resizeFloats(v, nir.F64), f.I64(8*f.shapeOf(arg).Size))...)
	case basicInfo(t)&types.IsBoolean != 0:
		f.rt("printBool", v...)
	case is[*types.Slice](t):
		f.rt("printSlice", v...)
	case types.IsInterface(t):
		f.rt("printInterface", v...)
	case is[*types.Struct](t), is[*types.Array](t):
		f.l.fail(f.l.program.Errorf("go-type", arg.Pos(), "illegal types for operand: print\n\t%s", t))
	default:
		f.rt("printPointer", v...)
	}
}

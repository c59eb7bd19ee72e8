package golang

import (
	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
)

// evaluation runs a static function, whose values are their own bytes.
type evaluation struct {
	l      *lowerer
	values map[ssa.Value]*kit.Data
}

// evaluate returns what a static function returns, or what an initializer assigns.
func (l *lowerer) evaluate(fn *ssa.Function, args []*kit.Data) (result *kit.Data) {
	e := evaluation{l, map[ssa.Value]*kit.Data{}}
	for i, p := range fn.Params {
		e.values[p] = args[i]
	}
	for _, instr := range fn.Blocks[0].Instrs {
		switch instr := instr.(type) {
		case *ssa.Return:
			if len(instr.Results) == 1 {
				result = e.value(instr.Results[0])
			}
		case *ssa.Store:
			if _, isVariable := instr.Addr.(*ssa.Global); isVariable {
				result = e.value(instr.Val)
			} else if !isBlankField(instr.Addr) {
				to := e.address(instr.Addr)
				to.Object.Copy(to.Offset, e.value(instr.Val), 0, l.shape(instr.Val.Type()).Size)
			}
		default:
			e.values[instr.(ssa.Value)] = e.compute(instr.(ssa.Value))
		}
	}
	return result
}

func pointerValue(to kit.Pointer) *kit.Data {
	value := new(kit.Data)
	value.SetPointer(0, to)
	return value
}

func (e evaluation) value(v ssa.Value) *kit.Data {
	switch v := v.(type) {
	case *ssa.Const:
		return e.l.constantValue(v)
	case *ssa.Global:
		return pointerValue(kit.PointerTo(e.l.global(v)))
	case *ssa.Function:
		return pointerValue(kit.PointerTo(e.l.funcValue(v)))
	}
	return e.values[v]
}

func (e evaluation) address(v ssa.Value) kit.Pointer { return e.value(v).Pointer(0) }

// newObject returns the address of memory that starts with data.
func (e evaluation) newObject(size int64, data *kit.Data, readOnly bool) kit.Pointer {
	o := &kit.Object{Data: *data, Size: size, ReadOnly: readOnly}
	if size == 0 {
		o.Symbol = e.l.runtimeGlobal("zerobase")
	}
	return kit.Pointer{Object: o}
}

func (e evaluation) compute(v ssa.Value) *kit.Data {
	l, result := e.l, new(kit.Data)
	switch v := v.(type) {
	case *ssa.Alloc:
		return pointerValue(e.newObject(l.shape(elemOf(v.Type())).Size, result, false))
	case *ssa.FieldAddr:
		return pointerValue(e.address(v.X).Add(l.shape(elemOf(v.X.Type())).Offset(v.Field)))
	case *ssa.IndexAddr:
		return pointerValue(e.address(v.X).Add(v.Index.(*ssa.Const).Int64() * l.shape(elemOf(v.Type())).Size))
	case *ssa.UnOp:
		from := e.address(v.X)
		result.Copy(0, &from.Object.Data, from.Offset, l.shape(v.Type()).Size)
	case *ssa.Slice:
		setSlice(result, 0, e.address(v.X), arrayLength(elemOf(v.X.Type())))
		if v.High != nil {
			result.SetInt(wordSize, wordSize, v.High.(*ssa.Const).Int64())
		}
	case *ssa.ChangeType:
		return e.value(v.X)
	case *ssa.Convert:
		if keepsBits(v) {
			return e.value(v.X)
		}
		bytes := []byte(constantText(v.X.(*ssa.Const)))
		setSlice(result, 0, e.newObject(int64(len(bytes)), &kit.Data{Bytes: bytes}, false), int64(len(bytes)))
	case *ssa.MakeInterface:
		result.SetAddress(0, l.typeWord(v.Type(), v.X.Type()))
		if shape := l.shape(v.X.Type()); isDirect(shape) {
			result.Copy(wordSize, e.value(v.X), 0, wordSize)
		} else {
			result.SetPointer(wordSize, e.newObject(shape.Size, e.value(v.X), true))
		}
	case *ssa.MakeClosure:
		fn := v.Fn.(*ssa.Function)
		shape := closureShape(l.captureShapes(fn))
		result.SetAddress(0, l.closureCode(fn))
		for i, capture := range v.Bindings {
			if l.isCopied(fn.FreeVars[i]) {
				from := e.address(capture)
				result.Copy(shape.Offset(1+i), &from.Object.Data, from.Offset, l.shape(elemOf(capture.Type())).Size)
			} else {
				result.Copy(shape.Offset(1+i), e.value(capture), 0, l.shape(capture.Type()).Size)
			}
		}
		return pointerValue(e.newObject(shape.Size, result, true))
	case *ssa.Call:
		var args []*kit.Data
		for _, arg := range v.Call.Args {
			args = append(args, e.value(arg))
		}
		return l.evaluate(v.Call.StaticCallee(), args)
	}
	return result
}

package golang

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/frontend/golang"
)

// nature says what an initializer needs. Each includes the ones before it.
type nature uint8

const (
	static    nature = iota // its result is data, made here
	pure                    // it must run, but only if its variable is used
	effectful               // it must run
)

// maxStaticMake is the size in bytes of the largest object from new or make that becomes data.
const maxStaticMake = 64 << 10

// pureFunctions have no effect, though their bodies do not show it.
var pureFunctions = []string{"reflect.TypeFor", "reflect.TypeOf", "reflect.rtypeOf", "internal/reflectlite.TypeOf"}

// natureOf judges an initializer of vars, or a function that one calls. Only straight-line code is less than effectful.
func (l *lowerer) natureOf(fn *ssa.Function, vars []*ssa.Global) nature {
	if n, known := l.natures[fn]; known {
		return n
	}
	l.natures[fn] = effectful // for a function that calls itself
	if slices.Contains(pureFunctions, golang.LinkName(fn)) {
		l.natures[fn] = pure
	} else if len(fn.Blocks) == 1 && l.program.Definition(fn) == fn {
		n := static
		for _, instr := range fn.Blocks[0].Instrs {
			if n = max(n, l.natureOfInstr(instr, vars)); n == effectful {
				break
			}
		}
		l.natures[fn] = n
	}
	return l.natures[fn]
}

func (l *lowerer) natureOfInstr(instr ssa.Instruction, vars []*ssa.Global) nature {
	only := func(holds bool, n nature) nature { return pick(holds, n, effectful) }
	switch instr := instr.(type) {
	case *ssa.Return:
		return only(len(instr.Results) <= 1, static)
	case *ssa.ChangeType, *ssa.MakeInterface, *ssa.MakeClosure:
		return static
	case *ssa.Alloc:
		isMade := l.program.IsTemporary(instr, golang.ForNew) || l.program.IsTemporary(instr, golang.ForMake)
		return pick(isMade && l.shape(elemOf(instr.Type())).Size > maxStaticMake, pure, static)
	case *ssa.FieldAddr, *ssa.IndexAddr:
		return only(rootOf(instr.(ssa.Value)) != nil, static)
	case *ssa.Slice:
		_, isConst := instr.High.(*ssa.Const)
		return only(rootOf(instr.X) != nil && instr.Low == nil && instr.Max == nil && (instr.High == nil || isConst), static)
	case *ssa.UnOp:
		_, isOwn := rootOf(instr.X).(*ssa.Alloc)
		return only(instr.Op == token.MUL && rootOf(instr.X) != nil, pick(isOwn, static, pure))
	case *ssa.Store:
		_, isOwn := rootOf(instr.Addr).(*ssa.Alloc)
		global, _ := instr.Addr.(*ssa.Global)
		return only(isOwn || global != nil && slices.Contains(vars, global), static)
	case *ssa.Convert:
		_, isConst := instr.X.(*ssa.Const)
		isBytes := isConst && isString(instr.X.Type()) && is[*types.Slice](instr.Type()) && l.shape(elemOf(instr.Type())).Size == 1
		return pick(isBytes || keepsBits(instr), static, pure)
	case *ssa.ChangeInterface, *ssa.MakeMap:
		return pure
	case *ssa.MapUpdate:
		_, isOwn := instr.Map.(*ssa.MakeMap)
		return only(isOwn && !contains(instr.Key.Type(), types.IsInterface), pure)
	case *ssa.Call:
		if callee, ok := instr.Call.Value.(*ssa.Function); ok {
			return l.natureOf(callee, nil)
		}
	}
	return effectful
}

// rootOf returns the variable or allocation that the address v is a fixed place in, or nil.
func rootOf(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.Global:
		return v
	case *ssa.FieldAddr:
		return rootOf(v.X)
	case *ssa.IndexAddr:
		if index, ok := v.Index.(*ssa.Const); ok && is[*types.Pointer](v.X.Type()) && index.Uint64() < uint64(arrayLength(elemOf(v.X.Type()))) {
			return rootOf(v.X)
		}
	}
	return nil
}

// evaluation runs a static function, whose values are their own bytes.
type evaluation struct {
	l      *lowerer
	values map[ssa.Value]*blob
}

// evaluate returns what a static function returns, or what an initializer assigns.
func (l *lowerer) evaluate(fn *ssa.Function, args []*blob) (result *blob) {
	e := evaluation{l, map[ssa.Value]*blob{}}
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
				e.store(e.address(instr.Addr), e.value(instr.Val), l.shape(instr.Val.Type()).Size)
			}
		default:
			e.values[instr.(ssa.Value)] = e.compute(instr.(ssa.Value))
		}
	}
	return result
}

func pointerTo(to address) *blob { return &blob{addresses: map[int64]address{0: to}} }

func (e evaluation) value(v ssa.Value) *blob {
	switch v := v.(type) {
	case *ssa.Const:
		return e.l.constantBlob(v)
	case *ssa.Global:
		return pointerTo(address{object: &object{symbol: e.l.global(v)}})
	case *ssa.Function:
		return pointerTo(address{object: &object{symbol: e.l.funcValue(v)}})
	}
	return e.values[v]
}

func (e evaluation) address(v ssa.Value) address { return e.value(v).addresses[0] }

func (e evaluation) store(to address, v *blob, size int64) {
	o := to.object
	if known := int64(len(o.bytes)); to.offset < known {
		clear(o.bytes[to.offset:min(to.offset+size, known)])
	}
	for at := roundUp(to.offset, wordSize); at < to.offset+size && len(o.addresses) > 0; at += wordSize {
		delete(o.addresses, at)
	}
	o.copyFrom(to.offset, v, 0, size)
}

// newObject returns the address of memory that starts with data.
func (e evaluation) newObject(size int64, data *blob, readOnly bool) address {
	o := &object{blob: *data, size: size, readOnly: readOnly}
	if size == 0 {
		o.symbol = e.l.runtimeGlobal("zerobase")
	}
	return address{object: o}
}

func (e evaluation) compute(v ssa.Value) *blob {
	l, result := e.l, new(blob)
	within := func(base ssa.Value, offset int64) *blob {
		to := e.address(base)
		return pointerTo(address{to.object, to.offset + offset})
	}
	switch v := v.(type) {
	case *ssa.Alloc:
		return pointerTo(e.newObject(l.shape(elemOf(v.Type())).Size, result, false))
	case *ssa.FieldAddr:
		return within(v.X, l.shape(elemOf(v.X.Type())).Offset(v.Field))
	case *ssa.IndexAddr:
		return within(v.X, v.Index.(*ssa.Const).Int64()*l.shape(elemOf(v.Type())).Size)
	case *ssa.UnOp:
		from := e.address(v.X)
		result.copyFrom(0, &from.object.blob, from.offset, l.shape(v.Type()).Size)
	case *ssa.Slice:
		result.setSlice(0, e.address(v.X), arrayLength(elemOf(v.X.Type())))
		if v.High != nil {
			result.setInt(wordSize, wordSize, v.High.(*ssa.Const).Int64())
		}
	case *ssa.ChangeType:
		return e.value(v.X)
	case *ssa.Convert:
		if keepsBits(v) {
			return e.value(v.X)
		}
		bytes := []byte(constantText(v.X.(*ssa.Const)))
		result.setSlice(0, e.newObject(int64(len(bytes)), &blob{bytes: bytes}, false), int64(len(bytes)))
	case *ssa.MakeInterface:
		result.setAddress(0, l.typeWord(v.Type(), v.X.Type()), 0)
		if shape := l.shape(v.X.Type()); isDirect(shape) {
			result.copyFrom(wordSize, e.value(v.X), 0, wordSize)
		} else {
			result.point(wordSize, e.newObject(shape.Size, e.value(v.X), true))
		}
	case *ssa.MakeClosure:
		fn := v.Fn.(*ssa.Function)
		shape := closureShape(l.captureShapes(fn))
		result.setAddress(0, l.closureCode(fn), 0)
		for i, capture := range v.Bindings {
			result.copyFrom(shape.Offset(1+i), e.value(capture), 0, l.shape(capture.Type()).Size)
		}
		return pointerTo(e.newObject(shape.Size, result, true))
	case *ssa.Call:
		var args []*blob
		for _, arg := range v.Call.Args {
			args = append(args, e.value(arg))
		}
		return l.evaluate(v.Call.StaticCallee(), args)
	}
	return result
}

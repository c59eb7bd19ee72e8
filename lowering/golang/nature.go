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

package golang

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

func (f *function) makeMap(v *ssa.MakeMap) kit.Value {
	if v.Reserve == nil {
		return f.rt("makeEmptyMap")
	}
	return f.rt("makeMap", f.mapType(v.Type()), f.int64(v.Reserve))
}

func (f *function) mapType(t types.Type) *nir.Value { return f.descriptor(t.Underlying()) }

// mapCall calls mapaccess2 or mapassign, in the variant that takes the key in registers if there is one.
func (f *function) mapCall(operation string, m, key ssa.Value) kit.Value {
	t := m.Type().Underlying().(*types.Map)
	size := f.l.shape(t.Key()).Size
	var k kit.Value
	switch fast := f.l.shape(t.Elem()).Size <= f.l.abi("MapMaxElemBytes"); {
	case fast && isString(t.Key()):
		operation, k = operation+"_faststr", f.value(key)
	case fast && f.l.isPlainMemory(t.Key()) && (size == 4 || size == 8):
		operation, k = operation+pick(size == 4, "_fast32", "_fast64"), kit.Value{f.asInteger(key, pick(size == 4, nir.I32, nir.I64))}
	default:
		k = kit.Value{f.spill(key)}
	}
	// The user's maps are worth a copy of the code each; the many in the library are not.
	d := f.l.descriptorOf(t)
	code := f.l.specialized(f.l.runtime.Func(operation), pick(f.pkg != nil && !f.pkg.Standard, d, nil))
	return f.Call(code, slices.Concat(kit.Value{f.Addr(d.global), f.scalar(m)}, k)...).Results()
}

// asInteger returns the bytes of a key. The collector still sees a pointer among them.
func (f *function) asInteger(key ssa.Value, t nir.Type) *nir.Value {
	if isInteger(key.Type()) {
		return f.scalar(key)
	}
	if isDirect(f.shapeOf(key)) {
		return f.Convert(nir.OpPtrToInt, f.scalar(key), t)
	}
	return f.Load(t, nir.Mem{Base: f.spill(key)})
}

func (f *function) lookup(v *ssa.Lookup) kit.Value {
	elem := elemOf(v.X.Type())
	if update := f.updateOf(v); update != nil {
		f.updated[update] = f.mapCall("mapassign", v.X, v.Index)[0]
		return f.Read(f.at(elem, f.updated[update]))
	}
	found := f.mapCall("mapaccess2", v.X, v.Index)
	address, ok := found[0], found[1]
	if shape := f.l.shape(elem); shape.Size > f.l.abi("ZeroValSize") {
		address = f.Select(ok, address, f.zeros(shape))
	}
	return f.setResults(v, v.CommaOk, f.Read(f.at(elem, address)), ok)
}

// updateOf returns the assignment that makes the lookup v an m[k] += x, which needs only one search, or nil.
func (f *function) updateOf(v *ssa.Lookup) *ssa.MapUpdate {
	if len(f.rest) < 2 || v.CommaOk || basicInfo(v.Type())&types.IsNumeric == 0 {
		return nil
	}
	sum, isSum := f.rest[0].(*ssa.BinOp)
	update, isUpdate := f.rest[1].(*ssa.MapUpdate)
	cannotPanic := isSum && slices.Contains([]token.Token{token.ADD, token.SUB, token.MUL, token.AND, token.OR, token.XOR}, sum.Op)
	if !cannotPanic || !isUpdate || sum.X != v || update.Value != sum || update.Map != v.X || update.Key != v.Index {
		return nil
	}
	return update
}

func (f *function) mapUpdate(instr *ssa.MapUpdate) {
	elem := elemOf(instr.Map.Type())
	address := f.updated[instr]
	if address == nil {
		address = f.mapCall("mapassign", instr.Map, instr.Key)[0]
	}
	f.Write(f.at(elem, address), f.valueAs(instr.Value, elem))
}

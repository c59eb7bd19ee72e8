package golang

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

func (f *function) descriptor(t types.Type) *nir.Value { return f.Addr(f.l.descriptorOf(t).global) }

// typeWord returns the first word of an interface that holds a value of type t. From now on t's methods may be called.
func (l *lowerer) typeWord(iface, t types.Type) *nir.Global {
	d := l.descriptorOf(types.Default(t))
	l.box(d)
	if isEmptyInterface(iface) {
		return d.global
	}
	return l.itabOf(iface, d)
}

func (f *function) makeInterface(v *ssa.MakeInterface) kit.Value {
	if f.isUnused(v) {
		return nil
	}
	first, shape := f.Addr(f.l.typeWord(v.Type(), v.X.Type())), f.shapeOf(v.X)
	switch c, isConst := v.X.(*ssa.Const); {
	case isDirect(shape):
		return kit.Value{first, f.scalar(v.X)}
	case shape.Size == 0:
		return kit.Value{first, f.zerobase()}
	case isConst && !shape.IsLarge():
		return kit.Value{first, f.Addr(f.l.constantBox(c))}
	}
	box := f.onHeap("box", v.X.Type())
	f.Write(box, f.value(v.X))
	return kit.Value{first, box.Mem.Base}
}

// itabField reads a word of an itab.
func (f *function) itabField(itab *nir.Value, name string, index int) *nir.Value {
	offset := f.l.record(nil, 0, f.l.abiType("ITab")).field(name).at + int64(index)*wordSize
	return f.Load(nir.Ptr, nir.Mem{Base: itab, Offset: offset, Class: f.l.module.Class(itabClass)})
}

// dynamicType returns the descriptor of what an interface holds, or null.
func (f *function) dynamicType(v ssa.Value) *nir.Value {
	first := f.scalar(v)
	if isEmptyInterface(v.Type()) {
		return first
	}
	return f.itabField(f.Select(f.NotNull(first), first, f.zeros(word)), "Type", 0)
}

// retype returns the first word that v has as a value of the interface t, or null if it has none.
func (f *function) retype(v ssa.Value, t types.Type) *nir.Value {
	switch {
	case isEmptyInterface(t):
		return f.dynamicType(v)
	case types.Identical(v.Type().Underlying(), t.Underlying()):
		return f.scalar(v)
	}
	return f.rt("findItab", f.descriptor(t), f.dynamicType(v))[0]
}

func (f *function) changeInterface(v *ssa.ChangeInterface) kit.Value {
	return kit.Value{f.retype(v.X, v.Type()), f.value(v.X)[1]}
}

func (f *function) typeAssert(v *ssa.TypeAssert) kit.Value {
	t, data := v.AssertedType, f.value(v.X)[1]
	if !types.IsInterface(t) {
		return f.assertConcrete(v, data)
	}
	if !v.CommaOk && len(*v.Referrers()) == 0 && f.guardsMethodValue(v) {
		f.nonNil(v.X)
		return nil
	}
	first := f.retype(v.X, t)
	ok := f.NotNull(first)
	if v.CommaOk {
		data = f.Select(ok, data, f.null())
	} else {
		f.require(ok, "panicInterfaceAssertion", f.dynamicType(v.X), f.descriptor(t))
	}
	return f.setResults(v, v.CommaOk, kit.Value{first, data}, ok)
}

// guardsMethodValue reports whether v is go/ssa's check that the receiver of a method value is not nil.
// That has the position of the method's name, like the closure, or none.
func (f *function) guardsMethodValue(v *ssa.TypeAssert) bool {
	for _, instr := range f.rest[:min(len(f.rest), 3)] {
		if closure, ok := instr.(*ssa.MakeClosure); ok {
			return closure.Pos() == v.Pos() || !v.Pos().IsValid()
		}
	}
	return false
}

// assertedFrom returns the type of an assertion's operand. Where type arguments make the assertion
// impossible, go/ssa has converted that to an empty interface.
func assertedFrom(v *ssa.TypeAssert) types.Type {
	if change, ok := v.X.(*ssa.ChangeInterface); ok && len(v.Parent().TypeArgs()) > 0 {
		_, isLiteral := change.Type().(*types.Interface)
		if from := change.X.Type(); isLiteral && !types.AssertableTo(from.Underlying().(*types.Interface), v.AssertedType) {
			return from
		}
	}
	return v.X.Type()
}

func (f *function) assertConcrete(v *ssa.TypeAssert, data *nir.Value) kit.Value {
	t, dynamic := v.AssertedType, f.dynamicType(v.X)
	shape, ok := f.l.shape(t), f.Binary(nir.OpEq, dynamic, f.descriptor(t))
	if !v.CommaOk {
		f.require(ok, "panicAssertion", f.descriptor(assertedFrom(v)), dynamic, f.descriptor(t))
	} else if isDirect(shape) {
		data = f.Select(ok, data, f.null())
	} else {
		data = f.Select(ok, data, f.zeros(shape))
	}
	if isDirect(shape) || shape.IsLarge() { // a box never changes, so it serves as the copy of a large value
		return f.setResults(v, v.CommaOk, kit.Value{data}, ok)
	}
	return f.setResults(v, v.CommaOk, f.Read(f.at(t, data)), ok)
}

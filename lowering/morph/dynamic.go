package morph

import (
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

// The parts of a dynamic value.
const (
	dynamicType = iota
	dynamicAddress
	dynamicBits
)

// heldAs returns the type by which a dynamic value knows a value of static type t.
func heldAs(t *types.Type) *types.Type {
	switch {
	case t.IsObject():
		return anyObject
	case t.Kind == types.KindMethod:
		return types.AnyMethod // the closure's tag has its signature
	}
	return t
}

// box makes a dynamic value of v, whose type is neither a maybe type nor dynamic.
func (f *function) box(v kit.Value, t *types.Type) kit.Value {
	f.p.noteHeld(t)
	id, address, bits := f.I64(f.p.typeID(heldAs(t))), f.Zero(nir.Ptr), f.I64(0)
	switch {
	case t == types.String:
		address, bits = v[0], v[1]
	case t.Kind == types.KindStruct:
		box := f.OnHeap("box", f.shape(t), nir.AnyClass)
		f.Write(box, v)
		address = f.Address(box)
	case t.IsReference():
		address = v[0]
		if address.Op() != nir.OpAlloc {
			id = f.Select(f.NotNull(address), id, f.I64(0))
		}
	case t.IsFloating():
		bits = f.Convert(nir.OpBitcast, f.number(v[0], t, types.Double), nir.I64)
	default:
		bits = f.number(v[0], t, types.Int)
	}
	return kit.Value{id, address, bits}
}

func (p *program) noteHeld(t *types.Type) {
	if t.IsObject() && t != anyObject && !p.heldStatically[t] {
		p.heldStatically[t] = true
		p.instancesOf(t).each(p.heldClasses.add)
	}
	p.held.add(heldAs(t))
}

// unbox returns the value of type t that v is known to hold.
func (f *function) unbox(v kit.Value, t *types.Type) kit.Value {
	switch {
	case t == types.String:
		return kit.Value{v[dynamicAddress], v[dynamicBits]}
	case t.Kind == types.KindStruct:
		return f.Read(kit.At(f.shape(t), v[dynamicAddress], nir.AnyClass))
	case t.IsReference():
		return kit.Value{v[dynamicAddress]}
	case t.IsFloating():
		return kit.Value{f.number(f.Convert(nir.OpBitcast, v[dynamicBits], nir.F64), types.Double, t)}
	case t == types.Bool:
		return kit.Value{f.nonZero(v[dynamicBits])}
	}
	return kit.Value{f.number(v[dynamicBits], types.Int, t)}
}

// requireHeld runs fail unless the run-time type of what v holds is t, or inherits it.
func (f *function) requireHeld(v kit.Value, t *types.Type, fail func()) {
	f.Check(f.isType(v[dynamicType], heldAs(t)), fail)
	switch {
	case t.IsObject():
		f.Check(f.isInstance(v[dynamicAddress], t), fail)
	case t.Kind == types.KindMethod:
		f.Check(f.isType(f.TagOf(v[dynamicAddress]), t), fail)
	}
}

func (c conversion) fromDynamic(v kit.Value, to *types.Type) kit.Value {
	if to.IsReference() {
		c.If(c.present(v, types.Dynamic), func() { c.requireHeld(v, to, c.invalid) })
		return c.unbox(v, to)
	}
	c.Check(c.present(v, types.Dynamic), c.missing)
	if to == types.String || to.Kind == types.KindStruct {
		fits := c.isType(v[dynamicType], to)
		for _, from := range to.ConvertsFrom {
			fits = c.Binary(nir.OpOr, fits, c.isType(v[dynamicType], from))
		}
		c.Check(fits, c.invalid)
		return c.unbox(v, to)
	}
	converted := c.scalarFromDynamic(v, to)
	c.Check(converted[maybePresent], c.invalid)
	return converted[maybeValue:]
}

// scalarFromDynamic applies the static rules to whatever v holds, and gives a maybe.
func (c conversion) scalarFromDynamic(v kit.Value, to *types.Type) kit.Value {
	name, allowed, isCast := "convert", types.Converts, c.isCast
	if isCast {
		name, allowed = "cast", types.Casts
	}
	result := kit.Tuple(shapeBool, c.shape(to))
	none := func(f *function, _ []kit.Value) kit.Value { return f.ZeroOf(result) }
	return c.switchOnType(typeSwitch{
		key: helperKey{name, to}, over: &c.p.held, otherwise: none,
		sig: kit.Signature{Params: []*kit.Shape{shapeDynamic}, Result: result},
		arm: func(f *function, held *types.Type, args []kit.Value) kit.Value {
			if !allowed(held, to) {
				return none(f, args)
			}
			static := conversion{function: f, isCast: isCast, invalid: func() { f.Ret(none(f, args)) }}
			return kit.Value{f.Bool(true), static.convert(f.unbox(args[0], held), held, to)[0]}
		},
	}, v[dynamicType], v)
}

// sameHeld compares two dynamic values that hold one type. Methods equal only null.
func (f *function) sameHeld(a, b kit.Value) kit.Value {
	return f.switchOnType(typeSwitch{
		key: helperKey{"equal", types.Dynamic}, over: &f.p.held,
		sig: kit.Signature{Params: []*kit.Shape{shapeDynamic, shapeDynamic}, Result: shapeBool},
		arm: func(f *function, t *types.Type, args []kit.Value) kit.Value {
			if t == types.AnyMethod {
				return kit.Value{f.Bool(false)}
			}
			return kit.Value{f.equal(f.unbox(args[0], t), f.unbox(args[1], t), t)}
		},
		otherwise: func(f *function, _ []kit.Value) kit.Value { return kit.Value{f.Bool(true)} }, // both null
	}, a[dynamicType], a, b)
}

package morph

import (
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// text returns the text of v, of type t, as Print shows it.
func (f *function) text(v kit.Value, t *types.Type) kit.Value {
	switch {
	case t == types.String:
		return v
	case t == types.Null:
		return f.literal("null")
	case t == types.Bool:
		return f.library("BoolText", v)
	case t.IsInteger():
		return f.library("IntText", kit.Value{f.number(v[0], t, types.Int)})
	case t.IsFloating():
		return f.library("RealText", kit.Value{f.number(v[0], t, types.Double)}, kit.Value{f.Bool(t == types.Float)})
	case t.Kind == types.KindEnum:
		return f.Read(f.element(types.String, f.memberNames(t), f.number(v[0], t, types.Int)))
	}
	sig := kit.Signature{Params: []*kit.Shape{f.shape(t)}, Result: kit.String}
	return f.callHelper(helperKey{"text", t}, sig, func(f *function) {
		f.Check(f.present(f.Args[0], t), func() { f.Ret(f.literal("null")) })
		f.Ret(f.compoundText(f.Args[0], t))
	}, v)
}

// compoundText returns the text of v, which is not null.
func (f *function) compoundText(v kit.Value, t *types.Type) kit.Value {
	switch t.Kind {
	case types.KindMaybe:
		return f.text(f.unwrap(v, t), t.Elem())
	case types.KindStruct:
		return f.structText(v, t)
	case types.KindArray, types.KindDictionary:
		return f.call(f.p.world.LibraryMethod(t, "ToText"), v)
	case types.KindClass, types.KindInterface:
		return f.switchOnType(typeSwitch{
			key: helperKey{"textByClass", t}, over: f.p.instancesOf(t),
			sig: kit.Signature{Params: []*kit.Shape{shapePtr}, Result: kit.String},
			arm: func(f *function, class *types.Type, args []kit.Value) kit.Value { return f.objectText(args[0], class) },
		}, f.classID(v[0]), v)
	case types.KindDynamic:
		return f.switchOnType(typeSwitch{
			key: helperKey{"textByType", t}, over: &f.p.held,
			sig: kit.Signature{Params: []*kit.Shape{shapeDynamic}, Result: kit.String},
			arm: func(f *function, held *types.Type, args []kit.Value) kit.Value {
				return f.text(f.unbox(args[0], held), held)
			},
		}, v[dynamicType], v)
	case types.KindHandle:
		return f.handleText(v[0], t)
	case types.KindPointer:
		return f.literal("<pointer>")
	case types.KindTask:
		return f.literal("<task>")
	}
	return f.literal("<method>")
}

func (f *function) structText(v kit.Value, t *types.Type) kit.Value {
	if toString := f.p.world.ToString(t); toString != nil {
		return f.call(toString, kit.Value{f.newCell(t, v, false)})
	}
	var parts []kit.Value
	lead := t.Name + "("
	for i, field := range t.Fields {
		if i > 0 {
			lead = ", "
		}
		parts = append(parts, f.literal(lead+field.Name+": "), f.text(f.FieldOf(f.shape(t), v, i), field.Type))
		lead = ""
	}
	return f.Concat(append(parts, f.literal(lead+")"))...)
}

// objectText returns the text of an object whose class is exactly class.
func (f *function) objectText(object kit.Value, class *types.Type) kit.Value {
	if toString := f.p.world.ToString(class); toString != nil {
		return f.call(toString, object)
	}
	return f.literal("<" + class.Name + ">")
}

func (f *function) handleText(handle *nir.Value, t *types.Type) kit.Value {
	toString := t.Decl.(*trail.TypeDecl).ToString
	if toString == nil {
		return f.literal("<" + t.Name + ">")
	}
	text := f.OnStack("text", kit.String, nir.AnyClass)
	f.callRuntime(toString, f.Address(text), handle)
	return f.Read(text)
}

package morph

import (
	"slices"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// another returns a deep copy of v. The library's Copier drives it, and asks
// the functions of this file for what depends on a type.
func (f *function) another(v kit.Value, t *types.Type) kit.Value {
	if !f.p.reachesObjects(t) {
		return v
	}
	return f.call(f.p.world.LibraryFunc("Another", t), v)
}

// reachesObjects reports whether a plain copy of a t could share what `another` duplicates.
func (p *program) reachesObjects(t *types.Type) bool {
	switch t.Kind {
	case types.KindMaybe:
		return p.reachesObjects(t.Elem())
	case types.KindStruct:
		reaches, known := p.sharing[t]
		if !known {
			reaches = slices.ContainsFunc(t.Fields, func(field types.Field) bool { return p.reachesObjects(field.Type) })
			p.sharing[t] = reaches
		}
		return reaches
	case types.KindHandle:
		return t.Decl.(*trail.TypeDecl).Copy != nil
	}
	return t == types.Dynamic || t.IsObject() || isCollection(t)
}

func isCollection(t *types.Type) bool {
	return t.Kind == types.KindArray || t.Kind == types.KindDictionary
}

func (f *function) copierCall(method string, args ...kit.Value) kit.Value {
	return f.call(f.p.world.LibraryMethod(f.p.world.LibraryType("Copier"), method), args...)
}

// deepCopy returns v with each object in it replaced by the copier's clone.
func (f *function) deepCopy(copier, v kit.Value, t *types.Type) kit.Value {
	shape := f.shape(t)
	sig := kit.Signature{Params: []*kit.Shape{shapePtr, shape}, Result: shape}
	switch {
	case !f.p.reachesObjects(t):
		return v
	case t.Kind == types.KindMaybe:
		return f.Make(shape, kit.Value{f.present(v, t)}, f.deepCopy(copier, f.unwrap(v, t), t.Elem()))
	case t.Kind == types.KindStruct:
		return f.callHelper(helperKey{"copy", t}, sig, func(f *function) {
			fields := make([]kit.Value, len(t.Fields))
			for i, field := range t.Fields {
				fields[i] = f.deepCopy(f.Args[0], f.FieldOf(shape, f.Args[1], i), field.Type)
			}
			f.Ret(f.Make(shape, fields...))
		}, copier, v)
	case t == types.Dynamic:
		return f.switchOnType(typeSwitch{
			key: helperKey{"copy", t}, over: &f.p.held, sig: sig,
			arm: func(f *function, held *types.Type, args []kit.Value) kit.Value {
				if !f.p.reachesObjects(held) {
					return args[1]
				}
				return f.box(f.deepCopy(args[0], f.unbox(args[1], held), held), held)
			},
			otherwise: func(_ *function, args []kit.Value) kit.Value { return args[1] },
		}, v[dynamicType], copier, v)
	case t.Kind == types.KindHandle:
		return f.copyHandle(copier, v, t)
	}
	return f.copierCall("Duplicate", copier, v)
}

func (f *function) copyHandle(copier, handle kit.Value, t *types.Type) kit.Value {
	known := f.copierCall("Known", copier, handle)
	isNew := f.Binary(nir.OpAnd, f.NotNull(handle[0]), f.Not(f.NotNull(known[0])))
	return f.Choose(shapePtr, isNew, func() kit.Value {
		clone := f.callRuntime(t.Decl.(*trail.TypeDecl).Copy, handle[0])
		f.copierCall("Remember", copier, handle, clone)
		return clone
	}, func() kit.Value { return known })
}

// cloneObject returns a shallow copy of any object, array or dictionary.
func (f *function) cloneObject(original kit.Value) kit.Value {
	size := f.switchOnType(typeSwitch{
		key: helperKey{name: "objectSize"}, over: &f.p.constructed, sig: kit.Signature{Result: shapeInt},
		arm: func(f *function, t *types.Type, _ []kit.Value) kit.Value {
			return kit.Value{f.I64(f.objectShape(t).Size)}
		},
	}, f.classID(original[0]))[0]
	clone := f.Alloc(size, 0)
	f.MemCopy(clone, original[0], size)
	return kit.Value{clone}
}

// detachObject makes the fields of a shallow copy into deep copies.
func (f *function) detachObject(copier, clone kit.Value) {
	f.switchOnType(typeSwitch{
		key: helperKey{name: "detach"}, over: &f.p.constructed,
		sig: kit.Signature{Params: []*kit.Shape{shapePtr, shapePtr}, Result: kit.Empty},
		arm: func(f *function, t *types.Type, args []kit.Value) kit.Value {
			copier, clone := args[0], args[1]
			if isCollection(t) {
				return f.call(f.p.world.LibraryMethod(t, "Detach"), clone, copier)
			}
			for i, field := range t.Fields {
				if f.p.reachesObjects(field.Type) {
					place := f.field(t, clone[0], i)
					f.Write(place, f.deepCopy(copier, f.Read(place), field.Type))
				}
			}
			return nil
		},
	}, f.classID(clone[0]), copier, clone)
}

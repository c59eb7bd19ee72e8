package morph

import (
	"slices"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

var (
	shapeBool = kit.Scalar(nir.Bool)
	shapeI32  = kit.Scalar(nir.I32)
	shapeInt  = kit.Scalar(nir.I64)
	shapePtr  = kit.Scalar(nir.Ptr)
	// A dynamic value is a type id, an address and 64 bits, so that only a struct
	// needs a box and the collector never has to guess. All zero is null.
	shapeDynamic = kit.Tuple(shapeInt, shapePtr, shapeInt)
)

// The fields of a maybe type's shape.
const (
	maybePresent = iota
	maybeValue
)

// shape returns the representation of t. All zero bits are its zero value.
func (f *function) shape(t *types.Type) *kit.Shape {
	switch t.Kind {
	case types.KindVoid:
		return kit.Empty
	case types.KindBool:
		return shapeBool
	case types.KindInt32, types.KindEnum:
		return shapeI32
	case types.KindInt:
		return shapeInt
	case types.KindString:
		return kit.String
	case types.KindDynamic:
		return shapeDynamic
	case types.KindAddress, types.KindNull:
		return shapePtr
	}
	if t.IsReference() {
		return shapePtr
	}
	s := f.p.shapes[t]
	if s == nil {
		switch t.Kind {
		case types.KindMaybe:
			s = kit.Tuple(shapeBool, f.shape(t.Elem()))
		case types.KindStruct:
			s = f.record(t, nil)
		default:
			s = kit.Scalar(scalarType(t))
		}
		f.p.shapes[t] = s
	}
	return s
}

// scalarType returns the NIR type of a number, bool or enum.
func scalarType(t *types.Type) nir.Type {
	return [...]nir.Type{
		types.KindBool: nir.Bool, types.KindByte: nir.I8, types.KindInt32: nir.I32, types.KindInt: nir.I64,
		types.KindFloat: nir.F32, types.KindDouble: nir.F64, types.KindEnum: nir.I32,
	}[t.Kind]
}

// objectShape returns the layout of what a class, array or dictionary refers
// to: the address of its class's descriptor, then its fields.
func (f *function) objectShape(t *types.Type) *kit.Shape {
	s := f.p.objects[t]
	if s == nil {
		s = f.record(t, []kit.Field{{Shape: shapePtr, Class: f.p.headerClass()}})
		f.p.objects[t] = s
	}
	return s
}

// record lays out the fields of t after those given. Each has an alias class of its own,
// unless other structs convert to t: a boxed one of those is then read as a t.
func (f *function) record(t *types.Type, fields []kit.Field) *kit.Shape {
	for _, field := range t.Fields {
		laidOut := kit.Field{Shape: f.shape(field.Type)}
		if len(t.ConvertsFrom) == 0 {
			laidOut.Class = f.p.module.Class(field.Owner.String() + "." + field.Name)
		}
		fields = append(fields, laidOut)
	}
	s := kit.Struct(fields...)
	if s.Size > kit.MaxSize && f.p.diags.Err() == nil {
		f.errorf("limit", "a value of type %s would take more than %d MiB", t, kit.MaxSize>>20)
	}
	return s
}

// field returns the place of field i of an object that is not null.
func (f *function) field(t *types.Type, object *nir.Value, i int) kit.Place {
	return kit.At(f.objectShape(t), object, nir.AnyClass).Field(1 + i)
}

// libraryField reads a scalar field that the library's Array or Dictionary declares.
func (f *function) libraryField(t *types.Type, object *nir.Value, name string) *nir.Value {
	i := slices.IndexFunc(t.Fields, func(field types.Field) bool { return field.Name == name })
	v := f.Read(f.field(t, object, i))[0]
	v.Name = name
	return v
}

// element returns the place of an element of raw memory that holds values of type t.
func (f *function) element(t *types.Type, data, index *nir.Value) kit.Place {
	return f.Element(f.shape(t), data, index, f.p.module.Class("["+t.String()+"]"))
}

// pointee returns the place of the variable of type t at an address.
func (f *function) pointee(t *types.Type, address *nir.Value) kit.Place {
	return kit.At(f.shape(t), address, f.p.variableClass(t))
}

// A pointer or reference parameter can reach any variable of its type, and nothing else.
func (p *program) variableClass(t *types.Type) nir.AliasClass {
	return p.module.Class("var " + t.String())
}

func (p *program) headerClass() nir.AliasClass { return p.module.Class("header") }

// memberNames returns the address of an array of the names of an enum's members.
func (f *function) memberNames(enum *types.Type) *nir.Value {
	table := f.p.tables[enum]
	if table == nil {
		table = f.p.module.NewGlobal("morph.names<"+enum.Name+">", 0, 1)
		f.p.strings.FillTable(table, enum.Members)
		f.p.tables[enum] = table
	}
	return f.Addr(table)
}

package morph

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

// equalOperands is e.X == e.Y. A comparison with null needs nothing of what is held.
func (f *function) equalOperands(e *facts.Binary, x, y kit.Value) *nir.Value {
	switch t := e.X.Type(); {
	case isNull(e.Y):
		return f.Not(f.present(x, t))
	case isNull(e.X):
		return f.Not(f.present(y, t))
	default:
		return f.equal(x, y, t)
	}
}

func isNull(e facts.Expr) bool {
	if convert, ok := e.(*facts.Convert); ok {
		e = convert.X
	}
	_, zero := e.(*facts.Zero)
	return zero && e.Type().AdmitsNull()
}

// present returns whether v, of type t, is not null.
func (f *function) present(v kit.Value, t *types.Type) *nir.Value {
	switch {
	case t.Kind == types.KindMaybe:
		return f.FieldOf(f.shape(t), v, maybePresent)[0]
	case t.AdmitsNull():
		return f.nonZero(v[0]) // an address, or the type id of a dynamic value
	}
	return f.Bool(true)
}

// unwrap returns what v, of a maybe type, holds; the zero value if it is null.
func (f *function) unwrap(v kit.Value, t *types.Type) kit.Value {
	return f.FieldOf(f.shape(t), v, maybeValue)
}

// equal compares two values of type t.
func (f *function) equal(x, y kit.Value, t *types.Type) *nir.Value {
	switch t.Kind {
	case types.KindFloat, types.KindDouble:
		return f.Binary(nir.OpFEq, x[0], y[0])
	case types.KindString:
		return f.library("SameText", x, y)[0]
	case types.KindDynamic:
		return f.library("DynamicEqual", x, y)[0]
	case types.KindMaybe:
		// Two nulls hold zero values, which are equal.
		samePresence := f.Binary(nir.OpEq, f.present(x, t), f.present(y, t))
		return f.Binary(nir.OpAnd, samePresence, f.equal(f.unwrap(x, t), f.unwrap(y, t), t.Elem()))
	case types.KindStruct:
		return f.equalStructs(x, y, t)
	}
	return f.Binary(nir.OpEq, x[0], y[0])
}

func (f *function) equalStructs(x, y kit.Value, t *types.Type) *nir.Value {
	shape := f.shape(t)
	sig := kit.Signature{Params: []*kit.Shape{shape, shape}, Result: shapeBool}
	return f.callHelper(helperKey{"equal", t}, sig, func(f *function) {
		for i, field := range t.Fields {
			same := f.equal(f.FieldOf(shape, f.Args[0], i), f.FieldOf(shape, f.Args[1], i), field.Type)
			f.Check(same, func() { f.Return(f.Bool(false)) })
		}
		f.Return(f.Bool(true))
	}, x, y)[0]
}

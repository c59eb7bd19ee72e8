package morph

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

// locator checks null and bounds, and gives a place whose subexpressions have
// been evaluated. The two steps are apart because a stored value, or the
// arguments of a call, come between them, and may even resize an array.
type locator func() kit.Place

// locate evaluates the subexpressions of e. If e is no place, it gets a temporary one.
func (f *function) locate(e facts.Expr) locator {
	var find locator
	switch e := e.(type) {
	case *facts.Ref:
		return func() kit.Place { return f.placeOf(e.Var) }
	case *facts.Field:
		find = f.locateField(e)
	case *facts.Index:
		find = f.locateElement(e, "Find")
	case *facts.Deref:
		pointer := f.scalar(e.X)
		find = func() kit.Place {
			f.checkNotNull(e.X, pointer)
			return f.pointee(e.Type(), pointer)
		}
	default:
		value := f.expr(e)
		temporary := f.Variable("", f.shape(e.Type()))
		f.Write(temporary, value)
		return func() kit.Place { return temporary }
	}
	return f.reportingAt(e, find)
}

// locateTarget is locate for the left side of an assignment, which adds a missing key.
func (f *function) locateTarget(e facts.Expr) locator {
	if index, ok := e.(*facts.Index); ok {
		return f.reportingAt(e, f.locateElement(index, "FindOrAdd"))
	}
	return f.locate(e)
}

func (f *function) reportingAt(e facts.Expr, find locator) locator {
	return func() kit.Place {
		f.moveTo(e.Pos())
		return find()
	}
}

func (f *function) locateField(e *facts.Field) locator {
	if e.X.Type().Kind == types.KindStruct {
		whole := f.locate(e.X)
		return func() kit.Place { return whole().Field(e.Index) }
	}
	object := f.scalar(e.X)
	return func() kit.Place {
		f.checkNotNull(e.X, object)
		return f.field(e.X.Type(), object, e.Index)
	}
}

// locateElement finds an element. lookup is the Dictionary method that gives a value's address.
func (f *function) locateElement(e *facts.Index, lookup string) locator {
	t, container, index := e.X.Type(), f.expr(e.X), f.expr(e.Index)
	return func() kit.Place {
		f.checkContainer(e.X, container)
		if t.Kind == types.KindDictionary {
			address := f.call(f.p.world.LibraryMethod(t, lookup), container, index)
			return f.element(e.Type(), address[0], f.I64(0))
		}
		if !f.unchecked {
			length := f.length(t, container)
			f.Check(f.Below(index[0], length), func() { f.library("FailIndex", index, kit.Value{length}) })
		}
		return f.elementOf(t, container, index[0])
	}
}

// elementOf returns an element of a string, or of an array that is not null. It checks nothing.
func (f *function) elementOf(t *types.Type, container kit.Value, index *nir.Value) kit.Place {
	if t == types.String {
		return f.element(types.Byte, container[0], index)
	}
	return f.element(t.Elem(), f.libraryField(t, container[0], "data"), index)
}

// length returns the length of a string, or of an array or dictionary that is not null.
func (f *function) length(t *types.Type, container kit.Value) *nir.Value {
	if t == types.String {
		return container[1]
	}
	length := f.libraryField(t, container[0], "length")
	length.Def().Flags |= nir.NonNegative
	return length
}

// checkContainer throws NullError if container, the value of e, is a null array or dictionary.
func (f *function) checkContainer(e facts.Expr, container kit.Value) {
	if e.Type() != types.String {
		f.checkNotNull(e, container[0])
	}
}

// checkNotNull throws NullError if reference, the value of e, is null.
func (f *function) checkNotNull(e facts.Expr, reference *nir.Value) {
	if ref, ok := e.(*facts.Ref); ok && isThis(ref.Var) || f.unchecked || reference.Op() == nir.OpAlloc {
		return
	}
	f.Check(f.NotNull(reference), func() { f.library("FailNull") })
}

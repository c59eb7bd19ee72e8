package types

import "slices"

// Converts reports whether a value of type from converts to type to without a
// cast. From a maybe or dynamic type the conversion can still fail when it runs.
func Converts(from, to *Type) bool {
	switch {
	case from == to || from == Invalid || to == Invalid:
		return true
	case from == Void || to == Void || to == Null:
		return false
	case from == Null:
		return to.AdmitsNull()
	case from == Dynamic || to == Dynamic:
		return true
	case from.Kind == KindMaybe:
		return Converts(from.Elem(), to)
	case to.Kind == KindMaybe:
		return Converts(from, to.Elem())
	case from.IsNumeric() && to.IsNumeric():
		return from.Kind < to.Kind
	case from.IsObject() && to.IsObject():
		return from.Inherits(to)
	case to.Kind == KindStruct:
		return slices.Contains(to.ConvertsFrom, from)
	}
	return from.Kind == KindMethod && to == AnyMethod
}

// Casts reports whether a cast from one type to the other is allowed.
func Casts(from, to *Type) bool {
	switch {
	case Converts(from, to):
		return true
	case from == Void:
		return false
	case to == String:
		return true
	case from.Kind == KindMaybe:
		return Casts(from.Elem(), to)
	case to.Kind == KindMaybe:
		return Casts(from, to.Elem())
	case from == String:
		return to.IsNumeric() || to == Bool || to.Kind == KindEnum
	case from == Bool || from.Kind == KindEnum:
		return to == Int
	case to == Bool || to.Kind == KindEnum:
		return from.IsInteger()
	case from.IsObject() && to.IsObject():
		return from.Kind == KindInterface || to.Kind == KindInterface || to.Inherits(from)
	}
	return from.IsNumeric() && to.IsNumeric()
}

// Arithmetic returns the type in which an operator works on two numeric types.
func Arithmetic(a, b *Type) *Type {
	if a.Kind < b.Kind {
		a = b
	}
	if a.IsInteger() {
		return Int
	}
	return a
}

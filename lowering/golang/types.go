package golang

import (
	"go/types"
	"slices"
)

func basicInfo(t types.Type) types.BasicInfo {
	if basic, ok := t.Underlying().(*types.Basic); ok {
		return basic.Info()
	}
	return 0
}

func isString(t types.Type) bool   { return basicInfo(t)&types.IsString != 0 }
func isInteger(t types.Type) bool  { return basicInfo(t)&types.IsInteger != 0 }
func isUnsigned(t types.Type) bool { return basicInfo(t)&types.IsUnsigned != 0 }
func isFloat(t types.Type) bool    { return basicInfo(t)&types.IsFloat != 0 }
func isComplex(t types.Type) bool  { return basicInfo(t)&types.IsComplex != 0 }

func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

func isEmptyInterface(t types.Type) bool { return t.Underlying().(*types.Interface).NumMethods() == 0 }

// elemOf returns what a pointer, slice, array, map, channel or string holds.
func elemOf(t types.Type) types.Type {
	if isString(t) {
		return types.Typ[types.Uint8]
	}
	return t.Underlying().(interface{ Elem() types.Type }).Elem()
}

// components returns the types of a struct's fields, or that of an array's elements once. Other types have none.
func components(t types.Type) (list []types.Type) {
	switch t := t.Underlying().(type) {
	case *types.Array:
		list = append(list, t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			list = append(list, field.Type())
		}
	}
	return list
}

// contains reports whether t, or a component at any depth, passes a test.
func contains(t types.Type, test func(types.Type) bool) bool {
	return test(t) || slices.ContainsFunc(components(t), func(part types.Type) bool { return contains(part, test) })
}

func arrayLength(t types.Type) int64 { return t.Underlying().(*types.Array).Len() }

// mentionedTypes returns the types that the text of t names.
func mentionedTypes(t types.Type) (list []types.Type) {
	switch t := t.(type) {
	case *types.Named:
		list = slices.Collect(t.TypeArgs().Types())
	case *types.Map:
		list = append(list, t.Key(), t.Elem())
	case *types.Pointer, *types.Slice, *types.Chan:
		list = append(list, elemOf(t))
	case *types.Array, *types.Struct:
		list = components(t)
	case *types.Signature:
		list = append(list, t.Params(), t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			list = append(list, v.Type())
		}
	case *types.Interface:
		for m := range t.Methods() {
			list = append(list, m.Type())
		}
	}
	return list
}

// Package types describes the source-level types that front ends and packages
// share. Types are interned: two are the same exactly if they are one pointer.
package types

import (
	"math"
	"slices"
	"strings"
)

// Kind is the shape of a type.
type Kind uint8

// The kinds. The numeric ones are in the order in which they widen.
const (
	KindInvalid Kind = iota // of an expression whose error has been reported
	KindVoid
	KindBool
	KindByte
	KindInt32
	KindInt
	KindFloat
	KindDouble
	KindString
	KindEnum
	KindStruct
	KindAddress // a raw address, which only a language's own library can name

	// The kinds from here on admit null.

	KindNull // of the literal null
	KindMaybe
	KindDynamic
	KindClass
	KindInterface
	KindArray
	KindDictionary
	KindHandle // an opaque reference that a package declares
	KindPointer
	KindTask
	KindMethod
	KindAnyMethod // holds a method of any signature
)

// Type is a type. It does not change once its declaration has been checked.
type Type struct {
	Kind Kind
	Name string // without type arguments; "" for a maybe or method type

	// Args are the type arguments. A maybe type has what it holds, and a method
	// type has its parameters.
	Args   []*Type
	Result *Type // of a method type; Void if there is none

	Members    []string // of an enum
	Fields     []Field  // of a struct, class, array or dictionary; inherited ones first
	Base       *Type    // of a class, or nil
	Interfaces []*Type  // those that a class or interface lists itself
	// ConvertsFrom are the structs that convert to this one. They have the same field types.
	ConvertsFrom []*Type

	// Decl is what the declaration's owner knows of it: a front end's own
	// record, or the *trail.TypeDecl of a type from a manifest.
	Decl any
}

// Field is a field of a struct or object.
type Field struct {
	Name  string
	Type  *Type
	Owner *Type // the type that declares it
}

// The predeclared types.
var (
	Invalid   = &Type{Kind: KindInvalid, Name: "invalid"}
	Void      = &Type{Kind: KindVoid, Name: "void"}
	Bool      = &Type{Kind: KindBool, Name: "bool"}
	Byte      = &Type{Kind: KindByte, Name: "byte"}
	Int32     = &Type{Kind: KindInt32, Name: "int32"}
	Int       = &Type{Kind: KindInt, Name: "int"}
	Float     = &Type{Kind: KindFloat, Name: "float"}
	Double    = &Type{Kind: KindDouble, Name: "double"}
	String    = &Type{Kind: KindString, Name: "string"}
	Address   = &Type{Kind: KindAddress, Name: "Address"}
	Null      = &Type{Kind: KindNull, Name: "null"}
	Dynamic   = &Type{Kind: KindDynamic, Name: "dynamic"}
	AnyMethod = &Type{Kind: KindAnyMethod, Name: "method"}
)

// Predeclared returns the type that every program and manifest knows by that name, or nil.
func Predeclared(name string) *Type {
	for _, t := range [...]*Type{Int, Double, String, Bool, Float, Byte, Int32, Void, Dynamic} {
		if t.Name == name {
			return t
		}
	}
	return nil
}

// Elem returns what a maybe, array, pointer or task holds, or a dictionary's values.
func (t *Type) Elem() *Type { return t.Args[len(t.Args)-1] }

// IsInteger reports whether t is byte, int32 or int.
func (t *Type) IsInteger() bool { return t.Kind >= KindByte && t.Kind <= KindInt }

// Range returns the least and the greatest value of an integer type.
func (t *Type) Range() (low, high int64) {
	switch t {
	case Byte:
		return 0, math.MaxUint8
	case Int32:
		return math.MinInt32, math.MaxInt32
	}
	return math.MinInt64, math.MaxInt64
}

// IsFloating reports whether t is float or double.
func (t *Type) IsFloating() bool { return t.Kind == KindFloat || t.Kind == KindDouble }

// IsNumeric reports whether t is an integer or floating type.
func (t *Type) IsNumeric() bool { return t.Kind >= KindByte && t.Kind <= KindDouble }

// IsObject reports whether t is a class or interface.
func (t *Type) IsObject() bool { return t.Kind == KindClass || t.Kind == KindInterface }

// IsReference reports whether a value of type t is one address, which may be null.
func (t *Type) IsReference() bool { return t.Kind >= KindClass }

// AdmitsNull reports whether null is a value of t.
func (t *Type) AdmitsNull() bool { return t.Kind >= KindNull }

// Inherits reports whether t is ancestor, or inherits it at any distance.
func (t *Type) Inherits(ancestor *Type) bool {
	var interfaces []*Type
	for class := t; class != nil; class = class.Base {
		if class == ancestor {
			return true
		}
		if ancestor.Kind == KindInterface {
			interfaces = append(interfaces, class.Interfaces...)
		}
	}
	seen := map[*Type]bool{} // diamonds would make the search exponential
	for i := 0; i < len(interfaces) && interfaces[i] != ancestor; i++ {
		if next := interfaces[i]; !seen[next] {
			seen[next] = true
			interfaces = append(interfaces, next.Interfaces...)
		}
	}
	return slices.Contains(interfaces, ancestor)
}

// String spells t as a program would, such as "Dictionary<string, maybe int>".
func (t *Type) String() string {
	var text strings.Builder
	t.spell(&text)
	return text.String()
}

// maxSpelling cuts short a type whose text doubles with each level, as Pair<T, T> does.
const maxSpelling = 4096

func (t *Type) spell(text *strings.Builder) {
	list := func(open, end string) {
		text.WriteString(open)
		for i, arg := range t.Args {
			if i > 0 {
				text.WriteString(", ")
			}
			arg.spell(text)
		}
		text.WriteString(end)
	}
	switch {
	case text.Len() > maxSpelling:
		text.WriteString("...")
	case t.Kind == KindMaybe:
		list("maybe ", "")
	case t.Kind == KindMethod:
		list("method(", ")")
		if t.Result != Void {
			text.WriteString(" as ")
			t.Result.spell(text)
		}
	case len(t.Args) > 0:
		list(t.Name+"<", ">")
	default:
		text.WriteString(t.Name)
	}
}

package trail

import "github.com/morphc/morphc/sdk/types"

// Pattern is a type as a manifest writes it.
type Pattern struct {
	Kind    PatternKind
	Type    *types.Type // for Exact
	Generic int         // for Parameter: an index into the Generics in scope
	Decl    *TypeDecl   // for Declared
	Args    []Pattern   // for Declared and ArrayOf
}

// PatternKind says what a [Pattern] stands for.
type PatternKind uint8

// The kinds of pattern.
const (
	Exact     PatternKind = iota // a predeclared type, or void
	Parameter                    // a type parameter
	Declared                     // a package's type
	ArrayOf                      // Array<Args[0]>
	Self                         // a link's result: the type of the trail so far
	AnyNumeric
	AnyEnum
	AnyType
)

// Matches reports whether t fits p. A type parameter in p matches any type.
func (p Pattern) Matches(t *types.Type) bool {
	switch p.Kind {
	case Exact:
		return t == p.Type
	case AnyNumeric:
		return t.IsNumeric()
	case AnyEnum:
		return t.Kind == types.KindEnum
	case Declared, ArrayOf:
		if p.Kind == Declared && t.Decl != any(p.Decl) || p.Kind == ArrayOf && t.Kind != types.KindArray {
			return false
		}
		for i, arg := range p.Args {
			if !arg.Matches(t.Args[i]) {
				return false
			}
		}
	}
	return true
}

// IsClass reports whether p stands for many types, such as all numbers.
func (p Pattern) IsClass() bool { return p.Kind >= AnyNumeric }

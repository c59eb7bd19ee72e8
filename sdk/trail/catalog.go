package trail

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/types"
)

// Catalog is all that the loaded packages add to a language, in load order.
// The loader makes it; a front end only reads it.
type Catalog struct {
	Features []*Feature
	Types    []*TypeDecl
	Forms    []*Form
	Keywords []string // reserved words
}

// Feature returns the feature with that id, or nil.
func (c *Catalog) Feature(id route.FamilyID) *Feature {
	if id < 1 || int(id) > len(c.Features) {
		return nil
	}
	return c.Features[id-1]
}

// Feature is a semantic family with its surface, if it has one.
type Feature struct {
	ID        route.FamilyID
	Family    string // its dotted id
	Component string // its name in traces
	Prefix    string // starts the codes of its diagnostics

	// The surface is a Symbol, an Operator, or a Receiver with a Method or Property.
	Symbol           string // "Query", or "Mesh.Load"
	Operator         Operator
	Receiver         *Pattern
	Method, Property string

	Generics []Generic
	Params   []Param // the receiver is not among them
	Variadic bool    // the last parameter repeats, zero or more times; for IndexSet, the last index
	Returns  Pattern
	Effects  nir.Effects

	Builtins []Builtin
	Links    []*Link
	// Root is nil for a feature that is only a runtime call; see [Feature.LowerCall].
	Root Root
	Repl ReplBehavior // or nil
}

// HasSurface reports whether programs can write the feature. If not, only
// passes and other components create its instructions.
func (f *Feature) HasSurface() bool {
	return f.Symbol != "" || f.Operator != NoOperator || f.Receiver != nil
}

// Operands returns the receiver, if there is one, and then the parameters.
func (f *Feature) Operands() []Param {
	if f.Receiver == nil {
		return f.Params
	}
	return append([]Param{{Name: "receiver", Accepts: []Pattern{*f.Receiver}}}, f.Params...)
}

// Builtin returns the runtime symbol that the feature's builtin family has for t.
func (f *Feature) Builtin(t *types.Type) (*route.Symbol, error) {
	for _, builtin := range f.Builtins {
		if builtin.For.Matches(t) {
			return builtin.Symbol, nil
		}
	}
	return nil, fmt.Errorf("%s has no builtin for %s", f.Family, t)
}

// Operation returns what an instruction of the feature's family carries in m, with the family's effects.
func (f *Feature) Operation(m *nir.Module, attrs nir.Record, hint string) *nir.Operation {
	family := m.Family(f.Family)
	family.Effects = f.Effects
	return &nir.Operation{Family: family, Attrs: attrs, Hint: hint}
}

// Operator is an operator that a feature can take over.
type Operator uint8

// The operators. Index takes the indexed value and then the indices, and Slice
// takes it and the two bounds. IndexSet and SliceSet take the new value after those.
// MemberSet, for x.name is v, takes a handle, the name as a constant string, and the value.
const (
	NoOperator Operator = iota
	Add
	Sub
	Mul
	Div
	Neg
	MatMul
	Index
	IndexSet
	Slice
	SliceSet
	MemberSet
)

// Link is a call that may follow a root.
type Link struct {
	Method    string
	Component string
	Params    []Param
	Returns   Pattern
	Chain     ChainSemantic
}

// Param is a parameter, with the types that it accepts in order of preference.
type Param struct {
	Name    string
	Accepts []Pattern
}

// Generic is a type parameter.
type Generic struct {
	Name    string
	Allowed []Pattern
	Default *Pattern // or nil
}

// Allows reports whether t may be the generic's argument.
func (g Generic) Allows(t *types.Type) bool {
	return len(g.Allowed) == 0 || slices.ContainsFunc(g.Allowed, func(p Pattern) bool { return p.Matches(t) })
}

// Builtin maps the types that match to one runtime symbol.
type Builtin struct {
	For    Pattern
	Symbol *route.Symbol
}

// TypeDecl is a type that a package declares.
type TypeDecl struct {
	Name     string
	Kind     types.Kind // KindHandle, KindStruct, or KindClass for a subclass of Error
	Generics []Generic
	Fields   []FieldDecl
	// Copy is "ptr (ptr)". ToString is "void (ptr, ptr)": where the string goes, then the handle.
	Copy, ToString *route.Symbol // or nil
	// ChecksNull is set if the package's own code refuses a null receiver, so that a front end need not.
	ChecksNull bool
	// ConvertsFrom are the structs that convert to this one, field by field.
	ConvertsFrom []*TypeDecl
	// Fact is set for the type that a program declares with a form of members: it is that form's.
	Fact FormFact
}

// FieldDecl is a field of a package's struct.
type FieldDecl struct {
	Name string
	Type Pattern
}

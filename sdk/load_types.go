package sdk

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/internal/manifest"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// typeTable is a [type.*] table with the declaration that it becomes.
type typeTable struct {
	*manifest.Table
	decl *trail.TypeDecl
}

// declareTypes records each type's name, kind and arity, which is all that a mention of it needs.
func (l *loader) declareTypes(u *unit) {
	for _, at := range u.tables("type") {
		t := at.Table()
		name := t.Required("name")
		decl := &trail.TypeDecl{
			Name:     identifier(name),
			Kind:     types.KindHandle,
			Generics: make([]trail.Generic, len(t.Prefixed("generic_"))),
		}
		if t.Optional("error").Bool() {
			decl.Kind = types.KindClass
		} else if t.Optional("fields").Present() {
			decl.Kind = types.KindStruct
		}
		l.typeTables[u] = append(l.typeTables[u], typeTable{t, decl})
		if isBuiltinName(decl.Name) {
			name.Errorf(codeDuplicate, "duplicate type %q: it is built in", decl.Name)
		} else if l.types.declare(u, name, decl.Name, decl) {
			l.catalog.Types = append(l.catalog.Types, decl)
			u.Types = append(u.Types, decl.Name)
		}
	}
}

func (l *loader) loadTypes(u *unit) {
	for _, t := range l.typeTables[u] {
		s := &scope{types: l.types, unit: u}
		s.readGenerics(t.Table, false)
		t.decl.Generics = s.generics
		switch t.decl.Kind {
		case types.KindHandle:
			ptr := []nir.Type{nir.Ptr}
			t.decl.Copy = l.typeHook(u, t.Optional("copy"), nir.Signature{Params: ptr, Results: ptr})
			t.decl.ToString = l.typeHook(u, t.Optional("to_string"), nir.Signature{Params: []nir.Type{nir.Ptr, nir.Ptr}})
			t.decl.ChecksNull = t.Optional("checks_null").Bool()
		case types.KindStruct:
			refuseKeys(t.Table, "is only for a handle, and this type is a struct", "copy", "to_string")
			t.decl.Fields = s.fields(t.Optional("fields"))
		default:
			refuseKeys(t.Table, "is not for an error type", "copy", "to_string", "fields")
			for _, at := range t.Prefixed("generic_") {
				at.Errorf(codeValue, "an error type cannot be generic")
			}
		}
	}
}

func (l *loader) typeHook(u *unit, at *manifest.Value, want nir.Signature) *route.Symbol {
	if !at.Present() {
		return nil
	}
	symbol, ok := l.table.symbols.use(u, at)
	if ok {
		requireSignature(at, symbol, want)
	}
	return symbol
}

func (s *scope) fields(list *manifest.Value) []trail.FieldDecl {
	var fields []trail.FieldDecl
	names := newNamespace[bool]("field")
	items := list.List()
	if len(items) == 0 {
		list.Errorf(codeValue, "must list at least one field")
	}
	for _, at := range items {
		name, typeText, ok := strings.Cut(at.Text(), ":")
		if name = strings.TrimSpace(name); !ok || !isIdentifier(name) {
			at.Errorf(codeValue, "%q is not a field", at.Text()).Hint = `write it like "x: float"`
		} else if names.declare(s.unit, at, name, true) {
			fields = append(fields, trail.FieldDecl{Name: name, Type: s.parse(at, typeText, 0)})
		}
	}
	return fields
}

// checkStructs refuses a struct that would have no finite size, and reads what converts to it.
func (l *loader) checkStructs(u *unit) {
	for _, t := range l.typeTables[u] {
		if holdsItself(t.decl) {
			t.Optional("fields").Errorf(codeValue, "the struct %s contains itself", t.decl.Name)
		}
		for _, at := range t.Optional("converts_from").List() {
			if from, ok := l.types.use(u, at); ok && areAlike(from, t.decl) {
				t.decl.ConvertsFrom = append(t.decl.ConvertsFrom, from)
			} else if ok {
				at.Errorf(codeValue, "%s and %s must be structs with the same predeclared field types", from.Name, t.decl.Name)
			}
		}
	}
}

// areAlike reports whether the values of one struct can serve as those of the other.
func areAlike(a, b *trail.TypeDecl) bool {
	same := func(x, y trail.FieldDecl) bool { return x.Type.Kind == trail.Exact && x.Type.Type == y.Type.Type }
	return a.Kind == types.KindStruct && len(a.Generics)+len(b.Generics) == 0 && slices.EqualFunc(a.Fields, b.Fields, same)
}

// holdsItself reports whether a struct's fields lead back to it through structs
// alone. A struct's type arguments count as held.
func holdsItself(decl *trail.TypeDecl) bool {
	var work []trail.Pattern
	var seen []*trail.TypeDecl
	enter := func(d *trail.TypeDecl) {
		seen = append(seen, d)
		for _, field := range d.Fields {
			work = append(work, field.Type)
		}
	}
	for enter(decl); len(work) > 0; work = work[1:] {
		p := work[0]
		if p.Kind != trail.Declared || p.Decl.Kind != types.KindStruct {
			continue
		}
		if p.Decl == decl {
			return true
		}
		if work = append(work, p.Args...); !slices.Contains(seen, p.Decl) {
			enter(p.Decl)
		}
	}
	return false
}

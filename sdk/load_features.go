package sdk

import (
	"path"
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/internal/manifest"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// familyParts are the tables inside a family's table that are no families themselves.
var familyParts = []string{"chain", "repl", "route", "builtins"}

// maxFamilyDepth bounds the segments of a family's id.
const maxFamilyDepth = 16

// family is a semantic family while its table is read.
type family struct {
	*trail.Feature
	scope
	loader *loader
	at     *manifest.Value
	table  *manifest.Table
	folder string // of its manifest
}

func (l *loader) loadFeatures(u *unit) {
	for _, doc := range u.documents {
		for _, at := range doc.Values() {
			// Elsewhere, a table of another name is more likely a misspelt table than a stray family.
			stray := path.Base(doc.path) == "feature.toml" && !slices.Contains(reservedDomains, at.Key())
			if at.IsTable() && (at.Key() == u.Domain || stray) {
				l.findFamilies(u, path.Dir(doc.path), doc.Optional(at.Key()), 1)
			}
		}
	}
}

// findFamilies loads the families in and under a table: those tables that have a plain key.
func (l *loader) findFamilies(u *unit, folder string, at *manifest.Value, depth int) {
	if depth > maxFamilyDepth {
		at.Errorf(codeValue, "a family's id may have at most %d segments", maxFamilyDepth)
		return
	}
	t := at.Table()
	if t.HasPlainKey() {
		f := &family{Feature: &trail.Feature{}, scope: scope{types: l.types, unit: u}, loader: l, at: at, table: t, folder: folder}
		f.load()
	} else {
		refuseKeys(t, "belongs to no family: give ["+t.Path()+"] a key of its own, such as effects", familyParts...)
	}
	for _, child := range t.Values() {
		if child.IsTable() && !slices.Contains(familyParts, child.Key()) {
			l.findFamilies(u, folder, t.Optional(child.Key()), depth+1)
		}
	}
}

func (f *family) load() {
	l, u := f.loader, f.unit
	f.ID = nextID[route.FamilyID](l.catalog.Features)
	f.Family = u.ownID(f.at, f.table.Path())
	f.Prefix = u.prefix
	f.Effects = effectsOf(f.table)
	l.catalog.Features = append(l.catalog.Features, f.Feature)
	u.Families = append(u.Families, f.Family)
	if l.table.families.declare(u, f.at, f.Family, f.Feature) {
		f.Component = f.componentID(f.at)
	} else {
		f.table.Optional("component")
	}

	f.readGenerics(f.table, true)
	f.Generics, f.Params = f.generics, f.params(f.table)
	f.loadSurface()
	if f.mayBeObject(f.Returns) {
		f.Effects |= nir.Allocates // even a "pure" feature may give a new one each time
	}
	f.loadRoutes()
	if other := f.table.Optional("routes_of"); other.Present() {
		f.shareRoutes(other)
	}
	if call := f.table.Optional("runtime_call"); call.Present() {
		f.loadRuntimeCall(call)
	} else if f.HasSurface() || f.table.Has("component_class") || f.table.Has("source") {
		f.loadRoot()
	} else {
		refuseKeys(f.table, "needs a root component", "chain", "repl")
		f.loadBuiltins()
	}
}

// mayBeObject reports whether a value of the pattern can have an identity.
func (f *family) mayBeObject(p trail.Pattern) bool {
	switch p.Kind {
	case trail.Parameter:
		return slices.ContainsFunc(f.Generics[p.Generic].Allowed, f.mayBeObject)
	case trail.AnyNumeric, trail.AnyEnum:
		return false
	case trail.Exact:
		return p.Type.AdmitsNull()
	case trail.Declared:
		return p.Decl.Kind != types.KindStruct
	}
	return true
}

// componentID returns the id that traces show for the component of a table.
func (f *family) componentID(table *manifest.Value) string {
	at, id := table, table.Table().Path()
	if given := table.Table().Optional("component"); given.Present() {
		at, id = given, f.unit.ownID(given, given.Text())
	}
	f.loader.components.declare(f.unit, at, id, true)
	return id
}

func (f *family) loadRoot() {
	f.Root = component[trail.Root](f.unit, f.table)
	if path.Dir(f.folder) == "features" {
		sourceIn(f.table, f.folder)
	} else {
		f.table.Optional("source").Errorf(codeLayout, "a family with a root must be declared in features/<feature>/, beside its source")
	}
	f.loadBuiltins()
	f.loadChain()
	if at := f.table.Optional("repl"); at.Present() {
		f.componentID(at)
		f.Repl = component[trail.ReplBehavior](f.unit, at.Table())
		sourceIn(at.Table(), path.Join(f.folder, "repl"))
	}
}

func (f *family) loadChain() {
	methods := newNamespace[bool]("chain method")
	for _, at := range f.table.Optional("chain").Table().All() {
		t := at.Table()
		method := t.Required("method")
		link := &trail.Link{
			Method:    identifier(method),
			Component: f.componentID(at),
			Params:    f.params(t),
			Returns:   f.pattern(t.Required("returns"), allowVoid|allowSelf),
			Chain:     component[trail.ChainSemantic](f.unit, t),
		}
		sourceIn(t, path.Join(f.folder, "chain"))
		methods.declare(f.unit, method, link.Method, true)
		f.Links = append(f.Links, link)
	}
}

// loadBuiltins fills the family's entry in the builtin registry or, if the
// table has no builtins of its own, shares the entry that an earlier family filled.
func (f *family) loadBuiltins() {
	l, u := f.loader, f.unit
	builtins := f.table.Optional("builtins")
	if name := f.table.Optional("builtin_family"); !builtins.Present() {
		if name.Present() {
			f.Builtins, _ = l.builtins.use(u, name)
		}
	} else {
		for _, at := range builtins.Table().All() {
			pattern := f.parse(at, at.Key(), allowClasses)
			if symbol, ok := l.table.symbols.use(u, at); ok {
				f.Builtins = append(f.Builtins, trail.Builtin{For: pattern, Symbol: symbol})
			}
		}
		name = f.table.Required("builtin_family")
		l.builtins.declare(u, name, u.ownID(name, name.Text()), f.Builtins)
	}
	for _, builtin := range f.Builtins {
		f.mayCall(builtin.Symbol)
	}
}

// mayCall records that an instruction of the family can end up calling a
// symbol. If that throws, the instruction needs its unwind edge.
func (f *family) mayCall(symbol *route.Symbol) { f.Effects |= symbol.Effects & nir.Unwinds }

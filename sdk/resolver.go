package sdk

import (
	"reflect"

	"github.com/morphc/morphc/sdk/internal/manifest"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
)

// Resolver turns the names in manifests into interned ids. It is good during
// one call of Bind. A name that is unknown, or that belongs to a package that
// is not a dependency, fails the load, so Bind need not check the results.
type Resolver struct {
	loader *loader
	unit   *unit
	at     *manifest.Value
}

// Family returns the id of a semantic family, such as "geo.distance".
func (r *Resolver) Family(name string) route.FamilyID {
	if f, ok := r.loader.table.families.find(r.unit, r.at, name); ok {
		return f.ID
	}
	return 0
}

// Symbol returns the runtime symbol written "family.symbol".
func (r *Resolver) Symbol(name string) *route.Symbol {
	if symbol, ok := r.loader.table.symbols.find(r.unit, r.at, name); ok {
		return symbol
	}
	return &route.Symbol{}
}

// Type returns the declaration of a package's type.
func (r *Resolver) Type(name string) *trail.TypeDecl {
	if decl, ok := r.loader.types.find(r.unit, r.at, name); ok {
		return decl
	}
	return &trail.TypeDecl{}
}

// Builtins returns the entry of the builtin registry for a builtin family.
func (r *Resolver) Builtins(name string) []trail.Builtin {
	builtins, _ := r.loader.builtins.find(r.unit, r.at, name)
	return builtins
}

// Host returns the id of the host with a route id, such as "host.llvm".
func (r *Resolver) Host(routeID string) route.HostID {
	id, _ := r.loader.table.hosts.find(r.unit, r.at, routeID)
	return id
}

// bind calls Bind on the components of u: once on a value that has several classes.
func (l *loader) bind(u *unit) {
	bound := map[Binder]bool{}
	for _, use := range u.classes {
		binder, ok := use.value.(Binder)
		if !ok {
			if reflect.PointerTo(reflect.TypeOf(use.value)).Implements(reflect.TypeFor[Binder]()) {
				use.at.Errorf(codeIncompatible, "only a pointer to %T has the method Bind", use.value).Hint = "register a pointer to it"
			}
			continue
		}
		if reflect.ValueOf(binder).Comparable() {
			if bound[binder] {
				continue
			}
			bound[binder] = true
		}
		if err := binder.Bind(&Resolver{l, u, use.at}); err != nil {
			use.at.Errorf(codeBind, "binding %q failed: %v", use.at.Text(), err)
		}
	}
}

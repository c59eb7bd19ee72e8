package sdk

import (
	"io/fs"
	"slices"

	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/sdk/lang"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/source"
)

// baseFamily is the runtime family that every native program links: it starts
// the program, and plain NIR allocates, traps and unwinds through it.
const baseFamily = "runtime"

// Registry is everything that the loaded packages offer. It never changes, and
// is safe for concurrent use; do not change what its methods return.
type Registry struct {
	table     routeTable
	packages  []Contents
	catalog   trail.Catalog
	providers []*Provider
	languages []lang.Language
	libraries map[string][]fs.FS
	standIns  map[string]interp.HostFunc
	pipelines *Pipelines

	runtimeFamilies namespace[*runtimeFamily]
	runtimeList     []*runtimeFamily // id n is element n-1
}

func newRegistry() *Registry {
	return &Registry{
		table:           newRouteTable(),
		libraries:       map[string][]fs.FS{},
		standIns:        map[string]interp.HostFunc{},
		pipelines:       newPipelines(),
		runtimeFamilies: newNamespace[*runtimeFamily]("runtime family"),
	}
}

// Packages lists the enabled packages, in load order.
func (r *Registry) Packages() []Contents { return r.packages }

// Catalog returns the features, types and forms that the packages add to a language.
func (r *Registry) Catalog() *trail.Catalog { return &r.catalog }

// Routes returns the routes and runtime symbols.
func (r *Registry) Routes() route.Table { return &r.table }

// Hosts returns the exported back ends in load order. The interpreter uses the routes of the first.
func (r *Registry) Hosts() []*Provider { return r.providers }

// Languages returns the languages that the packages carry, in load order.
func (r *Registry) Languages() []lang.Language { return r.languages }

// StandIns returns the Go functions that serve the interpreter, by native symbol.
func (r *Registry) StandIns() map[string]interp.HostFunc { return r.standIns }

// Pipelines returns the passes and the orders in which they can run.
func (r *Registry) Pipelines() *Pipelines { return r.pipelines }

// Env returns what the packages offer to one compilation in a language.
func (r *Registry) Env(language string, files *source.FileSet) *lang.Env {
	return &lang.Env{Files: files, Catalog: r.Catalog(), Routes: r.Routes(), Library: r.libraries[language], Host: r.standIns}
}

// Bundles returns what a program that calls into some runtime families must
// link: their bundles, those of the base family, and those of what they require.
func (r *Registry) Bundles(families []route.RuntimeFamilyID) []*Bundle {
	var used []*runtimeFamily
	if base := r.runtimeFamilies.get(baseFamily); base != nil {
		used = append(used, base)
	}
	for _, id := range families {
		used = append(used, r.runtimeList[id-1])
	}
	return bundlesOf(withRequired(used))
}

// AllBundles returns the bundles of every runtime family.
func (r *Registry) AllBundles() []*Bundle { return bundlesOf(r.runtimeList) }

// routeTable implements [route.Table]. In its lists, id n is element n-1.
type routeTable struct {
	families   namespace[*trail.Feature]
	hosts      namespace[route.HostID]
	symbols    namespace[*route.Symbol]
	natives    namespace[*route.Symbol]
	hostList   []string
	extensions []string
	symbolList []*route.Symbol
	routes     map[routeKey]*route.Route
}

type routeKey struct {
	family route.FamilyID
	host   route.HostID
}

func newRouteTable() routeTable {
	return routeTable{
		families: newNamespace[*trail.Feature]("family"),
		hosts:    newNamespace[route.HostID]("route id"),
		symbols:  newNamespace[*route.Symbol]("runtime symbol"),
		natives:  newNamespace[*route.Symbol]("native symbol"),
		routes:   map[routeKey]*route.Route{},
	}
}

func (t *routeTable) Family(name string) route.FamilyID {
	if f := t.families.get(name); f != nil {
		return f.ID
	}
	return 0
}

func (t *routeTable) Route(family route.FamilyID, host route.HostID) *route.Route {
	return t.routes[routeKey{family, host}]
}

func (t *routeTable) Host(routeID string) route.HostID          { return t.hosts.get(routeID) }
func (t *routeTable) HostName(id route.HostID) string           { return byID(t.hostList, id) }
func (t *routeTable) ExtensionName(id route.ExtensionID) string { return byID(t.extensions, id) }
func (t *routeTable) Symbol(id route.SymbolID) *route.Symbol    { return byID(t.symbolList, id) }
func (t *routeTable) SymbolNamed(name string) *route.Symbol     { return t.symbols.get(name) }
func (t *routeTable) NativeSymbol(native string) *route.Symbol  { return t.natives.get(native) }

// extension interns the name of an extension.
func (t *routeTable) extension(name string) route.ExtensionID {
	if !slices.Contains(t.extensions, name) {
		t.extensions = append(t.extensions, name)
	}
	return route.ExtensionID(slices.Index(t.extensions, name) + 1)
}

func byID[T any, ID ~int32](list []T, id ID) (item T) {
	if id >= 1 && int(id) <= len(list) {
		item = list[id-1]
	}
	return item
}

// nextID is the id of the item that is appended to list next.
func nextID[ID ~int32, T any](list []T) ID { return ID(len(list) + 1) }

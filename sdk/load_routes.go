package sdk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/morphc/morphc/sdk/internal/manifest"
	"github.com/morphc/morphc/sdk/route"
)

func (f *family) loadRoutes() {
	taken := newNamespace[bool]("route")
	for _, at := range f.table.Optional("route").Table().All() {
		t := at.Table()
		r := &route.Route{}
		provider := f.routeProvider(at)
		f.readRequirements(t, provider, r)
		if call := t.Optional("runtime_call"); call.Present() {
			refuseKeys(t, "a route has either a runtime_call or a component", "source", "component_class")
			f.readRouteCall(t, call, r)
		} else {
			r.Emitter = component[route.Emitter](f.unit, t)
		}
		if provider == nil || !taken.declare(f.unit, at, provider.RouteID, true) {
			continue
		}
		if key := strings.ReplaceAll(provider.RouteID, ".", ""); at.Key() != key {
			at.Errorf(codeRoute, "the table of a route to %s must be named %q", provider.RouteID, key)
		}
		f.loader.table.routes[routeKey{f.ID, provider.HostID}] = r
	}
}

// shareRoutes gives the family the routes of an earlier one, on each host for which it has none of its own.
func (f *family) shareRoutes(at *manifest.Value) {
	table := &f.loader.table
	other, ok := table.families.use(f.unit, at)
	if !ok {
		return
	}
	shared := false
	for _, provider := range f.loader.providers {
		if key, r := (routeKey{f.ID, provider.HostID}), table.Route(other.ID, provider.HostID); r != nil && table.routes[key] == nil {
			table.routes[key], shared = r, true
			if r.Emitter == nil {
				f.mayCall(table.Symbol(r.RuntimeCall))
			}
		}
	}
	if !shared {
		at.Errorf(codeRoute, "%q has no route that this family lacks", at.Text())
	}
}

// routeProvider returns the provider of a route, or nil, and checks that the route describes it rightly.
func (f *family) routeProvider(at *manifest.Value) *Provider {
	t := at.Table()
	id, routeID, artifactKind := t.Required("provider_id"), t.Required("route_id"), t.Required("artifact_kind")
	if !f.unit.providers[id.Text()] {
		id.Errorf(codeRoute, "the package neither exports nor imports the provider %q", id.Text()).
			Hint = fmt.Sprintf(`add an [import.%s] table to morph.toml, with kind = "provider" and this id`, at.Key())
	}
	provider := f.loader.providerIDs.get(id.Text())
	if provider == nil {
		return nil
	}
	if routeID.Text() != provider.RouteID {
		routeID.Errorf(codeRoute, "is %q, but that of %s is %q", routeID.Text(), provider.ID, provider.RouteID)
	}
	if artifactKind.Text() != provider.ArtifactKind {
		artifactKind.Errorf(codeRoute, "is %q, but that of %s is %q", artifactKind.Text(), provider.ID, provider.ArtifactKind)
	}
	return provider
}

func (f *family) readRequirements(t *manifest.Table, provider *Provider, r *route.Route) {
	for _, at := range t.Required("required_extensions").List() {
		if provider != nil && !slices.Contains(provider.Extensions, at.Text()) {
			at.Errorf(codeRoute, "%s lacks the extension %q", provider.ID, at.Text()).
				Hint = "it has " + strings.Join(provider.Extensions, ", ")
		}
		r.Extensions = append(r.Extensions, f.loader.table.extension(at.Text()))
	}
	for _, at := range t.Required("required_runtime_families").List() {
		if required, ok := f.loader.runtimeFamilies.use(f.unit, at); ok {
			r.RuntimeFamilies = append(r.RuntimeFamilies, required.id)
		}
	}
}

// readRouteCall reads the runtime_call of a route. Its operands are the root's
// choice, so the host checks them against the signature, at each instruction.
func (f *family) readRouteCall(t *manifest.Table, call *manifest.Value, r *route.Route) {
	symbol, ok := f.loader.table.symbols.use(f.unit, call)
	if !ok {
		return
	}
	r.RuntimeCall = symbol.ID
	f.mayCall(symbol)
	if families := t.Optional("required_runtime_families"); families.Present() && !slices.Contains(r.RuntimeFamilies, symbol.Family) {
		families.Errorf(codeRoute, "must have the family of the runtime_call %q", symbol.Name)
	}
	if extensions := t.Optional("required_extensions"); extensions.Present() && runtimeImport(extensions.Texts()) == "" {
		extensions.Errorf(codeRoute, "must have the host's runtime_import extension, since the route is a runtime_call")
	}
}

// deriveRoutes makes the family one call of symbol on each host that can call
// the runtime and has no route yet.
func (f *family) deriveRoutes(symbol *route.Symbol) {
	table := &f.loader.table
	for _, provider := range f.loader.providers {
		key, extension := routeKey{f.ID, provider.HostID}, runtimeImport(provider.Extensions)
		if extension != "" && table.routes[key] == nil {
			table.routes[key] = &route.Route{
				Extensions:      []route.ExtensionID{table.extension(extension)},
				RuntimeFamilies: []route.RuntimeFamilyID{symbol.Family},
				RuntimeCall:     symbol.ID,
			}
		}
	}
}

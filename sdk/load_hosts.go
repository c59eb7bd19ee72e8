package sdk

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/morphc/morphc/sdk/internal/manifest"
	"github.com/morphc/morphc/sdk/lang"
	"github.com/morphc/morphc/sdk/route"
)

func (l *loader) declareProviders(u *unit) {
	for _, at := range u.tables("export") {
		t := at.Table()
		choice(t.Required("kind"), "provider")
		id, routeID := t.Required("id"), t.Required("route_id")
		p := &Provider{
			ID:           id.Text(),
			RouteID:      routeID.Text(),
			HostID:       nextID[route.HostID](l.table.hostList),
			ArtifactKind: t.Required("artifact_kind").Text(),
			Extensions:   t.Required("extensions").Texts(),
			Host:         component[Host](u, t),
		}
		if prefix := "provider." + u.Domain + "."; !strings.HasPrefix(p.ID, prefix) {
			id.Errorf(codeDomain, "%q is outside the package's domain: it must start with %q", p.ID, prefix)
		}
		if !isDotted(p.RouteID) {
			routeID.Errorf(codeValue, "%q is not an id: use names joined by dots", p.RouteID)
		}
		if p.Host != nil {
			l.hostNames.declare(u, t.Required("component_class"), p.Host.Name(), true)
		}
		l.providerIDs.declare(u, id, p.ID, p)
		l.table.hosts.declare(u, routeID, p.RouteID, p.HostID)
		l.table.hostList = append(l.table.hostList, p.RouteID)
		l.providers = append(l.providers, p)
		u.Providers, u.providers[p.ID] = append(u.Providers, p.ID), true
	}
}

func (l *loader) importProviders(u *unit) {
	for _, at := range u.tables("import") {
		choice(at.Table().Required("kind"), "provider")
		id := at.Table().Required("id")
		l.providerIDs.use(u, id)
		u.providers[id.Text()] = true
	}
}

// runtimeImport returns the extension among some that lets a route call the runtime, or "".
func runtimeImport(extensions []string) string {
	if i := slices.IndexFunc(extensions, func(e string) bool { return strings.Contains(e, ".runtime_import.") }); i >= 0 {
		return extensions[i]
	}
	return ""
}

func (l *loader) loadLanguages(u *unit) {
	for _, at := range u.tables("language") {
		language := component[lang.Language](u, at.Table())
		if !l.languageNames.declare(u, at, at.Key(), true) || language == nil {
			continue
		}
		if name := language.Info().Name; name != at.Key() {
			at.Errorf(codeIncompatible, "the registered language calls itself %q", name)
		}
		l.languages = append(l.languages, language)
		u.Languages = append(u.Languages, at.Key())
	}
}

func (l *loader) loadLibraries(u *unit) {
	for _, at := range u.tables("library") {
		l.languageNames.find(u, at, at.Key())
		l.loadLibrary(u, at.Key(), at.Table().Required("dir"))
	}
}

func (l *loader) loadLibrary(u *unit, language string, dir *manifest.Value) {
	// Sub fails only for an invalid path, which is no folder either.
	if library, err := fs.Sub(u.FS, u.folder(dir)); err == nil {
		l.libraries[language] = append(l.libraries[language], library)
	}
}

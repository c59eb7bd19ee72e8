package sdk

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/source"
)

// Load joins the manifests of packages with their components. Packages load in
// dependency order, then by name. The pipelines that they carry come first, and
// then those given here; a file may use and replace the pipelines before it.
//
// The error is a [*source.Diagnostics] with everything that is wrong.
func Load(packages []Package, pipelines ...File) (*Registry, error) {
	l := newLoader()
	units := l.order(l.open(packages))
	// Each step runs on every package before the next starts, so that an id
	// from a package that is not a dependency can be told from an unknown one.
	for _, step := range []func(*unit){
		l.declareRuntime, l.declareProviders, l.declareTypes,
		l.linkRuntime, l.importProviders, l.loadLanguages, l.loadTypes,
		l.checkStructs, l.loadLibraries, l.loadOptimizers, l.loadFeatures, l.loadForms,
		l.bind, (*unit).reportUnused,
	} {
		for _, u := range units {
			step(u)
		}
	}
	l.linkBundles()

	var files []File
	for _, u := range units {
		l.packages = append(l.packages, u.Contents)
		l.pipelines.domains[u.Domain] = true
		l.pipelines.incomplete = l.pipelines.incomplete || u.incomplete
		if u.Pipelines.Name != "" {
			files = append(files, u.Pipelines)
		} else if text, err := fs.ReadFile(u.FS, pipelinesFile); err == nil {
			files = append(files, File{path.Join(u.Dir, pipelinesFile), text})
		}
	}
	for _, file := range append(files, pipelines...) {
		l.pipelines = l.pipelines.with(file, l.diags)
	}
	if l.diags.HasErrors() {
		l.diags.Sort()
		return nil, l.diags
	}
	return l.Registry, nil
}

// loader fills a registry, and keeps what only loading needs.
type loader struct {
	*Registry
	diags      *source.Diagnostics
	unreadable bool // some package could not say what its domain is

	domains       namespace[*unit]
	providerIDs   namespace[*Provider]
	hostNames     namespace[bool]
	languageNames namespace[bool]
	bundleNames   namespace[bool]
	types         namespace[*trail.TypeDecl]
	typeTables    map[*unit][]typeTable
	builtins      namespace[[]trail.Builtin]
	components    namespace[bool]
	surfaces      namespace[bool]
	keywords      namespace[bool]
	formNames     namespace[bool]
	formKeywords  namespace[bool]
}

func newLoader() *loader {
	return &loader{
		Registry:      newRegistry(),
		diags:         source.NewDiagnostics(source.NewFileSet()),
		domains:       newNamespace[*unit]("domain"),
		providerIDs:   newNamespace[*Provider]("provider"),
		hostNames:     newNamespace[bool]("host name"),
		languageNames: newNamespace[bool]("language"),
		bundleNames:   newNamespace[bool]("bundle"),
		types:         newNamespace[*trail.TypeDecl]("type"),
		typeTables:    map[*unit][]typeTable{},
		builtins:      newNamespace[[]trail.Builtin]("builtin family"),
		components:    newNamespace[bool]("component"),
		surfaces:      newNamespace[bool]("surface"),
		keywords:      newNamespace[bool]("keyword"),
		formNames:     newNamespace[bool]("form"),
		formKeywords:  newNamespace[bool]("form for the keyword"),
	}
}

// open reads the manifests of the enabled packages, and returns those by name.
func (l *loader) open(packages []Package) []*unit {
	var units []*unit
	for _, pkg := range packages {
		u := open(pkg, l.diags)
		switch {
		case u == nil:
			l.unreadable, l.pipelines.incomplete = true, true
		case !l.domains.declare(u, u.header.Table().Required("domain"), u.Domain, u):
		case u.enabled:
			u.include(l.diags)
			units = append(units, u)
		default:
			u.header.Table().ReportUnknown()
		}
	}
	slices.SortFunc(units, func(a, b *unit) int { return cmp.Compare(a.Domain, b.Domain) })
	return units
}

// order puts each package after its dependencies. Of those that are ready, the first by name is next.
func (l *loader) order(waiting []*unit) []*unit {
	needs := map[*unit][]*unit{}
	for _, u := range waiting {
		needs[u] = l.dependencies(u)
	}
	var ordered []*unit
	placed := map[*unit]bool{}
	blocker := func(u *unit) int { return slices.IndexFunc(needs[u], func(d *unit) bool { return !placed[d] }) }
	for len(waiting) > 0 {
		next := slices.IndexFunc(waiting, func(u *unit) bool { return blocker(u) < 0 })
		if next < 0 {
			cycle := findCycle(waiting[0], func(u *unit) *unit { return needs[u][blocker(u)] })
			reportCycle(cycle)
			next = slices.Index(waiting, cycle[0])
		}
		u := waiting[next]
		u.incomplete = u.incomplete || slices.ContainsFunc(needs[u], func(d *unit) bool { return d.incomplete })
		ordered, placed[u] = append(ordered, u), true
		waiting = slices.Delete(waiting, next, next+1)
	}
	return ordered
}

func (l *loader) dependencies(u *unit) []*unit {
	var found []*unit
	for _, at := range u.needs {
		name := at.Text()
		u.Dependencies = append(u.Dependencies, name)
		switch other := l.domains.get(name); {
		case other != nil && other.enabled:
			found = append(found, other)
			continue
		case other != nil:
			at.Errorf(codeDependency, "the dependency %q is disabled", name)
		case !l.unreadable:
			at.Errorf(codeDependency, "the dependency %q is missing", name).Hint = at.Suggest(name, maps.Keys(l.domains.entries))
		}
		u.incomplete = true
	}
	return found
}

// findCycle follows next, which never ends, until it comes round.
func findCycle(u *unit, next func(*unit) *unit) []*unit {
	var trace []*unit
	for ; !slices.Contains(trace, u); u = next(u) {
		trace = append(trace, u)
	}
	return trace[slices.Index(trace, u):]
}

func reportCycle(cycle []*unit) {
	var names []string
	for _, u := range append(cycle, cycle[0]) {
		names = append(names, u.Domain)
	}
	cycle[0].header.Table().Optional("dependencies").
		Errorf(codeDependency, "dependency cycle: %s", strings.Join(names, " -> "))
}

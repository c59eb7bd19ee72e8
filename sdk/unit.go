package sdk

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/morphc/morphc/sdk/internal/manifest"
	"github.com/morphc/morphc/source"
)

const (
	rootManifest  = "morph.toml"
	pipelinesFile = "pipelines.toml"
)

// reservedDomains are the top-level tables of a manifest. A domain of such a
// name could not declare families.
var reservedDomains = []string{
	"package", "include", "optimizer", "type", "tokens", "export", "import",
	"runtime", "library", "language", "diagnostics", "forms", "description",
}

// unit is a package while it is loaded.
type unit struct {
	Package
	Contents
	header    *manifest.Value // [package]
	documents []document      // morph.toml first
	needs     []*manifest.Value
	enabled   bool
	prefix    string
	providers map[string]bool // those that it exports or imports
	classes   []classUse      // in order of first use
	named     map[string]bool // the same, as a set

	// incomplete says that one of its manifests or dependencies could not be
	// read. An id that is not found may then well be there, and is not reported.
	incomplete bool
}

// document is one manifest of a package.
type document struct {
	path string
	*manifest.Table
}

type classUse struct {
	at    *manifest.Value
	value any
}

// open reads the [package] table. It returns nil if the package has no usable identity.
func open(pkg Package, diags *source.Diagnostics) *unit {
	u := &unit{Package: pkg, providers: map[string]bool{}, named: map[string]bool{}}
	if pkg.FS == nil {
		diags.Errorf(codeFile, source.Span{}, "cannot read %s: the package has no FS", path.Join(pkg.Dir, rootManifest))
		return nil
	}
	root := u.read(rootManifest, diags)
	if root == nil {
		return nil
	}
	u.header = root.Required("package")
	header := u.header.Table()
	domain, abi, enabled := header.Required("domain"), header.Required("abi"), header.Optional("enabled")
	u.Domain, u.Description = domain.Text(), header.Optional("description").Text()
	u.needs = header.Optional("dependencies").List()
	u.enabled = !enabled.Present() || enabled.Bool()
	header.Optional("owner").Text()
	if abi.Int() != ABI {
		abi.Errorf(codeValue, "unsupported abi %d: this compiler reads abi %d", abi.Int(), ABI)
	}
	switch {
	case !isIdentifier(u.Domain) || u.Domain != strings.ToLower(u.Domain):
		domain.Errorf(codeValue, "%q is not a lower-case name", u.Domain)
	case slices.Contains(reservedDomains, u.Domain):
		domain.Errorf(codeValue, "%q is the name of a manifest table, so it cannot be a domain", u.Domain)
	default:
		return u
	}
	header.ReportUnknown()
	return nil
}

// read adds a manifest to the package.
func (u *unit) read(name string, diags *source.Diagnostics) *manifest.Table {
	var table *manifest.Table
	if text, err := fs.ReadFile(u.FS, name); err == nil {
		table = manifest.Parse(path.Join(u.Dir, name), text, diags)
	} else {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		diags.Errorf(codeFile, source.Span{}, "cannot read %s: %v", path.Join(u.Dir, name), err)
	}
	if table == nil {
		u.incomplete = true
		return nil
	}
	u.documents = append(u.documents, document{name, table})
	return table
}

// include reads the fragments that morph.toml names, each once.
func (u *unit) include(diags *source.Diagnostics) {
	root := u.documents[0]
	names, whole := u.glob(root.Optional("include").Table().Required("files"))
	u.incomplete = u.incomplete || !whole
	for _, name := range names {
		if name != rootManifest {
			u.read(name, diags)
		}
	}
	u.prefix = u.Domain
	if prefix := root.Optional("diagnostics").Table().Required("prefix"); prefix.Present() {
		u.prefix = prefix.Text()
	}
}

// glob returns the files that a list of patterns matches, and whether each matched some.
func (u *unit) glob(patterns *manifest.Value) (names []string, whole bool) {
	whole = true
	seen := map[string]bool{}
	for _, pattern := range patterns.List() {
		matches, err := fs.Glob(u.FS, pattern.Text())
		matches = slices.DeleteFunc(matches, u.isFolder)
		if err != nil {
			pattern.Errorf(codeFile, "%q: %v", pattern.Text(), err)
		} else if len(matches) == 0 {
			pattern.Errorf(codeFile, "%q matches no file", pattern.Text()).Hint = embedHint
		}
		whole = whole && len(matches) > 0
		for _, name := range matches {
			if !seen[name] {
				seen[name] = true
				names = append(names, name)
			}
		}
	}
	return names, whole
}

const embedHint = "paths start at the package's folder, and its go:embed line must name the files too"

func (u *unit) isFolder(name string) bool {
	info, err := fs.Stat(u.FS, name)
	return err == nil && info.IsDir()
}

// folder returns the string at, which must name a folder of the package.
func (u *unit) folder(at *manifest.Value) string {
	if !u.isFolder(at.Text()) {
		at.Errorf(codeFile, "the package has no folder %q", at.Text()).Hint = embedHint
	}
	return at.Text()
}

// tables returns the tables under a dotted path in all of the package's manifests.
func (u *unit) tables(keys ...string) []*manifest.Value {
	var values []*manifest.Value
	for _, doc := range u.documents {
		table := doc.Table
		for _, key := range keys {
			table = table.Optional(key).Table()
		}
		values = append(values, table.All()...)
	}
	return values
}

// sees reports whether u may use the ids of other.
func (u *unit) sees(other *unit) bool {
	return u == other || slices.Contains(u.Dependencies, other.Domain)
}

// ownID checks that an id which the package declares lies in its domain.
func (u *unit) ownID(at *manifest.Value, id string) string {
	if !strings.HasPrefix(id, u.Domain+".") {
		at.Errorf(codeDomain, "%q is outside the package's domain: it must start with %q", id, u.Domain+".")
	} else if !isDotted(id) {
		at.Errorf(codeValue, "%q is not an id: use names joined by dots", id)
	}
	return id
}

// registered returns the value that the class at names, or nil after reporting that there is none.
func (u *unit) registered(at *manifest.Value) any {
	class := at.Text()
	value := u.Components[class]
	if value == nil {
		at.Errorf(codeMissing, "no value is registered as %q", class).Hint = at.Suggest(class, maps.Keys(u.Components))
	} else if !u.named[class] {
		u.classes = append(u.classes, classUse{at, value})
	}
	u.named[class] = true
	return value
}

// reportUnused reports the registered values and the keys that nothing has used.
func (u *unit) reportUnused() {
	for _, doc := range u.documents {
		doc.ReportUnknown()
	}
	if u.incomplete {
		return
	}
	for _, class := range slices.Sorted(maps.Keys(u.Components)) {
		if !u.named[class] {
			u.header.Errorf(codeUnused, "a value is registered as %q, but no component_class or interp_class names it", class)
		}
	}
}

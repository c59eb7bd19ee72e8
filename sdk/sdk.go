// Package sdk is what the author of a package imports.
//
// A package owns one domain from end to end. Its manifests say what it offers,
// its components are the Go values that do the work, and [Load] joins the two
// into a [Registry], or reports everything that does not fit. The contracts
// that components implement are in the packages below this one, and in passes.
package sdk

import (
	"io/fs"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/route"
)

// ABI is the manifest format that [Load] reads.
const ABI = 1

// Package is what a package hands to the compiler.
type Package struct {
	// Dir stands before the paths of FS in messages, such as "morphs/core".
	Dir string
	// FS holds morph.toml and the manifests, runtime sources and libraries that it
	// names. A pipelines.toml beside it gives the package's passes their place.
	FS fs.FS
	// Components has the value for each component_class and interp_class.
	// One that implements [Binder] is changed by [Load], so make it anew for each Package.
	Components map[string]any
	// Pipelines, if it has a Name, is a pipelines.toml that lies outside FS.
	Pipelines File
}

// File is a named text.
type File struct {
	Name string
	Text []byte
}

// Binder is a component that needs interned ids. Bind is called once, at load.
type Binder interface {
	Bind(*Resolver) error
}

// Host is the component of a provider: a back end that prints plain NIR.
type Host interface {
	// Name is what --backend and --emit call it.
	Name() string
	// Extension is that of the files that hold its output, such as ".ll".
	// It tells the driver which native compiler, if any, can take over.
	Extension() string
	// Emit prints a module whose package operations have been routed.
	Emit(*nir.Module, backend.Options) ([]byte, error)
}

// Provider is a host under the id that its package exports.
type Provider struct {
	ID           string
	RouteID      string
	HostID       route.HostID // RouteID, interned
	ArtifactKind string
	Extensions   []string
	Host         Host
}

// Bundle is native sources of a runtime family, and what they need to be built.
type Bundle struct {
	Name string // "domain.key"
	FS   fs.FS
	// Sources and IncludeDirs are paths in FS. A source may include the files
	// in and below IncludeDirs, and in and below its own folder.
	Sources, IncludeDirs []string
	// PkgConfig names packages that pkg-config gives flags for. Where it cannot, Libs must do.
	PkgConfig, Libs []string
	// DebianPackages are named in the error when a header or library is absent.
	DebianPackages []string
	// Small asks for it to be compiled for size, and not for speed.
	Small bool
	// Requires are those of the families that its family requires. They are linked too, and their IncludeDirs are visible.
	Requires []*Bundle
}

// Contents lists what one package declares.
type Contents struct {
	Domain, Description string
	Dependencies        []string
	Languages           []string
	Providers           []string
	Passes              []string
	Types               []string
	Families            []string
	Forms               []string
	RuntimeFamilies     []string
	Sources             []Source
}

// Source is a manifest's claim that a Go file holds a component.
type Source struct {
	Path  string // relative to the package's folder
	Place string // of the claim, as FILE:LINE:COL
}

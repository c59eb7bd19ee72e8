package sdk_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/lang"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
)

// The files of testdata/packages.txt.
const (
	baseManifest  = "base/morph.toml"
	geoManifest   = "geo/morph.toml"
	askManifest   = "geo/features/ask/feature.toml"
	pointManifest = "geo/features/point/feature.toml"
	blockManifest = "geo/blocks/survey/block.toml"
	pipelinesFile = "pipelines.toml"
)

// The loader calls none of the methods that these components get by embedding.
type (
	fakeLanguage struct{ lang.Language }
	fakeLink     struct{ trail.ChainSemantic }
	fakeRepl     struct{ trail.ReplBehavior }
	fakeForm     struct{ trail.FormComponent }
	fakeEmitter  struct{ route.Emitter }

	fakeHost struct {
		sdk.Host
		name string
	}
	fakePass struct {
		passes.OptimizationPass
		name string
	}
	fakeRoot struct {
		trail.Root
		bind func(*sdk.Resolver) error
	}
)

func (fakeLanguage) Info() lang.Info           { return lang.Info{Name: "toy"} }
func (h fakeHost) Name() string                { return h.name }
func (p fakePass) Name() string                { return p.name }
func (f *fakeRoot) Bind(r *sdk.Resolver) error { return f.bind(r) }

// fixture is two packages and a pipelines file, which a test edits and then loads.
type fixture struct {
	tb        testing.TB
	files     fstest.MapFS
	base, geo map[string]any
	root      *fakeRoot
	more      []sdk.Package
}

func newFixture(tb testing.TB) *fixture {
	archive, err := txtar.ParseFile("testdata/packages.txt")
	if err != nil {
		tb.Fatal(err)
	}
	f := &fixture{tb: tb, files: fstest.MapFS{}, root: &fakeRoot{bind: func(*sdk.Resolver) error { return nil }}}
	for _, file := range archive.Files {
		f.write(file.Name, string(file.Data))
	}
	f.base = map[string]any{
		"base.toy":  fakeLanguage{},
		"base.llvm": fakeHost{name: "llvm"},
		"base.text": fakeHost{name: "text"},
		"base.tidy": fakePass{name: "base.tidy"},
	}
	f.geo = map[string]any{
		"geo.fold":     fakePass{name: "geo.fold"},
		"geo.ask.root": f.root,
		"geo.ask.link": fakeLink{},
		"geo.ask.repl": fakeRepl{},
		"geo.ask.emit": fakeEmitter{},
		"geo.survey":   fakeForm{},
		"geo.standin":  func(*interp.Machine, []uint64) (uint64, error) { return 7, nil },
	}
	return f
}

func (f *fixture) text(name string) string { return string(f.files[name].Data) }

func (f *fixture) write(name, text string) { f.files[name] = &fstest.MapFile{Data: []byte(text)} }

// replace changes the first old in a file. If old is "", it appends instead.
func (f *fixture) replace(name, old, replacement string) {
	f.tb.Helper()
	switch text := f.text(name); {
	case old == "":
		f.write(name, text+replacement+"\n")
	case !strings.Contains(text, old):
		f.tb.Fatalf("%s has no %q", name, old)
	default:
		f.write(name, strings.Replace(text, old, replacement, 1))
	}
}

// add makes a package of just a morph.toml.
func (f *fixture) add(dir, manifest string) {
	f.write(dir+"/morph.toml", manifest)
	f.more = append(f.more, f.pkg(dir, nil))
}

func (f *fixture) pkg(dir string, components map[string]any) sdk.Package {
	files, err := fs.Sub(f.files, dir)
	if err != nil {
		f.tb.Fatal(err)
	}
	return sdk.Package{Dir: dir, FS: files, Components: components}
}

func (f *fixture) load() (*sdk.Registry, error) {
	packages := append([]sdk.Package{f.pkg("geo", f.geo), f.pkg("base", f.base)}, f.more...)
	return sdk.Load(packages, sdk.File{Name: pipelinesFile, Text: f.files[pipelinesFile].Data})
}

func (f *fixture) mustLoad() *sdk.Registry {
	f.tb.Helper()
	registry, err := f.load()
	if err != nil {
		f.tb.Fatal(err)
	}
	return registry
}

package toolchain

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// Finding is the state of one thing that builds need.
type Finding struct {
	Name, Purpose string
	Path, Version string // where they apply and are known
	Problem       string // "" if all is well
	Install       string // the command that mends the problem, if one is known
}

func (f Finding) with(err error) Finding {
	if missing := new(MissingError); errors.As(err, &missing) {
		f.Problem, f.Install = missing.What, missing.Install
	} else if err != nil {
		f.Problem = err.Error()
	}
	return f
}

// Doctor examines the tools, the cache, and each bundle that needs something from the system.
func (t *Toolchain) Doctor(ctx context.Context, bundles []*Bundle) []Finding {
	bundles = closure(bundles)
	needs := []need{clangCompiler(), llcCompiler(), cxxCompiler()}
	if slices.ContainsFunc(bundles, func(b *Bundle) bool { return len(b.PkgConfig) > 0 }) {
		needs = append(needs, pkgConfig())
	}
	var findings []Finding
	for _, n := range needs {
		finding := Finding{Name: n.name, Purpose: n.purpose}
		found, err := t.find(ctx, n)
		if err == nil {
			finding.Path, finding.Version = found.path, found.version()
		}
		findings = append(findings, finding.with(err))
	}
	for _, bundle := range bundles {
		if len(bundle.PkgConfig)+len(bundle.Libs)+len(bundle.DebianPackages) > 0 {
			findings = append(findings, t.examine(ctx, bundle))
		}
	}
	finding := Finding{Name: "cache", Purpose: "keeps the compiled runtime"}
	c, err := t.cache()
	if err == nil {
		finding.Path = c.folder
	}
	return append(findings, finding.with(err))
}

// examine looks for the headers of a bundle, and links an empty program with its libraries.
func (t *Toolchain) examine(ctx context.Context, bundle *Bundle) Finding {
	finding := Finding{Name: needsOf(bundle), Purpose: "is needed by runtime bundle " + bundle.Name}
	if _, err := t.find(ctx, cxxCompiler()); err != nil {
		return finding.with(&MissingError{"it cannot be looked for without a C++ compiler", install(bundle.DebianPackages...)})
	}
	empty := Job{Language: CPP, Code: []byte("int main() {}\n")}
	return finding.with(t.inWorkFolder(empty, func(b *build) error {
		all, err := b.prepare(ctx, closure([]*Bundle{bundle}))
		if err != nil {
			return err
		}
		if err := b.findHeaders(ctx, all[0]); err != nil {
			return err
		}
		object := filepath.Join(b.folder, "empty.o")
		if err := b.compileCode(ctx, object); err != nil {
			return err
		}
		return b.link(ctx, object, []*bundled{{Bundle: bundle, libs: all[0].libs}}, filepath.Join(b.folder, "empty"))
	}))
}

// needsOf names what a bundle needs from the system.
func needsOf(bundle *Bundle) string {
	if others := len(bundle.DebianPackages) - 1; others > 2 { // the command that installs them names all
		return fmt.Sprintf("%s and %d more", bundle.DebianPackages[0], others)
	} else if others >= 0 {
		return strings.Join(bundle.DebianPackages, ", ")
	}
	names := slices.Clone(bundle.PkgConfig)
	for _, lib := range bundle.Libs {
		names = append(names, "lib"+lib)
	}
	return strings.Join(names, ", ")
}

// findHeaders preprocesses the sources of a bundle as one unit, which reads each header once.
// Compiling the standard bundles would take about a minute.
func (b *build) findHeaders(ctx context.Context, bundle *bundled) error {
	compiler, flags, err := b.bundleCompiler(ctx, bundle)
	if err != nil {
		return err
	}
	var includes []string
	for _, source := range bundle.Sources {
		text, err := fs.ReadFile(bundle.FS, source)
		if err == nil {
			includes, err = bundle.layOut(source, text)
		}
		if err != nil {
			return fmt.Errorf("runtime bundle %s: %w", bundle.Name, err)
		}
		flags = append(flags, "-include", bundle.path(source))
	}
	_, err = run(ctx, compiler.path, slices.Concat(includes, flags, []string{"-M", "-x", "c++", "-"})...)
	return b.explainCompile(err, bundle.Bundle)
}

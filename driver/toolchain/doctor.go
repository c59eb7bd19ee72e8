package toolchain

import (
	"context"
	"errors"
	"fmt"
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
		if libraries := slices.Concat(bundle.PkgConfig, bundle.Libs); len(libraries)+len(bundle.DebianPackages) > 0 {
			findings = append(findings, t.examine(ctx, bundle, libraries))
		}
	}
	finding := Finding{Name: "cache", Purpose: "keeps the compiled runtime"}
	c, err := t.cache()
	if err == nil {
		finding.Path = c.folder
	}
	return append(findings, finding.with(err))
}

// examine compiles a bundle, and links an empty program with its libraries.
func (t *Toolchain) examine(ctx context.Context, bundle *Bundle, libraries []string) Finding {
	name := strings.Join(bundle.DebianPackages, ", ")
	if name == "" {
		name = strings.Join(libraries, ", ")
	} else if others := len(bundle.DebianPackages) - 1; others > 2 { // the command that installs them names all
		name = fmt.Sprintf("%s and %d more", bundle.DebianPackages[0], others)
	}
	finding := Finding{Name: name, Purpose: "is needed by runtime bundle " + bundle.Name}
	if _, err := t.find(ctx, cxxCompiler()); err != nil {
		return finding.with(&MissingError{"it cannot be looked for without a C++ compiler", install(bundle.DebianPackages...)})
	}
	empty := Job{Language: CPP, Code: []byte("int main() {}\n")}
	return finding.with(t.inWorkFolder(empty, func(b *build) error {
		compiled, err := b.compileBundles(ctx, []*Bundle{bundle})
		if err != nil {
			return err
		}
		object := filepath.Join(b.folder, "empty.o")
		if err := b.compileCode(ctx, object); err != nil {
			return err
		}
		return b.link(ctx, object, []*bundled{{Bundle: bundle, libs: compiled[0].libs}}, filepath.Join(b.folder, "empty"))
	}))
}

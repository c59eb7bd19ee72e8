// Package sdktest has the checks that every package's tests make.
package sdktest

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/source"
)

// Load loads packages, and ends the test with all their load errors, if any.
func Load(tb testing.TB, packages ...sdk.Package) *sdk.Registry {
	tb.Helper()
	registry, err := sdk.Load(packages)
	if diags, ok := errors.AsType[*source.Diagnostics](err); ok {
		var text strings.Builder
		_ = diags.Render(&text, source.Plain) // a Builder does not fail
		tb.Fatalf("the packages do not load:\n%s", &text)
	}
	return registry
}

// CheckPackage loads pkg together with its dependencies, and checks that each
// source that its manifests name is a file in dir, the package's folder.
func CheckPackage(tb testing.TB, pkg sdk.Package, dir string, dependencies ...sdk.Package) {
	tb.Helper()
	others := Load(tb, dependencies...).Packages()
	for _, contents := range Load(tb, append(slices.Clone(dependencies), pkg)...).Packages() {
		if slices.ContainsFunc(others, func(other sdk.Contents) bool { return other.Domain == contents.Domain }) {
			continue
		}
		for _, claim := range contents.Sources {
			if info, err := os.Stat(filepath.Join(dir, filepath.FromSlash(claim.Path))); err != nil || info.IsDir() {
				tb.Errorf("%s: the source %q is not a file in %s", claim.Place, claim.Path, dir)
			}
		}
	}
}

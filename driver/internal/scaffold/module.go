package scaffold

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing/fstest"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

const morphcModule = "github.com/morphc/morphc"

// Origin is where a new package gets morphc from.
type Origin struct {
	Release  string // this compiler's version
	Checkout string // the folder that it was built from, or ""
}

// commands make a module find morphc. A commit that has no tag may exist only on the machine that built it.
func (o Origin) commands() []string {
	const replace, tidy = "go mod edit -replace ", "go mod tidy"
	switch {
	case o.Checkout != "":
		return []string{replace + shellWord(morphcModule+"="+o.Checkout), tidy}
	case o.isCommitted() && !module.IsPseudoVersion(o.Release):
		return []string{tidy}
	}
	return []string{replace + morphcModule + "=PATH/TO/CHECKOUT  # unless this version of morphc is published", tidy}
}

func (o Origin) isCommitted() bool { return semver.IsValid(o.Release) && semver.Build(o.Release) == "" }

// placeInModule returns the package's import path. Inside a Go module it joins
// that one, and elsewhere it gets a go.mod of its own.
func (p *Plan) placeInModule(origin Origin) (importPath string, err error) {
	dir, err := filepath.Abs(p.dir)
	if err != nil {
		return "", err
	}
	if root, text := enclosingModule(dir); text != nil {
		if !strings.Contains(string(text), morphcModule) {
			p.setup = origin.commands()
		}
		return path.Join(modfile.ModulePath(text), filepath.ToSlash(dir[len(root):])), nil
	}
	// The bare name might be that of a standard package, as image is.
	importPath = "example.com/" + p.name
	if origin.Checkout != "" {
		return importPath, p.copyRequirements(importPath, origin.Checkout)
	}
	text := fmt.Sprintf("module %s\n\ngo 1.26\n", importPath)
	if origin.isCommitted() {
		text += fmt.Sprintf("\nrequire %s %s\n", morphcModule, origin.Release)
	}
	p.files["go.mod"], p.setup = &fstest.MapFile{Data: []byte(text)}, origin.commands()
	return importPath, nil
}

// copyRequirements gives the new module the requirements and checksums of a checkout, so that nothing has to be resolved.
func (p *Plan) copyRequirements(importPath, checkout string) error {
	theirs, err := os.ReadFile(filepath.Join(checkout, "go.mod"))
	if err != nil {
		return err
	}
	text := strings.Replace(string(theirs), morphcModule, importPath, 1) +
		fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %s\n", morphcModule, strconv.Quote(checkout))
	sums, err := os.ReadFile(filepath.Join(checkout, "go.sum"))
	p.files["go.mod"], p.files["go.sum"] = &fstest.MapFile{Data: []byte(text)}, &fstest.MapFile{Data: sums}
	return err
}

// Checkout returns the checkout that this compiler was built from, or "" if
// that is unknown or gone. A copy in the module cache is no checkout.
func Checkout() string {
	_, file, _, _ := runtime.Caller(0)
	if !filepath.IsAbs(file) {
		return ""
	}
	root, goMod := enclosingModule(filepath.FromSlash(file))
	if modfile.ModulePath(goMod) != morphcModule || strings.Contains(filepath.Base(root), "@") {
		return ""
	}
	return root
}

// enclosingModule returns the nearest folder above inner that has a go.mod, and the text of that.
func enclosingModule(inner string) (root string, goMod []byte) {
	for root = filepath.Dir(inner); root != inner; root, inner = filepath.Dir(root), root {
		if text, err := os.ReadFile(filepath.Join(root, "go.mod")); err == nil {
			return root, text
		}
	}
	return "", nil
}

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
	"golang.org/x/mod/semver"
)

const morphcModule = "github.com/morphc/morphc"

// placeInModule returns the package's import path. Inside a Go module it joins
// that one, and elsewhere it gets a go.mod of its own.
func (p *Plan) placeInModule(release string) (importPath string, err error) {
	dir, err := filepath.Abs(p.dir)
	if err != nil {
		return "", err
	}
	if root, text := enclosingModule(dir); text != nil {
		p.fetch = !strings.Contains(string(text), morphcModule)
		return path.Join(modfile.ModulePath(text), filepath.ToSlash(dir[len(root):])), nil
	}
	text := fmt.Sprintf("module %s\n\ngo 1.26\n", p.name)
	if root, theirs := ownSource(); theirs != nil {
		// The same requirements and checksums, so that nothing has to be resolved.
		text = strings.Replace(string(theirs), morphcModule, p.name, 1) +
			fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %s\n", morphcModule, strconv.Quote(root))
		p.files["go.sum"] = &fstest.MapFile{}
		p.files["go.sum"].Data, err = os.ReadFile(filepath.Join(root, "go.sum"))
	} else if p.fetch = true; semver.IsValid(release) && semver.Build(release) == "" {
		text += fmt.Sprintf("\nrequire %s %s\n", morphcModule, release)
	}
	p.files["go.mod"] = &fstest.MapFile{Data: []byte(text)}
	return p.name, err
}

// ownSource returns the checkout that this compiler was built from, and its
// go.mod, if that is still there. A copy in the module cache is no checkout.
func ownSource() (root string, goMod []byte) {
	_, file, _, _ := runtime.Caller(0)
	if !filepath.IsAbs(file) {
		return "", nil
	}
	root, goMod = enclosingModule(filepath.FromSlash(file))
	if modfile.ModulePath(goMod) != morphcModule || strings.Contains(filepath.Base(root), "@") {
		return "", nil
	}
	return root, goMod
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

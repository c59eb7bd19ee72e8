// Package scaffold writes the first files of a new package.
package scaffold

import (
	"bytes"
	"embed"
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"
	"text/template"

	"github.com/morphc/morphc/sdk"
)

//go:embed template
var templates embed.FS

// Plan is a package that is ready to be written.
type Plan struct {
	dir   string
	name  string
	files fstest.MapFS
	setup []string // the commands by which the go command finds what the package imports
}

// fields are what the templates fill in.
type fields struct{ Name, Title, ImportPath string }

// A name is a Go package's and a domain's, and in title case a Morph name. These are those that the files use themselves.
var (
	validName  = regexp.MustCompile(`^[a-z][a-z0-9]*$`)
	takenNames = regexp.MustCompile(`^(main|init|driver|morphs|drivertest|sdktest|os|compiler|t|testing|append|internal|vendor|testdata)$`)
)

// New plans a package in the folder dir, whose last element is its name.
// It must be able to load beside the others.
func New(dir string, origin Origin, others []sdk.Package) (*Plan, error) {
	dir = filepath.Clean(dir)
	p := &Plan{dir: dir, name: filepath.Base(dir), files: fstest.MapFS{}}
	if !validName.MatchString(p.name) || takenNames.MatchString(p.name) || token.IsKeyword(p.name) {
		return nil, fmt.Errorf("%q cannot name a package: use lower-case letters and digits, and no word that its Go code needs", p.name)
	}
	importPath, err := p.placeInModule(origin)
	if err != nil {
		return nil, err
	}
	if err := p.fillTemplates(fields{p.name, strings.ToUpper(p.name[:1]) + p.name[1:], importPath}); err != nil {
		return nil, err
	}
	trial := sdk.Package{Dir: p.name, FS: p.files, Components: map[string]any{p.name + ".triple": func(int64) int64 { return 0 }}}
	if _, err := sdk.Load(append([]sdk.Package{trial}, others...)); err != nil {
		return nil, fmt.Errorf("a package named %q would not load: %w", p.name, err)
	}
	return p, nil
}

func (p *Plan) fillTemplates(with fields) error {
	return fs.WalkDir(templates, "template", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		var text bytes.Buffer
		t, err := template.ParseFS(templates, name)
		if err == nil {
			err = t.Execute(&text, with)
		}
		name = strings.TrimSuffix(strings.TrimPrefix(name, "template/"), ".tmpl")
		p.files[strings.ReplaceAll(name, "NAME", p.name)] = &fstest.MapFile{Data: text.Bytes()}
		return err
	})
}

// Write makes the folder, which must be new, and returns the commands that try the package.
func (p *Plan) Write() (next string, err error) {
	if _, err := os.Lstat(p.dir); err == nil {
		return "", fmt.Errorf("%s already exists", p.dir)
	}
	if err := os.CopyFS(p.dir, p.files); err != nil {
		return "", err
	}
	commands := slices.Concat([]string{"cd " + shellWord(p.dir)}, p.setup, []string{"go test ./...", "go run ./cmd/" + p.name + "c run testdata/hello.mx"})
	return "  " + strings.Join(commands, "\n  ") + "\n", nil
}

var plainWord = regexp.MustCompile(`^[\w./=:\\-]+$`)

// shellWord quotes a path that a shell would split or expand.
func shellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

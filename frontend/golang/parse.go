package golang

import (
	"bytes"
	"errors"
	"go/ast"
	"go/build"
	"go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/morphc/morphc/source"
)

// portable are the standard packages whose files are chosen as for an unknown architecture.
// That leaves out their assembly, and gives reflect a convention without registers.
var portable = []string{"hash/crc32", "internal/abi", "internal/bytealg", "math"}

// parse reads the files of u, or says why it cannot be built.
func (l *loader) parse(u *unit) {
	switch {
	case refused[u.ImportPath] != "":
		l.refuse(u, token.NoPos, "package %s is not supported: %s", u.ImportPath, refused[u.ImportPath])
	case u.ImportPath == "unsafe":
	case u.Standard && u.Error == nil && u.importer != nil:
		if err := l.parseStandard(u); err != nil {
			l.errorf("go-command", token.NoPos, "%v", err)
		}
	default:
		l.parseOwn(u)
	}
}

func (l *loader) parseStandard(u *unit) error {
	if overlaid, _ := fs.Glob(l.Overlay, u.ImportPath+"/*.go"); overlaid != nil {
		return l.parseEach(u, overlaid, func(name string) ([]byte, error) { return fs.ReadFile(l.Overlay, name) })
	}
	names := u.GoFiles
	if slices.Contains(portable, u.ImportPath) {
		names = l.matching(u, "portable", slices.Concat(u.GoFiles, u.IgnoredGoFiles))
	}
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = filepath.Join(u.Dir, name)
	}
	return l.parseEach(u, paths, os.ReadFile)
}

// matching returns, in order, the files among names whose build constraints hold on an architecture.
func (l *loader) matching(u *unit, architecture string, names []string) []string {
	context := build.Context{
		GOOS: "linux", GOARCH: architecture, Compiler: "gc", BuildTags: l.installation.tags(), ReleaseTags: build.Default.ReleaseTags,
	}
	return slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool {
		matches, _ := context.MatchFile(u.Dir, name)
		return !matches || strings.HasSuffix(name, "_test.go")
	})
}

func (l *loader) parseEach(u *unit, paths []string, read func(string) ([]byte, error)) error {
	for _, path := range paths {
		text, err := read(path)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(l.fset, path, text, parserMode(text))
		if err != nil {
			return err
		}
		u.files = append(u.files, file)
	}
	return nil
}

// parserMode keeps the comments only of a file that has directives.
func parserMode(text []byte) parser.Mode {
	for _, directive := range []string{linknameDirective, embedDirective, noInlineDirective, ownDirective} {
		if bytes.Contains(text, []byte(directive)) {
			return parser.SkipObjectResolution | parser.ParseComments
		}
	}
	return parser.SkipObjectResolution
}

// parseOwn reads a package whose faults are the user's.
func (l *loader) parseOwn(u *unit) {
	// Without cgo the go command ignores a file that imports "C", and the package would silently lack it.
	ignored := u.IgnoredGoFiles
	if l.Entry == nil || u.importer != nil {
		ignored = l.matching(u, "amd64", ignored)
	}
	valid := true
	for _, name := range ignored {
		valid = l.parseOwnFile(u, name) != nil && valid
	}
	for _, name := range u.GoFiles {
		file := l.parseOwnFile(u, name)
		u.files, valid = append(u.files, file), file != nil && valid
	}
	switch {
	case !valid:
	case u.Error != nil:
		l.reportListError(u)
	case len(u.SFiles) > 0:
		l.refuse(u, u.files[0].Name.Pos(), "assembly is not supported: package %s has %s", u.path(), strings.Join(u.SFiles, ", "))
	case u.importer == nil && u.Name != "main":
		l.errorf("go-command", u.files[0].Name.Pos(), "package %s is not a main package", u.Name)
	default:
		return
	}
	u.files = nil
}

// reportListError puts an error of the go command at the import that it is about, unless it has a place of its own.
func (l *loader) reportListError(u *unit) {
	pos := u.importPos
	place := strings.Split(u.Error.Pos, ":")
	for _, file := range u.files {
		if text := l.fset.File(file.FileStart); len(place) == 3 && path.Base(place[0]) == filepath.Base(text.Name()) {
			line, _ := strconv.Atoi(place[1])
			column, _ := strconv.Atoi(place[2])
			if line >= 1 && line <= text.LineCount() {
				pos = text.LineStart(line) + token.Pos(max(column, 1)-1)
			}
		}
	}
	l.errorf("go-command", pos, "%s", strings.TrimSpace(u.Error.Err))
}

// parseOwnFile returns nil after an error.
func (l *loader) parseOwnFile(u *unit, name string) *ast.File {
	text, err := l.readOwnFile(u, name)
	if err != nil {
		l.errorf("go-command", token.NoPos, "%v", err)
		return nil
	}
	file, err := parser.ParseFile(l.fset, text.Name(), text.Text(), parserMode(text.Text()))
	positions := l.fset.File(file.FileStart)
	l.mu.Lock()
	l.sources[positions] = text
	l.mu.Unlock()
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		list.RemoveMultiples()
		for _, e := range list {
			l.errorf("go-syntax", positions.Pos(e.Pos.Offset), "syntax error: %s", e.Msg)
		}
		return nil
	}
	for _, spec := range file.Imports {
		if path, _ := strconv.Unquote(spec.Path.Value); path == "C" {
			l.refuse(u, spec.Path.Pos(), "cgo is not supported")
			return nil
		}
	}
	return file
}

// readOwnFile names a file under the working folder by its relative path, as the go command does.
func (l *loader) readOwnFile(u *unit, name string) (*source.File, error) {
	if l.Entry != nil && u.importer == nil {
		return l.Entry, nil
	}
	path := filepath.Join(u.Dir, name)
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
	}
	return l.files.Load(path)
}

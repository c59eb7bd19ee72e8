package mx

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/source"
)

// Cpp collects the C++ files that an app imports. It is a [tsx.Foreign].
type Cpp struct {
	Folder string // of the entry
	Diags  *source.Diagnostics
	Files  []*CppFile
}

// CppFile is a file, with the functions that are imported from it.
type CppFile struct {
	*source.File
	Path      string // from the entry's folder, with slashes
	Functions []tsx.ForeignName

	info fs.FileInfo
}

// Key is how the logic names one of the file's functions.
func (f *CppFile) Key(function string) string { return f.Path + "::" + function }

// Claims takes the usual extensions of C++.
func (*Cpp) Claims(path string) bool {
	return slices.Contains([]string{".cpp", ".cc", ".cxx"}, strings.ToLower(filepath.Ext(path)))
}

var cppName = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

// Module gives each name a function that calls into C++.
func (c *Cpp) Module(in *tsx.Import, path string, names []tsx.ForeignName) string {
	file := c.load(in, path)
	var text strings.Builder
	text.WriteString(`import { callCpp } from "./morph/cpp";`)
	exported := map[string]bool{}
	for i, n := range names {
		if exported[n.Name] {
			continue
		}
		exported[n.Name] = true
		if !cppName.MatchString(n.Name) {
			c.Diags.Errorf("mx-import-missing", Span(n.Pos()), "'%s' cannot be the name of a C++ function", n.Name)
		} else if !slices.ContainsFunc(file.Functions, func(known tsx.ForeignName) bool { return known.Name == n.Name }) {
			file.Functions = append(file.Functions, n)
		}
		fmt.Fprintf(&text, "\nfunction cpp%d(...args) { return callCpp(%s, args); } export { cpp%[1]d as %[3]s };", i, quoted(file.Key(n.Name)), quoted(n.Name))
	}
	return text.String()
}

// load reads a file once, by however many paths it is reached. After an error it returns one that is in no list.
func (c *Cpp) load(in *tsx.Import, path string) *CppFile {
	info, _ := os.Stat(path) // Load reports why not
	for _, known := range c.Files {
		if os.SameFile(info, known.info) {
			return known
		}
	}
	file, err := c.Diags.Files.Load(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		c.Diags.Errorf("mx-import-missing", Span(in.Pos()), "cannot find the file '%s'", in.Specifier)
		return &CppFile{}
	case err != nil:
		c.Diags.Errorf("mx-import-missing", Span(in.Pos()), "%v", err)
		return &CppFile{}
	}
	c.Files = append(c.Files, &CppFile{File: file, Path: relativeTo(c.Folder, path), info: info})
	return c.Files[len(c.Files)-1]
}

// quoted spells text as a string of TypeScript's.
func quoted(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r < ' ' || r > '~' || r == '"' || r == '\\' {
			fmt.Fprintf(&out, `\u{%x}`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

package check

import (
	"io/fs"
	"path"
	"strings"

	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// library is the Morph source that comes with the packages.
type library struct {
	env              *env // sees what library code sees
	prelude, support map[string]*symbol
	modulePaths      map[string]libraryFile // by module name
	memberPaths      map[string]libraryFile // by the receiver's type
	parsed           map[string]*module     // by path
}

type libraryFile struct {
	fsys fs.FS
	path string
}

// textType is the type of a library parameter that takes the text of any value.
var textType = &types.Type{Kind: types.KindString, Name: "Text"}

// loadLibrary reads the prelude and support files, the first time it is called.
func (c *checker) loadLibrary() {
	if c.library.env != nil {
		return
	}
	root := newModule("library", nil)
	root.library = true
	c.env = &root.env
	c.library = library{
		env: c.env, prelude: map[string]*symbol{}, support: map[string]*symbol{},
		modulePaths: map[string]libraryFile{}, memberPaths: map[string]libraryFile{}, parsed: map[string]*module{},
	}
	for _, fsys := range c.Library {
		paths, _ := fs.Glob(fsys, "*/*.mx") // fails only on a bad pattern
		for _, name := range paths {
			file := libraryFile{fsys, name}
			switch folder := path.Dir(name); folder {
			case "modules":
				c.library.modulePaths[file.name()] = file
			case "members":
				c.library.memberPaths[file.name()] = file
			case "prelude", "support":
				c.library.share(c.parseLibrary(file), folder == "prelude")
			}
		}
	}
}

func (f libraryFile) name() string { return strings.TrimSuffix(path.Base(f.path), ".mx") }

// share makes a file's names visible to the library and, if public is set, its public ones to all.
func (l *library) share(m *module, public bool) {
	for name, sym := range m.own {
		if public && !sym.private {
			l.prelude[name] = sym
		} else if l.support[name] == nil || !sym.private {
			l.support[name] = sym
		}
	}
}

func (c *checker) parseLibrary(f libraryFile) *module {
	text, err := fs.ReadFile(f.fsys, f.path)
	var file *source.File
	if err == nil {
		file, err = c.Files.Add("library/"+f.path, text)
	}
	m := newModule(f.name(), file)
	m.library = true
	if err != nil {
		c.errorf("library", source.Span{}, "%v", err)
		c.unreadable = true
		return m
	}
	grammar := c.grammar
	grammar.Primitives = true
	tree, errors := grammar.Parse(file)
	c.add(errors)
	if c.unreadable = c.unreadable || tree.Damaged; !tree.Damaged {
		c.declareAll(m, tree.Decls)
	}
	return m
}

// libraryModule parses the file listed under a name when it is first needed.
func (c *checker) libraryModule(files map[string]libraryFile, name string) *module {
	file, ok := files[name]
	if ok && c.library.parsed[file.path] == nil {
		c.library.parsed[file.path] = c.parseLibrary(file)
	}
	return c.library.parsed[file.path]
}

func (c *checker) standardModule(name string) *module {
	return c.libraryModule(c.library.modulePaths, name)
}

// membersOf returns the file whose methods serve as those of a string or number, or nil.
func (c *checker) membersOf(t *types.Type) *module {
	switch {
	case t.IsNumeric():
		t = types.Double
	case t != types.String:
		return nil
	}
	return c.libraryModule(c.library.memberPaths, t.Name)
}

func (l *library) hasModule(name string) bool { return l.modulePaths[name].fsys != nil }

// supporting returns what a name means to library code alone, or nil.
func (l *library) supporting(name string) any {
	switch name {
	case "Address":
		return types.Address
	case "Text":
		return textType
	}
	if sym := l.support[name]; sym != nil {
		return sym.what
	}
	return nil
}

// addition returns a member that the language gives a standard module beyond those its file declares.
func (l *library) addition(m *module, name string) any {
	switch m.name {
	case "System":
		if sym := l.prelude[name]; sym != nil && (name == "Print" || name == "Write" || name == "Exit") {
			return sym.what
		}
	case mathModule:
		return mathAddition(m, name)
	}
	return nil
}

// libraryType returns an instance of a type that the language needs the prelude to declare.
func (c *checker) libraryType(name string, at source.Span, args ...*types.Type) *types.Type {
	if sym := c.library.prelude[name]; sym != nil {
		if decl, ok := sym.what.(*typeDecl); ok && len(decl.TypeParams) == len(args) {
			return c.instantiate(decl, args, at)
		}
	}
	c.errorf("library", at, "the library does not declare the type %s", name)
	return types.Invalid
}

// forgetLibraryBody arranges that the library body being checked, which has an
// error, is checked and so reported again if a later REPL entry needs it.
func (c *checker) forgetLibraryBody() {
	if c.fn == nil {
		return
	}
	for m := c.fn.method; m != nil && m.Library; m = m.neededBy {
		c.onRollback(func() { m.state = untouched })
	}
}

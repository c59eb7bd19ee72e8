// Package tsx reads TypeScript, JavaScript and JSX: it walks the module graph,
// resolves every name, and refuses what morphc cannot compile.
//
// The result is a tree with no types in it. JSX is in it as calls of the
// function jsx of the library module 'morph/jsx'.
package tsx

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/grafana/sobek/ast"

	"github.com/morphc/morphc/source"
)

// Config says what a program may use.
type Config struct {
	Files *source.FileSet
	// Library is laid together into one folder of trusted modules. The exports of
	// globals.ts are the global names, and those of runtime.ts are for the lowering.
	// If it has morph.ts, programs can import 'morph'; if it has morph/jsx.ts, they can use JSX.
	Library []fs.FS
	// Assets are the extensions, such as ".css", that `import './file'` may name. Such a file is not read.
	Assets []string
	// KeepGoing has Load return a program that parses in spite of its errors, so that more can be found.
	KeepGoing bool
	Foreign   Foreign // nil if only TypeScript and assets can be imported
	Cache     *Cache  // nil to parse every file
}

// Program is the module graph of an entry file.
type Program struct {
	Entry *Module
	// Modules are the user's, in the order in which their bodies run.
	Modules []*Module
	// Runtime has what the library offers to the lowering.
	Runtime map[string]*Binding
	// JSX is the library's morph/jsx.ts, if it has one.
	JSX *Module
	// Texts are the strings that the user's modules spell out, any of which may serve as a key.
	Texts []string
	// Stored has the names of the properties that the user's modules assign or put in a literal.
	Stored map[string]bool
}

// Module is one file.
type Module struct {
	File    *source.File
	Library bool
	Foreign bool // it is a module of the library that stands for a file in another language
	Imports []*Import
	Body    *Function

	path    string
	text    *erased
	exports map[string]export
	stars   []*Import // of each `export * from`
	reader  *reader
}

// Import is one mention of another file.
type Import struct {
	At
	Specifier string
	Module    *Module // nil for an asset, or after an error
	Asset     string  // its path
}

// loader holds what the modules of one program share.
type loader struct {
	Config
	*Program
	diags   *source.Diagnostics
	modules []*Module // in the order found
	byPath  map[string]*Module
	root    string
	cyclic  bool
	globals *Module
	classes int
	members memberUses
}

// Load reads the program that starts at entry. It returns nil if it adds an error to diags.
func Load(config Config, entry *source.File, diags *source.Diagnostics) *Program {
	l := &loader{Config: config, Program: &Program{Stored: map[string]bool{}}, diags: diags, byPath: map[string]*Module{}}
	l.members.declared = map[string]bool{}
	l.root = realPath(filepath.Dir(entry.Name()))
	l.Entry = l.add(entry, realPath(entry.Name()), false)
	l.globals = l.libraryModule("globals")
	runtime := l.libraryModule("runtime")
	l.libraryModule("morph")
	l.JSX = l.libraryModule("morph/jsx")
	if l.globals == nil || runtime == nil {
		diags.Errorf("mx-transpile", spanAt(entry.Pos(0)), "no package provides the JavaScript library")
		return nil
	}
	for done := 0; done < len(l.modules); {
		level := l.modules[done:]
		done = len(l.modules)
		l.parseAll(level)
	}
	if slices.ContainsFunc(l.modules, func(m *Module) bool { return m.text == nil }) {
		return nil
	}
	l.order(l.Entry, map[*Module]bool{})
	for _, step := range []func(*reader){(*reader).declareModule, (*reader).hoistModule, (*reader).link, (*reader).readModule} {
		for _, m := range l.modules {
			step(m.reader)
		}
	}
	l.checkMembers()
	if diags.HasErrors() && !config.KeepGoing {
		return nil
	}
	l.Runtime = map[string]*Binding{}
	for _, name := range runtime.ExportNames() {
		l.Runtime[name] = runtime.Export(name)
	}
	return l.Program
}

func (l *loader) add(file *source.File, key string, library bool) *Module {
	m := &Module{File: file, Library: library, path: key, exports: map[string]export{}}
	l.modules, l.byPath[key] = append(l.modules, m), m
	return m
}

// parseAll parses one level of the graph, and adds the next.
func (l *loader) parseAll(level []*Module) {
	problems := make([][]source.Diagnostic, len(level))
	var group sync.WaitGroup
	for i, m := range level {
		group.Go(func() { m.text, problems[i] = l.Cache.parse(m.File) })
	}
	group.Wait()
	for i, m := range level {
		if l.diags.Add(problems[i]...); m.text == nil {
			continue
		}
		m.reader = &reader{loader: l, module: m, text: m.text, imports: map[ast.Statement]*Import{}}
		for _, s := range m.text.program.Body {
			if specifier, ok := specifierOf(s); ok {
				in := &Import{At: m.reader.specifierAt(s, specifier), Specifier: specifier}
				l.resolve(m, s, in)
				m.Imports, m.reader.imports[s] = append(m.Imports, in), in
			}
		}
	}
}

func specifierOf(s ast.Statement) (string, bool) {
	switch s := s.(type) {
	case *ast.ImportDeclaration:
		if s.FromClause == nil {
			return s.ModuleSpecifier.String(), true
		}
		return s.FromClause.ModuleSpecifier.String(), true
	case *ast.ExportDeclaration:
		if s.FromClause != nil {
			return s.FromClause.ModuleSpecifier.String(), true
		}
	}
	return "", false
}

// libraryPrefix starts the names of the library's files, which are not on disk.
const libraryPrefix = "<library>/"

func (l *loader) libraryModule(name string) *Module {
	key := libraryPrefix + name + ".ts"
	if m := l.byPath[key]; m != nil {
		return m
	}
	for _, folder := range l.Library {
		if text, err := fs.ReadFile(folder, name+".ts"); err == nil {
			if file, err := l.Files.Add(key, text); err == nil {
				return l.add(file, key, true)
			}
		}
	}
	return nil
}

func (l *loader) resolve(from *Module, s ast.Statement, in *Import) {
	span := spanAt(in.Pos())
	relative := strings.HasPrefix(in.Specifier, "./") || strings.HasPrefix(in.Specifier, "../")
	name := filepath.Join(filepath.Dir(from.File.Name()), filepath.FromSlash(in.Specifier))
	switch {
	case from.Library:
		if in.Module = l.libraryModule(path.Join(path.Dir(strings.TrimPrefix(from.path, libraryPrefix)), in.Specifier)); in.Module == nil {
			l.diags.Errorf("mx-import-missing", span, "the library has no module '%s'", in.Specifier)
		}
	case in.Specifier == "morph":
		if in.Module = l.libraryModule("morph"); in.Module == nil {
			l.diags.Errorf("mx-import-morph", span, "'morph' is for components, and this is a console program")
		}
	case !relative:
		l.diags.Errorf("mx-import-type", span, "cannot import the package '%s'", in.Specifier).Hint =
			"import your own files by a path that starts with ./ or ../"
	case l.Foreign != nil && l.Foreign.Claims(name):
		from.reader.importForeign(s, in, name)
	default:
		l.resolveFile(name, in)
	}
}

func (l *loader) resolveFile(name string, in *Import) {
	span, extension := spanAt(in.Pos()), strings.ToLower(filepath.Ext(name))
	if slices.Contains(l.Assets, extension) {
		in.Asset = name
		return
	}
	candidates := []string{name + ".mx", name + ".ts", name + ".tsx", name + ".js", name + ".jsx"}
	if _, isCode := loaders[extension]; isCode {
		// TypeScript has a.ts imported as a.js.
		candidates = []string{name, strings.TrimSuffix(name, filepath.Ext(name)) + strings.Replace(extension, "j", "t", 1)}
	}
	found := slices.IndexFunc(candidates, func(candidate string) bool {
		l.Files.Consult(candidate)
		return isFile(candidate)
	})
	switch {
	case found < 0 && (isFile(name) || extension == ".css" || extension == ".json"):
		l.diags.Errorf("mx-import-type", span, "cannot import '%s': it is not TypeScript or JavaScript", in.Specifier)
		return
	case found < 0:
		l.diags.Errorf("mx-import-missing", span, "cannot find the module '%s'", in.Specifier)
		return
	}
	name = candidates[found]
	if inside, err := filepath.Rel(l.root, realPath(filepath.Dir(name))); err != nil || !filepath.IsLocal(inside) {
		l.diags.Errorf("mx-naming", span, "'%s' is outside the folder of the entry file", in.Specifier).Hint =
			"start the program from a file in a folder that holds all its modules"
		return
	}
	key := realPath(name)
	if in.Module = l.byPath[key]; in.Module != nil {
		return
	}
	file, err := l.Files.Load(name)
	if err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		l.diags.Errorf("mx-import-missing", span, "cannot read '%s': %v", in.Specifier, err)
		return
	}
	in.Module = l.add(file, key, false)
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}

// realPath gives a file one name, however it was reached.
func realPath(name string) string {
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	return name
}

// order lists m after what it imports. finished has false for the modules on the way to m.
func (l *loader) order(m *Module, finished map[*Module]bool) {
	if done, seen := finished[m]; seen || m == nil || m.Library {
		l.cyclic = l.cyclic || seen && !done
		return
	}
	finished[m] = false
	for _, in := range m.Imports {
		l.order(in.Module, finished)
	}
	finished[m], l.Modules = true, append(l.Modules, m)
}

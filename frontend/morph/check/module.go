package check

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/source"
)

// module is one file, or all the entries of a REPL session.
type module struct {
	name    string
	file    *source.File
	library bool
	loading bool
	env     env

	own      map[string]*symbol
	imports  []*module
	expanded []*module

	// What the imports, and the expanded ones, supply for each name asked for so far.
	imported, reexported map[string]supply

	// The declarations in written order. A step is a *global, *syntax.Assert or *syntax.Form.
	types   []*typeDecl
	methods []*method
	steps   []any
}

// symbol is a name declared at file level or in a type.
type symbol struct {
	// what is a *global, *methodSet, *typeDecl, *formDecl or *syntax.Form; in a type, a *field or *methodSet.
	what    any
	span    source.Span
	private bool
	module  *module
}

// methods returns what s names if that is methods, and otherwise nil. s may be nil.
func (s *symbol) methods() *methodSet {
	if s == nil {
		return nil
	}
	set, _ := s.what.(*methodSet)
	return set
}

// loader finds the user's modules.
type loader struct {
	dir     string
	paths   map[string][]string // by module name; nil until an import needs it
	modules map[string]*module  // by path
	loaded  []*module           // not yet checked, imports first
}

func newModule(name string, file *source.File) *module {
	m := &module{name: name, file: file, own: map[string]*symbol{}}
	m.env.module = m
	return m
}

// loadModule parses a file of the user's and, depth first, those that it imports.
func (c *checker) loadModule(file *source.File) *module {
	path := filepath.Clean(file.Name())
	m := newModule(strings.TrimSuffix(filepath.Base(path), ".mx"), file)
	c.loader.modules[path] = m
	c.onRollback(func() { delete(c.loader.modules, path) })

	tree, errors := c.grammar.Parse(file)
	c.add(errors)
	c.unreadable = c.unreadable || tree.Damaged
	m.loading = true
	c.loadImports(m, tree.Imports)
	m.loading = false
	if !tree.Damaged {
		c.declareAll(m, tree.Decls)
	}
	c.loader.loaded = append(c.loader.loaded, m)
	return m
}

func (c *checker) loadImports(m *module, imports []syntax.Import) {
	for _, imp := range imports {
		other, ok := c.importModule(&imp.Name)
		c.unreadable = c.unreadable || !ok
		if other != nil {
			m.imports = append(m.imports, other)
			if imp.Expand {
				m.expanded = append(m.expanded, other)
			}
		}
	}
}

// importModule returns the module that an import names, or nil for a standard one.
func (c *checker) importModule(name *syntax.Ident) (m *module, ok bool) {
	paths, at := c.loader.find(name.Name), name.Span()
	switch {
	case len(paths) > 1:
		c.errorf("import", at, "module '%s' is ambiguous: there are %s and %s", name.Name, paths[0], paths[1])
		return nil, false
	case len(paths) == 0 && (c.library.hasModule(name.Name) || c.packages.modules[strings.ToLower(name.Name)]):
		return nil, true
	case len(paths) == 0:
		c.errorf("import", at, "there is no %s.mx in or below %s, and no standard module of that name", name.Name, c.loader.dir).Hint =
			c.suggest(name.Name, concat(maps.Keys(c.loader.paths), maps.Keys(c.library.modulePaths)))
		return nil, false
	}
	if m = c.loader.modules[paths[0]]; m != nil && m.loading {
		c.errorf("import", at, "importing '%s' here makes a cycle", name.Name).Hint = "move what both files need into a third"
		return nil, false
	} else if m != nil {
		return m, true
	}
	file, err := c.Files.Load(paths[0])
	if err != nil {
		c.errorf("import", at, "%v", err)
		return nil, false
	}
	return c.loadModule(file), true
}

// find returns the files that a module name could mean.
func (l *loader) find(name string) []string {
	if l.paths == nil {
		l.paths = map[string][]string{}
		// A folder that cannot be read holds no module, so the walk cannot fail.
		_ = fs.WalkDir(os.DirFS(l.dir), ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return nil
			}
			if module, ok := strings.CutSuffix(entry.Name(), ".mx"); ok {
				l.paths[module] = append(l.paths[module], filepath.Join(l.dir, path))
			}
			return nil
		})
	}
	return l.paths[name]
}

// declareAll enters a file's declarations into its scope, resolving nothing.
func (c *checker) declareAll(m *module, decls []syntax.Stmt) {
	saved := c.enter(&m.env, source.Span{})
	for _, decl := range decls {
		switch d := decl.(type) {
		case *syntax.MethodDecl:
			method := newMethod(d, &m.env)
			m.methods = append(m.methods, method)
			c.declareMethod(m.own, method)
		case *syntax.TypeDecl:
			t := &typeDecl{TypeDecl: d, module: m}
			m.types = append(m.types, t)
			c.declareSymbol(m.own, &d.Name, d.Mods, t)
		case *syntax.VarDecl:
			for i := range d.Names {
				g := &global{ident: &d.Names[i], decl: d, module: m, order: len(m.steps), readOnly: isConst(d)}
				m.steps = append(m.steps, g)
				c.declareSymbol(m.own, g.ident, d.Mods, g)
			}
		case *syntax.Form:
			m.steps = append(m.steps, d)
			c.declareSymbol(m.own, d.Declared, d.Mods, c.declareForm(d, m))
		default:
			m.steps = append(m.steps, d)
		}
	}
	c.context = saved
}

func (c *checker) declareSymbol(scope map[string]*symbol, name *syntax.Ident, mods syntax.Modifiers, what any) {
	if earlier := scope[name.Name]; earlier != nil {
		c.duplicate(name.Name, name.Span(), earlier.span)
		return
	}
	scope[name.Name] = &symbol{what: what, span: name.Span(), private: mods.Has(syntax.ModPrivate), module: c.env.module}
}

// checkLoaded checks the modules loaded since it last ran, and adds the
// initialisation of their globals to the program's setup.
func (c *checker) checkLoaded() {
	modules := c.loader.loaded
	c.loader.loaded = nil
	for _, m := range modules {
		saved := c.enter(&m.env, source.Span{})
		c.fn = &body{f: c.program.Setup, kind: setupBody}
		c.resolveDeclarations(m.types, m.methods, m.own)
		setup := c.program.Setup.Body
		setup.Stmts = append(setup.Stmts, c.collect(func() { c.checkSteps(m.steps) })...)
		c.context = saved
	}
	for _, m := range modules {
		c.checkMethods(m.methods)
	}
}

// resolveDeclarations resolves the types and signatures that are not generic.
func (c *checker) resolveDeclarations(decls []*typeDecl, methods []*method, scope map[string]*symbol) {
	for _, d := range decls {
		if d.TypeParams == nil {
			c.instantiate(d, nil, d.Name.Span())
		}
	}
	for _, m := range methods {
		if !m.isGeneric() {
			c.resolveSignature(m, source.Span{})
			m.state = max(m.state, queued) // checkMethods will come to it
		}
		if set := scope[m.decl.Name.Name].methods(); set != nil && set.methods[0] == m {
			c.checkOverloads(set)
		}
	}
}

func (c *checker) checkMethods(methods []*method) {
	c.drain()
	for _, m := range methods {
		if !m.isGeneric() {
			m.check(c)
			c.drain()
		}
	}
}

func (c *checker) checkSteps(steps []any) {
	for _, step := range steps {
		switch step := step.(type) {
		case *global:
			if c.resolveGlobal(step, step.ident.Span()); step.init != nil {
				c.emit(step.init)
			}
		case syntax.Stmt:
			c.stmt(step)
		}
	}
}

// collect returns the statements that check emits.
func (c *checker) collect(check func()) []facts.Stmt {
	mark := len(c.stmts)
	check()
	stmts := slices.Clone(c.stmts[mark:])
	c.stmts = c.stmts[:mark]
	return stmts
}

func (c *checker) emit(s facts.Stmt) { c.stmts = append(c.stmts, s) }

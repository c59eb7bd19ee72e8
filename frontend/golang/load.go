package golang

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/source"
)

// Config says which program to load.
type Config struct {
	// Entry is the only file of the main package. If it is nil, the package is in Folder.
	Entry  *source.File
	Folder string
	// Overlay has a folder for each standard package that it replaces.
	Overlay fs.FS
	// Target is the triple to build for, or "" for this machine.
	Target string
}

// refused are the standard packages that need what the runtime lacks.
var refused = map[string]string{
	"net":             "there is no network poller",
	"os/exec":         "a program cannot start another",
	"os/signal":       "a program cannot catch signals",
	"plugin":          "a program cannot load Go code",
	"runtime/cgo":     "there is no cgo",
	"runtime/metrics": "the runtime keeps no metrics",
	"runtime/pprof":   "the runtime keeps no profiles",
	"runtime/trace":   "the runtime keeps no traces",
}

// loader holds what the steps of one Load share.
type loader struct {
	Config
	*Program
	installation installation
	fset         *token.FileSet
	units        map[string]*unit // by import path

	mu    sync.Mutex // guards diags and sources
	diags *source.Diagnostics
}

// unit is a package on its way through the front end.
type unit struct {
	*listed
	// importer is the package that first reached this one, at importPos; nil for the main package.
	importer  *unit
	importPos token.Pos

	files   []*ast.File
	imports []*unit
	types   *types.Package // nil if it or a dependency has errors
	info    *types.Info
	checked chan struct{} // closed once types is final
}

// Load reads, checks and builds a program. It adds the user's files to diags.Files, and returns nil after errors.
func Load(ctx context.Context, config Config, diags *source.Diagnostics) *Program {
	l := &loader{Config: config, fset: token.NewFileSet(), units: map[string]*unit{}, diags: diags}
	l.Program = &Program{
		SSA:     ssa.NewProgram(l.fset, ssa.InstantiateGenerics|ssa.BareInits),
		byTypes: map[*types.Package]*Package{}, byPath: map[string]*Package{}, directives: map[types.Object]*Directives{},
		functions: map[string]*ssa.Function{}, variables: map[string]*ssa.Global{}, namesakes: map[token.Pos]bool{},
		files: diags.Files, sources: map[*token.File]*source.File{},
	}
	packages, err := l.listProgram(ctx)
	if err != nil {
		// Of a file that imports "C", the go command only says that it found none.
		if l.Entry == nil || l.parseOwnFile(&unit{listed: &listed{Name: "main"}}, "") != nil {
			l.errorf("go-command", token.NoPos, "%v", err)
		}
		return nil
	}
	for _, p := range packages {
		l.units[p.ImportPath] = &unit{listed: p, checked: make(chan struct{})}
	}
	main := l.units[packages[len(packages)-1].ImportPath]
	l.Version, l.Root, l.GODEBUG = l.installation.GOVERSION, l.installation.GOROOT, main.DefaultGODEBUG

	reached := l.parseFrom(main)
	if diags.HasErrors() || ctx.Err() != nil {
		return nil
	}
	l.prune(reached)
	inParallel(reached, func(u *unit) { l.check(u, u == main) })
	if diags.HasErrors() || ctx.Err() != nil {
		return nil
	}
	order := initializationOrder(reached)
	for _, u := range order {
		l.create(u)
	}
	for i, u := range order {
		l.checkBodies(u, l.Packages[i])
	}
	if diags.HasErrors() {
		return nil
	}
	l.SSA.Build()
	return l.Program
}

func (l *loader) errorf(code string, pos token.Pos, format string, args ...any) {
	l.hintedErrorf(code, pos, "", format, args...)
}

func (l *loader) hintedErrorf(code string, pos token.Pos, hint, format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	span := l.Span(pos)
	d := l.diags.Errorf(code, span, format, args...)
	if d.Hint = hint; pos.IsValid() && !span.Start.IsValid() {
		d.Message = l.fset.Position(pos).String() + ": " + d.Message
	}
}

// refuse reports what morphc does not support in u, with the imports that lead there. Where pos
// is not in the user's code, it points at the last of the user's imports.
func (l *loader) refuse(u *unit, pos token.Pos, format string, args ...any) {
	var chain []string
	for ; u != nil; u = u.importer {
		chain = append(chain, u.path())
		if !pos.IsValid() && u.importer != nil && !u.importer.Standard {
			pos = u.importPos
		}
	}
	slices.Reverse(chain)
	l.hintedErrorf("go-unsupported", pos, "import chain: "+strings.Join(chain, " -> "), format, args...)
}

// path is the import path that the program knows u by.
func (u *unit) path() string {
	if u.importer == nil && u.Name == "main" || u.ImportPath == "command-line-arguments" {
		return "main"
	}
	return u.ImportPath
}

func inParallel(units []*unit, do func(*unit)) {
	var group sync.WaitGroup
	for _, u := range units {
		group.Go(func() { do(u) })
	}
	group.Wait()
}

// parseFrom parses main and what it imports, nearest first, so that import chains are short.
// The overlay imports other packages than the go command reports, so imports come from the files.
func (l *loader) parseFrom(main *unit) (all []*unit) {
	reached := map[*unit]bool{main: true}
	for level := []*unit{main}; len(level) > 0; {
		inParallel(level, l.parse)
		var next []*unit
		for _, u := range level {
			reach := func(imported *unit, pos token.Pos) {
				if !reached[imported] {
					reached[imported], imported.importer, imported.importPos = true, u, pos
					next = append(next, imported)
				}
				u.imports = append(u.imports, imported)
			}
			for _, file := range u.files {
				for _, spec := range file.Imports {
					if imported := l.imported(u, spec); imported != nil {
						reach(imported, spec.Path.Pos())
					}
				}
			}
			if runtime := l.units["runtime"]; u == main && runtime != nil {
				reach(runtime, token.NoPos)
			}
		}
		all, level = append(all, level...), next
	}
	return all
}

func (l *loader) imported(u *unit, spec *ast.ImportSpec) *unit {
	path, _ := strconv.Unquote(spec.Path.Value)
	imported := l.resolve(u, path)
	if imported == nil {
		l.errorf("go-command", spec.Path.Pos(), "the go command did not find package %s", path)
	}
	return imported
}

func (l *loader) resolve(importer *unit, path string) *unit {
	if mapped, ok := importer.ImportMap[path]; ok {
		path = mapped
	}
	return l.units[path]
}

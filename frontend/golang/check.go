package golang

import (
	"errors"
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
)

var sizes = types.SizesFor("gc", "amd64")

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// check gives u its types, once its imports have theirs.
func (l *loader) check(u *unit, isMain bool) {
	defer close(u.checked)
	if u.ImportPath == "unsafe" {
		u.types = types.Unsafe
		return
	}
	for _, imported := range u.imports {
		if <-imported.checked; imported.types == nil {
			return
		}
	}
	config := types.Config{
		Sizes:     sizes,
		GoVersion: languageVersion,
		Importer:  importerFunc(func(path string) (*types.Package, error) { return l.resolve(u, path).types, nil }),
	}
	if u.Module != nil && u.Module.GoVersion != "" {
		config.GoVersion = "go" + u.Module.GoVersion
	}
	var found []types.Error
	config.Error = func(err error) {
		e, _ := errors.AsType[types.Error](err)
		if e.Soft && u.Standard { // pruning leaves imports unused, and generic functions without bodies
			return
		}
		if last := len(found) - 1; last >= 0 && strings.HasPrefix(e.Msg, "\t") {
			found[last].Msg += "\n\t" + l.fset.Position(e.Pos).String() + ": " + e.Msg[1:]
		} else {
			found = append(found, e)
		}
	}
	u.info = &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Scopes: map[ast.Node]*types.Scope{}, FileVersions: map[*ast.File]string{},
	}
	checked, _ := config.Check(u.path(), l.fset, u.files, u.info)
	if isMain && found == nil && checked.Scope().Lookup("main") == nil {
		found = append(found, types.Error{Pos: u.files[0].Name.Pos(), Msg: "function main is undeclared in the main package"})
	}
	for _, e := range found {
		l.errorf("go-type", e.Pos, "%s", e.Msg)
	}
	if found == nil {
		u.types = checked
	}
}

// create adds u to the go/ssa program, without building its functions yet.
func (l *loader) create(u *unit) {
	pkg := &Package{Standard: u.Standard, Unsafe: usesUnsafe(u), Embeds: map[*ssa.Global][]File{}}
	var initializers []*types.Initializer
	if u.info != nil {
		l.noteNamesakes(u.info)
		skipConstantRanges(u.info)
		initializers = splitInitializers(u)
	}
	pkg.Package = l.SSA.CreatePackage(u.types, u.files, u.info, true)
	for i, initializer := range initializers {
		made := Initializer{Func: pkg.Func(initializerName(i))}
		for _, v := range initializer.Lhs {
			if global, ok := pkg.Members[v.Name()].(*ssa.Global); ok {
				made.Vars = append(made.Vars, global)
			}
		}
		pkg.Initializers = append(pkg.Initializers, made)
	}
	l.Packages, l.byTypes[u.types], l.byPath[u.path()] = append(l.Packages, pkg), pkg, pkg
	for _, file := range u.files {
		l.readDirectives(u, pkg, file)
	}
}

// usesUnsafe goes by types in the user's code, where reflect can supply an unsafe.Pointer without the import.
func usesUnsafe(u *unit) bool {
	if u.info == nil {
		return true
	}
	if u.Standard {
		for _, file := range u.files {
			for _, spec := range file.Imports {
				if spec.Path.Value == `"unsafe"` && (spec.Name == nil || spec.Name.Name != "_") {
					return true
				}
			}
		}
		return false
	}
	for _, tv := range u.info.Types {
		if tv.Type != nil && tv.Type.Underlying() == types.Typ[types.UnsafePointer] {
			return true
		}
	}
	return false
}

package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
)

// initializationOrder is gc's: again and again, the first package by name whose imports are done.
//
// Unlike the language's rule, it makes nothing wait for a package that has nothing to run. So a
// package that imports only constants keeps its place. The go command has refused cycles.
func initializationOrder(units []*unit) (order []*unit) {
	waiting, importers := map[*unit]int{}, map[*unit][]*unit{}
	ranks := map[*unit]string{} // empty, and so first, if neither it nor an import has anything to run
	var ready []*unit
	admit := func(u *unit) {
		if u.runsCode() || slices.ContainsFunc(u.imports, func(imported *unit) bool { return ranks[imported] != "" }) {
			ranks[u] = taskName(u.ImportPath)
		}
		at, _ := slices.BinarySearchFunc(ready, u, func(a, b *unit) int { return strings.Compare(ranks[a], ranks[b]) })
		ready = slices.Insert(ready, at, u)
	}
	for _, u := range units {
		if waiting[u] = len(u.imports); waiting[u] == 0 {
			admit(u)
		}
		for _, imported := range u.imports {
			importers[imported] = append(importers[imported], u)
		}
	}
	for len(ready) > 0 {
		next := ready[0]
		order, ready = append(order, next), ready[1:]
		for _, u := range importers[next] {
			if waiting[u]--; waiting[u] == 0 {
				admit(u)
			}
		}
	}
	return order
}

// taskName is the symbol that gc's linker sorts a package by. It puts a-b and a.b before a.
func taskName(importPath string) string {
	folder, last := path.Split(importPath)
	return folder + strings.ReplaceAll(last, ".", "%2e") + "..inittask"
}

// runsCode reports whether gc has code to run for the initialization of u itself.
func (u *unit) runsCode() bool {
	if u.info == nil {
		return false
	}
	// gc builds these two from other files, which ask what the processor can do.
	if u.ImportPath == "runtime" || u.ImportPath == "math" {
		return true
	}
	for _, file := range u.files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && fn.Name.Name == "init" && fn.Body != nil && len(fn.Body.List) > 0 {
				return true
			}
		}
	}
	return slices.ContainsFunc(u.info.InitOrder, func(i *types.Initializer) bool { return !u.isData(i.Rhs) })
}

// isData reports whether gc computes an initializer while it compiles. It also does so for
// a call that it can inline to data, which counts as code here.
func (u *unit) isData(e ast.Expr) bool {
	if u.info.Types[e].Value != nil {
		return true
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.FuncLit:
		return true
	case *ast.Ident:
		v, isVariable := u.info.Uses[e].(*types.Var)
		return !isVariable || v.Pkg() == u.types
	case *ast.SelectorExpr:
		_, isFunc := u.info.Uses[e.Sel].(*types.Func)
		return isFunc && (u.info.Selections[e] == nil || u.info.Selections[e].Kind() == types.MethodExpr)
	case *ast.UnaryExpr:
		return e.Op == token.AND && u.isData(e.X)
	case *ast.KeyValueExpr:
		return u.isData(e.Value)
	case *ast.CallExpr:
		return u.info.Types[e.Fun].IsType() && u.isData(e.Args[0])
	case *ast.CompositeLit:
		_, isMap := u.info.TypeOf(e).Underlying().(*types.Map)
		return !isMap && !slices.ContainsFunc(e.Elts, func(element ast.Expr) bool { return !u.isData(element) })
	}
	return false
}

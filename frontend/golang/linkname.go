package golang

import (
	"go/ast"
	"go/types"
	"iter"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// linknames yields the two names of each go:linkname in a file that has two.
func linknames(file *ast.File) iter.Seq2[string, string] {
	return func(yield func(local, name string) bool) {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if rest, ok := strings.CutPrefix(comment.Text, linknameDirective); ok {
					if names := strings.Fields(rest); len(names) == 2 && !yield(names[0], names[1]) {
						return
					}
				}
			}
		}
	}
}

// link records that member goes by another name. A function with a body supplies that name, and so does a
// variable of the runtime. Anything else stands for what has the name.
func (l *loader) link(pkg *Package, member ssa.Member, name string) {
	inRuntime := pkg.Pkg.Path() == "runtime"
	switch member := member.(type) {
	case *ssa.Function:
		if hasBody(member) {
			if inRuntime || l.functions[name] == nil {
				l.functions[name] = member
			}
			return
		}
	case *ssa.Global:
		if inRuntime {
			l.variables[name] = member
			return
		}
	}
	l.directivesFor(member.Object()).linkname = name
}

func hasBody(fn *ssa.Function) bool {
	decl, ok := fn.Syntax().(*ast.FuncDecl)
	return !ok || decl.Body != nil
}

// checkBodies refuses a function of the user's that has no body anywhere.
func (l *loader) checkBodies(u *unit, pkg *Package) {
	if pkg.Standard {
		return
	}
	for _, file := range u.files {
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || decl.Body != nil {
				continue
			}
			switch fn := l.SSA.FuncValue(u.info.Defs[decl.Name].(*types.Func)); {
			case l.Definition(fn) != fn:
			case l.Directives(fn).linkname != "":
				l.refuse(u, decl.Name.Pos(), "go:linkname refers to %s, which this program does not have", l.Directives(fn).linkname)
			default:
				l.errorf("go-type", decl.Name.Pos(), "missing function body")
			}
		}
	}
}

// LinkName is the name by which go:linkname knows a declared function, such as "time.(*Timer).Stop".
// It is that of the generic function for an instance, and "" for a function that was not declared.
func LinkName(fn *ssa.Function) string {
	object, _ := fn.Object().(*types.Func)
	if object == nil || fn.Syntax() == nil {
		return ""
	}
	prefix := object.Pkg().Path() + "."
	if receiver := object.Signature().Recv(); receiver != nil {
		t := types.Unalias(receiver.Type())
		if pointer, ok := t.(*types.Pointer); ok {
			prefix += "(*" + types.Unalias(pointer.Elem()).(*types.Named).Obj().Name() + ")."
		} else {
			prefix += t.(*types.Named).Obj().Name() + "."
		}
	}
	return prefix + object.Name()
}

// Definition returns the function that runs when fn is called. It is fn itself unless go:linkname says otherwise.
func (p *Program) Definition(fn *ssa.Function) *ssa.Function {
	name := LinkName(fn)
	if hasBody(fn) {
		if other := p.functions[name]; other != nil && other.Pkg.Pkg.Path() == "runtime" {
			return other
		}
		return fn
	}
	if linkname := p.Directives(fn).linkname; linkname != "" {
		name = linkname
	}
	if other := p.functions[name]; other != nil {
		return other
	}
	if other := p.Function(name); other != nil && hasBody(other) {
		return other
	}
	return fn
}

// Variable returns the variable that g stands for. It is g itself unless go:linkname says otherwise.
func (p *Program) Variable(g *ssa.Global) *ssa.Global {
	name := g.Pkg.Pkg.Path() + "." + g.Name()
	if d := p.directives[g.Object()]; d != nil {
		name = d.linkname
	}
	if other := p.variables[name]; other != nil {
		return other
	}
	if pkg, member := splitName(name, p.byPath); pkg != nil && pkg.Var(member) != nil && g.Name() != "_" {
		return pkg.Var(member)
	}
	return g
}

// Function returns the function or method that has a [LinkName], or nil.
func (p *Program) Function(name string) *ssa.Function {
	pkg, member := splitName(name, p.byPath)
	if pkg == nil {
		return nil
	}
	receiver, method, isMethod := strings.Cut(member, ".")
	if !isMethod {
		return pkg.Func(member)
	}
	if t := pkg.Type(strings.Trim(receiver, "(*)")); t != nil {
		found, _, _ := types.LookupFieldOrMethod(t.Type(), true, pkg.Pkg, method)
		if found, ok := found.(*types.Func); ok {
			return p.SSA.FuncValue(found)
		}
	}
	return nil
}

// splitName finds the package of a link name. It tries each dot after the last slash, as the last part of a path may have dots too.
func splitName[P any](name string, byPath map[string]*P) (pkg *P, member string) {
	for i := strings.LastIndexByte(name, '/') + 1; i < len(name); i++ {
		if name[i] == '.' && byPath[name[:i]] != nil {
			pkg, member = byPath[name[:i]], name[i+1:]
		}
	}
	return pkg, member
}

// Package golang reads a Go program, with all that it imports, into go/ssa form.
//
// The go command finds the packages. This package replaces runtime, chooses portable
// files where the standard library has assembly, and resolves go:linkname and go:embed.
package golang

import (
	"bytes"
	"go/token"
	"go/types"
	"io"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/source"
)

// Program is a main package and its dependencies, checked and built.
type Program struct {
	SSA *ssa.Program
	// Packages are in the order of their initialization, which ends with the main package.
	Packages []*Package

	// Version and Root describe the Go installation, and GODEBUG is the main module's default for that variable.
	Version, Root, GODEBUG string

	byTypes    map[*types.Package]*Package
	byPath     map[string]*Package
	directives map[types.Object]*Directives
	functions  map[string]*ssa.Function // the bodies that go:linkname gives a name to
	variables  map[string]*ssa.Global
	namesakes  map[token.Pos]bool // where variables with the name of a Temporary are declared
	files      *source.FileSet
	sources    map[*token.File]*source.File // the user's
}

// Package is one package of a program.
type Package struct {
	*ssa.Package
	// Standard says that it is in GOROOT, and Unsafe that it handles an unsafe.Pointer.
	Standard, Unsafe bool
	// Initializers give its variables their values, in order. Its function "init" only calls the declared ones.
	Initializers []Initializer
	// Embeds are the files of its go:embed variables, in order of name.
	Embeds map[*ssa.Global][]File
}

// Initializer is the assignment in one declaration of variables, as a function of its own.
type Initializer struct {
	Func *ssa.Function
	Vars []*ssa.Global // without the blank ones
}

// File is an embedded file. Its name has slashes, and starts at the package's folder.
type File struct {
	Name string
	Data []byte
}

// Directives are what the comments before a function say of it.
type Directives struct {
	NoInline, Cold, NoReturn bool
	// Native is the name of a C function and then its effects, or nil.
	Native []string

	linkname string // what a function without a body, or a variable, stands for
}

// Main returns the main package.
func (p *Program) Main() *Package { return p.Packages[len(p.Packages)-1] }

// Package returns the package with an import path, or nil.
func (p *Program) Package(path string) *Package { return p.byPath[path] }

// PackageOf returns the package whose source has fn, or nil for a wrapper.
func (p *Program) PackageOf(fn *ssa.Function) *Package {
	if origin := fn.Origin(); origin != nil {
		fn = origin
	}
	if fn.Pkg == nil {
		return nil
	}
	return p.byTypes[fn.Pkg.Pkg]
}

// Directives returns those of fn.
func (p *Program) Directives(fn *ssa.Function) Directives {
	if method, ok := fn.Object().(*types.Func); ok && fn.Syntax() != nil && p.directives[method.Origin()] != nil {
		return *p.directives[method.Origin()]
	}
	return Directives{}
}

// Span returns the place of pos for a diagnostic. Only the user's files have one.
func (p *Program) Span(pos token.Pos) source.Span {
	file := p.SSA.Fset.File(pos)
	if text := p.sources[file]; text != nil {
		at := text.Pos(file.Offset(pos))
		return source.Span{Start: at, End: at}
	}
	return source.Span{}
}

// Errorf returns a fault in the program as diagnostics.
func (p *Program) Errorf(code string, pos token.Pos, format string, args ...any) error {
	diags := source.NewDiagnostics(p.files)
	diags.Errorf(code, p.Span(pos), format, args...)
	return diags
}

// Dump writes the packages, and the go/ssa form of the functions in the user's.
func (p *Program) Dump(w io.Writer) error {
	var out bytes.Buffer
	for _, pkg := range p.Packages {
		out.WriteString("package " + pkg.Pkg.Path() + "\n")
	}
	for _, pkg := range p.Packages {
		if pkg.Standard {
			continue
		}
		for list := p.declaredFunctions(pkg); len(list) > 0; list = slices.Concat(list[0].AnonFuncs, list[1:]) {
			out.WriteString("\n")
			ssa.WriteFunction(&out, list[0])
		}
	}
	_, err := out.WriteTo(w)
	return err
}

// declaredFunctions returns the functions and methods of pkg, in order of name.
func (p *Program) declaredFunctions(pkg *Package) (list []*ssa.Function) {
	for _, member := range pkg.Members {
		switch member := member.(type) {
		case *ssa.Function:
			list = append(list, member)
		case *ssa.Type:
			if named, ok := member.Type().(*types.Named); ok {
				for method := range named.Methods() {
					list = append(list, p.SSA.FuncValue(method))
				}
			}
		}
	}
	slices.SortFunc(list, func(a, b *ssa.Function) int { return strings.Compare(a.String(), b.String()) })
	return list
}

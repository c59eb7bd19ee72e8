package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// localTypes has what gc puts in the names of types that are declared in functions.
type localTypes struct {
	// enclosingArgs are the type arguments of the instance that declares a type.
	enclosingArgs map[*types.TypeName][]types.Type
	// localOrder has the positions of each package's local types, by which they are numbered.
	localOrder map[*types.Package][]token.Pos
}

func (l *lowerer) localPositions(pkg *types.Package) []token.Pos {
	if positions, known := l.localOrder[pkg]; known {
		return positions
	}
	var positions []token.Pos
	for scopes := slices.Collect(pkg.Scope().Children()); len(scopes) > 0; scopes = slices.AppendSeq(scopes[1:], scopes[0].Children()) {
		for _, name := range scopes[0].Names() {
			if object, ok := scopes[0].Lookup(name).(*types.TypeName); ok && !object.IsAlias() {
				if named, ok := object.Type().(*types.Named); ok && named.Obj() == object && object.Pkg() == pkg {
					positions = append(positions, object.Pos())
				}
			}
		}
	}
	slices.Sort(positions)
	l.localOrder[pkg] = positions
	return positions
}

// noteLocalTypes finds the types that an instance of a generic function declares. go/ssa makes
// them anew for each instance, but does not say for which.
func (l *lowerer) noteLocalTypes(fn *ssa.Function) {
	args := fn.TypeArgs()
	if len(args) == 0 || fn.Parent() != nil || fn.Syntax() == nil || !declaresType(fn.Syntax()) {
		return
	}
	seen := map[types.Type]bool{}
	var visit func(t types.Type)
	visit = func(t types.Type) {
		if t = types.Unalias(t); seen[t] {
			return
		}
		seen[t] = true
		if named, ok := t.(*types.Named); ok {
			object := named.Obj()
			if object.Pos() >= fn.Syntax().Pos() && object.Pos() < fn.Syntax().End() && l.enclosingArgs[object] == nil {
				l.enclosingArgs[object] = args
				visit(named.Underlying())
			}
		}
		for _, part := range mentionedTypes(t) {
			visit(part)
		}
	}
	for functions := []*ssa.Function{fn}; len(functions) > 0; functions = append(functions[1:], functions[0].AnonFuncs...) {
		for _, b := range functions[0].Blocks {
			for _, instr := range b.Instrs {
				for _, t := range typesIn(instr) {
					visit(t)
				}
			}
		}
	}
}

func declaresType(syntax ast.Node) bool {
	for node := range ast.Preorder(syntax) {
		if _, ok := node.(*ast.TypeSpec); ok {
			return true
		}
	}
	return false
}

func typesIn(instr ssa.Instruction) (list []types.Type) {
	if v, ok := instr.(ssa.Value); ok {
		list = append(list, v.Type())
	}
	for _, operand := range instr.Operands(nil) {
		if callee, ok := (*operand).(*ssa.Function); ok {
			list = append(list, callee.TypeArgs()...)
		} else if *operand != nil {
			list = append(list, (*operand).Type())
		}
	}
	return list
}

package golang

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
)

func initializerName(i int) string { return "init$var" + strconv.Itoa(i) }

// splitInitializers declares a function for each initializer of variables, so that
// lowering can turn one into data, or drop it, without regard to the others.
func splitInitializers(u *unit) []*types.Initializer {
	order := u.info.InitOrder
	u.info.InitOrder = nil
	for i, initializer := range order {
		pos := initializer.Rhs.Pos()
		assignment := &ast.AssignStmt{TokPos: pos, Tok: token.ASSIGN, Rhs: []ast.Expr{initializer.Rhs}}
		for _, v := range initializer.Lhs {
			name := &ast.Ident{NamePos: v.Pos(), Name: v.Name()}
			u.info.Uses[name] = v
			assignment.Lhs = append(assignment.Lhs, name)
		}
		name := &ast.Ident{NamePos: pos, Name: initializerName(i)}
		u.info.Defs[name] = types.NewFunc(pos, u.types, name.Name, types.NewSignatureType(nil, nil, nil, nil, nil, false))
		for _, file := range u.files {
			if file.FileStart <= pos && pos <= file.FileEnd { // its file decides the version of the language
				body := &ast.BlockStmt{List: []ast.Stmt{assignment}}
				file.Decls = append(file.Decls, &ast.FuncDecl{Name: name, Type: &ast.FuncType{Params: new(ast.FieldList)}, Body: body})
			}
		}
	}
	return order
}

// skipConstantRanges turns a range over the indices of an array into one over its length.
// The language does not evaluate such an operand, as in `for i := range *p`, but go/ssa would.
func skipConstantRanges(info *types.Info) {
	for node := range info.Scopes {
		loop, ok := node.(*ast.RangeStmt)
		if !ok {
			continue
		}
		if name, ok := loop.Value.(*ast.Ident); loop.Value != nil && (!ok || name.Name != "_") {
			continue
		}
		t := info.TypeOf(loop.X).Underlying()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem().Underlying()
		}
		if array, ok := t.(*types.Array); ok && !callsOrReceives(info, loop.X) {
			loop.X, loop.Value = &ast.BasicLit{ValuePos: loop.X.Pos(), Kind: token.INT}, nil
			info.Types[loop.X] = types.TypeAndValue{Type: types.Typ[types.Int], Value: constant.MakeInt64(array.Len())}
		}
	}
}

func callsOrReceives(info *types.Info, e ast.Expr) (found bool) {
	ast.Inspect(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			found = found || info.Types[n].Value == nil && !info.Types[n.Fun].IsType()
		case *ast.UnaryExpr:
			found = found || n.Op == token.ARROW
		case *ast.FuncLit:
			return false
		}
		return !found
	})
	return found
}

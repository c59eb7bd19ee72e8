package golang

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// asksForLayout reports whether a call is unsafe.Sizeof or its like, which is no constant in a generic function.
func asksForLayout(v *ssa.Call) bool {
	return slices.Contains([]string{"Sizeof", "Alignof", "Offsetof"}, builtinName(v.Common()))
}

// foldOperands leaves out the code for the operand of such a call, which starts after open. The language does not evaluate it.
func (f *function) foldOperands(user ssa.Instruction, open token.Pos) {
	for _, operand := range user.Operands(nil) {
		switch instr := (*operand).(type) {
		case *ssa.UnOp, *ssa.Field, *ssa.FieldAddr, *ssa.Index, *ssa.IndexAddr, *ssa.Lookup, *ssa.TypeAssert, *ssa.Call, *ssa.BinOp, *ssa.Slice:
			if instr.Pos() > open && onlyUser(instr) == user {
				f.folded[instr.(ssa.Instruction)] = true
				f.foldOperands(instr.(ssa.Instruction), open)
			}
		}
	}
}

func (f *function) layoutOf(v *ssa.Call) int64 {
	operand := v.Call.Args[0]
	switch builtinName(v.Common()) {
	case "Sizeof":
		return f.shapeOf(operand).Size
	case "Alignof":
		return f.shapeOf(operand).Align
	}
	// The offset counts from the operand of the selector, through the embedded fields that the source leaves out.
	written := map[token.Pos]bool{}
	ast.Inspect(f.src.Syntax(), func(n ast.Node) bool {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			written[selector.Sel.Pos()] = true
		}
		return true
	})
	if load, ok := operand.(*ssa.UnOp); ok {
		operand = load.X
	}
	var offset int64
	for first := true; first || !written[operand.Pos()]; first = false {
		switch field := operand.(type) {
		case *ssa.FieldAddr:
			offset, operand = offset+f.l.shape(elemOf(field.X.Type())).Offset(field.Field), field.X
		case *ssa.Field:
			offset, operand = offset+f.shapeOf(field.X).Offset(field.Field), field.X
		default:
			return offset
		}
	}
	return offset
}

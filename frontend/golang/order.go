package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Order puts the instructions of one function in the order that gc runs them.
//
// The language leaves open whether a variable is read before or after a call in the same statement.
// go/ssa reads first. gc makes the calls first, and programs count on that without knowing it:
//
//	return v, json.Unmarshal(data, &v)
//	p.nodes = append(p.nodes, p.parse())
type Order struct {
	statements map[token.Pos]ast.Node // by the opening parenthesis of each call in them, and the arrow of each receive
}

// orderWindow is how many instructions before a call are looked at. It keeps the cost of a huge literal linear.
const orderWindow = 64

// NewOrder returns the order of fn.
func NewOrder(fn *ssa.Function) Order {
	o := Order{map[token.Pos]ast.Node{}}
	if fn.Syntax() == nil {
		return o
	}
	// A statement here is a simple one, or an expression in the heading of another.
	ast.Inspect(fn.Syntax(), func(n ast.Node) bool {
		switch n.(type) {
		case *ast.AssignStmt, *ast.ReturnStmt, *ast.SendStmt, *ast.ValueSpec, ast.Expr:
			if n != fn.Syntax() {
				o.addCalls(n)
				return false
			}
		}
		return true
	})
	return o
}

func (o Order) addCalls(statement ast.Node) {
	ast.Inspect(statement, func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok {
			o.statements[call.Lparen] = statement
		} else if receive, ok := n.(*ast.UnaryExpr); ok && receive.Op == token.ARROW {
			o.statements[receive.OpPos] = statement
		}
		_, isFunc := n.(*ast.FuncLit)
		return !isFunc
	})
}

// Instrs returns the instructions of a block.
func (o Order) Instrs(b *ssa.BasicBlock) []ssa.Instruction {
	instrs := slices.Clone(b.Instrs)
	for i, instr := range instrs {
		if mayWrite(instr) && o.statements[instr.Pos()] != nil {
			delayReads(instrs[max(0, i-orderWindow):i+1], o.statements[instr.Pos()])
		}
	}
	return instrs
}

// mayWrite reports whether instr is a call that may change memory, or a receive, during which another goroutine may.
func mayWrite(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Call:
		builtin, ok := instr.Call.Value.(*ssa.Builtin)
		return !ok || builtin.Name() == "copy" || builtin.Name() == "append"
	case *ssa.UnOp:
		return instr.Op == token.ARROW
	}
	return false
}

// delayReads moves the statement's reads, and what is computed from them, past the call that ends
// window. Those stay that something which cannot move depends on.
func delayReads(window []ssa.Instruction, statement ast.Node) {
	isRead := func(instr ssa.Instruction) bool {
		return readsMemory(instr) && instr.Pos() >= statement.Pos() && instr.Pos() < statement.End()
	}
	first := slices.IndexFunc(window, isRead)
	if first < 0 {
		return
	}
	window = window[first:]
	var operands []*ssa.Value
	var needed []ssa.Value
	canMove := make([]bool, len(window))
	for i, instr := range slices.Backward(window) {
		if canMove[i] = isMovable(instr) && !slices.Contains(needed, instr.(ssa.Value)); !canMove[i] {
			operands = instr.Operands(operands[:0])
			for _, operand := range operands {
				needed = append(needed, *operand)
			}
		}
	}
	var moved []ssa.Instruction
	isMoved := func(operand *ssa.Value) bool {
		instr, ok := (*operand).(ssa.Instruction)
		return ok && slices.Contains(moved, instr)
	}
	kept := window[:0]
	for i, instr := range window {
		if canMove[i] && (isRead(instr) || slices.ContainsFunc(instr.Operands(operands[:0]), isMoved)) {
			moved = append(moved, instr)
		} else {
			kept = append(kept, instr)
		}
	}
	copy(window[len(kept):], moved)
}

// readsMemory reports whether instr is a load, a map lookup, or the conversion of a slice to a string.
func readsMemory(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.UnOp:
		return instr.Op == token.MUL
	case *ssa.Lookup:
		return true
	case *ssa.Convert:
		_, fromSlice := instr.X.Type().Underlying().(*types.Slice)
		return fromSlice
	}
	return false
}

func isMovable(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.UnOp:
		return instr.Op != token.ARROW
	case *ssa.BinOp, *ssa.Field, *ssa.FieldAddr, *ssa.Index, *ssa.IndexAddr, *ssa.Lookup, *ssa.ChangeType, *ssa.ChangeInterface:
		return true
	case *ssa.Convert: // gc makes a slice from a string in order, like a call
		_, toSlice := instr.Type().Underlying().(*types.Slice)
		return !toSlice
	case *ssa.MakeInterface:
		return !isCopiedEarly(instr.X)
	}
	return false
}

// isCopiedEarly reports whether gc boxes v from a copy that it makes in order, as it does
// for a local variable that it has no way to pass in registers.
func isCopiedEarly(v ssa.Value) bool {
	load, ok := v.(*ssa.UnOp)
	if !ok {
		return false
	}
	switch load.X.(type) {
	case *ssa.Alloc, *ssa.FreeVar:
	default:
		return false
	}
	switch v.Type().Underlying().(type) {
	case *types.Struct, *types.Array:
		return !slices.Contains([]int64{2, 4, 8}, sizes.Sizeof(v.Type()))
	}
	return sizes.Sizeof(v.Type()) == 1
}

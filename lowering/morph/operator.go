package morph

import (
	"slices"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

// operators gives the op for integers and for floats, and the character that
// the library's DynamicArithmetic knows it by. Gt and Ge are turned around first.
var operators = [...]struct {
	integer, floating nir.Op
	character         int64
}{
	facts.Add:  {nir.OpAdd, nir.OpFAdd, '+'},
	facts.Sub:  {nir.OpSub, nir.OpFSub, '-'},
	facts.Mul:  {nir.OpMul, nir.OpFMul, '*'},
	facts.Div:  {nir.OpSDiv, nir.OpFDiv, '/'},
	facts.Rem:  {nir.OpSRem, nir.OpFRem, '%'},
	facts.And:  {integer: nir.OpAnd},
	facts.Or:   {integer: nir.OpOr},
	facts.Xor:  {integer: nir.OpXor},
	facts.Shl:  {integer: nir.OpShl},
	facts.Shr:  {integer: nir.OpAShr},
	facts.UShr: {integer: nir.OpLShr},
	facts.Lt:   {integer: nir.OpSLt, floating: nir.OpFLt},
	facts.Le:   {integer: nir.OpSLe, floating: nir.OpFLe},
}

func (f *function) unary(e *facts.Unary) *nir.Value {
	x := f.operand(e, e.X)[0]
	switch {
	case e.Op != facts.Neg:
		return f.Not(x)
	case x.Type().IsFloat():
		return f.Unary(nir.OpFNeg, x)
	}
	return f.Binary(nir.OpSub, f.Zero(x.Type()), x)
}

func (f *function) binary(e *facts.Binary) kit.Value {
	switch e.Op {
	case facts.AndAlso, facts.OrElse:
		return kit.Value{f.shortCircuit(e)}
	case facts.Concat:
		return f.Concat(f.joinedTexts(joinsOf(e))...)
	}
	args := f.operands(e, e.X, e.Y)
	t, x, y := e.X.Type(), args[0], args[1]
	switch e.Op {
	case facts.Eq:
		return kit.Value{f.equalOperands(e, x, y)}
	case facts.Ne:
		return kit.Value{f.Not(f.equalOperands(e, x, y))}
	case facts.Gt:
		return f.operate(facts.Lt, t, y, x)
	case facts.Ge:
		return f.operate(facts.Le, t, y, x)
	case facts.Pow, facts.Root:
		return kit.Value{f.power(e.Op, t, x, y)}
	}
	return f.operate(e.Op, t, x, y)
}

// operate applies one of operators to two values of type t.
func (f *function) operate(op facts.Op, t *types.Type, x, y kit.Value) kit.Value {
	ops := operators[op]
	switch {
	case t == types.Dynamic && ops.character != 0:
		return f.library("DynamicArithmetic", kit.Value{f.I64(ops.character)}, x, y)
	case t == types.Dynamic:
		return f.library("DynamicLess", x, y, kit.Value{f.Bool(op == facts.Le)})
	case t == types.String:
		return kit.Value{f.Binary(ops.integer, f.library("CompareText", x, y)[0], f.I64(0))}
	case t.IsFloating():
		return kit.Value{f.Binary(ops.floating, x[0], y[0])}
	}
	if ops.integer.IsDivision() && !f.unchecked && (!y[0].IsConst() || y[0].IsInt(0)) {
		f.Check(f.nonZero(y[0]), func() { f.library("FailDivide") })
	}
	return kit.Value{f.Binary(ops.integer, x[0], y[0])}
}

func (f *function) power(op facts.Op, t *types.Type, x, y kit.Value) *nir.Value {
	if t == types.Int {
		if y[0].IsInt(2) {
			return f.Binary(nir.OpMul, x[0], x[0])
		}
		return f.library("IntPower", x, y)[0]
	}
	name := "RealPower"
	if op == facts.Root {
		name = "RealRoot"
	}
	result := f.library(name, kit.Value{f.number(x[0], t, types.Double)}, kit.Value{f.number(y[0], t, types.Double)})
	return f.number(result[0], types.Double, t)
}

// joinsOf returns the whole run of + on strings that e is, from the left, so that it can make one string and not one for each.
func joinsOf(e facts.Expr) (joins []*facts.Binary) {
	for join, ok := e.(*facts.Binary); ok && join.Op == facts.Concat; join, ok = join.X.(*facts.Binary) {
		joins = append(joins, join)
	}
	slices.Reverse(joins)
	return joins
}

// joinedTexts returns the texts of the operands. The first two are both evaluated before either is turned into text.
func (f *function) joinedTexts(joins []*facts.Binary) (parts []kit.Value) {
	for _, join := range joins {
		operands := []facts.Expr{join.X, join.Y}[min(len(parts), 1):]
		for i, value := range f.operands(join, operands...) {
			parts = append(parts, f.text(value, operands[i].Type()))
		}
	}
	return parts
}

func (f *function) shortCircuit(e *facts.Binary) *nir.Value {
	result := f.Declare("", nir.Bool)
	yes, no, done := f.NewBlock("true"), f.NewBlock("false"), f.NewBlock("known")
	f.branch(e, yes, no)
	for _, block := range []*nir.Block{yes, no} {
		f.SetBlock(block)
		f.Set(result, f.Bool(block == yes))
		f.Jump(done)
	}
	f.SetBlock(done)
	return f.Get(result)
}

// branch goes to yes or no as a condition says, without making a bool of &&, || or !.
func (f *function) branch(cond facts.Expr, yes, no *nir.Block) {
	type rightSide struct {
		cond           facts.Expr
		start, yes, no *nir.Block
	}
	var later []rightSide
	for {
		if not, ok := cond.(*facts.Unary); ok && not.Op == facts.Not {
			cond, yes, no = not.X, no, yes
			continue
		}
		e, ok := cond.(*facts.Binary)
		if !ok || e.Op != facts.AndAlso && e.Op != facts.OrElse {
			break
		}
		right := rightSide{e.Y, f.NewBlock("then"), yes, no}
		cond, later = e.X, append(later, right)
		if e.Op == facts.AndAlso {
			yes = right.start
		} else {
			no = right.start
		}
	}
	f.Branch(f.scalar(cond), yes, no)
	for _, right := range slices.Backward(later) {
		f.SetBlock(right.start)
		f.branch(right.cond, right.yes, right.no)
	}
}

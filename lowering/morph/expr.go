package morph

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

// evaluated is an operand that was lowered just before the expression that uses it.
type evaluated struct {
	expr  facts.Expr
	value kit.Value
}

// expr lowers e. A long chain is deep only through its first operands, so
// those are lowered in a loop, innermost first, and each is handed to the next.
func (f *function) expr(e facts.Expr) kit.Value {
	if e == f.ready.expr {
		value := f.ready.value
		f.ready = evaluated{}
		return value
	}
	var chain []facts.Expr
	for first := firstOperand(e); first != nil; first = firstOperand(first) {
		chain = append(chain, first)
	}
	for _, operand := range slices.Backward(chain) {
		f.ready = evaluated{operand, f.node(operand)}
	}
	return f.node(e)
}

// firstOperand returns the operand whose value lowering e starts with, if it is part of a chain.
func firstOperand(e facts.Expr) facts.Expr {
	switch e := e.(type) {
	case *facts.Binary:
		if e.Op != facts.Concat && e.Op != facts.AndAlso && e.Op != facts.OrElse { // these have loops of their own
			return e.X
		}
	case *facts.Field:
		if e.X.Type().Kind != types.KindStruct {
			return e.X
		}
	case *facts.Call:
		if e.Recv != nil && !e.InPlace {
			return e.Recv
		}
		if e.Recv == nil && e.Func.Library && len(e.Args) > 0 { // a method of a string or number
			return e.Args[0]
		}
	case *facts.Convert:
		return e.X
	case *facts.Index:
		return e.X
	case *facts.Slice:
		return e.X
	case *facts.CallValue:
		return e.X
	case *facts.Trail:
		if len(e.Args) > 0 {
			return e.Args[0]
		}
	}
	return nil
}

func (f *function) scalar(e facts.Expr) *nir.Value { return f.expr(e)[0] }

func (f *function) exprs(list []facts.Expr) []kit.Value {
	values := make([]kit.Value, len(list))
	for i, e := range list {
		values[i] = f.expr(e)
	}
	return values
}

// operand lowers x, and comes back to the position of e, whose operand it is.
func (f *function) operand(e, x facts.Expr) kit.Value {
	value := f.expr(x)
	f.moveTo(e.Pos())
	return value
}

// operands is operand for a list.
func (f *function) operands(e facts.Expr, list ...facts.Expr) []kit.Value {
	values := f.exprs(list)
	f.moveTo(e.Pos())
	return values
}

func (f *function) node(e facts.Expr) kit.Value {
	switch e := e.(type) {
	case *facts.Const:
		return f.constant(e)
	case *facts.Zero:
		return f.ZeroOf(f.shape(e.Type()))
	case *facts.Ref:
		return f.load(e.Var)
	case *facts.Field, *facts.Index, *facts.Deref:
		return f.Read(f.locate(e)())
	case *facts.Slice:
		return f.slice(e)
	case *facts.Length:
		container := f.operand(e, e.X)
		f.checkContainer(e.X, container)
		return kit.Value{f.length(e.X.Type(), container)}
	case *facts.AddressOf:
		return kit.Value{f.addressOf(e)}
	case *facts.Unary:
		return kit.Value{f.unary(e)}
	case *facts.Binary:
		return f.binary(e)
	case *facts.Convert:
		return f.convert(f.operand(e, e.X), e.X.Type(), e.Type(), e.Mode)
	case *facts.Call:
		return f.callExpr(e)
	case *facts.CallValue:
		return f.callValue(e)
	case *facts.New:
		return f.construct(e.Type(), e.Ctor, f.operands(e, e.Args...))
	case *facts.Record:
		return f.Make(f.shape(e.Type()), f.exprs(e.Fields)...)
	case *facts.ArrayLit:
		return f.arrayLiteral(e)
	case *facts.Closure:
		return kit.Value{f.closure(e)}
	case *facts.Thread:
		return f.thread(e)
	case *facts.Await:
		return f.await(e)
	case *facts.Another:
		return f.another(f.operand(e, e.X), e.Type())
	case *facts.MatchValue:
		return f.matchValue(e)
	case *facts.Trail:
		return f.trail(e)
	}
	panic(fmt.Sprintf("lowering does not know the expression %T", e))
}

func (f *function) constant(c *facts.Const) kit.Value {
	switch t := c.Type(); {
	case t == types.String:
		return f.literal(c.Text)
	case t.IsFloating():
		return kit.Value{f.Float(scalarType(t), c.Float)}
	default:
		return kit.Value{f.Int(scalarType(t), c.Int)}
	}
}

func (f *function) literal(text string) kit.Value { return f.p.strings.Constant(f.Func, text) }

func (f *function) slice(e *facts.Slice) kit.Value {
	args := f.operands(e, e.X, e.Low, e.High)
	if e.Type() == types.String {
		return f.library("SliceText", args...)
	}
	f.checkNotNull(e.X, args[0][0])
	return f.call(f.p.world.LibraryMethod(e.Type(), "Slice"), args...)
}

func (f *function) addressOf(e *facts.AddressOf) *nir.Value {
	if ref, ok := e.X.(*facts.Ref); ok {
		return f.Address(f.placeOf(ref.Var))
	}
	return f.newCell(e.X.Type(), f.expr(e.X), true)
}

// newCell returns the address of a new variable that holds value.
func (f *function) newCell(t *types.Type, value kit.Value, escapes bool) *nir.Value {
	cell := &facts.Var{Type: t, InMemory: true, Escapes: escapes}
	f.declare(cell, value)
	return f.Address(f.placeOf(cell))
}

func (f *function) newArray(t *types.Type, length *nir.Value) kit.Value {
	array := kit.Value{f.newObject(t)}
	f.call(f.p.world.LibraryMethod(t, "Start"), array, kit.Value{length})
	return array
}

// arrayLiteral makes the array first, which nothing can observe, so that a long
// literal does not keep all its elements live at once.
func (f *function) arrayLiteral(e *facts.ArrayLit) kit.Value {
	f.moveTo(e.Pos())
	t := e.Type()
	array := f.newArray(t, f.I64(int64(len(e.Elems))))
	data := f.libraryField(t, array[0], "data")
	for i, elem := range e.Elems {
		f.Write(f.element(t.Elem(), data, f.I64(int64(i))), f.expr(elem))
	}
	return array
}

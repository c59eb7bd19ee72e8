package morph

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/sdk/types"
)

// call calls exactly method. args start with the receiver, if there is one, and
// have an address for each reference parameter.
func (f *function) call(method *facts.Func, args ...kit.Value) kit.Value {
	switch {
	case method.Primitive:
		return f.primitive(method, args)
	case method.Extern != "":
		return f.callExtern(method, args)
	case method.Async:
		return f.startAsync(method, args)
	}
	return f.callBody(method, args)
}

func (f *function) callBody(method *facts.Func, args []kit.Value) kit.Value {
	if takesSite(method) {
		args = append(args[:len(args):len(args)], f.site())
	}
	return f.invoke(f.routine(method), args...)
}

// library calls a method of the library that is not generic.
func (f *function) library(name string, args ...kit.Value) kit.Value {
	return f.call(f.p.world.LibraryFunc(name), args...)
}

// callByValue is call with a value for every parameter.
func (f *function) callByValue(method *facts.Func, args []kit.Value) kit.Value {
	first := len(args) - len(method.Params)
	passed := args[:first:first]
	for i, param := range method.Params {
		passed = append(passed, f.pass(param, args[first+i]))
	}
	return f.call(method, passed...)
}

// pass returns the argument that gives param a variable of its own, holding value.
func (f *function) pass(param *facts.Var, value kit.Value) kit.Value {
	if !param.ByRef {
		return value
	}
	return kit.Value{f.newCell(param.Type, value, param.Escapes)}
}

func (f *function) callExpr(e *facts.Call) kit.Value {
	var args []kit.Value
	var receiver func() kit.Value
	if e.Recv != nil {
		args, receiver = append(args, nil), f.receiver(e)
	}
	for i, arg := range e.Args {
		param := e.Func.Params[i]
		switch ref, _ := arg.(*facts.Ref); {
		case e.Dispatch:
			args = append(args, f.expr(arg))
		case param.ByRef && ref != nil && ref.Bare:
			args = append(args, kit.Value{f.Address(f.placeOf(ref.Var))})
		default:
			args = append(args, f.pass(param, f.expr(arg)))
		}
	}
	f.moveTo(e.Pos())
	if receiver != nil {
		args[0] = receiver()
		f.moveTo(e.Pos())
	}
	if e.Dispatch {
		return f.dispatch(e.Func, args)
	}
	return f.call(e.Func, args...)
}

// receiver evaluates the receiver of a call. What it returns makes the checks,
// which come after the arguments, and gives the address of the object or struct.
func (f *function) receiver(e *facts.Call) func() kit.Value {
	if e.InPlace {
		find := f.locate(e.Recv)
		return func() kit.Value { return kit.Value{f.Address(find())} }
	}
	value := f.expr(e.Recv)
	return func() kit.Value {
		if t := e.Recv.Type(); t.Kind == types.KindStruct {
			return kit.Value{f.newCell(t, value, false)}
		}
		f.checkNotNull(e.Recv, value[0])
		return value
	}
}

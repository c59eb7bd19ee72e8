package morph

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

// closureKey names one layout of closures: a method, and what the closure does with it.
type closureKey struct {
	method *facts.Func
	role   string
	site   int64 // where a library method became a value, which is the line that its errors report
}

// closureSpec says how to make the closures of a key.
type closureSpec struct {
	typ      *types.Type
	captures []*kit.Shape
	// code adds the body. args are those of the call.
	code func(f *function, captures, args []kit.Value)
}

func (f *function) closureSignature(t *types.Type) kit.Signature {
	sig := kit.Signature{Params: []*kit.Shape{shapePtr}, Result: f.shape(t.Result)}
	for _, param := range t.Args {
		sig.Params = append(sig.Params, f.shape(param))
	}
	return sig
}

// makeClosure returns a method value whose tag is the id of its type.
func (f *function) makeClosure(key closureKey, spec closureSpec, captures ...kit.Value) *nir.Value {
	layout := f.p.closures[key]
	if layout == nil {
		r := f.declareMethod(key.method, key.role, f.closureSignature(spec.typ))
		layout = kit.NewClosure(r.fn, f.p.typeID(spec.typ), spec.captures...)
		f.p.closures[key] = layout
		f.p.closureTypes.add(spec.typ)
		f.p.callsOf(spec.typ).targets.add(r.fn)
		f.p.define(r, func(f *function) {
			f.Args[0][0].Name = "closure"
			captured := make([]kit.Value, len(spec.captures))
			for i := range captured {
				captured[i] = layout.Capture(f.Func, i)
			}
			spec.code(f, captured, f.Args[1:])
		})
	}
	return layout.Make(f.Func, captures...)
}

func (f *function) closure(e *facts.Closure) *nir.Value {
	f.moveTo(e.Pos())
	if e.Func.Lambda {
		return f.lambda(e.Func, e.Type())
	}
	key := closureKey{method: e.Func, role: ".value"}
	spec := closureSpec{typ: e.Type()}
	var captures []kit.Value
	if e.Recv != nil {
		captures, spec.captures = f.operands(e, e.Recv), []*kit.Shape{shapePtr}
		f.checkNotNull(e.Recv, captures[0][0])
	}
	if e.Dispatch {
		key.role = ".virtualValue"
	} else if takesSite(e.Func) {
		key.site = f.Pos.Site()
	}
	spec.code = func(f *function, receiver, args []kit.Value) {
		if e.Dispatch {
			f.Ret(f.dispatch(e.Func, append(receiver, args...)))
			return
		}
		f.callerSite = f.I64(key.site)
		f.Ret(f.callByValue(e.Func, append(receiver, args...)))
	}
	return f.makeClosure(key, spec, captures...)
}

func (f *function) lambda(method *facts.Func, t *types.Type) *nir.Value {
	return f.capturing(closureKey{method: method}, t, func(f *function, args []kit.Value) { f.body(method, args) })
}

// sharedByAddress reports whether a closure holds the address of v, and not a copy.
// Only a parallel for captures a struct's receiver, and it ends before the method does.
func sharedByAddress(v *facts.Var) bool {
	return v.Escapes || isThis(v) && v.Type.Kind == types.KindStruct
}

// capturing makes a closure whose code sees the variables that key.method captures.
func (f *function) capturing(key closureKey, t *types.Type, code func(f *function, args []kit.Value)) *nir.Value {
	spec := closureSpec{typ: t}
	var values []kit.Value
	for _, v := range key.method.Captures {
		if sharedByAddress(v) {
			spec.captures, values = append(spec.captures, shapePtr), append(values, kit.Value{f.Address(f.placeOf(v))})
		} else {
			spec.captures, values = append(spec.captures, f.shape(v.Type)), append(values, f.load(v))
		}
	}
	spec.code = func(f *function, captures, args []kit.Value) {
		for i, v := range key.method.Captures {
			if sharedByAddress(v) {
				f.bindAddress(v, captures[i][0])
			} else {
				f.declare(v, captures[i])
			}
		}
		code(f, args)
	}
	return f.makeClosure(key, spec, values...)
}

func (p *program) callsOf(t *types.Type) *indirectCalls {
	if p.closureCalls[t] == nil {
		p.closureCalls[t] = &indirectCalls{}
	}
	return p.closureCalls[t]
}

func (p *program) linkClosureCalls() {
	for _, calls := range p.closureCalls {
		calls.link()
	}
}

func (f *function) callValue(e *facts.CallValue) kit.Value {
	args := f.operands(e, append([]facts.Expr{e.X}, e.Args...)...)
	f.checkNotNull(e.X, args[0][0])
	if t := e.X.Type(); t != types.AnyMethod {
		return f.callClosure(t, args)
	}
	return f.callBare(args[0], args[1:])
}

// callClosure calls args[0], a method value of type t that is not null.
func (f *function) callClosure(t *types.Type, args []kit.Value) kit.Value {
	result, call := f.InvokeAt(f.CodeOf(args[0][0]), f.shape(t.Result), args...)
	calls := f.p.callsOf(t)
	calls.calls = append(calls.calls, call)
	return result
}

// callBare calls a method of any signature on dynamic arguments.
func (f *function) callBare(closure kit.Value, args []kit.Value) kit.Value {
	sig := kit.Signature{Params: []*kit.Shape{shapeInt, shapePtr}, Result: shapeDynamic}
	for range args {
		sig.Params = append(sig.Params, shapeDynamic)
	}
	count := len(args)
	return f.switchOnType(typeSwitch{
		key: helperKey{"callBare", count}, over: &f.p.closureTypes, sig: sig,
		arm: func(f *function, t *types.Type, args []kit.Value) kit.Value {
			f.callerSite = args[0][0]
			if len(t.Args) != count {
				f.library("FailCast")
				return f.ZeroOf(shapeDynamic)
			}
			typed := []kit.Value{args[1]}
			for i, param := range t.Args {
				typed = append(typed, f.convert(args[2+i], types.Dynamic, param, facts.Implicit))
			}
			result := f.callClosure(t, typed)
			if t.Result == types.Void {
				return f.ZeroOf(shapeDynamic)
			}
			return f.convert(result, t.Result, types.Dynamic, facts.Implicit)
		},
	}, f.TagOf(closure[0]), append([]kit.Value{f.site(), closure}, args...)...)
}

package kit

import "github.com/morphc/morphc/nir"

// Value is one source value, as the SSA values that its [Shape] calls for.
type Value []*nir.Value

// Signature is the type of a function in shapes.
type Signature struct {
	Params []*Shape
	Result *Shape // Empty for none
}

// NIR flattens the signature. A large result goes to an address that the caller
// passes last, so a closure or receiver is always first.
func (s Signature) NIR() nir.Signature {
	var sig nir.Signature
	for _, p := range s.Params {
		sig.Params = append(sig.Params, p.Types()...)
	}
	if s.Result.large {
		sig.Params = append(sig.Params, nir.Ptr)
	} else {
		sig.Results = s.Result.Types()
	}
	return sig
}

// Func builds the body of one function.
type Func struct {
	*nir.Builder
	Args []Value
	// MaxSlot, unless it is 0, is the size in bytes past which a copy of a value goes on the heap.
	MaxSlot int64

	result   *Shape
	cleanups []*cleanup
	exit     *exit // made by the first return that must run a cleanup
}

// exit is where a return goes on to once the cleanups have run.
type exit struct {
	target *Target
	result Place
}

// NewFunc starts the body of f, whose signature is sig.NIR().
func NewFunc(f *nir.Func, sig Signature) *Func {
	fn := &Func{Builder: nir.NewBuilder(f), result: sig.Result}
	params := f.Params()
	for _, s := range sig.Params {
		n := len(s.Types())
		fn.Args, params = append(fn.Args, params[:n:n]), params[n:]
	}
	return fn
}

// I64 returns an i64 constant, as sizes and indices are.
func (f *Func) I64(n int64) *nir.Value { return f.Int(nir.I64, n) }

// Invoke calls a function whose result has that shape.
func (f *Func) Invoke(callee *nir.Func, result *Shape, args ...Value) Value {
	return f.invoke(result, args, func(flat []*nir.Value) *nir.Instr { return f.Call(callee, flat...) })
}

// InvokeAt calls the function at an address. It also returns the call, to be given its targets.
func (f *Func) InvokeAt(code *nir.Value, result *Shape, args ...Value) (value Value, call *nir.Instr) {
	value = f.invoke(result, args, func(flat []*nir.Value) *nir.Instr {
		call = f.CallIndirect(code, Signature{Result: result}.NIR().Results, flat...)
		return call
	})
	return value, call
}

func (f *Func) invoke(result *Shape, args []Value, call func([]*nir.Value) *nir.Instr) Value {
	var flat []*nir.Value
	for _, arg := range args {
		flat = append(flat, arg...)
	}
	if !result.large {
		return call(flat).Results()
	}
	room := f.room(result)
	call(append(flat, room))
	return Value{room}
}

// Ret returns v, after running the cleanups around this point.
func (f *Func) Ret(v Value) {
	if f.result.large {
		params := f.Params()
		f.Write(At(f.result, params[len(params)-1], nir.AnyClass), v)
		v = nil
	}
	if len(f.cleanups) == 0 {
		f.Return(v...)
		return
	}
	if f.exit == nil {
		f.exit = &exit{target: &Target{Block: f.NewBlock("return")}, result: Place{Shape: Empty}}
		if !f.result.large {
			f.exit.result = f.Variable("result", f.result)
		}
	}
	f.Write(f.exit.result, v)
	f.Goto(f.exit.target)
}

// Finish completes the function; see [nir.Builder.Finish].
func (f *Func) Finish() error {
	if f.exit != nil {
		f.SetBlock(f.exit.target.Block)
		f.Return(f.Read(f.exit.result)...)
	}
	return f.Builder.Finish()
}

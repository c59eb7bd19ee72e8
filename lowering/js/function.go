package js

import (
	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// function is the state of lowering one instance once.
type function struct {
	*kit.Func
	p   *program
	out *output
	in  *instance
	sig signature

	locals  map[*tsx.Binding]*local
	closure *nir.Value
	labels  map[*tsx.Label]*jumps
	facts   map[*tsx.Binding]kinds
	undo    []fact
	chain   *merge // of the innermost optional chain
	loops   int
	reach   map[*nir.Block]bool
	at      tsx.Node
}

func (p *program) lowerInto(out *output, in *instance) *function {
	sig := in.signature()
	f := &function{
		Func: kit.NewFunc(out.function(in), sig.kit()), p: p, out: out, in: in, sig: sig,
		locals: map[*tsx.Binding]*local{}, labels: map[*tsx.Label]*jumps{}, facts: map[*tsx.Binding]kinds{}, reach: map[*nir.Block]bool{},
	}
	in.callees = nil
	if in.fn == nil {
		in.build(f)
	} else {
		f.body()
	}
	f.stop()
	return f
}

// inLibrary reports whether the code is trusted, and has no line that an error should name.
func (f *function) inLibrary() bool { return f.in.fn == nil || f.in.fn.Module.Library }

// repeats reports whether the code may run often enough to be worth a fast path.
func (f *function) repeats() bool {
	return f.loops > 0 || !f.inLibrary() && f.in.fn.Role != tsx.ModuleBody
}

func (f *function) moveTo(n tsx.Node) {
	f.at = n
	if f.out.final {
		f.Pos = f.out.position(n.Pos())
	}
}

func (f *function) body() {
	fn, in := f.in.fn, f.in
	f.moveTo(fn)
	in.result.add(in) // the signature depends on it
	next := 0
	take := func(c *cell) value {
		next++
		return f.typed(value{rep: f.sig.params[next-1], parts: f.Args[next-1]}, f.read(c))
	}
	if in.takesClosure() {
		f.closure, next = f.Args[0][0], 1
	}
	if in.guarded {
		f.checkStack()
	}
	f.enter(fn.Scope)
	if fn.Self != nil {
		f.initialize(fn.Self, f.wordOf(typeOf(f.p.functionSite(fn, in.outer)), f.closure))
	}
	switch {
	case fn.Role == tsx.Constructor:
		f.beginConstructor(take(&in.this))
	case in.takesThis():
		f.initialize(fn.This, f.checkReceiver(take(&in.this)))
	}
	for i, param := range fn.Params {
		f.bind(param, take(&in.params[i]), true)
	}
	if fn.Rest != nil {
		f.bind(fn.Rest, take(&in.params[len(fn.Params)]), true)
	}
	f.statement(fn.Body)
	f.leave(f.undefined())
}

// leave returns from the function.
func (f *function) leave(v value) {
	if f.live() && f.in.fn != nil && f.in.fn.Role == tsx.Constructor {
		v = f.endConstructor(v)
	}
	if f.live() {
		f.p.flow(&f.in.result, v.typ)
		f.Ret(f.convert(v, f.sig.result))
	}
}

// main starts the program.
func (f *function) main() {
	limit := f.native(f.p.Routes.NativeSymbol("morph_js_stack_limit"), nil)
	f.Store(f.state("stackLimit"), f.integer(limit))
	status := f.invoke(f.load(&tsx.Name{Binding: f.p.Main}), f.undefined(), arguments{}, nil)
	f.leave(f.toInt32(status))
}

// state returns one of the words that the lowered code keeps for itself.
func (f *function) state(name string) nir.Mem {
	return nir.Mem{Base: f.Addr(f.out.variable(name, "js."+name)), Class: f.out.module.Class(name)}
}

func (f *function) checkStack() {
	here := f.Convert(nir.OpPtrToInt, f.Slot(1), nir.I64)
	f.Check(f.Binary(nir.OpULe, f.Load(nir.I64, f.state("stackLimit")), here), func() { f.runtime("throwStackOverflow") })
}

// noteLine records the user's line, for an error that is thrown before the next one is recorded.
func (f *function) noteLine() {
	if !f.inLibrary() {
		f.Store(f.state("line"), f.I64(f.out.line(f.at.Pos())))
	}
}

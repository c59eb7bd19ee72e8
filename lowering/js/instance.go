package js

import (
	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// An instance is a function with the types inferred for it. Most functions have
// one; a method of arrays, strings or Math has one for each way it is used.
type instance struct {
	fn    *tsx.Function // nil for code that lowering makes up
	outer *instance     // the one that makes its closures, if it captures
	name  string

	this, result cell // for a constructor, this is new.target
	params       []cell
	variables    map[*tsx.Binding]*cell
	sites        map[any]*site
	clones       map[any]*instance
	receiver     kinds        // what a method of the library takes for this; 0 for anything
	siblings     *memberTable // of a method
	depth        int          // how many copies made for one call lead to it

	build    func(*function) // in place of fn, with a fixed signature
	fixed    signature
	exported bool

	stale, active, started bool
	guarded                bool // it checks for stack overflow
	outOfLine              bool // it is a slow path, which would only make its callers large
	callees                []*instance
}

type signature struct {
	params []rep
	result rep
}

func newInstance(fn *tsx.Function, outer *instance) *instance {
	in := &instance{fn: fn, outer: outer, name: fn.Name, params: make([]cell, len(fn.Params))}
	if fn.Rest != nil {
		in.params = append(in.params, cell{})
	}
	if fn.Class != nil && fn.Role != tsx.Constructor {
		in.name = fn.Class.Name + "." + fn.Name
	}
	if in.name == "" {
		in.name = "anonymous"
	}
	return in
}

// synthesize adds a function that has no source, and that is called from where lowering cannot see.
func (p *program) synthesize(name string, sig signature, build func(*function)) *instance {
	in := &instance{name: name, fixed: sig, build: build, started: true}
	p.roots = append(p.roots, in)
	p.schedule(in)
	return in
}

func (p *program) addEntry(name string, params []rep, result rep, build func(*function)) {
	in := p.synthesize(name, signature{params, result}, build)
	in.exported, p.entries = true, append(p.entries, in)
}

func (in *instance) takesClosure() bool { return len(in.fn.Captures) > 0 || in.fn.Self != nil }
func (in *instance) takesThis() bool    { return in.fn.This != nil }

// says reports whether the function starts by calling a primitive such as __cold.
func (in *instance) says(directive string) bool {
	if in.fn == nil || len(in.fn.Body.Body) == 0 {
		return false
	}
	name, _ := primitiveCall(in.fn.Body.Body[0])
	return name == directive
}

func (in *instance) throwsOnly() bool { return in.result.typ.never() && in.says("__cold") }

func (in *instance) signature() signature {
	if in.fn == nil {
		return in.fixed
	}
	sig := signature{result: repOf(in.result.typ)}
	if in.takesClosure() {
		sig.params = append(sig.params, repWord)
	}
	if in.takesThis() {
		sig.params = append(sig.params, repOf(in.this.typ))
	}
	for i := range in.params {
		sig.params = append(sig.params, repOf(in.params[i].typ))
	}
	return sig
}

func (s signature) kit() kit.Signature {
	sig := kit.Signature{Result: s.result.shape()}
	for _, r := range s.params {
		sig.Params = append(sig.Params, r.shape())
	}
	return sig
}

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
	if f.at = n; f.out.final {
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

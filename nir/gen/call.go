package gen

import "github.com/morphc/morphc/nir"

// callee is a finished function. Others call only those, so the only cycles are in recursive groups.
type callee struct {
	*nir.Func
	cost      int
	recursive bool // its first parameter is a depth, from 0 to maxDepth
}

const (
	maxDepth      = 3
	maxRecursions = 2
)

func (p *program) methodSignature() nir.Signature {
	return nir.Signature{Params: []nir.Type{nir.Ptr, p.favourite}, Results: []nir.Type{p.favourite}}
}

func (p *program) types(most int) (types []nir.Type) {
	for range p.IntN(most + 1) {
		types = append(types, pick(p.Rand, nir.Ptr, p.anyType(), p.anyType()))
	}
	return types
}

func (p *program) add(f *function) *callee {
	f.body()
	f.finish()
	c := &callee{Func: f.b.Func, cost: f.cost + 1}
	p.callees = append(p.callees, c)
	return c
}

// addMethods adds a few methods, or now and then more that are all small enough to inline.
func (p *program) addMethods() {
	many, count := p.oneIn(6), p.IntN(3)
	if many {
		count = 4
	}
	for range count {
		method, size := p.newFunc("method", p.methodSignature()), p.IntN(3)
		if many {
			method.Attrs, size = 0, 0
		}
		p.methods = append(p.methods, p.add(p.begin(method, size)))
	}
}

func (p *program) addFunction() {
	p.add(p.begin(p.newFunc("func", nir.Signature{Params: p.types(4), Results: p.types(2)}), p.scale*(1+p.IntN(6))))
}

// addRecursiveGroup adds one or two functions that call each other.
func (p *program) addRecursiveGroup() {
	sig := nir.Signature{Params: append([]nir.Type{nir.I32}, p.types(3)...), Results: p.types(2)}
	group := []*nir.Func{p.newFunc("recursive", sig)}
	if p.oneIn(3) {
		group = append(group, p.newFunc("recursive", sig))
	}
	cost := 0
	for _, fn := range group {
		f := p.begin(fn, 1+p.IntN(3))
		f.group, f.weight = group, 1<<(maxDepth+1)
		f.declareVariables()
		for f.budget > 0 {
			f.statement()
		}
		f.tailCall()
		f.ret()
		f.finish()
		cost = max(cost, f.cost)
	}
	for _, fn := range group {
		p.callees = append(p.callees, &callee{fn, cost, true})
	}
}

// addMain calls everything at least once, and at the end prints some of the globals.
func (p *program) addMain() {
	main := p.module.NewFunc("main", nir.Signature{})
	main.Linkage = nir.Exported
	f := p.begin(main, 0)
	f.quiet = false
	f.declareVariables()
	for _, c := range p.callees {
		f.catch(func() { f.callTo(c) }, f.observe)
	}
	for range 1 + p.IntN(3) {
		f.catch(func() {
			for f.budget = p.scale * (1 + p.IntN(6)); f.budget > 0; {
				f.statement()
			}
		}, func() { f.show(f.bytes(int64(p.line))) })
	}
	f.printVariables()
	for range 3 {
		at := f.place()
		f.show(f.b.Load(at.typ, at.Mem))
	}
	f.ret()
	f.finish()
}

// afford reports whether a call of that cost fits here, and counts it if so.
func (f *function) afford(cost int) bool {
	if cost*f.weight > maxCost {
		return false
	}
	f.cost += cost * f.weight
	return true
}

func (f *function) arguments(types []nir.Type) []*nir.Value {
	args := make([]*nir.Value, len(types))
	for i, t := range types {
		if t == nir.Ptr {
			args[i] = f.pointer(forScope).Value
		} else {
			args[i] = f.operand(t, 1)
		}
	}
	return args
}

func (f *function) useResults(call *nir.Instr) {
	for _, result := range call.Results() {
		if result.Type() == nir.Ptr {
			f.hold(result, forEver)
		} else {
			f.use(result)
		}
	}
}

func (f *function) call() {
	if len(f.callees) > 0 {
		if c := pick(f.Rand, f.callees...); f.afford(c.cost) {
			f.callTo(c)
		}
	}
}

func (f *function) callTo(c *callee) {
	args := f.arguments(c.Sig.Params)
	if c.recursive {
		args[0] = pick(f.Rand, f.below(nir.I32, maxDepth+1), f.b.Int(nir.I32, maxDepth))
	}
	f.useResults(f.b.Call(c.Func, args...))
}

// deeper makes a recursive call, if the depth allows one, and gives it to then.
func (f *function) deeper(then func(call *nir.Instr)) {
	f.recursions++
	depth := f.b.Params()[0]
	f.when(f.b.Binary(nir.OpSLt, f.b.Zero(nir.I32), depth), func() {
		if f.oneIn(3) {
			f.newRecord()
		}
		args := f.arguments(f.b.Sig.Params)
		args[0] = f.b.Binary(nir.OpSub, depth, f.b.Int(nir.I32, 1))
		then(f.b.Call(pick(f.Rand, f.group...), args...))
	})
}

// recurse keeps one recursive call for the tail, and makes none in a loop.
func (f *function) recurse() {
	if f.group != nil && f.recursions < maxRecursions-1 && f.weight == 1<<(maxDepth+1) {
		f.deeper(f.useResults)
	}
}

func (f *function) tailCall() {
	f.deeper(func(call *nir.Instr) {
		results := call.Results()
		switch {
		case len(results) == 1 && results[0].Type().IsInt() && f.oneIn(3):
			f.b.Return(f.b.Binary(pick(f.Rand, nir.OpAdd, nir.OpMul, nir.OpSub), results[0], f.operand(results[0].Type(), 0)))
		case f.oneIn(4):
			f.useResults(call)
		default:
			f.b.Return(results...)
		}
	})
}

// callMethod calls code, which is one of the methods.
func (f *function) callMethod(code, receiver *nir.Value) {
	cost, targets := 0, []*nir.Func(nil)
	for _, method := range f.methods {
		cost, targets = max(cost, method.cost), append(targets, method.Func)
	}
	if f.afford(cost) {
		call := f.b.CallIndirect(code, f.methodSignature().Results, receiver, f.operand(f.favourite, 1))
		call.SetTargets(pick(f.Rand, nil, targets))
		f.useResults(call)
	}
}

func (f *function) indirectCall() {
	if len(f.methods) == 0 {
		return
	}
	method := func() *nir.Value { return f.b.Addr(pick(f.Rand, f.methods...).Func) }
	code := method()
	switch f.IntN(3) {
	case 0:
		code = f.b.Select(f.condition(), code, method())
		f.use(f.b.Binary(nir.OpEq, code, method()))
	case 1:
		closure := nir.Mem{Base: f.b.Alloc(f.bytes(16), 0)}
		f.b.Store(closure, code)
		f.nested(f.some)
		code = f.b.Load(nir.Ptr, closure)
	}
	f.callMethod(code, f.pointer(forScope).Value)
}

// virtualCall is never in a method, as those are made before the vtables.
func (f *function) virtualCall() {
	if len(f.vtables) == 0 {
		return
	}
	receiver := f.pointer(forScope).Value
	if !f.oneIn(4) {
		f.b.Store(f.record.vtable.of(receiver), f.b.Addr(pick(f.Rand, f.vtables...)))
		f.nested(f.some)
	}
	vtable := f.b.Load(nir.Ptr, f.record.vtable.of(receiver))
	f.when(f.b.Binary(nir.OpNe, vtable, f.b.Zero(nir.Ptr)), func() {
		f.callMethod(f.b.Load(nir.Ptr, nir.Mem{Base: vtable, Offset: 8 * f.Int64N(vtableSlots)}), receiver)
	})
}

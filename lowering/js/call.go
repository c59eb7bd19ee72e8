package js

import (
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// arguments are those of one call. If any is spread, all are in an array.
type arguments struct {
	list  []value
	array value
	call  tsx.Node // the call, if the program has it written out
}

func (a arguments) spreads() bool { return a.array.parts != nil }

func (f *function) arguments(call tsx.Node, list []tsx.Expr) arguments {
	args := arguments{call: call}
	if slices.ContainsFunc(list, isSpread) {
		args.array = f.array(call, list)
		return args
	}
	for _, e := range list {
		args.list = append(args.list, f.expr(e))
	}
	return args
}

func (f *function) call(e *tsx.Call) value {
	if name, args := primitiveCall(e); name != "" {
		return f.primitive(name, args, e)
	}
	if chain, isChain := e.Callee.(*tsx.Chain); isChain {
		if m, isMember := chain.Value.(*tsx.Member); isMember {
			return f.callEndOfChain(e, m)
		}
	}
	var callee value
	this := f.undefined()
	if m, isMember := e.Callee.(*tsx.Member); isMember {
		this = f.skipIfNullish(f.expr(m.Object), m.Optional)
		if f.hasMethod(this, m) {
			return f.callMethod(e, this, m)
		}
		callee = f.memberOf(this, m).load()
	} else {
		callee = f.expr(e.Callee)
	}
	callee = f.skipIfNullish(callee, e.Optional)
	args := f.arguments(e, e.Args)
	f.moveTo(e)
	return f.invoke(callee, this, args, e.Callee)
}

// callEndOfChain lowers (a?.b)(), which keeps a for this.
func (f *function) callEndOfChain(e *tsx.Call, m *tsx.Member) value {
	receiver := f.Declare("this", nir.Ptr)
	callee := f.inChain(func() value {
		this := f.skipIfNullish(f.expr(m.Object), m.Optional)
		f.Set(receiver, f.word(f.generic(this)))
		return f.memberOf(this, m).load()
	})
	callee = f.skipIfNullish(callee, e.Optional)
	return f.invoke(callee, f.wordOf(anything, f.Get(receiver)), f.arguments(e, e.Args), e.Callee)
}

// hasMethod reports whether the member is a method that is known for all that this may be.
func (f *function) hasMethod(this value, m *tsx.Member) bool {
	t := f.resolve(this.only(^kNullish))
	if m.Super != nil || m.Key.Computed != nil || t.never() {
		return false
	}
	isMethod := func(t typ) bool {
		known := f.knownMember(t, m.Key)
		return known != nil && known.method != nil
	}
	rest := typ{t.kinds, t.only(kArray).sites}
	return (rest.never() || isMethod(rest)) && !slices.ContainsFunc(t.sites, func(s *site) bool { return s.role != arraySite && !isMethod(typeOf(s)) })
}

// callMethod chooses the method after the arguments, so that each method sees only its own kind of this.
func (f *function) callMethod(e *tsx.Call, this value, m *tsx.Member) value {
	f.moveTo(m)
	this = f.present(this, "throwCannotRead", func() value { return f.keyValue(m.Key) })
	args := f.arguments(e, e.Args)
	f.moveTo(e)
	return f.bySite(this, func(this value) value { return f.invoke(f.get(this, m.Key), this, args, m) })
}

// invoke calls any value. named is what an error calls it.
func (f *function) invoke(callee, this value, args arguments, named tsx.Expr) value {
	return f.bySite(callee, func(callee value) value {
		switch s := callee.site(); {
		case !callee.all().has(kFunction):
			return f.runtime("throwNotFunction", f.borrowed(callee), f.text(describe(named)))
		case s == nil || args.spreads():
		case s.role == functionSite && s.code.fn.Role != tsx.Constructor:
			return f.callFunction(s.code, callee, this, args)
		case s.role == builtinSite:
			return f.callFunction(s.builtin.constructor, callee, f.undefined(), args)
		}
		count, values := f.spill(args)
		return f.runtime("call", callee, this, count, values, f.text(describe(named)))
	})
}

func (f *function) callFunction(in *instance, closure, this value, args arguments) value {
	in = in.overload(len(args.list))
	small := in.fn.Module.Library && in.fn.Class != nil && f.p.builtinOf(in.fn.Class).specializes() || in.says("__specialize") || in.says("__fresh")
	return f.callInstance(f.specialize(in, small, this, args), closure, this, args)
}

// maxCloneDepth keeps methods of the library that call each other from being copied without end.
const maxCloneDepth = 5

// specialize returns the instance of a small function of the library for these arguments.
// Calls that pass closed objects get one each, so that theirs are not mixed with those of others.
func (f *function) specialize(in *instance, small bool, this value, args arguments) *instance {
	if !small || f.in.depth >= maxCloneDepth {
		return in
	}
	var kindsOfArguments []kinds
	closed := in.says("__fresh")
	for _, v := range append([]value{this}, args.list...) {
		k := v.all()
		if k.has(kNumber) {
			k |= kInteger
		}
		kindsOfArguments = append(kindsOfArguments, k)
		closed = closed || slices.ContainsFunc(v.sites, func(s *site) bool { return s.role != builtinSite })
	}
	create := func() *instance {
		clone := newInstance(in.fn, nil)
		clone.receiver = in.receiver
		if closed {
			clone.depth = f.in.depth + 1
		}
		return clone
	}
	if closed && args.call != nil {
		return entry(&f.in.clones, any([2]any{in, args.call}), create)
	}
	key := make([]rune, len(kindsOfArguments))
	for i, k := range kindsOfArguments {
		key[i] = rune(k)
	}
	return entry(&in.clones, any(string(key)), create)
}

// callInstance makes a direct call, and gives the callee's parameters the types of the arguments.
func (f *function) callInstance(in *instance, closure, this value, args arguments) value {
	values := slices.Clone(args.list[:min(len(args.list), len(in.fn.Params))])
	for len(values) < len(in.fn.Params) {
		values = append(values, f.undefined())
	}
	if in.fn.Rest != nil {
		rest := args.array
		if !args.spreads() {
			rest = f.newArray(f.p.arraySite(in, in.fn), args.list[min(len(args.list), len(in.fn.Params)):])
		}
		values = append(values, rest)
	}
	if !f.live() {
		return f.stop()
	}
	for i, v := range values {
		f.flow(&in.params[i], v)
		in.params[i].add(f.in)
	}
	if in.takesThis() {
		f.flow(&in.this, this)
		in.this.add(f.in)
		values = slices.Insert(values, 0, this)
	}
	if in.takesClosure() {
		values = slices.Insert(values, 0, closure)
	}
	if !in.started {
		in.started = true
		f.p.schedule(in)
	}
	if !f.out.final {
		f.p.analyze(in) // now, so that the code after the call sees its result
	}
	f.in.callees = append(f.in.callees, in)
	result, sig := f.read(&in.result), in.signature()
	flat := make([]kit.Value, len(values))
	for i, v := range values {
		flat[i] = f.convert(v, sig.params[i])
	}
	if in.fn.Module.Library || in.guarded {
		f.noteLine()
	}
	return f.typed(value{rep: sig.result, parts: f.Invoke(f.out.function(in), sig.result.shape(), flat...)}, result)
}

// runtime calls a function of the library's runtime.ts, which knows nothing of sites.
func (f *function) runtime(name string, args ...value) value {
	in := f.p.functionSite(f.p.runtimeBinding(name).Function, nil).code
	in.outOfLine = true
	list := make([]value, len(args))
	for i, v := range args {
		list[i] = f.generic(v)
	}
	return f.callInstance(in, value{}, value{}, arguments{list: list})
}

// spill returns the number and the address of the arguments, as a function that is not known takes them.
func (f *function) spill(args arguments) (count, values value) {
	if args.spreads() {
		array := f.generic(args.array)
		return intValue(kNatural, f.lengthOf(array)), f.raw(f.dataOf(array))
	}
	room := f.Zero(nir.Ptr)
	if len(args.list) > 0 {
		room = f.Slot(wordSize * int64(len(args.list)))
	}
	for i, v := range args.list {
		f.Store(f.elementAt(wordElement, room, f.I64(int64(i))), f.asElement(wordElement, v))
	}
	return f.number(float64(len(args.list))), f.raw(room)
}

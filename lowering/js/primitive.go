package js

import (
	"strings"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/source"
)

// The primitives are declared, and described, in the library's primitives.d.ts.

func primitiveCall(n tsx.Node) (name string, args []tsx.Expr) {
	if call, isCall := n.(*tsx.Call); isCall {
		if p, isPrimitive := call.Callee.(*tsx.Primitive); isPrimitive {
			return p.Name, call.Args
		}
	}
	return "", nil
}

func spanOf(n tsx.Node) source.Span { return source.Span{Start: n.Pos(), End: n.Pos()} }

var (
	elements  = map[string]element{"Word": wordElement, "Unit": unitElement, "Byte": byteElement, "Int32": int32Element, "Int": {"int", nir.I64, kInteger}}
	floatOps  = map[string]nir.Op{"__sqrt": nir.OpFSqrt, "__abs": nir.OpFAbs, "__floor": nir.OpFFloor, "__ceil": nir.OpFCeil, "__trunc": nir.OpFTrunc}
	castKinds = map[string]kinds{
		"__asNumber": kNumber, "__asText": kString, "__asArray": kArray, "__asFunction": kFunction, "__asOrdinary": kObject,
		"__asFloat64s": kFloat64s, "__asInt32s": kInt32s, "__asUint8s": kUint8s,
		"__asSequence": kArray | kTyped,
	}
)

func (f *function) primitive(name string, exprs []tsx.Expr, call *tsx.Call) value {
	if v, done := f.compileTimePrimitive(name, exprs); done {
		return v
	}
	args := f.arguments(call, exprs).list
	f.moveTo(call)
	if !f.live() {
		return f.stop()
	}
	if symbol := f.p.Routes.NativeSymbol(name); symbol != nil {
		return f.native(symbol, args)
	}
	if op, known := floatOps[name]; known {
		return doubleValue(f.Unary(op, f.double(args[0])))
	}
	if k, known := castKinds[name]; known {
		if !args[0].all().has(k) {
			return f.ofKind(k, f.word(f.generic(args[0])))
		}
		return f.narrow(args[0], k)
	}
	for _, lower := range []func(string, []value) (value, bool){f.bufferPrimitive, f.numberPrimitive} {
		if v, known := lower(name, args); known {
			return v
		}
	}
	return f.valuePrimitive(name, args, call)
}

// compileTimePrimitive lowers those whose arguments are not evaluated.
func (f *function) compileTimePrimitive(name string, args []tsx.Expr) (value, bool) {
	switch name {
	case "__cold", "__inline", "__outOfLine", "__specialize", "__fresh":
		return f.undefined(), true
	case "__uses":
		return boolValue(f.Bool(!f.read(f.reachedCell(args[0].(*tsx.Name).Binding)).never())), true
	case "__shapeOf":
		b := f.p.builtinOf(args[0].(*tsx.Name).Binding.Value.(*tsx.Class))
		f.p.enliven(b)
		return f.raw(f.Addr(f.out.instanceShape(b))), true
	case "__wordsIn":
		return f.number(float64(f.p.layout.sizes[textOf(args[0])] / wordSize)), true
	case "__static":
		size := int64(literalOf(args[0]).Value.(float64)) * wordSize
		return f.raw(f.Addr(f.out.global(args[0], "js.static", func(g *nir.Global) { g.Size = size }))), true
	case "__export":
		f.p.export(textOf(args[0]), f.expr(args[1]).site())
		return f.undefined(), true
	case "__runModules":
		for _, m := range f.p.Modules {
			f.hoist(m.Body.Scope, isGlobal)
		}
		for _, m := range f.p.Modules {
			in := f.p.functionSite(m.Body, nil).code
			in.outOfLine = true
			f.callInstance(in, value{}, value{}, arguments{})
		}
		return f.undefined(), true
	case "__moduleNames":
		var names []tsx.Expr
		for _, m := range f.p.Modules {
			names = append(names, &tsx.Literal{Value: strings.ToValidUTF8(m.File.Name(), "\uFFFD")})
		}
		return f.table(f.p.arraySite(f.in, name), names), true
	}
	return value{}, false
}

// bufferPrimitive lowers an operation on memory, whose name ends in what the memory holds.
func (f *function) bufferPrimitive(name string, args []value) (value, bool) {
	verb := strings.TrimSuffix(strings.TrimPrefix(name, "__"), "s")
	split := strings.IndexFunc(verb, func(c rune) bool { return 'A' <= c && c <= 'Z' })
	e, known := elements[verb[max(split, 0):]]
	if !known {
		return value{}, false
	}
	bytes := func(count value) *nir.Value { return f.Binary(nir.OpMul, f.integer(count), f.I64(e.typ.Size())) }
	address := func(i int) *nir.Value { return f.PtrAdd(f.word(f.generic(args[i])), bytes(args[i+1])) }
	switch verb[:split] {
	case "allocate":
		if e.kinds == kAny {
			return f.raw(f.Alloc(bytes(args[0]), 0)), true
		}
		return f.raw(f.Alloc(bytes(args[0]), nir.NoScan)), true
	case "get":
		return f.loadElement(e, f.word(f.generic(args[0])), f.integer(args[1])), true
	case "set":
		f.Store(f.elementAt(e, f.word(f.generic(args[0])), f.integer(args[1])), f.asElement(e, args[2]))
	case "skip":
		return f.raw(address(0)), true
	case "copy":
		f.MemCopy(address(0), address(2), bytes(args[4]))
	case "clear":
		f.MemFill(address(0), f.Zero(nir.I8), bytes(args[2]))
	default:
		return value{}, false
	}
	return f.undefined(), true
}

func (f *function) numberPrimitive(name string, args []value) (value, bool) {
	low := func(i int) *nir.Value { return f.convert(f.toInt32(args[i]), repInt32)[0] }
	unsigned := func(n *nir.Value) value { return intValue(kNatural, f.Convert(nir.OpZExt, n, nir.I64)) }
	bits := func() *nir.Value { return f.Convert(nir.OpBitcast, f.double(args[0]), nir.I64) }
	switch name {
	case "__int":
		return intValue(kInteger, f.integer(args[0])), true
	case "__isInt":
		return boolValue(f.Bool(args[0].all().within(kInteger))), true
	case "__times":
		return intValue(kInteger, f.Binary(nir.OpMul, f.integer(args[0]), f.integer(args[1]))), true
	case "__quotient":
		return intValue(kInteger, f.Binary(nir.OpUDiv, f.integer(args[0]), f.integer(args[1]))), true
	case "__remainder":
		return intValue(kInteger, f.Binary(nir.OpURem, f.integer(args[0]), f.integer(args[1]))), true
	case "__fmod":
		return doubleValue(f.Binary(nir.OpFRem, f.double(args[0]), f.double(args[1]))), true
	case "__fround":
		return doubleValue(f.Convert(nir.OpFPExt, f.Convert(nir.OpFPTrunc, f.double(args[0]), nir.F32), nir.F64)), true
	case "__imul":
		return intValue(kInt32, f.Convert(nir.OpSExt, f.Binary(nir.OpMul, low(0), low(1)), nir.I64)), true
	case "__clz32":
		return unsigned(f.Unary(nir.OpClz, low(0))), true
	case "__highBits":
		return intValue(kInt32, f.Binary(nir.OpAShr, bits(), f.I64(32))), true
	case "__lowBits":
		return unsigned(f.Convert(nir.OpTrunc, bits(), nir.I32)), true
	case "__fromBits":
		high := f.Binary(nir.OpShl, f.integer(unsigned(low(0))), f.I64(32))
		return doubleValue(f.Convert(nir.OpBitcast, f.Binary(nir.OpOr, high, f.integer(unsigned(low(1)))), nir.F64)), true
	}
	return value{}, false
}

func (f *function) valuePrimitive(name string, args []value, call *tsx.Call) value {
	switch name {
	case "__borrow":
		return f.borrowed(args[0])
	case "__same":
		return boolValue(f.Binary(nir.OpEq, f.word(args[0]), f.word(args[1])))
	case "__addressOf":
		return intValue(kInteger, f.bits(f.word(args[0])))
	case "__isPlain":
		return boolValue(f.isPlain(args[0]))
	case "__item":
		return f.itemAt(args[0], f.integer(args[1]))
	case "__setItem":
		f.setItemAt(args[0], f.integer(args[1]), args[2])
	case "__isRecord":
		return boolValue(f.Bool(f.hasNoItems(args[0])))
	case "__append":
		f.append(args[0], args[1])
	case "__call":
		return f.invoke(args[0], args[1], arguments{list: args[2:], call: call}, nil)
	case "__enter":
		code := []*nir.Value{f.word(f.generic(args[1])), f.word(f.generic(args[2])), f.integer(args[3]), f.word(args[4])}
		return f.wordOf(anything, f.CallIndirect(f.word(args[0]), []nir.Type{nir.Ptr}, code...).Result())
	case "__line":
		return intValue(kInteger, f.Load(nir.I64, f.state("line")))
	case "__moveStackLimit":
		f.Store(f.state("stackLimit"), f.Binary(nir.OpAdd, f.Load(nir.I64, f.state("stackLimit")), f.integer(args[0])))
	default:
		return f.fault("there is no primitive or runtime symbol %s", name)
	}
	return f.undefined()
}

// native calls a runtime symbol. A ptr is a word, and any other type a number.
func (f *function) native(symbol *route.Symbol, args []value) value {
	if len(args) != len(symbol.Sig.Params) {
		return f.fault("%s takes %d arguments", symbol.Native, len(symbol.Sig.Params))
	}
	flat := make([]*nir.Value, len(args))
	for i, t := range symbol.Sig.Params {
		switch t {
		case nir.Ptr:
			flat[i] = f.word(f.generic(args[i]))
		case nir.F64:
			flat[i] = f.double(f.toNumber(args[i]))
		case nir.F32:
			flat[i] = f.Convert(nir.OpFPTrunc, f.double(f.toNumber(args[i])), t)
		case nir.I64:
			flat[i] = f.integer(f.toNumber(args[i]))
		default:
			flat[i] = f.Convert(nir.OpTrunc, f.integer(f.toInt32(args[i])), t)
		}
	}
	results := f.callSymbol(symbol, flat).Results()
	if len(results) == 0 {
		return f.undefined()
	}
	switch result := results[0]; result.Type() {
	case nir.Ptr:
		return f.wordOf(anything, result)
	case nir.F64:
		return doubleValue(result)
	case nir.F32:
		return doubleValue(f.Convert(nir.OpFPExt, result, nir.F64))
	case nir.I64:
		return intValue(kInteger, result)
	default:
		return intValue(kInt32, f.Convert(nir.OpSExt, result, nir.I64))
	}
}

// callSymbol goes through the semantic family that has the symbol's name, if a package declares one.
func (f *function) callSymbol(symbol *route.Symbol, args []*nir.Value) *nir.Instr {
	if f.p.Routes.Family(symbol.Name) != 0 {
		family := f.out.module.Family(symbol.Name)
		family.Effects = symbol.Effects
		return f.Domain(&nir.Operation{Family: family}, symbol.Sig.Results, args...)
	}
	fn := f.out.module.Func(symbol.Native)
	if fn == nil {
		fn = f.out.module.NewFunc(symbol.Native, symbol.Sig)
		fn.Linkage, fn.Effects = nir.Imported, symbol.Effects
	}
	return f.Call(fn, args...)
}

package js

import (
	"math"

	"github.com/morphc/morphc/nir"
)

// kNumeric are the kinds that arithmetic converts without calling anything.
const kNumeric = kNumber | kBool | kNullish

func (f *function) truthy(v value) *nir.Value {
	switch all := v.all(); {
	case all == kBool:
		return f.boolean(v)
	case all.within(kNullish | kReference):
		return f.is(v, kReference)
	case all.within(kInteger | kUndefined):
		return f.Binary(nir.OpNe, f.integer(v), f.I64(0))
	case all.within(kNumber | kUndefined):
		return f.Binary(nir.OpFLt, f.Float(nir.F64, 0), f.Unary(nir.OpFAbs, f.double(v)))
	case all == kString:
		return f.Binary(nir.OpNe, f.lengthOf(v), f.I64(0))
	case all.within(kBool | kNullish):
		return f.boolean(v)
	case all.within(kString|kNullish) || all.within(kNumber|kNullish):
		return f.andThen(f.is(v, ^kNullish), func() *nir.Value { return f.truthy(f.narrow(v, ^kNullish)) })
	}
	return f.condition(f.runtime("isTruthy", f.borrowed(v)))
}

// toNumber returns a value that is only a number.
func (f *function) toNumber(v value) value {
	switch all := v.all(); {
	case v.never():
		return f.stop()
	case all.within(kInteger):
		return intValue(all, f.integer(v))
	case all.within(kNumber | kUndefined):
		return doubleValue(f.double(v))
	case all == kBool:
		return intValue(kNatural, f.Convert(nir.OpZExt, f.boolean(v), nir.I64))
	case all.has(kNumber) && f.repeats():
		return f.split(v, kNumber, f.toNumber, func(other value) value { return f.runtime("toNumberSeldom", other) })
	}
	return f.narrow(f.runtime("toNumber", v), kNumber)
}

// toInt32 returns an integer whose low 32 bits are those that a bit operator takes from v.
func (f *function) toInt32(v value) value {
	if !v.all().within(kInteger | kUndefined) {
		v = f.toNumber(v)
	}
	if !v.kinds.has(kFraction) {
		return intValue(kInteger, f.convert(v, repInt)[0])
	}
	x := f.double(v)
	huge := f.Binary(nir.OpFLe, f.Float(nir.F64, 1<<63), f.Unary(nir.OpFAbs, x))
	return f.choose(huge, func() value { return f.runtime("lowBitsOfHuge", v) }, func() value { return intValue(kInteger, f.integer(v)) })
}

func (f *function) toText(v value) value {
	switch all := v.all(); {
	case all == kString:
		return v
	case all.within(kNumber):
		return f.runtime("numberToText", v)
	}
	return f.runtime("toText", v)
}

func (f *function) operate(op string, a, b value) value {
	if !f.live() {
		return f.stop()
	}
	switch op {
	case ",":
		return b
	case "===":
		return boolValue(f.strictEquals(a, b))
	case "!==":
		return boolValue(f.not(f.strictEquals(a, b)))
	case "==":
		return boolValue(f.looseEquals(a, b))
	case "!=":
		return boolValue(f.not(f.looseEquals(a, b)))
	case "<", "<=", ">", ">=":
		return f.compare(op, a, b)
	case "in":
		f.lookUpAny(a, b.all())
		return f.runtime("hasProperty", b, a)
	case "instanceof":
		return f.instanceOf(a, b)
	case "&", "|", "^", "<<", ">>", ">>>":
		a = f.toInt32(a)
		return f.bitwise(op, a, f.toInt32(b))
	case "+":
		if !(a.all() | b.all()).within(kNumeric) {
			return f.add(a, b)
		}
	}
	a = f.toNumber(a)
	return f.arithmetic(op, a, f.toNumber(b))
}

// ifNumbers takes a fast path where both operands turn out to be numbers.
func (f *function) ifNumbers(a, b value, fast func(a, b value) value, slow func() value) value {
	if !f.repeats() {
		return slow()
	}
	return f.choose(f.and(f.is(a, kNumber), f.is(b, kNumber)), func() value { return fast(f.narrow(a, kNumber), f.narrow(b, kNumber)) }, slow)
}

func (f *function) add(a, b value) value {
	if a.all() != kString && b.all() != kString {
		return f.ifNumbers(a, b, func(a, b value) value { return f.operate("+", a, b) }, func() value { return f.runtime("add", a, b) })
	}
	text := func(v value) value {
		if v.all().has(kReference) {
			return f.runtime("addendText", v)
		}
		return f.toText(v)
	}
	a = text(a)
	return f.runtime("concat", a, text(b))
}

// maxStep is the largest constant that can be added to a counted integer for it to remain one.
const maxStep = 16

func constantOf(v value) (int64, bool) {
	if v.rep == repInt && v.parts[0].IsConst() {
		return v.parts[0].Int(), true
	}
	return 0, false
}

func isStep(v value) bool {
	n, isConstant := constantOf(v)
	return isConstant && -maxStep <= n && n <= maxStep
}

var (
	integerOps = map[string]nir.Op{"+": nir.OpAdd, "-": nir.OpSub, "&": nir.OpAnd, "|": nir.OpOr, "^": nir.OpXor, "<<": nir.OpShl, ">>": nir.OpAShr, ">>>": nir.OpLShr}
	doubleOps  = map[string]nir.Op{"+": nir.OpFAdd, "-": nir.OpFSub, "*": nir.OpFMul, "/": nir.OpFDiv}
)

// arithmetic takes numbers. It stays in integers where the result is sure to be exact, and not -0.
func (f *function) arithmetic(op string, a, b value) value {
	if !f.live() {
		return f.stop()
	}
	both := a.kinds | b.kinds
	divisor, _ := constantOf(b)
	switch {
	case both.has(kFraction):
	// The library adds only lengths and positions, whose sums are far from 2^53.
	case (op == "+" || op == "-") && (both.within(kInt32) || isStep(a) || isStep(b) || f.inLibrary()):
		both |= kCounted
		if op == "-" {
			both |= kNegative
		}
		return intValue(both, f.Binary(integerOps[op], f.integer(a), f.integer(b)))
	case op == "%" && divisor > 0 && !a.kinds.has(kNegative):
		return intValue(kNatural, f.Binary(nir.OpURem, f.integer(a), f.integer(b)))
	}
	switch op {
	case "%":
		return f.runtime("remainder", a, b)
	case "**":
		if divisor == 2 {
			return f.arithmetic("*", a, a)
		}
		return f.runtime("power", a, b)
	}
	return doubleValue(f.Binary(doubleOps[op], f.double(a), f.double(b)))
}

func (f *function) bitwise(op string, a, b value) value {
	result := f.Binary(integerOps[op], f.convert(a, repInt32)[0], f.convert(b, repInt32)[0])
	masks := func(v value) bool {
		n, isConstant := constantOf(v)
		return isConstant && 0 <= n && n <= math.MaxInt32
	}
	if op == ">>>" || op == "&" && (masks(a) || masks(b)) {
		return intValue(kNatural, f.Convert(nir.OpZExt, result, nir.I64))
	}
	return intValue(kInt32, f.Convert(nir.OpSExt, result, nir.I64))
}

func (f *function) compare(op string, a, b value) value {
	numbers := func(a, b value) value { return boolValue(f.compareNumbers(op, a, b)) }
	switch x, y := a.all(), b.all(); {
	case (x | y).within(kNumber | kUndefined):
		return numbers(a, b)
	case x.within(kNumeric) || y.within(kNumeric):
		a = f.toNumber(a)
		return numbers(a, f.toNumber(b))
	case x|y == kString:
		return numbers(f.runtime("compareTexts", a, b), f.number(0))
	}
	return f.ifNumbers(a, b, numbers, func() value { return numbers(f.runtime("compare", a, b), f.number(0)) })
}

// compareNumbers takes undefined too, which makes it false.
func (f *function) compareNumbers(op string, a, b value) *nir.Value {
	if !f.live() {
		return f.Bool(false)
	}
	if op[0] == '>' {
		a, b = b, a
	}
	integers, doubles := nir.OpSLt, nir.OpFLt
	switch op {
	case "<=", ">=":
		integers, doubles = nir.OpSLe, nir.OpFLe
	case "==":
		integers, doubles = nir.OpEq, nir.OpFEq
	}
	if (a.kinds | b.kinds).has(kFraction) {
		return f.Binary(doubles, f.double(a), f.double(b))
	}
	return f.and(f.Binary(integers, f.integer(a), f.integer(b)), f.not(f.or(f.missing(a), f.missing(b))))
}

func (f *function) strictEquals(a, b value) *nir.Value {
	x, y := a.all(), b.all()
	numbers, texts := x.has(kNumber) && y.has(kNumber), (x & y).has(kString)
	switch {
	case !numbers && x&y == 0:
		return f.Bool(false)
	case (x | y).within(kNumber | kUndefined):
		return f.or(f.and(f.missing(a), f.missing(b)), f.compareNumbers("==", a, b))
	case x|y == kBool:
		return f.Binary(nir.OpEq, f.boolean(a), f.boolean(b))
	case !numbers && !texts:
		return f.Binary(nir.OpEq, f.word(a), f.word(b))
	case x|y == kString:
		return f.condition(f.runtime("sameText", a, b))
	case x.within(kNumber):
		return f.andThen(f.is(b, kNumber), func() *nir.Value { return f.compareNumbers("==", a, f.narrow(b, kNumber)) })
	case y.within(kNumber):
		return f.strictEquals(b, a)
	}
	return f.condition(f.runtime("strictEquals", f.borrowed(a), f.borrowed(b)))
}

func (f *function) looseEquals(a, b value) *nir.Value {
	both := a.all() | b.all()
	if both.within(kNumber|kUndefined) || both.within(kString|kUndefined) || both.within(kBool) || both.within(kReference|kUndefined) {
		return f.strictEquals(a, b)
	}
	return f.condition(f.runtime("looseEquals", a, b))
}

package algebra

import "slices"

func isPowerOfTwo(e *expr) *expr { return eq(popcnt(e), one) }

var arithmeticRules = []rule{
	rewrite(add(x, zero), x),
	rewrite(add(x, x), shl(x, one)),
	rewrite(add(add(x, c), d), add(x, add(c, d))),
	rewrite(add(sub(c, x), d), sub(add(c, d), x)),
	rewrite(add(not(x), c), sub(sub(c, one), x)),
	rewrite(add(sub(x, y), y), x),
	rewrite(add(x, neg(y)), sub(x, y)),
	rewrite(add(once(mul(x, c)), x), mul(x, add(c, one))),
	rewrite(add(once(mul(x, c)), once(mul(x, d))), mul(x, add(c, d))),
	rewrite(add(and(x, y), or(x, y)), add(x, y)),

	rewrite(sub(x, x), zero),
	rewrite(sub(x, c), add(x, neg(c))),
	rewrite(sub(ones, x), not(x)),
	rewrite(sub(x, neg(y)), add(x, y)),
	rewrite(neg(sub(x, y)), sub(y, x)),
	rewrite(sub(add(x, y), y), x),
	rewrite(sub(x, add(x, y)), neg(y)),
	rewrite(sub(x, sub(x, y)), y),
	rewrite(sub(sub(x, y), x), neg(y)),
	rewrite(sub(c, add(x, d)), sub(sub(c, d), x)),
	rewrite(sub(c, sub(d, x)), add(x, sub(c, d))),
	rewrite(sub(add(x, y), add(x, z)), sub(y, z)),
	rewrite(sub(once(mul(x, c)), x), mul(x, sub(c, one))),
	rewrite(sub(or(x, y), and(x, y)), xor(x, y)),

	rewrite(mul(x, zero), zero),
	rewrite(mul(x, one), x),
	rewrite(mul(x, ones), neg(x)),
	rewrite(mul(mul(x, c), d), mul(x, mul(c, d))),
	rewrite(mul(x, c), shl(x, ctz(c))).given(isPowerOfTwo(c)),
	rewrite(mul(shl(x, c), d), mul(x, shl(d, c))),
	rewrite(mul(neg(x), c), mul(x, neg(c))),
	rewrite(mul(neg(x), neg(y)), mul(x, y)),
	rewrite(mul(x, once(shl(one, y))), shl(x, y)),
	rewrite(smulh(x, zero), zero),
	rewrite(umulh(x, c), zero).given(ule(c, one)),
}

// No rule removes a division that can trap, and none turns a signed one into a
// shift, which would round the wrong way. Other constant divisors are the code generator's job.
var divisionRules = []rule{
	rewrite(sdiv(x, one), x),
	rewrite(sdiv(x, ones), neg(x)),
	rewrite(srem(x, one), zero),
	rewrite(srem(x, ones), zero),
	rewrite(srem(srem(x, c), c), srem(x, c)).given(ne(c, zero)),
	rewrite(udiv(x, c), lshr(x, ctz(c))).given(isPowerOfTwo(c)),
	rewrite(udiv(x, shl(one, y)), lshr(x, y)),
	rewrite(urem(x, c), and(x, sub(c, one))).given(isPowerOfTwo(c)),
	rewrite(urem(urem(x, c), c), urem(x, c)).given(ne(c, zero)),
}

// These serve bools too, for which not is xor with true.
var bitRules = []rule{
	rewrite(and(x, zero), zero),
	rewrite(and(x, ones), x),
	rewrite(and(x, x), x),
	rewrite(and(x, not(x)), zero),
	rewrite(and(and(x, c), d), and(x, and(c, d))),
	rewrite(and(or(x, c), d), d).given(eq(and(c, d), d)),
	rewrite(and(or(x, c), d), and(x, d)).given(eq(and(c, d), zero)),
	rewrite(and(x, or(x, y)), x),
	rewrite(and(x, and(x, y)), and(x, y)),
	rewrite(and(x, or(not(x), y)), and(x, y)),
	rewrite(and(once(not(x)), once(not(y))), not(or(x, y))),
	rewrite(and(lshr(x, c), d), lshr(x, c)).given(eq(and(lshr(ones, c), not(d)), zero)),
	rewrite(and(shl(x, c), d), zero).given(eq(lshr(d, c), zero)),
	rewrite(and(once(ashr(x, c)), d), and(lshr(x, c), d)).given(ule(d, lshr(ones, c))),

	rewrite(or(x, zero), x),
	rewrite(or(x, ones), ones),
	rewrite(or(x, x), x),
	rewrite(or(x, not(x)), ones),
	rewrite(or(or(x, c), d), or(x, or(c, d))),
	rewrite(or(and(x, c), and(x, d)), and(x, or(c, d))),
	rewrite(or(x, and(x, y)), x),
	rewrite(or(x, or(x, y)), or(x, y)),
	rewrite(or(x, and(not(x), y)), or(x, y)),
	rewrite(or(and(x, y), xor(x, y)), or(x, y)),
	rewrite(or(once(not(x)), once(not(y))), not(and(x, y))),

	rewrite(xor(x, zero), x),
	rewrite(xor(x, x), zero),
	rewrite(xor(xor(x, c), d), xor(x, xor(c, d))),
	rewrite(xor(xor(x, y), y), x),
	rewrite(xor(not(x), not(y)), xor(x, y)),
	rewrite(xor(and(x, y), or(x, y)), xor(x, y)),
	rewrite(not(once(add(x, c))), sub(not(c), x)),
	rewrite(not(once(sub(c, x))), add(x, not(c))),
}

// Counts are taken modulo the width, so two shifts add up only while the sum stays below it.
var shiftRules = slices.Concat(commonShiftRules(shl), commonShiftRules(lshr), commonShiftRules(ashr), []rule{
	rewrite(shl(shl(x, c), d), zero).given(ult(topBit, totalCount)),
	rewrite(lshr(lshr(x, c), d), zero).given(ult(topBit, totalCount)),
	rewrite(ashr(ashr(x, c), d), ashr(x, topBit)).given(ult(topBit, totalCount)),
	rewrite(ashr(ones, x), ones),
	rewrite(lshr(shl(x, c), c), and(x, lshr(ones, c))),
	rewrite(shl(lshr(x, c), c), and(x, shl(ones, c))),
	rewrite(shl(ashr(x, c), c), and(x, shl(ones, c))),
	rewrite(lshr(ashr(x, y), topBit), lshr(x, topBit)),
	rewrite(shl(once(mul(x, c)), d), mul(x, shl(c, d))),
})

var totalCount = add(count(c), count(d))

func commonShiftRules(shift func(...*expr) *expr) []rule {
	return []rule{
		rewrite(shift(x, zero), x),
		rewrite(shift(zero, x), zero),
		rewrite(shift(x, c), shift(x, count(c))).given(ult(topBit, c)),
		rewrite(shift(x, and(y, c)), shift(x, y)).given(eq(count(c), topBit)),
		rewrite(shift(shift(x, c), d), shift(x, totalCount)).given(ule(totalCount, topBit)),
	}
}

var conversionRules = []rule{
	rewrite(zext(zext(x)), zext(x)),
	rewrite(sext(sext(x)), sext(x)),
	rewrite(sext(zext(x)), zext(x)),
	rewrite(trunc(trunc(x)), trunc(x)),
	rewrite(trunc(zext(x)), zext(x)),
	rewrite(trunc(sext(x)), sext(x)),
	rewrite(and(zext(x), c), zext(x)).given(eq(narrow(c), ones)),
	rewrite(and(once(sext(x)), c), zext(x)).given(and(eq(narrow(c), ones), fits(zext))),
	rewrite(xor(once(zext(p)), one), zext(not(p))),
	rewrite(sitofp(sext(x)), sitofp(x)),
}

// fits says that c is the extension of a value of the type of x.
func fits(extend func(...*expr) *expr) *expr { return eq(extend(narrow(c)), c) }

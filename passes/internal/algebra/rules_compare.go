package algebra

import "slices"

var equalityRules = slices.Concat(equalityRulesFor(eq, yes, no), equalityRulesFor(ne, no, yes), []rule{
	rewrite(eq(p, yes), p),
	rewrite(eq(p, no), not(p)),
	rewrite(ne(p, yes), not(p)),
	rewrite(ne(p, no), p),
	rewrite(not(eq(x, y)), ne(x, y)),
	rewrite(not(ne(x, y)), eq(x, y)),
	rewrite(and(eq(x, y), ne(x, y)), no),
	rewrite(or(eq(x, y), ne(x, y)), yes),
	rewrite(and(eq(x, c), eq(x, d)), no).given(ne(c, d)),
})

// equalityRulesFor gives the rules that eq and ne share, with the op's result for equal and for different operands.
func equalityRulesFor(is func(...*expr) *expr, equal, different *expr) []rule {
	return []rule{
		rewrite(is(x, x), equal),
		rewrite(is(once(add(x, c)), d), is(x, sub(d, c))),
		rewrite(is(once(xor(x, c)), d), is(x, xor(c, d))),
		rewrite(is(once(sub(x, y)), zero), is(x, y)),
		rewrite(is(once(xor(x, y)), zero), is(x, y)),
		rewrite(is(add(x, y), x), is(y, zero)),
		rewrite(is(add(x, y), add(x, z)), is(y, z)),
		rewrite(is(neg(x), c), is(x, neg(c))),
		rewrite(is(and(x, c), d), different).given(ne(and(d, not(c)), zero)),
		rewrite(is(once(srem(x, c)), zero), is(and(x, sub(c, one)), zero)).given(isPowerOfTwo(c)),
		rewrite(is(zext(x), c), is(x, narrow(c))).given(fits(zext)),
		rewrite(is(zext(x), c), different).given(not(fits(zext))),
		rewrite(is(sext(x), c), is(x, narrow(c))).given(fits(sext)),
		rewrite(is(sext(x), c), different).given(not(fits(sext))),
		{from: is(zext(x), zext(y)), to: is(x, y), when: sameTypes},
		{from: is(sext(x), sext(y)), to: is(x, y), when: sameTypes},
		rewrite(is(choose(p, c, d), c), choose(p, equal, different)).given(ne(c, d)),
		rewrite(is(choose(p, c, d), d), choose(p, different, equal)).given(ne(c, d)),
	}
}

func sameTypes(m match) bool { return m.typeOf(x) == m.typeOf(y) }

// Nothing here moves a constant across an inequality: x+1 > x is false at the greatest x.
var orderRules = slices.Concat(orderRulesFor(slt, sle, least, greatest), orderRulesFor(ult, ule, zero, ones), []rule{
	rewrite(ult(x, least), slt(ones, x)),
	rewrite(ult(greatest, x), slt(x, zero)),
	rewrite(ult(and(x, c), d), yes).given(ult(c, d)),
	rewrite(ult(urem(x, y), y), yes),
	rewrite(slt(sext(x), c), slt(x, narrow(c))).given(fits(sext)),
	rewrite(slt(c, sext(x)), slt(narrow(c), x)).given(fits(sext)),
	{from: slt(sext(x), sext(y)), to: slt(x, y), when: sameTypes},
	{from: sle(sext(x), sext(y)), to: sle(x, y), when: sameTypes},
	rewrite(and(slt(ones, x), slt(x, c)), ult(x, c)).given(sle(zero, c)),
	rewrite(or(slt(x, zero), slt(c, x)), ult(c, x)).given(sle(zero, c)),
})

func orderRulesFor(less, atMost func(...*expr) *expr, lowest, highest *expr) []rule {
	return []rule{
		rewrite(less(x, x), no),
		rewrite(less(x, lowest), no),
		rewrite(less(highest, x), no),
		rewrite(less(lowest, x), ne(x, lowest)),
		rewrite(less(x, highest), ne(x, highest)),
		rewrite(less(x, c), eq(x, lowest)).given(eq(c, add(lowest, one))),
		rewrite(less(not(x), not(y)), less(y, x)),
		rewrite(atMost(x, x), yes),
		rewrite(atMost(lowest, x), yes),
		rewrite(atMost(x, highest), yes),
		rewrite(atMost(x, c), less(x, add(c, one))).given(ne(c, highest)),
		rewrite(atMost(c, x), less(sub(c, one), x)).given(ne(c, lowest)),
		rewrite(not(less(x, y)), atMost(y, x)),
		rewrite(not(atMost(x, y)), less(y, x)),
		rewrite(or(less(x, y), eq(x, y)), atMost(x, y)),
		rewrite(and(atMost(x, y), ne(x, y)), less(x, y)),
		rewrite(and(less(x, y), less(y, x)), no),
	}
}

var selectRules = []rule{
	rewrite(choose(yes, x, y), x),
	rewrite(choose(no, x, y), y),
	rewrite(choose(p, x, x), x),
	rewrite(choose(not(p), x, y), choose(p, y, x)),
	rewrite(choose(p, choose(p, x, y), z), choose(p, x, z)),
	rewrite(choose(p, x, choose(p, y, z)), choose(p, x, z)),
	rewrite(choose(p, q, no), and(p, q)),
	rewrite(choose(p, yes, q), or(p, q)),
	rewrite(choose(p, no, q), and(not(p), q)),
	rewrite(choose(p, q, yes), or(not(p), q)),
	rewrite(choose(p, q, p), and(p, q)),
	rewrite(choose(p, p, q), or(p, q)),
	// Equal pointers are not interchangeable: one may lie just past another object.
	{from: choose(eq(x, y), x, y), to: y, when: isInteger(x)},
	{from: choose(ne(x, y), x, y), to: x, when: isInteger(x)},
	{from: choose(p, c, zero), to: zext(p), when: isOne(c)},
	{from: choose(p, zero, c), to: zext(not(p)), when: isOne(c)},
	rewrite(choose(p, once(add(x, one)), x), add(x, zext(p))),
	rewrite(choose(p, x, once(add(x, one))), add(x, zext(not(p)))),
}

func isInteger(e *expr) func(match) bool {
	return func(m match) bool { return m.typeOf(e).IsInt() }
}

func isOne(e *expr) func(match) bool {
	return func(m match) bool { return m.typeOf(e).IsInt() && m[e.slot].IsInt(1) }
}

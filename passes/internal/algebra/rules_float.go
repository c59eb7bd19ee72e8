package algebra

import "math"

// Each of these holds for both zeros, the infinities and NaN, and rounds as
// the original does. So x+0, x*0, 0-x and x==x stay as they are.
var floatRules = []rule{
	rewrite(fadd(x, minusZero), x),
	rewrite(fadd(x, fneg(y)), fsub(x, y)),
	rewrite(fsub(x, float(0)), x),
	rewrite(fsub(minusZero, x), fneg(x)),
	rewrite(fsub(x, fneg(y)), fadd(x, y)),
	rewrite(fmul(x, float(1)), x),
	rewrite(fmul(x, float(-1)), fneg(x)),
	rewrite(fmul(x, float(2)), fadd(x, x)),
	rewrite(fmul(fneg(x), fneg(y)), fmul(x, y)),
	rewrite(fmul(fneg(x), c), fmul(x, fneg(c))),
	rewrite(fmul(fabs(x), fabs(x)), fmul(x, x)),
	{from: fdiv(x, c), to: fmul(x, fdiv(float(1), c)), when: hasExactReciprocal},
	rewrite(fdiv(fneg(x), fneg(y)), fdiv(x, y)),
	rewrite(fneg(fneg(x)), x),
	rewrite(fabs(fneg(x)), fabs(x)),
	rewrite(fabs(fabs(x)), fabs(x)),
	rewrite(fptrunc(fpext(x)), x),
	rewrite(not(feq(x, y)), fne(x, y)),
	rewrite(not(fne(x, y)), feq(x, y)),
	rewrite(flt(x, x), no),
	rewrite(flt(fabs(x), float(0)), no),
	rewrite(flt(fneg(x), fneg(y)), flt(y, x)),
	rewrite(flt(fpext(x), fpext(y)), flt(x, y)),
	rewrite(fle(fpext(x), fpext(y)), fle(x, y)),
	rewrite(feq(fpext(x), fpext(y)), feq(x, y)),
}

// hasExactReciprocal holds for a power of two well inside the range of an f32.
func hasExactReciprocal(m match) bool {
	fraction, exponent := math.Frexp(m[c.slot].Float())
	return math.Abs(fraction) == 0.5 && -120 < exponent && exponent < 120
}

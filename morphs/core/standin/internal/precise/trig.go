package precise

import "math"

// sin(x)/x and cos(x), as series in x².
var (
	sinSeries = newSeries(12, func(n float64, previous pair) pair { return previous.div(exactly(-2 * n * (2*n + 1))) })
	cosSeries = newSeries(12, func(n float64, previous pair) pair { return previous.div(exactly(-2 * n * (2*n - 1))) })
)

// Sin returns the sine of x.
func Sin(x float64) float64 {
	if !ordinary(x) {
		return math.Sin(x)
	}
	return sine(reduce(x)).hi
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if !ordinary(x) {
		return math.Cos(x)
	}
	quarters, rest := reduce(x)
	return sine(quarters+1, rest).hi
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	if !ordinary(x) {
		return math.Tan(x)
	}
	sin, cos := sinCos(x)
	return sin.div(cos).hi
}

func sinCos(x float64) (sin, cos pair) {
	quarters, rest := reduce(x)
	return sine(quarters, rest), sine(quarters+1, rest)
}

// sine returns the sine of so many quarter turns and a small angle.
func sine(quarters int, rest pair) pair {
	var result pair
	if square := rest.mul(rest); quarters&1 == 0 {
		result = rest.mul(sinSeries.at(square))
	} else {
		result = cosSeries.at(square)
	}
	if quarters&2 != 0 {
		return result.neg()
	}
	return result
}

// Asin returns the arcsine of x.
func Asin(x float64) float64 {
	if math.Abs(x) > 1 {
		return math.NaN()
	}
	return angle(exactly(x), otherLeg(x))
}

// Acos returns the arccosine of x.
func Acos(x float64) float64 {
	if math.Abs(x) > 1 {
		return math.NaN()
	}
	return angle(otherLeg(x), exactly(x))
}

// otherLeg returns the square root of 1 - x².
func otherLeg(x float64) pair { return sum(1, -x).mul(sum(1, x)).sqrt() }

// Atan returns the arctangent of x.
func Atan(x float64) float64 { return Atan2(x, 1) }

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	if !ordinary(x) || !ordinary(y) {
		return math.Atan2(y, x)
	}
	if slope := y / x; x > 0 && math.Abs(slope) < 0x1p-500 {
		return slope
	}
	_, twos := math.Frexp(max(math.Abs(x), math.Abs(y)))
	return angle(exactly(math.Ldexp(y, -twos)), exactly(math.Ldexp(x, -twos)))
}

// angle turns the point back by an estimate of its angle. What is left is so
// small that it equals its tangent. The point must be about 1 from the origin.
func angle(y, x pair) float64 {
	estimate := math.Copysign(math.Atan2(y.hi, x.hi), y.hi)
	if !ordinary(estimate) {
		return estimate
	}
	sin, cos := sinCos(estimate)
	return estimate + y.mul(cos).sub(x.mul(sin)).hi/(x.hi*cos.hi+y.hi*sin.hi)
}

package precise

import "math"

var (
	ln2 = pair{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56}

	// exp(x), and atanh(x)/x as a series in x².
	expSeries   = newSeries(20, func(n float64, previous pair) pair { return previous.div(exactly(n)) })
	atanhSeries = newSeries(16, func(n float64, _ pair) pair { return exactly(1).div(exactly(2*n + 1)) })
)

// expRange bounds the arguments whose exponential is neither zero nor infinite.
const expRange = 750

// Exp returns e to the power x.
func Exp(x float64) float64 {
	if !ordinary(x) || math.Abs(x) > expRange {
		return math.Exp(x)
	}
	return exp(exactly(x))
}

func exp(x pair) float64 {
	twos := math.Round(x.hi / ln2.hi)
	result := expSeries.at(x.sub(ln2.mul(exactly(twos))))
	return scale(result, int(twos))
}

// scale returns x times 2 to the power n, rounded once even if that is subnormal.
func scale(x pair, n int) float64 {
	const leastNormal, leastNormalExponent = 0x1p-1022, -1022
	if scaled := math.Ldexp(x.hi, n); scaled > leastNormal {
		return scaled
	}
	// Beside this bias, the last place of x is that of the subnormal numbers.
	bias := math.Ldexp(1, leastNormalExponent-n)
	return math.Ldexp(x.add(exactly(bias)).hi-bias, n)
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !ordinary(x) || x < 0 {
		return math.Log(x)
	}
	return log(x).hi
}

func log(x float64) pair {
	fraction, twos := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, twos = 2*fraction, twos-1
	}
	s := exactly(fraction - 1).div(sum(fraction, 1))
	half := s.mul(atanhSeries.at(s.mul(s)))
	return ln2.mul(exactly(float64(twos))).add(half.add(half))
}

// Pow returns x to the power y.
func Pow(x, y float64) float64 {
	switch {
	case !ordinary(x) || !ordinary(y) || x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	case x < 0 && math.Mod(y, 2) != 0:
		return -Pow(-x, y)
	case y == 2:
		return x * x
	}
	logarithm := log(math.Abs(x))
	if estimate := logarithm.hi * y; math.Abs(estimate) > expRange {
		return math.Exp(estimate)
	}
	return exp(logarithm.mul(exactly(y)))
}

// Cbrt returns the cube root of x, by one step of Newton's method from an estimate.
func Cbrt(x float64) float64 {
	if !ordinary(x) {
		return x
	}
	_, twos := math.Frexp(x)
	third := twos / 3
	x = math.Ldexp(x, -3*third)
	root := math.Cbrt(x)
	square := product(root, root)
	excess := square.mul(exactly(root)).sub(exactly(x))
	return math.Ldexp(root-excess.hi/(3*square.hi), third)
}

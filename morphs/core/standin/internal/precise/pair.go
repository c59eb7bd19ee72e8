// Package precise has the elementary functions, correctly rounded in all but
// rare cases. Go's own can be many units off in the last place, and the C
// library's hardly ever are; with these, interpreted and native programs print the same.
//
// Each function works to about 75 bits in double-double arithmetic (Dekker, 1971) and rounds once.
package precise

import "math"

// pair is the number hi + lo, where hi is that sum rounded.
type pair struct{ hi, lo float64 }

func exactly(x float64) pair { return pair{hi: x} }

func sum(a, b float64) pair {
	hi := a + b
	fromB := hi - a
	return pair{hi, (a - (hi - fromB)) + (b - fromB)}
}

func product(a, b float64) pair {
	hi := float64(a * b) // the conversion forbids fusing with a later addition
	return pair{hi, math.FMA(a, b, -hi)}
}

func (a pair) neg() pair { return pair{-a.hi, -a.lo} }

func (a pair) add(b pair) pair {
	high, low := sum(a.hi, b.hi), sum(a.lo, b.lo)
	high = sum(high.hi, high.lo+low.hi)
	return sum(high.hi, high.lo+low.lo)
}

func (a pair) sub(b pair) pair { return a.add(b.neg()) }

func (a pair) mul(b pair) pair {
	p := product(a.hi, b.hi)
	return sum(p.hi, p.lo+(a.hi*b.lo+a.lo*b.hi))
}

func (a pair) div(b pair) pair {
	quotient := a.hi / b.hi
	return sum(quotient, a.sub(b.mul(exactly(quotient))).hi/b.hi)
}

func (a pair) sqrt() pair {
	root := math.Sqrt(a.hi)
	if root == 0 {
		return pair{}
	}
	return sum(root, a.sub(product(root, root)).hi/(2*root))
}

// series holds the coefficients of a power series, lowest first.
type series []pair

// newSeries starts at 1, and gets each later coefficient from its index and the one before it.
func newSeries(terms int, next func(n float64, previous pair) pair) series {
	s := series{exactly(1)}
	for n := 1; n < terms; n++ {
		s = append(s, next(float64(n), s[n-1]))
	}
	return s
}

// at sums the series. The terms of its upper half are too small to need pairs.
func (s series) at(x pair) pair {
	var total pair
	for n := len(s) - 1; n >= 0; n-- {
		if n > len(s)/2 {
			total.hi = total.hi*x.hi + s[n].hi
		} else {
			total = total.mul(x).add(s[n])
		}
	}
	return total
}

// ordinary reports whether x is finite and not zero.
func ordinary(x float64) bool { return x != 0 && !math.IsInf(x, 0) && !math.IsNaN(x) }

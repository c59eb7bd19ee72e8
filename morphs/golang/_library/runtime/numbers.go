package runtime

import (
	"math/bits"
	"unsafe"
)

func floatBits(x float64) uint64     { return *(*uint64)(unsafe.Pointer(&x)) }
func floatFromBits(b uint64) float64 { return *(*float64)(unsafe.Pointer(&b)) }

const signBit = 1 << 63

func infinity() float64           { return floatFromBits(0x7FF << 52) }
func magnitude(x float64) float64 { return floatFromBits(floatBits(x) &^ signBit) }
func isFinite(x float64) bool     { return magnitude(x) < infinity() }
func isInfinite(x float64) bool   { return magnitude(x) == infinity() }
func withSign(x, of float64) float64 {
	return floatFromBits(floatBits(x)&^signBit | floatBits(of)&signBit)
}

// minFloat and maxFloat give a NaN if they get one, and count -0 as less than +0.

func minFloat(x, y float64) float64 {
	if x < y || x != x || x == y && floatBits(x)&signBit != 0 {
		return x
	}
	return y
}

func maxFloat(x, y float64) float64 {
	if x > y || x != x || x == y && floatBits(x)&signBit == 0 {
		return x
	}
	return y
}

// divideComplex is Smith's method (CACM algorithm 116), with the infinities and zeros of C99's annex G.
func divideComplex(x, y complex128) complex128 {
	a, b, c, d := real(x), imag(x), real(y), imag(y)
	var re, im float64
	if magnitude(c) >= magnitude(d) {
		ratio := d / c
		scale := c + ratio*d
		re, im = (a+b*ratio)/scale, (b-a*ratio)/scale
	} else {
		ratio := c / d
		scale := d + ratio*c
		re, im = (a*ratio+b)/scale, (b*ratio-a)/scale
	}
	if re == re || im == im {
		return complex(re, im)
	}
	direction := func(x float64) float64 {
		if isInfinite(x) {
			return withSign(1, x)
		}
		return withSign(0, x)
	}
	var factor float64
	switch {
	case y == 0 && (a == a || b == b):
		factor = withSign(infinity(), c)
		return complex(factor*a, factor*b)
	case (isInfinite(a) || isInfinite(b)) && isFinite(c) && isFinite(d):
		a, b, factor = direction(a), direction(b), infinity()
	case (isInfinite(c) || isInfinite(d)) && isFinite(a) && isFinite(b):
		c, d = direction(c), direction(d)
	default:
		return complex(re, im)
	}
	return complex(factor*(a*c+b*d), factor*(b*c-a*d))
}

//morphc:native fma reads
func fusedMultiplyAdd(x, y, z float64) float64

//go:linkname mathFMA math.FMA
func mathFMA(x, y, z float64) float64 { return fusedMultiplyAdd(x, y, z) }

//go:linkname boolToByte crypto/internal/constanttime.boolToUint8
func boolToByte(b bool) uint8 { return *(*uint8)(unsafe.Pointer(&b)) }

// mix folds the 128-bit product of its operands.
func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

// Odd constants with no pattern: digits of the golden ratio and of pi.
const (
	golden = 0x9E3779B97F4A7C15
	pi1    = 0x243F6A8885A308D3
	pi2    = 0xA4093822299F31D1
)

// randomState is seeded by the kernel. It counts, and rand scrambles the count.
var randomState uint64

//go:linkname rand internal/runtime/maps.rand
func rand() uint64 {
	randomState += golden
	return mix(randomState, randomState^pi2)
}

func randn(n uint32) uint32 { return uint32(uint64(uint32(rand())) * uint64(n) >> 32) }

//go:linkname portableChaCha8 internal/chacha8rand.block_generic
func portableChaCha8(seed *[4]uint64, blocks *[32]uint64, counter uint32)

//go:linkname chaCha8 internal/chacha8rand.block
func chaCha8(seed *[4]uint64, blocks *[32]uint64, counter uint32) {
	portableChaCha8(seed, blocks, counter)
}

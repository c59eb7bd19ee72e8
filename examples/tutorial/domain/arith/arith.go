// Package arith is num's runtime in Go, for the interpreter and for the pass.
package arith

import (
	"math/big"

	"github.com/morphc/morphc/morphs/core/standin"
	"github.com/morphc/morphc/nir/interp"
)

// Gcd returns the greatest common divisor.
func Gcd(a, b int64) uint64 { return new(big.Int).GCD(nil, nil, big.NewInt(a), big.NewInt(b)).Uint64() }

// Power returns factor times base to the exponent, reduced by the modulus or, if that is 0, wrapped.
func Power(base, exponent, factor, modulus int64) (result uint64, ok bool) {
	if exponent < 0 || modulus < 0 {
		return 0, false
	}
	m := big.NewInt(modulus)
	if modulus == 0 {
		m.SetBit(m, 64, 1)
	}
	power := new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), m)
	return power.Mod(power.Mul(power, big.NewInt(factor)), m).Uint64(), true
}

// PowerOrRaise is Power as a program calls it.
func PowerOrRaise(m *interp.Machine, base, exponent, factor, modulus int64) (uint64, error) {
	if result, ok := Power(base, exponent, factor, modulus); ok {
		return result, nil
	}
	return 0, standin.Raise(m, "ArgumentError", "negative exponent or modulus")
}

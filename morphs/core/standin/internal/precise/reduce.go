package precise

import (
	"math"
	"math/big"
	"sync"
)

// quarterTurn is π/2, as a sum.
var quarterTurn = [...]float64{0x1.921fb54442d18p0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110}

// reduce splits x into quarter turns, of which only the two low bits count, and
// an angle of at most about π/4.
func reduce(x float64) (quarters int, rest pair) {
	if math.Abs(x) > 1<<30 {
		return reduceLarge(x)
	}
	turns := math.Round(x / quarterTurn[0])
	rest = exactly(x)
	for _, part := range quarterTurn {
		rest = rest.sub(product(turns, part))
	}
	return int(turns), rest
}

// fixedBits is enough bits of π to keep 200 after reducing the largest float64.
const fixedBits = 1280

// fixedQuarterTurn returns π/2 times 2 to the fixedBits, by Machin's formula.
var fixedQuarterTurn = sync.OnceValue(func() *big.Int {
	return new(big.Int).Sub(fixedArccot(8, 5), fixedArccot(2, 239))
})

// fixedArccot returns factor times the arctangent of 1/n, in fixed point.
func fixedArccot(factor, n int64) *big.Int {
	total, term := new(big.Int), new(big.Int)
	power := new(big.Int).Lsh(big.NewInt(factor), fixedBits)
	power.Quo(power, big.NewInt(n))
	for odd := int64(1); power.Sign() != 0; odd += 2 {
		total.Add(total, term.Quo(power, big.NewInt(odd)))
		power.Quo(power, big.NewInt(-n*n))
	}
	return total
}

func reduceLarge(x float64) (quarters int, rest pair) {
	quarter := fixedQuarterTurn()
	eighth := new(big.Int).Rsh(quarter, 1)
	fixed, _ := new(big.Float).SetMantExp(big.NewFloat(x), fixedBits).Int(nil)
	turns, remainder := new(big.Int).DivMod(fixed.Add(fixed, eighth), quarter, new(big.Int))

	exact := new(big.Float).SetInt(remainder.Sub(remainder, eighth))
	exact.SetMantExp(exact, -fixedBits)
	rest.hi, _ = exact.Float64()
	rest.lo, _ = exact.Sub(exact, big.NewFloat(rest.hi)).Float64()
	return int(turns.Bit(0) | turns.Bit(1)<<1), rest
}

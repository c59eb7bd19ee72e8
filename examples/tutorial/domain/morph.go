// Package num adds integer powers and divisors to morphc.
package num

import (
	"embed"

	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/sdk"

	"example.com/num/arith"
	hostllvm "example.com/num/backend/routes/host.llvm"
	"example.com/num/features/power"
	"example.com/num/features/power/chain"
	"example.com/num/host"
)

//go:embed morph.toml pipelines.toml features/*/feature.toml runtime
var files embed.FS

// Package returns the manifests, and the Go value for each class that they name.
func Package() sdk.Package {
	return sdk.Package{Dir: "num", FS: files, Components: map[string]any{
		"num.gcd":           arith.Gcd,
		"num.power":         arith.PowerOrRaise,
		"num.power.root":    power.Root{},
		"num.power.times":   chain.Times{},
		"num.power.modulo":  chain.Modulo{},
		"num.power.emitter": &hostllvm.Power{},
		"num.fold":          passes.ForEachFunc("num.fold", host.Fold),
	}}
}

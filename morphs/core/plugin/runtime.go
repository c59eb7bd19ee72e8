package plugin

import (
	hostcpp "github.com/morphc/morphc/morphs/core/backend/routes/host.cpp"
	hostllvm "github.com/morphc/morphc/morphs/core/backend/routes/host.llvm"
	"github.com/morphc/morphc/morphs/core/features/fail"
	"github.com/morphc/morphc/morphs/core/features/input"
	"github.com/morphc/morphc/morphs/core/features/input/chain"
	"github.com/morphc/morphc/morphs/core/features/input/repl"
	"github.com/morphc/morphc/morphs/core/standin"
)

// runtimeComponents returns the features and the stand-ins for the runtime's symbols.
func runtimeComponents() map[string]any {
	components := map[string]any{
		"core.fail.root":              fail.Root{},
		"core.input.root":             input.Root{},
		"core.input.chain.min":        chain.Min{},
		"core.input.chain.max":        chain.Max{},
		"core.input.chain.default":    chain.Default{},
		"core.input.chain.timeout_ms": chain.TimeoutMs{},
		"core.input.chain.secret":     chain.Secret{},
		"core.input.repl":             repl.Behavior{},
		"core.input.backend.hostllvm": hostllvm.Input{},
		"core.input.backend.hostcpp":  hostcpp.Input{},
	}
	for symbol, function := range standin.Functions() {
		components["core.standin."+symbol] = function
	}
	return components
}

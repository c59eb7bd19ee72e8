// Package scope describes the instructions that enter and leave a gpu block.
package scope

import "github.com/morphc/morphc/nir"

// The families of the two instructions.
const (
	BeginFamily = "gpu.scope_begin"
	EndFamily   = "gpu.scope_end"
)

// Hint is the execution hint of the instructions that are written in a block.
const Hint = "gpu"

// Policy says what happens when there is no device of the kind asked for.
type Policy int32

// The policies. The runtime knows them by these numbers.
const (
	Prefer Policy = iota // another device, or the CPU, does the work
	Force                // entering the block raises an error
)

// Mode is the kind of device that is asked for.
type Mode int32

// The modes. The runtime knows them by these numbers.
const (
	Any Mode = iota
	Discrete
	Integrated
)

// Selector chooses a device. The zero value is that of a block with no arguments.
type Selector struct {
	Policy Policy
	Mode   Mode
}

// Operands returns the operands of the instruction that enters a scope in f.
func (s Selector) Operands(f *nir.Func) []*nir.Value {
	return []*nir.Value{f.Int(nir.I32, int64(s.Policy)), f.Int(nir.I32, int64(s.Mode))}
}

// Attrs returns the attributes of the instruction that leaves a scope.
func (s Selector) Attrs() nir.Record {
	return nir.Record{{Name: "policy", Value: nir.Int(s.Policy)}, {Name: "mode", Value: nir.Int(s.Mode)}}
}

// Step returns 1 if in enters a scope, -1 if it leaves one, and otherwise 0.
func Step(in *nir.Instr) int {
	if op := in.Operation(); op != nil {
		switch op.Family.Name {
		case BeginFamily:
			return 1
		case EndFamily:
			return -1
		}
	}
	return 0
}

// SelectorOf returns the selector of the scope that in enters or leaves, if it is constant.
func SelectorOf(in *nir.Instr) (s Selector, known bool) {
	if Step(in) < 0 {
		policy, hasPolicy := in.Operation().Attrs.Get("policy").(nir.Int)
		mode, hasMode := in.Operation().Attrs.Get("mode").(nir.Int)
		return Selector{Policy(policy), Mode(mode)}, hasPolicy && hasMode
	}
	if in.NumArgs() != 2 || !in.Arg(0).IsConst() || !in.Arg(1).IsConst() {
		return s, false
	}
	return Selector{Policy(in.Arg(0).Int()), Mode(in.Arg(1).Int())}, true
}

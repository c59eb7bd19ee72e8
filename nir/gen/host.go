package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
)

// Host returns the functions that a generated program imports:
//
//	print(i64)          writes the number in decimal, on a line of its own
//	input(i64) -> i64   returns its argument, which no pass can know
//	touch(ptr)          adds 1 to the byte there, and unwinds if that makes it a multiple of 8
func Host() map[string]interp.HostFunc {
	return map[string]interp.HostFunc{
		"print": func(m *interp.Machine, args []uint64) (uint64, error) {
			_, err := fmt.Fprintln(m.Config().Stdout, int64(args[0]))
			return 0, err
		},
		"input": func(_ *interp.Machine, args []uint64) (uint64, error) { return args[0], nil },
		"touch": func(m *interp.Machine, args []uint64) (uint64, error) {
			cell, err := m.Bytes(args[0], 1)
			if err != nil {
				return 0, err
			}
			if cell[0]++; cell[0]%8 == 0 {
				return 0, interp.ErrUnwind
			}
			return 0, nil
		},
	}
}

// Domain runs the package operations of a generated program. That of the family
// gen.NAME is the function NAME of [Host], but adds its attribute "plus" to any result.
func Domain() interp.DomainFunc {
	host := Host()
	return func(m *interp.Machine, in *nir.Instr, args []uint64) ([]uint64, error) {
		result, err := host[importFor(in)](m, args)
		return []uint64{result + uint64(plus(in))}[:in.NumResults()], err
	}
}

// Route replaces the operations by calls, as a package's routes do for a native host.
func Route(m *nir.Module) {
	for _, f := range m.Funcs() {
		for _, op := range slices.Collect(f.Instrs()) {
			if op.Op() != nir.OpDomain {
				continue
			}
			if op.NumResults() > 0 { // input returns its argument, so the sum can come first
				op.SetArg(0, nir.Before(op).Binary(nir.OpAdd, op.Arg(0), f.Int(nir.I64, plus(op))))
			}
			callee := m.Func(importFor(op))
			if callee == nil { // a pass has removed it
				callee = m.NewFunc(importFor(op), nir.Signature{Params: nir.TypesOf(op.Args()), Results: nir.TypesOf(op.Results())})
				callee.Linkage = nir.Imported
			}
			op.Rewrite(nir.OpCall, op.Args()...)
			op.SetCallee(callee)
		}
	}
}

const familyPrefix = "gen."

func importFor(op *nir.Instr) string {
	return strings.TrimPrefix(op.Operation().Family.Name, familyPrefix)
}

func plus(op *nir.Instr) int64 {
	n, _ := op.Operation().Attrs.Get("plus").(nir.Int)
	return int64(n)
}

// operate does what an import does, as a package's operation.
func (f *function) operate(imported *nir.Func, plus int64, arg *nir.Value) *nir.Instr {
	operation := &nir.Operation{Family: f.module.Family(familyPrefix + imported.Name()), Attrs: nir.Record{{Name: "plus", Value: nir.Int(plus)}}}
	operation.Family.Effects = imported.Effects
	return f.b.Domain(operation, imported.Sig.Results, arg)
}

// operation makes operations that are alike but for an attribute, or one that has an effect.
func (f *function) operation() {
	switch x := f.operand(nir.I64, 0); f.IntN(3) {
	case 0:
		f.use(f.operate(f.input, f.Int64N(2), x).Result())
		f.show(f.operate(f.input, f.Int64N(2), x).Result())
	case 1:
		f.operate(f.print, 0, x)
	default:
		first := nir.Mem{Base: f.area().base}
		f.b.Store(first, x)
		f.operate(f.touch, 0, first.Base)
		f.use(f.b.Load(nir.I64, first))
	}
}

func (p *program) declareImports() {
	declare := func(name string, effects nir.Effects, param nir.Type, results ...nir.Type) *nir.Func {
		f := p.module.NewFunc(name, nir.Signature{Params: []nir.Type{param}, Results: results})
		f.Linkage, f.Effects = nir.Imported, effects
		return f
	}
	p.print = declare("print", pick(p.Rand, nir.IO, nir.IO, nir.AllEffects), nir.I64)
	p.input = declare("input", pick(p.Rand, nir.Pure, nir.IO), nir.I64, nir.I64)
	p.touch = declare("touch", pick(p.Rand, nir.Reads|nir.Writes|nir.Unwinds, nir.AllEffects), nir.Ptr)
}

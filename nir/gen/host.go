package gen

import (
	"fmt"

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

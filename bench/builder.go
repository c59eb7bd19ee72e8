//go:build linux

package main

import (
	"time"

	"github.com/morphc/morphc/nir"
)

// buildLoops builds a function of that many loops, as a front end would, and returns its number of instructions.
func buildLoops(m *nir.Module, loops int) (int, error) {
	f := m.NewFunc("f", nir.Signature{Params: []nir.Type{nir.Ptr, nir.I64}, Results: []nir.Type{nir.I64}})
	b := nir.NewBuilder(f)
	total := b.Declare("total", nir.I64)
	for range loops {
		i := b.Declare("i", nir.I64)
		b.While(func() *nir.Value { return b.Binary(nir.OpSLt, b.Get(i), b.Params()[1]) }, func() {
			at := nir.Mem{Base: b.PtrAdd(b.Params()[0], b.Binary(nir.OpMul, b.Get(i), b.Int(nir.I64, 8)))}
			item := b.Load(nir.I64, at)
			b.IfElse(b.Binary(nir.OpSLt, item, b.Zero(nir.I64)),
				func() { b.Store(at, b.Get(total)) },
				func() { b.Set(total, b.Binary(nir.OpAdd, b.Get(total), item)) })
			b.Set(i, b.Binary(nir.OpAdd, b.Get(i), b.Int(nir.I64, 1)))
		})
	}
	b.Return(b.Get(total))
	err := b.Finish()
	count := 0
	for range f.Instrs() {
		count++
	}
	return count, err
}

// builderSpeed counts all that a front end pays: variables, making SSA of them, and verifying.
func (b *bench) builderSpeed() error {
	const loops = 70_000 // about a million instructions
	t := b.table("functions", "instructions", "on the clock", "instructions a second")
	var rates []float64
	for _, funcs := range []int{7000, 1} {
		var times []float64
		var total int
		for range b.runs {
			m, start := nir.NewModule(), time.Now()
			total = 0
			for range funcs {
				n, err := buildLoops(m, loops/funcs)
				if err != nil {
					return err
				}
				total += n
			}
			times = append(times, time.Since(start).Seconds())
		}
		rates = append(rates, float64(total)/median(times))
		t.row(whole(float64(funcs)), whole(float64(total)), seconds(median(times)), whole(rates[len(rates)-1]))
	}
	b.judge(atLeast("instructions a second", min(rates[0], rates[1]), 2_000_000))
	return nil
}

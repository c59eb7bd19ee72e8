package kit_test

import (
	"testing"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

func TestDataBringsAlongOnlyTheObjectsThatItStillReaches(t *testing.T) {
	ring, dropped := &kit.Object{Size: 16}, &kit.Object{Size: 8}
	ring.SetPointer(0, kit.Pointer{Object: ring})
	ring.SetInt(8, 8, 40)
	var data, two kit.Data
	data.SetPointer(0, kit.Pointer{Object: ring}.Add(8))
	data.SetPointer(8, kit.Pointer{Object: dropped})
	data.SetInt(16, 8, 100)
	two.SetInt(8, 1, 2)
	data.Copy(8, &two, 8, 16) // over the address, and with zeros over the 100

	m := nir.NewModule()
	g := m.NewGlobal("g", 24, 8)
	data.Fill(m, g)
	if dropped.Symbol != nil || len(m.Globals()) != 2 {
		t.Errorf("the module has %d globals, want g and the ring", len(m.Globals()))
	}
	wantResult(t, define(t, m, intToInt, func(f *kit.Func) {
		sum := f.Load(nir.I64, nir.Mem{Base: f.Load(nir.Ptr, nir.Mem{Base: f.Addr(g)})})
		for _, offset := range []int64{8, 16} {
			sum = f.Binary(nir.OpAdd, sum, f.Load(nir.I64, nir.Mem{Base: f.Addr(g), Offset: offset}))
		}
		f.Return(sum)
	}), 0, 42)
}

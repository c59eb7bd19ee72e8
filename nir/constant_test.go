package nir

import "testing"

func TestConstantsAreInternedUntilUnused(t *testing.T) {
	f := NewModule().NewFunc("f", Signature{Results: []Type{I64}})
	b := NewBuilder(f)
	made := map[*Value]bool{}
	for range 2 {
		for n := range uint64(1000) {
			for _, typ := range []Type{I64, F64} {
				v := f.Const(typ, n<<(n%50))
				if made[v] = true; v.Type() != typ || v.Bits() != n<<(n%50) {
					t.Fatalf("%s constant %d is the %s %d", typ, n<<(n%50), v.Type(), v.Bits())
				}
			}
		}
	}
	if len(made) > 2000 {
		t.Errorf("2000 constants made %d values", len(made))
	}
	used := f.Int(I64, 2)
	b.Return(used)
	if f.Renumber(); f.Int(I64, 2) != used || f.NumValues() != 2 || f.consts.count != 1 {
		t.Errorf("after Renumber there are %d ids and %d constants, or the one in use was lost", f.NumValues(), f.consts.count)
	}
}

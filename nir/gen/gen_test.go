package gen_test

import (
	"errors"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/gen"
	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/nir/text"
)

const seeds = 2000

func TestProgramsAreValidAndDefined(t *testing.T) {
	ops, traps, instrs, steps := map[nir.Op]bool{}, 0, 0, int64(0)
	for seed := range uint64(seeds) {
		m := gen.Module(seed)
		if err := nir.Verify(m); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for _, f := range m.Funcs() {
			for in := range f.Instrs() {
				ops[in.Op()] = true
				instrs++
			}
		}
		machine, err := interp.New(m, interp.Config{Host: gen.Host(), Domain: gen.Domain(), MaxSteps: 200_000, CheckPromises: true})
		if err != nil {
			t.Fatal(err)
		}
		_, err = machine.Call(t.Context(), m.Func("main"))
		if _, trapped := errors.AsType[*interp.Trap](err); trapped {
			traps++
		} else if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, text.String(m))
		}
		steps += machine.Steps()
	}
	t.Logf("a program has %d instructions and runs %d steps; %d%% trap", instrs/seeds, steps/seeds, 100*traps/seeds)
	if traps == 0 || traps > seeds/4 {
		t.Errorf("%d of %d programs trap: some should, and most should run to their end", traps, seeds)
	}
	for op := range nir.Ops() {
		if !ops[op] {
			t.Errorf("no program has a `%s`", op)
		}
	}
}

func TestProgramsRepeatAndRoundTrip(t *testing.T) {
	for seed := range uint64(200) {
		want := text.String(gen.Module(seed))
		parsed, err := text.ParseString("t.nir", want)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for how, m := range map[string]*nir.Module{"generated again": gen.Module(seed), "parsed": parsed, "cloned": parsed.Clone()} {
			if text.String(m) != want {
				t.Fatalf("seed %d differs when %s", seed, how)
			}
		}
	}
}

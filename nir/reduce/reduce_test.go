package reduce_test

import (
	"context"
	"strings"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/gen"
	"github.com/morphc/morphc/nir/reduce"
	"github.com/morphc/morphc/nir/text"
)

func count(m *nir.Module, matches func(*nir.Instr) bool) (n int) {
	for _, f := range m.Funcs() {
		for in := range f.Instrs() {
			if matches(in) {
				n++
			}
		}
	}
	return n
}

func TestOnlyWhatMattersIsLeft(t *testing.T) {
	reduced := 0
	for seed := range uint64(40) {
		op := []nir.Op{nir.OpStore, nir.OpMul, nir.OpBranch, nir.OpAlloc}[seed%4]
		hasOp := func(m *nir.Module) bool {
			if err := nir.Verify(m); err != nil {
				t.Fatalf("seed %d: a candidate is invalid: %v", seed, err)
			}
			return count(m, func(in *nir.Instr) bool { return in.Op() == op }) > 0
		}
		m := gen.Module(seed)
		if !hasOp(m) {
			continue
		}
		before := text.String(m)
		got := reduce.Module(t.Context(), m, hasOp)
		if size := count(got, func(*nir.Instr) bool { return true }); !hasOp(got) || size > 4 || len(got.Funcs()) > 1 || len(got.Globals()) > 0 {
			t.Errorf("seed %d, keeping a `%s`:\n%s", seed, op, text.Brief(got))
		}
		if text.String(m) != before {
			t.Errorf("seed %d: the input was changed", seed)
		}
		reduced++
	}
	if reduced < 20 {
		t.Errorf("only %d programs had the op", reduced)
	}
}

// A property that holds at random takes the edits through states that no real one would.
func TestErraticPropertiesDoNoHarm(t *testing.T) {
	for seed := range uint64(10) {
		calls := 0
		got := reduce.Module(t.Context(), gen.Module(seed), func(*nir.Module) bool {
			calls++
			return calls%7 == 0
		})
		if err := nir.Verify(got); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestArtifactsKeepWhatTheyName(t *testing.T) {
	m, err := text.ParseString("t.nir", `
		artifact gpu kept @kernel
		artifact gpu dropped @other
		func @kernel() { ret }
		func @other() { ret }`)
	if err != nil {
		t.Fatal(err)
	}
	got := text.Brief(reduce.Module(t.Context(), m, func(m *nir.Module) bool { return m.Artifact("gpu", "kept") != nil }))
	if !strings.Contains(got, "func @kernel") || strings.Contains(got, "other") {
		t.Errorf("got:\n%s", got)
	}
}

func TestCancellingKeepsTheBestSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var last string
	got := reduce.Module(ctx, gen.Module(1), func(m *nir.Module) bool {
		if last != "" {
			t.Error("the property was tested after the context ended")
		}
		cancel()
		last = text.String(m)
		return true
	})
	if text.String(got) != last {
		t.Errorf("got:\n%s", text.String(got))
	}
}

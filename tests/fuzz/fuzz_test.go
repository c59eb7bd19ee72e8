package fuzz_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/gen"
	"github.com/morphc/morphc/nir/reduce"
	"github.com/morphc/morphc/nir/text"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/tests/fuzz"
)

const quickPrograms = 300

var (
	firstSeed = flag.Uint64("seed", 0, "the seed of the first program")
	programs  = flag.Uint64("programs", quickPrograms, "how many programs go through the passes")
	native    = flag.Uint64("native", 100, "how many programs go through each native host")
	shrink    = flag.Bool("shrink-native", false, "reduce a program that fails natively, at one compilation a try")
)

const maxFailures = 5

// Little is live at a time here, so by default the collector would run all the time.
func TestMain(m *testing.M) {
	debug.SetGCPercent(800)
	m.Run()
}

func generate(t *testing.T, seed uint64) fuzz.Program {
	p, err := fuzz.Record(t.Context(), fmt.Sprint("seed ", seed), gen.Module(seed))
	if err != nil {
		t.Fatalf("%s: %v", p.Name, err)
	}
	return p
}

func TestPassesKeepBehaviour(t *testing.T) {
	_, optimizer := fuzz.Standard(t)
	optimizer.Changes = map[string]int{}
	failures := 0
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		err := optimizer.Check(t.Context(), generate(t, seed), seed)
		if failure, ok := errors.AsType[*fuzz.Failure](err); ok {
			err = optimizer.Shrink(t.Context(), failure)
		}
		if err != nil {
			t.Errorf("-seed %d: %v", seed, err)
			if failures++; failures == maxFailures {
				t.FailNow()
			}
		}
		if done := seed + 1 - *firstSeed; done%5000 == 0 {
			t.Logf("%d programs checked", done)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(optimizer.Changes)) {
		t.Logf("%8d changes by %s", optimizer.Changes[name], name)
	}
	for _, pass := range optimizer.Passes {
		// A domain's pass finds none of its operations here, and only has to do no harm.
		if strings.HasPrefix(pass.Name(), "core.") && optimizer.Changes[pass.Name()] == 0 && *programs >= quickPrograms {
			t.Errorf("%s changed no program, so nothing about it was checked", pass.Name())
		}
	}
}

// The manager skips work and keeps analyses on the word of a pass that says it changed nothing.
func TestPassesReportTheirChanges(t *testing.T) {
	compiler, optimizer := fuzz.Standard(t)
	pipeline, err := compiler.Pipeline(driver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(60) {
		m := gen.Module(seed)
		before := text.String(m)
		observe := func(event passes.Event) error {
			after := text.String(m)
			if !event.Changed && after != before {
				t.Fatalf("-seed %d: %s says it changed nothing, but made\n%s\nof\n%s", seed, event.Pass, after, before)
			}
			before = after
			return nil
		}
		all := slices.Concat(passes.Sequence(optimizer.Passes[int(seed)%len(optimizer.Passes):]...), pipeline)
		if _, err := passes.Run(t.Context(), m, all, passes.Options{Observer: observe}); err != nil {
			t.Fatalf("-seed %d: %v", seed, err)
		}
	}
}

// Passes run in batches unless something looks at the module between them, and in parallel only on a large one.
func TestOutputIsTheSameHoweverPassesAreScheduled(t *testing.T) {
	compiler, _ := fuzz.Standard(t)
	var programs []*nir.Module
	for seed := range uint64(200) {
		programs = append(programs, gen.Module(seed))
	}
	large, err := fuzz.Link(programs)
	if err != nil {
		t.Fatal(err)
	}
	optimized := func(options passes.Options) string {
		m := large.Clone()
		options.Remarks = true
		result, err := compiler.Optimize(t.Context(), m, driver.Options{PassOptions: options})
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(text.String(m), result.Remarks)
	}
	stepwise := optimized(passes.Options{Workers: 1, Observer: func(passes.Event) error { return nil }})
	for _, workers := range []int{1, 4} {
		if diff := cmp.Diff(stepwise, optimized(passes.Options{Workers: workers})); diff != "" {
			t.Errorf("in batches on %d workers the output differs:\n%s", workers, diff)
		}
	}
}

func TestHostsAgreeWithTheInterpreter(t *testing.T) {
	const maxBatch = 250
	compiler, _ := fuzz.Standard(t)
	modesPerHost := uint64(len(fuzz.Modes) / 2)
	share := (*native + modesPerHost - 1) / modesPerHost
	for i, mode := range fuzz.Modes {
		t.Run(mode.String(), func(t *testing.T) {
			first := *firstSeed + uint64(i)*share
			for start := first; start < first+share && !t.Failed(); start += maxBatch {
				var batch []fuzz.Program
				for seed := start; seed < min(start+maxBatch, first+share); seed++ {
					batch = append(batch, generate(t, seed))
				}
				for n, err := range fuzz.CheckNative(t, compiler, mode, batch) {
					if err != nil {
						t.Errorf("%s: %v\n%s", batch[n].Name, err, text.Brief(shrinkNative(t, compiler, mode, batch[n].Module)))
					}
				}
			}
		})
	}
}

func shrinkNative(t *testing.T, compiler *driver.Compiler, mode fuzz.Mode, m *nir.Module) *nir.Module {
	if !*shrink || t.Failed() {
		return m
	}
	return reduce.Module(t.Context(), m, func(m *nir.Module) bool {
		p, err := fuzz.Record(t.Context(), "", m)
		return err == nil && fuzz.CheckNative(t, compiler, mode, []fuzz.Program{p})[0] != nil
	})
}

// wrongRewrites are mistakes that compilers have shipped. Each says whether it changed the instruction.
var wrongRewrites = map[string]func(in *nir.Instr, f *nir.Func) bool{
	"signed division as a shift": func(in *nir.Instr, f *nir.Func) bool {
		if in.Op() != nir.OpSDiv || !in.Arg(1).IsInt(2) {
			return false
		}
		in.Rewrite(nir.OpAShr, in.Arg(0), f.Int(in.Result().Type(), 1))
		return true
	},
	"a float equals itself": func(in *nir.Instr, f *nir.Func) bool {
		if in.Op() != nir.OpFEq || in.Arg(0) != in.Arg(1) {
			return false
		}
		in.ReplaceWith(f.Bool(true))
		return true
	},
	"an unused division cannot trap": func(in *nir.Instr, _ *nir.Func) bool {
		if !in.Op().IsDivision() || in.HasUses() {
			return false
		}
		in.Remove()
		return true
	},
	"two edges to one block are a jump": func(in *nir.Instr, _ *nir.Func) bool {
		if in.Op() != nir.OpBranch || in.Edge(0).To() != in.Edge(1).To() {
			return false
		}
		in.ReplaceWithJump(in.Edge(0))
		return true
	},
	"other offsets do not overlap": func(in *nir.Instr, _ *nir.Func) bool {
		if in.Op() != nir.OpLoad {
			return false
		}
		for earlier := in.Prev(); earlier != nil; earlier = earlier.Prev() {
			isStore := earlier.Op() == nir.OpStore && earlier.Arg(0) == in.Arg(0)
			if isStore && earlier.Imm == in.Imm && earlier.Arg(1).Type() == in.Result().Type() {
				in.ReplaceWith(earlier.Arg(1))
				return true
			}
			if earlier.Effects().Has(nir.Writes) && (!isStore || earlier.Imm == in.Imm) {
				break
			}
		}
		return false
	},
}

func TestAWrongRewriteIsCaughtAndReduced(t *testing.T) {
	for name, rewrite := range wrongRewrites {
		t.Run(name, func(t *testing.T) {
			wrong := passes.ForEachFunc("wrong", func(_ *passes.Context, f *nir.Func) passes.Change {
				changed := false
				for in := range f.Instrs() {
					changed = rewrite(in, f) || changed
				}
				return passes.CFG.If(changed)
			})
			optimizer := &fuzz.Optimizer{Passes: []passes.OptimizationPass{wrong}}
			for seed := range uint64(20_000) {
				if failure, ok := errors.AsType[*fuzz.Failure](optimizer.Check(t.Context(), generate(t, seed), seed)); ok {
					small := optimizer.Shrink(t.Context(), failure)
					t.Logf("caught at seed %d: %v", seed, small)
					if lines := strings.Count(text.Brief(small.Input), "\n\t"); lines > 25 {
						t.Errorf("it was reduced only to %d instructions", lines)
					}
					return
				}
			}
			t.Error("it was not caught")
		})
	}
}

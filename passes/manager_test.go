package passes_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/text"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/passtest"
	"github.com/morphc/morphc/passes/scalar"
)

const twoFuncs = `
	files ["a.mx"]
	func @busy() -> i32 {
	entry:
		%x = add 1:i32, 2 at 1:3:5
		%y = add %x, 3 at 1:2:1
		ret %y
	}
	func @idle() {
	entry:
		ret
	}`

var fold = passes.ForEachFunc("fold", scalar.FoldConstants)

// foldOne folds the first instruction only, and logs the functions that it is given.
func foldOne(visits *[]string) passes.OptimizationPass {
	return passes.ForEachFunc("one", func(c *passes.Context, f *nir.Func) passes.Change {
		*visits = append(*visits, f.Name())
		in := f.Entry().First()
		if in.IsTerminator() {
			c.Missed(f, in.Pos, "nothing to fold")
			return passes.Nothing
		}
		c.Remark(f, in.Pos, "folded %%%s", in.Result().Name)
		c.Missed(f, in.Pos, "more may be left")
		in.ReplaceWith(f.Int(nir.I32, in.Arg(0).Int()+in.Arg(1).Int()))
		return passes.Instrs
	})
}

func run(t *testing.T, m *nir.Module, pipeline passes.Pipeline, options passes.Options) *passes.Result {
	t.Helper()
	result, err := passes.Run(t.Context(), m, pipeline, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestRepeatIsBoundedAndSkipsSettledFunctions(t *testing.T) {
	for limit, want := range map[int]string{1: "busy idle", 2: "busy idle busy", 9: "busy idle busy busy"} {
		var visits []string
		result := run(t, passtest.Parse(t, twoFuncs), passes.Pipeline{{Repeat: passes.Sequence(foldOne(&visits)), Max: limit}}, passes.Options{})
		if got := strings.Join(visits, " "); got != want {
			t.Errorf("with at most %d rounds it visits %q, want %q", limit, got, want)
		}
		if timing := result.Timings[0]; timing.Runs != min(limit, 3) || timing.Changes != min(limit, 2) || !strings.Contains(result.Timings.String(), "  one\n") {
			t.Errorf("with at most %d rounds the timings are\n%v", limit, result.Timings)
		}
	}
}

func TestRemarksAreInSourceOrderWithoutStaleMisses(t *testing.T) {
	var visits, got []string
	pipeline := passes.Pipeline{{Repeat: passes.Sequence(foldOne(&visits)), Max: 9}}
	for _, r := range run(t, passtest.Parse(t, twoFuncs), pipeline, passes.Options{Remarks: true}).Remarks {
		got = append(got, r.String())
	}
	want := []string{"@busy: missed[one]: nothing to fold", "@idle: missed[one]: nothing to fold", "a.mx:2:1: remark[one]: folded %y", "a.mx:3:5: remark[one]: folded %x"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnalysesLastUntilTheyGoStale(t *testing.T) {
	for change, want := range map[passes.Change][3]int{passes.Nothing: {2, 2, 1}, passes.Listed: {2, 2, 2}, passes.Instrs: {4, 2, 2}, passes.CFG: {4, 4, 2}} {
		var got [3]int
		ofValues := &passes.FuncAnalysis[int]{Compute: func(*passes.Context, *nir.Func) int { got[0]++; return 0 }}
		ofBlocks := &passes.FuncAnalysis[int]{Compute: func(*passes.Context, *nir.Func) int { got[1]++; return 0 }, Survives: passes.Instrs}
		ofModule := &passes.ModuleAnalysis[int]{Compute: func(*passes.Context, *nir.Module) int { got[2]++; return 0 }}
		ask := func(c *passes.Context, f *nir.Func) passes.Change {
			return passes.Change(ofValues.Of(c, f) + ofBlocks.Of(c, f) + ofModule.Of(c))
		}
		claim := passes.ForModule("claim", func(*passes.Context, *nir.Module) passes.Change { return change })
		run(t, passtest.Parse(t, twoFuncs), passes.Sequence(passes.ForEachFunc("a", ask, ofModule), claim, passes.ForEachFunc("b", ask, ofModule)), passes.Options{})
		if got != want {
			t.Errorf("after change %d they were computed %v times, want %v", change, got, want)
		}
	}
}

func TestAliasAndRangesLastUntilTheFunctionChanges(t *testing.T) {
	m := passtest.Parse(t, "func @f(%x: i64) -> i64 {\nentry:\n%low = and %x, 7\nret %low\n}")
	c, f := passes.NewContext(t.Context(), m), m.Func("f")
	mask := f.Entry().First()
	alias, before := c.Alias(f), c.Ranges(f).At(mask.Result(), f.Entry())

	mask.SetArg(1, f.Int(nir.I64, 255))
	if c.Alias(f) != alias || c.Ranges(f).At(mask.Result(), f.Entry()) != before {
		t.Error("they were computed again before the manager heard of a change")
	}
	c.Changed(f, passes.Instrs)
	if c.Alias(f) == alias || c.Ranges(f).At(mask.Result(), f.Entry()) == before {
		t.Error("they outlived a change")
	}
}

func TestWorkersDoNotChangeTheResult(t *testing.T) {
	var src strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&src, "func @f%d() -> i32 {\nentry:\n%%c = slt %[1]d:i32, 99\nbr %%c, a, b\na:\nret 1\nb:\nret 2\n}\n", i)
	}
	optimize := func(workers int) string {
		m := passtest.Parse(t, src.String())
		pipeline := passes.Sequence(passes.ForEachFunc("sccp", scalar.PropagateConstants), passes.ForEachFunc("cleanup", scalar.Cleanup))
		return fmt.Sprint(run(t, m, pipeline, passes.Options{Workers: workers, Remarks: true}).Remarks, text.String(m))
	}
	if one := optimize(1); one != optimize(4) || strings.Contains(one, "slt") {
		t.Error("one worker and four differ, or did not fold")
	}
}

func TestBisectAndPrintAfter(t *testing.T) {
	for limit, want := range []string{0: "", 1: "step 1, the last to run, is one on @busy", 2: "is one on @idle", 3: "is fold on @busy", 4: "all 4 steps ran"} {
		var visits []string
		var log strings.Builder
		m := passtest.Parse(t, twoFuncs)
		run(t, m, passes.Sequence(foldOne(&visits), fold), passes.Options{Bisect: &limit, Log: &log, PrintAfter: []string{"fold"}})
		left := strings.Count(text.Brief(m), "add")
		if !strings.Contains(log.String(), want) || left != []int{2, 1, 1, 0, 0}[limit] || strings.Count(log.String(), "// after") != 1 {
			t.Errorf("with %d steps %d additions are left, and the log is\n%s", limit, left, &log)
		}
	}
}

func TestFailureNamesThePassAndSavesItsInput(t *testing.T) {
	for want, broken := range map[string]passes.FuncRunner{
		"panic: oops": func(*passes.Context, *nir.Func) passes.Change { panic("oops") },
		"it left invalid NIR": func(_ *passes.Context, f *nir.Func) passes.Change {
			f.Entry().Terminator().Remove()
			return passes.CFG
		},
		"only about its own function": func(c *passes.Context, f *nir.Func) passes.Change {
			return passes.CFG.If(c.Dom(f.Module().Func("idle")) == nil)
		},
		"must list the module analyses": func(c *passes.Context, _ *nir.Func) passes.Change { return passes.CFG.If(passes.Effects.Of(c) == nil) },
	} {
		rebuild := func() (*nir.Module, error) { return passtest.Parse(t, twoFuncs), nil }
		_, err := passes.Run(t.Context(), passtest.Parse(t, twoFuncs), passes.Sequence(fold, passes.ForEachFunc("broken", broken)),
			passes.Options{VerifyEach: strings.Contains(want, "invalid"), Rebuild: rebuild, ReproducerDir: t.TempDir()})
		failure, ok := errors.AsType[*passes.Failure](err)
		if !ok || !strings.HasPrefix(err.Error(), "pass broken failed on @busy: ") || !strings.Contains(err.Error(), want) {
			t.Fatalf("got %v, want a failure with %q", err, want)
		}
		saved, err := os.ReadFile(failure.Reproducer)
		if err != nil || !strings.Contains(text.Brief(passtest.Parse(t, string(saved))), "ret 6") {
			t.Errorf("the reproducer is not the folded module: %v\n%s", err, saved)
		}
	}
}

func TestVerifyEachFindsAChangeThatWasNotReported(t *testing.T) {
	silent := passes.ForModule("silent", func(c *passes.Context, m *nir.Module) passes.Change {
		passes.CallGraph.Of(c)
		nir.Before(m.Func("busy").Entry().First()).Call(m.Func("idle"))
		return passes.Listed
	})
	_, err := passes.Run(t.Context(), passtest.Parse(t, twoFuncs), passes.Sequence(silent), passes.Options{VerifyEach: true})
	if want := "pass silent failed on @busy: it changed the function and did not say so"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestCancellationStopsBetweenFunctions(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	visits := 0
	stop := passes.ForEachFunc("stop", func(*passes.Context, *nir.Func) passes.Change {
		visits++
		cancel()
		return passes.Nothing
	})
	if _, err := passes.Run(ctx, passtest.Parse(t, twoFuncs), passes.Sequence(stop), passes.Options{}); !errors.Is(err, context.Canceled) || visits != 1 {
		t.Errorf("got %v after %d functions, want cancellation after 1", err, visits)
	}
}

// Package passtest tests a pass on NIR text.
//
// [Run] verifies the module before and after the pass, interprets both versions
// on each [Case], and compares results, traps and output. The [Outcome] then
// lets the test show that the pass did its job:
//
//	got := passtest.Run(t, loop.Hoist, src, passtest.Call(30, 2).Returns(50))
//	got.WantIn("entry", "%square")
//
// A call of any imported function counts as output and returns zero, unless the
// import is noreturn or is named throw: then it unwinds.
package passtest

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/text"
	"github.com/morphc/morphc/passes"
)

// Run tests a function pass, which may use the module analyses of package passes.
func Run(t testing.TB, run passes.FuncRunner, src string, cases ...Case) *Outcome {
	t.Helper()
	return RunPass(t, passes.ForEachFunc("test", run, passes.CallGraph, passes.Effects, passes.Escapes), src, cases...)
}

// RunPass tests any pass.
func RunPass(t testing.TB, pass passes.OptimizationPass, src string, cases ...Case) *Outcome {
	t.Helper()
	return RunPipeline(t, passes.Sequence(pass), src, cases...)
}

// RunPipeline tests passes that work together.
func RunPipeline(t testing.TB, pipeline passes.Pipeline, src string, cases ...Case) *Outcome {
	t.Helper()
	original, m := Parse(t, src), Parse(t, src)
	got := &Outcome{Module: m, Text: text.Brief(m), t: t, before: text.Brief(m)}
	observe := func(event passes.Event) error {
		t.Helper()
		after := text.Brief(m)
		if after != got.Text && !event.Changed {
			t.Errorf("%s changed the module, but said that it did not", event.Pass)
		}
		got.Text, got.Changed = after, got.Changed || event.Changed
		return nil
	}
	result, err := passes.Run(t.Context(), m, pipeline, passes.Options{VerifyEach: true, Remarks: true, Observer: observe})
	if failure, ok := errors.AsType[*passes.Failure](err); ok {
		t.Fatalf("%v\n%s", failure, failure.Stack)
	} else if err != nil {
		t.Fatal(err)
	}
	got.Remarks = result.Remarks
	for _, c := range cases {
		before, after := c.observe(t, original), c.observe(t, m)
		if problem := c.judge(original, before, after); problem != "" {
			got.fail("%s: %s", c, problem)
		}
	}
	return got
}

// Parse reads a valid module.
func Parse(t testing.TB, src string) *nir.Module {
	t.Helper()
	m, err := text.ParseString("test.nir", src)
	if err == nil {
		err = nir.Verify(m)
	}
	if err != nil {
		t.Fatalf("the test's own NIR is wrong: %v", err)
	}
	return m
}

// Outcome is the module after the pass. Its checks look for pieces of Text.
type Outcome struct {
	Module  *nir.Module
	Text    string // without source positions
	Changed bool   // as the pass reported
	Remarks []passes.Remark

	t      testing.TB
	before string
}

func (o *Outcome) fail(format string, args ...any) {
	o.t.Helper()
	o.t.Errorf(format+"\n%s", append(args, o.Text)...)
}

// Want checks that each piece appears.
func (o *Outcome) Want(pieces ...string) {
	o.t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(o.Text, piece) {
			o.fail("want %q in", piece)
		}
	}
}

// WantNo checks that none of the pieces appears.
func (o *Outcome) WantNo(pieces ...string) {
	o.t.Helper()
	for _, piece := range pieces {
		o.WantCount(0, piece)
	}
}

// WantCount checks that a piece appears n times.
func (o *Outcome) WantCount(n int, piece string) {
	o.t.Helper()
	if got := strings.Count(o.Text, piece); got != n {
		o.fail("want %q %d times, but it is %d times in", piece, n, got)
	}
}

// WantIn checks that a piece appears in a block with that label. A bare name, such as "%x", means its definition.
func (o *Outcome) WantIn(block, piece string) {
	o.t.Helper()
	if strings.HasPrefix(piece, "%") && !strings.Contains(piece, " ") {
		piece = "\t" + piece + " = "
	}
	inside := false
	for line := range strings.Lines(o.Text) {
		if !strings.HasPrefix(line, "\t") {
			inside = strings.HasPrefix(line, block+":") || strings.HasPrefix(line, block+"(")
		}
		if inside && strings.Contains(line, piece) {
			return
		}
	}
	o.fail("want %q in block %s of", piece, block)
}

// WantUnchanged checks that the pass left the module alone, and said so.
func (o *Outcome) WantUnchanged() {
	o.t.Helper()
	if o.Changed || o.Text != o.before {
		o.fail("want no change, but the pass made or reported one:")
	}
}

// WantRemark checks that a remark, as it is printed, holds the piece.
func (o *Outcome) WantRemark(piece string) {
	o.t.Helper()
	if !slices.ContainsFunc(o.Remarks, func(r passes.Remark) bool { return strings.Contains(r.String(), piece) }) {
		o.fail("want a remark with %q, but got %v on", piece, o.Remarks)
	}
}

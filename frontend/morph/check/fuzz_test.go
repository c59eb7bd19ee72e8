package check_test

import (
	"io"
	"strings"
	"testing"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// addSeeds adds each test program, and each without the lines that it expects errors on.
func addSeeds(f *testing.F) {
	for _, text := range readPrograms(f) {
		if strings.Contains(text, "Spin()") {
			continue // it spends ten million statements
		}
		var valid strings.Builder
		for line := range strings.Lines(text) {
			if !strings.Contains(line, "// error") {
				valid.WriteString(line)
			}
		}
		f.Add(text)
		f.Add(valid.String())
	}
	f.Add("constexpr F method(n as int) as int { return n * 2; }\nconstexpr K is F(2);\nInit { switch (K) { case F(1): } }")
}

// checkOutcome requires either errors, or a program with nothing left unresolved.
func checkOutcome(t *testing.T, program *facts.Program, diags *source.Diagnostics) {
	if (program == nil) != diags.HasErrors() {
		t.Fatalf("program: %v, diagnostics: %v", program != nil, diags)
	}
	if err := diags.Render(io.Discard, source.Plain); err != nil || program == nil {
		return
	}
	for _, f := range append(program.Funcs, program.Setup) {
		if f.Body == nil {
			continue
		}
		facts.Walk(f.Body, func(n facts.Node) bool {
			if e, ok := n.(facts.Expr); ok && (e.Type() == types.Invalid || e.Type().Kind == types.KindNull) {
				t.Fatalf("%s has a %T of type %s", f.Name, e, e.Type())
			}
			return true
		})
	}
	if err := facts.Dump(io.Discard, program); err != nil {
		t.Fatal(err)
	}
}

func FuzzCheck(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		program, diags := checkText(t, standard(t), text)
		checkOutcome(t, program, diags)
	})
}

// FuzzSession enters each paragraph of a text, so that later ones meet what earlier ones left.
func FuzzSession(f *testing.F) {
	addSeeds(f)
	f.Add("x is 1\n\nG class<T> { v is T; }\n\ny is G<int>(); oops\n\n?G<int>().v + x\n\nx as float")
	f.Fuzz(func(t *testing.T, text string) {
		p := newPrompt(t)
		for entry := range strings.SplitSeq(text, "\n\n") {
			program, diags := p.enter(entry)
			checkOutcome(t, program, diags)
		}
	})
}

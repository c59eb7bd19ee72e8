package check_test

import (
	"os"
	"strings"
	"testing"

	"github.com/morphc/morphc/frontend/morph/check"
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/source"
)

type prompt struct {
	*check.Session
	tb    testing.TB
	files *source.FileSet
}

func newPrompt(tb testing.TB) prompt {
	cfg := standard(tb)
	return prompt{check.NewSession(cfg), tb, cfg.Files}
}

// enter adds an entry, or only tries it if it starts with '?'.
func (p prompt) enter(text string) (*facts.Program, *source.Diagnostics) {
	text, try := strings.CutPrefix(text, "?")
	file, err := p.files.Add("entry", []byte(text))
	if err != nil {
		p.tb.Skip(err)
	}
	diags := source.NewDiagnostics(p.files)
	if try {
		return p.Try(file, diags), diags
	}
	return p.Add(file, diags), diags
}

// converse enters each line. After " => " is the type of its value, or '!' and a part of its error.
func converse(t *testing.T, script string) {
	t.Helper()
	p := newPrompt(t)
	for line := range strings.Lines(strings.TrimSpace(script)) {
		text, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
		program, diags := p.enter(text)
		if problem, fails := strings.CutPrefix(want, "!"); fails {
			if program != nil || !strings.Contains(diags.Error(), problem) {
				t.Errorf("%s: want an error with %q, got %q", text, problem, diags.Error())
			}
		} else if program == nil {
			t.Errorf("%s: %v", text, diags)
		} else if got := program.Setup.Result.String(); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestSessionKeepsDeclarations(t *testing.T) {
	converse(t, `
		x is 1 => void
		x => int
		x; => int
		x - 1.5 => float
		x as double => double
		x is "a" => !expected int
		x as string; => void
		x => string
		null => dynamic
		Print(x) => void
		P struct { n is 0; } p is P(); p.n => int
		P class { } => void
		p => P
		p is P() => !expected P, found P
		const N is 2; const N is 2.5; N => float
		constexpr Twice method(n as int) as int { return 2 * n; } => void
		static_assert(Twice(2) == 4) => void
		overload F method(n as int) as int { return 1; } => void
		overload F method(s as string) as bool { return true; } => void
		overload F method(n as int) as float { return 1; } => void
		[typeof(F("")), F(1)] as Array<dynamic> => Array<dynamic>
		F(1) => float
		F("") => bool
		F method() { } => void
		F(1) => !takes 0 arguments
		{ inner is 1; } inner => !unknown name 'inner'
		for (i in 0..2) k is i; i => !unknown name 'i'
		return 1 => !outside any method
		match (true) { true then 1; false then 2.5; } => float`)
}

func TestSessionRollsBack(t *testing.T) {
	converse(t, `
		x is 1; G method() { } oops() => !unknown name 'oops'
		x => !unknown name 'x'
		G() => !unknown name 'G'
		?y is 1.5; y => float
		y => !unknown name 'y'
		Neg method<T>(x as T) as T { return -x; } Box class<T> { Neg method(x as T) as T { return -x; } } => void
		Neg("a") => !does not apply to string
		Neg("a") => !does not apply to string
		Box<string>() => !does not apply to string
		Box<string>() => !does not apply to string
		?Box<int>() => Box<int>
		b is Box<int>(); b.Neg(Neg(1)) => int
		fs is [method() { }] => void
		fs.Contains(null) => !only with null
		fs.Contains(null) => !only with null
		"a,b".Split(",") + oops => !unknown name
		"a,b".Split(",") => Array<string>`)
}

func TestSessionImports(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("Geo.mx", []byte("calls is 0; const ZERO is 0d;"), 0o600); err != nil {
		t.Fatal(err)
	}
	converse(t, `
		module Geo; oops => !unknown name 'oops'
		ZERO => !unknown name 'ZERO'
		module Missing => !no Missing.mx
		module Geo => void
		module Geo; ZERO + Geo.calls => double`)
}

func TestSessionVariablesAreTheSameGlobals(t *testing.T) {
	p := newPrompt(t)
	first, _ := p.enter("x is 1")
	last, _ := p.enter("y is x; y")
	declared := first.Setup.Body.Stmts[0].(*facts.Declare).Var
	if shown := last.Setup.Body.Stmts[0].(*facts.Return).X.(*facts.Ref).Var; shown != declared || !declared.Global {
		t.Errorf("declared %+v, shown %+v", declared, shown)
	}
	if !p.Incomplete("F method() {") || p.Incomplete("F method() { }") {
		t.Error("an open brace is what makes an entry incomplete")
	}
}

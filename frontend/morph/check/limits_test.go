package check_test

import (
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/morphc/morphc/frontend/morph/facts"
)

// numbered repeats a line for i from 0 to below n, with # as i and $ as i+1.
func numbered(n int, line string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(strings.ReplaceAll(line, "#", fmt.Sprint(i)), "$", fmt.Sprint(i+1)))
	}
	return text.String()
}

// flatPrograms are long in one direction each. None of them is nested.
var flatPrograms = map[string]func(n int) string{
	"sum":     func(n int) string { return "Init { x is 1; const y is move x" + strings.Repeat(" + 1 * 2", n) + "; }" },
	"widened": func(n int) string { return "Init { x is 0.1" + strings.Repeat(" + 0.1", n) + " as double; }" },
	"chain":   func(n int) string { return `Init { x is ""` + strings.Repeat(".Trim()[0..1]", n) + "; }" },
	"casts":   func(n int) string { return "Init { x is 1 as int" + strings.Repeat(" then string then int", n) + "; }" },
	"else-if": func(n int) string {
		return "F method(x as int) as int { " + numbered(n, "if (x == #) return move x; else\n") + "return 0; } Init { }"
	},
	"cases": func(n int) string { return "Init { switch (1) { " + numbered(n, "case #: break;\n") + "} }" },
	"arms": func(n int) string {
		return "Init { x is match (1) { " + numbered(n, "# then #;\n") + "default then 0.5; }; }"
	},
	"array": func(n int) string { return "Init { x is [" + numbered(n, "[#],\n") + "[0.5]]; }" },
	"moves": func(n int) string { return "Init { v0 is 0; " + numbered(n, "v$ is move v#;\n") + "}" },
	"aliases": func(n int) string {
		return "Init { v0 is 0; " + numbered(n, "v$ is v#; f# is method() { v$++; };\n") + "}"
	},
	"globals": func(n int) string { return "const g0 is 1; " + numbered(n, "const g$ is g# + 1;\n") + "Init { }" },
	"calls": func(n int) string {
		return numbered(n, "F# method(x as int) { F$(x); }\n") + fmt.Sprintf("F%d method(x as int) { x++; } Init { }", n)
	},
	"types": func(n int) string {
		return numbered(n, "C# class { next as C$; }\n") + fmt.Sprintf("C%d class { } Init { }", n)
	},
	"members": func(n int) string {
		return "C class { " + numbered(n, "f# is #; M# method() { f#++; }\n") + "} Init { }"
	},
}

func TestLongInputNeedsNoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	for name, program := range flatPrograms {
		t.Run(name, func(t *testing.T) {
			if err := facts.Dump(io.Discard, accept(t, program(20_000))); err != nil {
				t.Fatal(err)
			}
		})
	}
}

func TestDeepInputWithinTheLimit(t *testing.T) {
	const depth = 1990
	for _, c := range [][4]string{
		{"y is ", "(1.5 + ", "x", ")"}, {"y is ", "[", "x", "]"}, {"y is ", "F(", "x", ")"},
		{"", "while (x > 0) { ", "F(move x); x is 1", "; }"}, {"", "try { } finally { ", "F(move x); x is 1", "; }"},
		{"", "thread { ", "x++", "; }"},
	} {
		accept(t, "F method(n as int) as int { return n; } Init { x is 1; "+c[0]+strings.Repeat(c[1], depth)+c[2]+strings.Repeat(c[3], depth)+"; }")
	}
	accept(t, "Cell class<T> { } Init { x as "+strings.Repeat("Cell<", 64)+"int"+strings.Repeat(">", 64)+"; }")
	accept(t, numbered(63, "F# method<T>() { F$<T>(); }\n")+"F63 method<T>() { } Init { F0<int>(); }")
}

func TestRefusals(t *testing.T) {
	for want, text := range map[string]string{
		"more than 64 deep at 'Cell'": "Cell class<T> { } Init { x as " + strings.Repeat("Cell<", 65) + "int" + strings.Repeat(">", 65) + "; }",
		"more than 64 deep at 'F64'":  numbered(64, "F# method<T>() { F$<T>(); }\n") + "F64 method<T>() { } Init { F0<int>(); }",
		"more than 64 deep at 'Up'":   "Up class<T> inherits Up<Pointer<T>> { } Init { x as Up<int>; }",
		"more than 200000 instances": numbered(40, "F# method<T>() { F$<Pointer<T>>(); F$<Task<T>>(); }\n") +
			"F40 method<T>() { } Init { F0<int>(); }",
		"more than 2000 types":   numbered(2500, "C# class inherits C$ { }\n") + "C2500 class { } Init { }",
		"S0 holds too many":      numbered(21, "S# struct { a as S$; b as S$; }\n") + "S21 struct { } Init { }",
		"inside one another":     numbered(2500, "S# struct { a as S$; }\n") + "S2500 struct { } Init { }",
		"wait for one another":   numbered(15_000, "C$ class { x is ((((C#().x)))); }\n") + "C0 class { x is 1; } Init { }",
		"each repeats its value": "Init { " + strings.Repeat("a, b is method() { ", 40) + strings.Repeat("};", 40) + " }",
	} {
		_, diags := checkText(t, standard(t), text)
		if diags.Len() == 0 || diags.Len() > 3 || !strings.Contains(diags.Error(), want) {
			t.Errorf("want %q, got %d: %.400v", want, diags.Len(), diags)
		}
	}
}

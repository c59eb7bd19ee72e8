package js

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the generated expressions")
	count = flag.Int("expressions", 500, "how many expressions to generate")
)

var (
	awkward = []string{
		"NaN", "(-0)", "0", "1", "(-1)", "2", "0.5", "(-2.5)", "33", "Infinity", "2147483647", "2147483648", "(-2147483648)", "4294967295",
		"9007199254740992", "1e21", `""`, `"0"`, `" 12 "`, `"-0"`, `"1e3"`, `"ab"`, `"\ud800"`, `"\udc00x"`, "null", "undefined", "true", "false",
		"[]", "[0]", `["7"]`, "[1, 2]", "[null]", "({})", "({ valueOf: () => 3 })",
	}
	binaryOperators = strings.Fields("+ + - * / % ** & | ^ << >> >>> < <= > >= == != === !== && || ??")
	unaryOperators  = []string{"-", "+", "!", "~", "typeof "}
	// Each @ is an operand.
	forms = []string{
		"(@ ? @ : @)", "`${@}|${@}`", "[@, @].join()", "Number(@)", "String(@)", "parseInt(@, @)", "parseFloat(@)", "Object.is(@, @)",
		"Math.max(@, @)", "Math.min(@, @)", "Math.floor(@)", "Math.round(@)", "Math.abs(@)", "Math.imul(@, @)", "JSON.stringify(@)",
		"[5, 6, 7][@]", `"abc"[@]`, "ints[@]", "bytes[@]", "(bytes[0] = @, bytes[0])", "(ints[1] = @, ints[1])", "(@)?.length",
		`"abcd".slice(@, @)`, `"a0bc".indexOf(@)`, `"abc".charCodeAt(@)`, "[1, 2, 3].slice(@, @)", "[NaN, 0, null].includes(@)", "(+@).toFixed(1)",
	}
)

// generator writes one function's worth of code, in which what lowering knows of an operand varies:
// it is a literal, a value out of the heap, or a variable that may be one of two things.
type generator struct {
	*rand.Rand
	variables []string
}

func (g *generator) pick(list []string) string { return list[g.IntN(len(list))] }

func (g *generator) leaf() string {
	switch g.IntN(4) {
	case 0:
		return fmt.Sprintf("unknown.get(%d)", g.IntN(len(awkward)))
	case 1:
		return g.pick(awkward)
	}
	name := fmt.Sprint("v", len(g.variables))
	// The numbers come first in the list, and have the most representations.
	g.variables = append(g.variables, fmt.Sprintf("let %s = turn ? %s : %s;", name, g.pick(awkward[:16]), g.pick(append(awkward[:16:16], awkward...))))
	return g.pick([]string{name, name, name, name, "(" + name + "++)", "(--" + name + ")", "(" + name + " += 1)"})
}

func (g *generator) expression(depth int) string {
	if depth == 0 {
		return g.leaf()
	}
	switch g.IntN(6) {
	case 0:
		return "(" + g.pick(unaryOperators) + g.expression(depth-1) + ")"
	case 1, 2:
		form := g.pick(forms)
		for strings.Contains(form, "@") {
			form = strings.Replace(form, "@", g.expression(g.IntN(depth)), 1)
		}
		return form
	}
	return "(" + g.expression(depth-1) + " " + g.pick(binaryOperators) + " " + g.expression(g.IntN(depth)) + ")"
}

func TestGeneratedExpressions(t *testing.T) {
	t.Parallel()
	var program strings.Builder
	fmt.Fprintf(&program, "const unknown = new Map([%s].entries());\n", strings.Join(awkward, ", "))
	program.WriteString("const ints = new Int32Array([-5, 6]), bytes = new Uint8Array([200, 1, 2]);\n")
	program.WriteString("function show(n, f) { console.log(n, JSON.stringify([f(true), f(false)].map((v) => typeof v + (Object.is(v, -0) ? '-0' : v)))); }\n")
	g, lines := generator{Rand: rand.New(rand.NewPCG(*seed, 0))}, make([]string, *count)
	for n := range lines {
		g.variables = nil
		expression := g.expression(1 + n%3)
		lines[n] = fmt.Sprintf("show(%d, (turn) => { %s return %s; });\n", n, strings.Join(g.variables, " "), expression)
		program.WriteString(lines[n])
	}
	path := folderOf(t, "expressions.js", program.String())
	want := strings.Split(inNode(t, path, true).Stdout, "\n")
	if len(want) != len(lines)+1 {
		t.Fatalf("Node stopped at %s", lines[len(want)-1])
	}
	for _, w := range []way{llvmPlain, cppQuick} {
		result := run(t, w.build(t, path))
		got := strings.Split(result.Stdout, "\n")
		if len(got) != len(want) {
			t.Fatalf("%s stopped at %s%s", w.name, lines[len(got)-1], result.Stderr)
		}
		for n, line := range lines {
			if got[n] != want[n] {
				t.Errorf("%s: %s got %s\nwant %s", w.name, line, got[n], want[n])
			}
		}
	}
}

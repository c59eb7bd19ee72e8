package js

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

var flows = flag.Int("flows", 25, "how many blocks of objects, arrays, closures and classes to generate")

// In a form, @ is an expression, ~ a variable, # a key and ^ a statement. Little of this opens a site,
// so the generated code relies on what is inferred of fields, items, parameters and results.
var (
	leaves     = []string{"~", "~", "~", "~", "~", "1", "7", "-3", "0.5", `"s"`, "null", "undefined", "true", "new A()", "[]"}
	valueForms = []string{
		"({ #: @ })", "({ #: @, #: @ })", "[@]", "[@, @]", "new A(@)", "new B(@, @)", "new C(@)", "(() => @)", "((x) => x)", "((x) => (@, ~ = x))",
		"(@)?.#", "~.#", "~?.[0]", "~?.[1]", "~?.(@)", "~?.m?.(@)", "~.m(@)", "pick(@, @)", "(flip() ? @ : @)", "(@ ?? @)", "(@ || @)", "(@ && @)",
		"(@ === @)", "(~ instanceof B)", "(typeof ~ === 'number' ? ~ : 2)", "~?.length", "A.kept", "[@, @].map((x) => x?.#)", "[@].concat([@]).pop()",
		"[@, @].find((x) => x)", "[@, @].slice(1)", "(({ # = @ }) => 1)(@ ?? 0)", "(([x, y = @]) => y)([@])", "((...r) => r)(@, @)", "~?.got",
	}
	statementForms = []string{
		"~ = @;", "~ = @;", "~ = @;", "~.# = @;", "~.# ??= @;", "~.push(@);", "if (Array.isArray(~)) ~ = [@];", "A.kept = @;", "~.got = @;", "[~, ~] = [@, @];",
		"show(@);", "show(~);", "show(~?.#);", "if (@) { ^ } else { ^ }", "for (let i = 0; i < 2; i++) { ^ ^ }", "for (const x of [@, @]) { ~ = x; ^ }",
		"if (typeof v0 === 'number') v0++;", "try { ^ } finally { ^ }",
	}
)

const flowPrelude = `let v0 = 1, v1, v2 = null, v3 = [], turn = 0;
const flip = () => turn++ % 3 === 0, pick = (a, b) => (flip() ? a : b);
const show = (v) => console.log(typeof v === "object" || typeof v === "function" ? typeof v + !v : v);
class A { static kept = 0; #; constructor(x) { this.# = x; } m(x) { return this.#; } get got() { return this.#; } set got(x) { this.# = x; } }
class B extends A { # = 2; constructor(x, y) { super(x); this.# = y; } m(x) { this.# = x; return super.m(x); } }
class C extends B { # = this.#; }
`

func expand(r *rand.Rand, form string, block, depth int) string {
	var text strings.Builder
	for _, c := range form {
		switch c {
		case '~':
			fmt.Fprint(&text, "v", r.IntN(4))
		case '#':
			fmt.Fprintf(&text, "%c%d", 'a'+r.IntN(3), block)
		case '@':
			forms := valueForms
			if depth <= 0 || r.IntN(3) == 0 {
				forms = leaves
			}
			text.WriteString("(" + expand(r, forms[r.IntN(len(forms))], block, depth-1) + ")")
		case '^':
			forms := statementForms
			if depth <= 0 {
				forms = forms[:4]
			}
			text.WriteString("try { " + expand(r, forms[r.IntN(len(forms))], block, depth-1) + " } catch (e) { console.log(e.name); }")
		default:
			text.WriteRune(c)
		}
	}
	return text.String()
}

func TestGeneratedFlows(t *testing.T) {
	t.Parallel()
	const mark = "block"
	r, blocks := rand.New(rand.NewPCG(*seed, 1)), make([]string, *flows)
	for n := range blocks {
		body := flowPrelude + strings.Repeat("^\n", 4+r.IntN(10)) + "for (const v of [v0, v1, v2, v3]) { show(v); show(v?.#); show(v?.#); }"
		blocks[n] = fmt.Sprintf("{\nconsole.log(%q);\n%s\n}\n", mark, expand(r, body, n, 3))
	}
	path := folderOf(t, "flows.js", strings.Join(blocks, ""))
	want, got := inNode(t, path, true), run(t, llvmQuick.build(t, path))
	wantParts, gotParts := strings.Split(want.Stdout, mark)[1:], strings.Split(got.Stdout, mark)[1:]
	for n, part := range gotParts {
		if n < len(wantParts) && part != wantParts[n] {
			t.Errorf("%s got %q\nwant %q", blocks[n], part, wantParts[n])
		}
	}
	if len(gotParts) != len(blocks) || got.Status != 0 || want.Status != 0 {
		t.Errorf("stopped in block %d with status %d: %s%s", len(gotParts), got.Status, got.Stderr, want.Stderr)
	}
}

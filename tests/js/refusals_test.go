package js

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/morphc/morphc/driver"
)

// In each program, ‸ marks where the error must be.
var refusals = []struct{ code, names, text string }{
	{"mx-js-global", "eval", `const x: number = ‸eval("1");`},
	{"mx-js-global", "Symbol", `type T = "é😀"; const s = ["é😀", ‸Symbol()];`},
	{"mx-js-global", "Proxy", `new ‸Proxy({}, {});`},
	{"mx-js-global", "Intl", `‸Intl.NumberFormat;`},
	{"mx-js-global", "Promise", `‸Promise.resolve();`},
	{"mx-js-global", "document", "if (1) {\r\n\t‸document.title = 'a' }"},
	{"mx-js-global", "window", `typeof ‸window;`},
	{"mx-js-global", "new Date", `new ‸Date();`},
	{"mx-js-global", "new String", `new ‸String("a");`},
	{"mx-js-syntax", "with", `‸with (Math) {}`},
	{"mx-js-syntax", "bigint", `const n = ‸1n;`},
	{"mx-js-syntax", "regular expressions", `"a".split(‸/a/);`},
	{"mx-js-syntax", "generators", `‸function* g() {}`},
	{"mx-js-syntax", "generators", `class A { ‸*g() {} }`},
	{"mx-js-syntax", "async", `‸async function f() {}`},
	{"mx-js-syntax", "async", `const f = ‸async () => 1;`},
	{"mx-js-syntax", "await", `‸await 1;`},
	{"mx-js-syntax", "decorators", "function d(x: any) {}\n‸@d class A {}"},
	{"mx-js-syntax", "using", `{ using ‸x = null; }`},
	{"mx-js-syntax", "import()", `‸import("./a");`},
	{"mx-js-syntax", "import.meta", `console.log(‸import.meta);`},
	{"mx-js-syntax", "arguments", `function f() { return ‸arguments; }`},
	{"mx-js-syntax", "extends Array", `class A extends ‸Array {}`},
	{"mx-js-syntax", "namespace", `import * as a from "./a"; console.log(‸a);`},
	{"mx-js-member", "prototype", `function F() {} F.‸prototype.x = 1;`},
	{"mx-js-member", "__proto__", `const o = { ‸__proto__: null };`},
	{"mx-js-member", "process.env", `process.‸env;`},
	{"mx-js-member", "Math", `Math.‸random = () => 1;`},
	{"mx-js-method", "Object.create", `Object.‸create(null);`},
	{"mx-js-method", "console.table", `console.‸table([]);`},
	{"mx-js-method", "localeCompare", `const f = (a: string) => a.‸localeCompare("b");`},
	{"mx-js-member", "Object.seal", `const { keys, ‸seal } = Object;`},
	{"mx-js-member", "toLocaleString", `const f = (n: number) => n.‸toLocaleString;`},
	{"mx-js-op", "assign", `import { value } from "./a"; ‸value = 2;`},
	{"mx-undefined", "did you mean 'total'", `let total = 0; ‸totl++;`},
	{"mx-undefined", "__int", `‸__int(1);`},
	{"mx-import-missing", "./none", `import { unused } from ‸"./none";`},
	{"mx-import-missing", "did you mean 'value'", `import { Shape, ‸valu } from "./a";`},
	{"mx-import-missing", "default", `‸import a from "./a";`},
	{"mx-import-missing", "gone", `export { ‸gone } from "./a";`},
	{"mx-import-missing", "gone", `import * as a from "./a"; a.‸gone;`},
	{"mx-import-missing", "Shape", `import { ‸Shape } from "./a"; console.log(Shape);`},
	{"mx-import-ambiguous", "value", "import { value } from './a';\nimport { ‸value } from './b';"},
	{"mx-import-ambiguous", "value", `import { ‸value } from "./both";`},
	{"mx-import-type", "node:fs", `import fs from ‸"node:fs";`},
	{"mx-import-type", "data.json", `import data from ‸"./data.json";`},
	{"mx-naming", "outside", `import ‸"../outside";`},
	{"parse-error", "Expected", `let x = (1‸;`},
	{"mx-transpile", "2000 deep", strings.Repeat("[", 1999) + "‸" + strings.Repeat("[", 501) + strings.Repeat("]", 2500)},
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	compiler := newCompiler(t)
	path := folderOf(t, "app/main.ts", "", "app/a.ts", "export let value = 1; export interface Shape {}", "app/b.ts", "export const value = 2;",
		"app/both.ts", "export * from './a'; export * from './b';", "app/data.json", "1", "outside.ts", "")
	for _, c := range refusals {
		before, after, _ := strings.Cut(c.text, "‸")
		lines := strings.Split(before, "\n")
		want := fmt.Sprintf("%s:%d:%d: error[%s]", path, len(lines), len([]rune(lines[len(lines)-1]))+1, c.code)
		_, err := compiler.Check(t.Context(), driver.Input{Path: path, Text: []byte(before + after)})
		if got := rendered(err); !strings.HasPrefix(got, want) || !strings.Contains(got, c.names) {
			t.Errorf("%.80s\n got %.300s\nwant %s with %q", c.text, got, filepath.Base(want), c.names)
		}
	}
}

func TestWhatOnlyLooksRefusedIsAccepted(t *testing.T) {
	t.Parallel()
	_, err := newCompiler(t).Check(t.Context(), driver.Input{Path: "main.ts", Text: []byte(`
		const Symbol = { match: () => 1 }, page = JSON.parse("{}");
		class Index { search() {} }
		function f(document: string) { return [Symbol.match(), new Index().search(), page.link, document, typeof undeclared]; }`)})
	if err != nil {
		t.Error(err)
	}
}

func TestAllErrorsAreReportedInOrder(t *testing.T) {
	t.Parallel()
	_, err := newCompiler(t).Check(t.Context(), driver.Input{Path: "main.ts", Text: []byte("Math.nothing;\nfirst;\nfunction hoisted() { /a/; }\n")})
	want := "main.ts:1:6: error[mx-js-member]: Math.nothing is not supported\nmain.ts:2:1: error[mx-undefined]: 'first' is not defined\n" +
		"main.ts:3:22: error[mx-js-syntax]: regular expressions are not supported"
	if err == nil || strings.TrimSpace(err.Error()) != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func TestFactsShowWhatEachNameIs(t *testing.T) {
	t.Parallel()
	program, err := newCompiler(t).Check(t.Context(), driver.Input{Path: "main.ts", Text: []byte("export const up = () => n++;\nlet n: number = 0;\n")})
	if err != nil {
		t.Fatal(err)
	}
	var facts strings.Builder
	if err := program.Emit("facts", &facts); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"export up\n", "let n 2:5 assigned captured\n", "target: n 1:25 checked\n"} {
		if !strings.Contains(facts.String(), want) {
			t.Errorf("no %q in\n%s", want, &facts)
		}
	}
}

package js

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/text"
	"github.com/morphc/morphc/sdk"
)

func compile(t *testing.T, program string, options driver.Options) *nir.Module {
	t.Helper()
	m, err := newCompiler(t).Compile(t.Context(), driver.Input{Path: "main.ts", Text: []byte(program)}, options)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// opsOnLines counts what is left of some lines of main.ts, wherever it has been inlined.
func opsOnLines(m *nir.Module, from, to uint32) map[nir.Op]int {
	ops := map[nir.Op]int{}
	for _, f := range m.Funcs() {
		for in := range f.Instrs() {
			if m.FileName(in.Pos.File) == "main.ts" && from <= in.Pos.Line && in.Pos.Line <= to {
				ops[in.Op()]++
			}
		}
	}
	return ops
}

func TestNumericLoopsAreUnboxed(t *testing.T) {
	t.Parallel()
	ops := opsOnLines(compile(t, `function norm(xs: Float64Array, sum: number) {
			for (let i = 0; i < xs.length; i++) sum += xs[i] * xs[i] / (i + 1);
			return sum;
		}
		console.log(norm(new Float64Array(process.argv.length), 0));`, driver.Options{}), 2, 2)
	if ops[nir.OpFDiv] == 0 || ops[nir.OpCall]+ops[nir.OpIntToPtr]+ops[nir.OpPtrToInt]+ops[nir.OpBitcast] > 0 {
		t.Errorf("the loop has %v", ops)
	}
}

func TestWhatDoesNotEscapeIsNotAllocated(t *testing.T) {
	t.Parallel()
	const program = `class Vec { constructor(public x: number, public y: number) {} plus(o: Vec) { return new Vec(this.x + o.x, this.y + o.y); } }
		function walk(n: number) {
			let total = 0;
			for (let i = 0; i < n; i++) {
				const step = { by: new Vec(i, 1).plus(new Vec(0.5, i)) };
				const add = (k: number) => { total += k * step.by.x; };
				add(2); %s
			}
			return total;
		}
		console.log(walk(process.argv.length));`
	for use, escapes := range map[string]bool{"": false, "setTimeout(add);": true} {
		ops := opsOnLines(compile(t, fmt.Sprintf(program, use), driver.Options{}), 1, 10)
		if ops[nir.OpFAdd] == 0 || ops[nir.OpAlloc] > 0 != escapes {
			t.Errorf("with %q the code has %v", use, ops)
		}
	}
}

func TestTheLibraryIsLeftOutWhereItIsNotNamed(t *testing.T) {
	t.Parallel()
	for program, wanted := range map[string]bool{`console.log("a");`: false, `console.log(new Map([[1, "a".padEnd(2)]]));`: true} {
		m := compile(t, program, driver.Options{Level: driver.O0})
		for _, name := range []string{"js.inspect", "js.rebuild", "js.filler"} {
			if has := m.Func(name) != nil; has != wanted {
				t.Errorf("%s has %s: %v", program, name, has)
			}
		}
	}
}

func TestOutputIsTheSameEachTime(t *testing.T) {
	t.Parallel()
	program, options := readFile(t, "testdata/programs/maps.ts"), driver.Options{Level: driver.O0}
	if first, second := compile(t, program, options), compile(t, program, options); text.String(first) != text.String(second) {
		t.Error("two compilations differ")
	}
}

func TestLongFlatInputIsNotNesting(t *testing.T) {
	t.Parallel()
	program := "const x = process.argv.length;\nconsole.log(x" + strings.Repeat(" + x", 20000) + ");"
	if ops := opsOnLines(compile(t, program, driver.Options{Level: driver.O0}), 2, 2); ops[nir.OpFAdd]+ops[nir.OpAdd] < 20000 {
		t.Errorf("the sum has %v", ops)
	}
}

// The tests are constants, so that the chain is long to read and quick to build.
func TestLongChainOfElseIfs(t *testing.T) {
	t.Parallel()
	links := strings.Repeat(" else if (0) { no(); } else if (0) no();", 2800)
	path := folderOf(t, "chain.js", "const no = () => console.log('no'), text = `"+strings.Repeat("\nelse if (", 600)+"`;\n"+
		"for (let i = 0; i < 4; i++) if (i === 0) console.log('first');"+links+" else if (i < 2) console.log('middle');"+links+
		" else if (i < 3) console.log('last'); else console.log('none');\nconsole.log(text.split('else').length);")
	wantSame(t, outcome{Stdout: "first\nmiddle\nlast\nnone\n601\n"}, run(t, llvmPlain.build(t, path)))
}

// The package in testdata/native stands for one that builds on js: it supplies 'morph' and JSX, and has C++ that handles values.
func TestAnotherPackageCanExtendTheLanguage(t *testing.T) {
	t.Parallel()
	path := folderOf(t, "main.tsx", `import { describe, each, later } from "morph";
		console.log(describe(1.5), describe("é\ud800"), describe([1, 2]), describe(null), describe(() => 1), describe({ name: "n" }));
		console.log(each([1, "b"], (item, i) => item + i), <a b={1}>text</a>);
		try { each(5, () => 1); } catch (e) { console.log(e.name, e.message); }
		try { each([1], () => { throw "through C++"; }); } catch (e) { console.log(e); }
		setTimeout(() => console.log("an hour on"), 3600000);
		later(3600000);`)
	native := sdk.Package{Dir: "native", FS: os.DirFS("testdata/native")}
	wantSame(t, outcome{Stdout: "number 1.5 string é\ufffd array of 2 other null function object n\n" +
		"[ 1, 'b1' ] [ 'a', { b: 1 }, [ 'text' ] ]\nTypeError not an array\nthrough C++\nan hour on\n"}, run(t, llvmQuick.build(t, path, native)))
}

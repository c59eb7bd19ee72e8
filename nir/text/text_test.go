package text_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/text"
)

func parse(tb testing.TB, src string) *nir.Module {
	tb.Helper()
	m, err := text.ParseString("t.nir", src)
	if err != nil {
		tb.Fatalf("%v\nin:\n%s", err, src)
	}
	return m
}

func everything(tb testing.TB) string {
	src, err := os.ReadFile("testdata/everything.nir")
	if err != nil {
		tb.Fatal(err)
	}
	return string(src)
}

func TestEveryConstructRoundTrips(t *testing.T) {
	want := everything(t)
	m := parse(t, want)
	for name, m := range map[string]*nir.Module{"parsed": m, "cloned": m.Clone()} {
		if diff := cmp.Diff(want, text.String(m)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
	if brief := text.Brief(m); text.Brief(parse(t, brief)) != brief || strings.Contains(brief, "1:2:3") {
		t.Errorf("the brief form has positions or does not round-trip:\n%s", brief)
	}
}

func TestEqualTargetSetsAreShared(t *testing.T) {
	m := parse(t, `func @f(%code: ptr) {
		call_indirect %code(%code) targets [@f]
		call_indirect %code(%code) targets [@f]
		ret
	}`)
	first := m.Func("f").Entry().First()
	if &first.Targets()[0] != &first.Next().Targets()[0] {
		t.Error("each call has its own slice, so analyses would look at each")
	}
}

func TestTypesFollowFromLaterLines(t *testing.T) {
	m := parse(t, `func @f(%n: i16) -> i16 {
		jump second // the first label may be left out
	third:
		%c = add 1, %b
		%d = select true, 2, %c
		ret %d
	second:
		%b = mul %n, 0xffff
		jump third
	}`)
	if got := text.FuncString(m.Func("f")); !strings.Contains(got, "%c: i16 = add 1, %b") || !strings.Contains(got, "mul %n, -1") {
		t.Errorf("got:\n%s", got)
	}
}

func TestPositionsDefaultToTheText(t *testing.T) {
	const src = "func @f() {\nentry:\n  ret\n}\n"
	m := parse(t, src)
	if got := m.Func("f").Entry().First().Pos; got != m.Pos("t.nir", 3, 3) {
		t.Errorf("ret is at %+v", got)
	}
	if got := parse(t, "files []\n"+src).Func("f").Entry().First().Pos; got != (nir.Pos{}) {
		t.Errorf("with a file table, ret is at %+v", got)
	}
}

func TestRepeatedNamesBecomeUnique(t *testing.T) {
	f := nir.NewModule().NewFunc("f", nir.Signature{Params: []nir.Type{nir.I8}})
	b := nir.NewBuilder(f)
	var values []*nir.Value
	for _, name := range []string{"x", "x", "x.1", "", "1", "x"} {
		values = append(values, b.Not(f.Params()[0]))
		values[len(values)-1].Name = name
	}
	names := text.NewNames(f)
	var got []string
	for _, v := range values {
		got = append(got, names.Value(v))
	}
	if diff := cmp.Diff([]string{"%x", "%x.2", "%x.1", "%1", `%"1"`, "%x.3"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnyNameAndConstantSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.OneOf(rapid.SampledFrom([]string{"at", "to", "null", "ret", "7", "-"}), rapid.Map(rapid.SliceOfN(rapid.Byte(), 1, 5), func(b []byte) string { return string(b) })).Draw(t, "name")
		typ := nir.Type(rapid.IntRange(int(nir.Bool), int(nir.F64)).Draw(t, "type"))
		bits := typ.Wrap(rapid.Uint64().Draw(t, "bits") ^ rapid.SampledFrom([]uint64{0, 0xff800000, 0xfff << 52}).Draw(t, "exponent"))
		m := nir.NewModule()
		b := nir.NewBuilder(m.NewFunc(name, nir.Signature{Params: []nir.Type{m.OpaqueType(name)}, Results: []nir.Type{typ}}))
		b.Params()[0].Name, b.Entry().Name, b.Pos = name, name, m.Pos(name, 1, 2)
		b.Return(b.Const(typ, bits))

		again, err := text.ParseString("t.nir", text.String(m))
		if err != nil {
			t.Fatal(err)
		}
		f := again.Func(name)
		got := []string{f.Params()[0].Name, f.Entry().Name, again.FileName(1), again.TypeName(f.Sig.Params[0])}
		if diff := cmp.Diff([]string{name, name, name, name}, got); diff != "" || f.Entry().First().Arg(0).Bits() != bits {
			t.Fatalf("%s\n%s", text.String(again), diff)
		}
	})
}

func TestMistakes(t *testing.T) {
	in := func(body string) string { return "func @f(%a: i32) -> i32 {\nentry:\n" + body + "\n}" }
	for _, c := range []struct{ src, want string }{
		{"nir 2", "1:5: error[version]: this file is in NIR format 2, and this morphc reads up to format 1"},
		{"funk @f()", "1:1: error[syntax]: expected a declaration"},
		{"}", "1:1: error[syntax]: expected a declaration"},
		{"func @f() {\nret", "1:11: error[syntax]: this '{' is never closed"},
		{"func @f()", "1:6: error[invalid-nir]: it has no body"},
		{"func @f() hot {\nret\n}", "1:11: error[syntax]: expected an attribute or '{', found 'hot'"},
		{"import func @f()\nglobal @f size 1", "2:8: error[duplicate-name]: '@f' is defined twice"},
		{"import func @f() effects(read)", "1:26: error[unknown-name]: unknown effect 'read'"},
		{"global @g size 1 align 3", "1:8: error[invalid-nir]: alignment 3 is not a power of two"},
		{"global @g size 8 relocs [0: @h]", "1:29: error[unknown-name]: unknown symbol '@h'"},
		{`library "m`, "1:9: error[syntax]: expected a string, found a string that is not closed"},
		{`library "\q"`, "1:9: error[syntax]: this string has a bad escape"},
		{`files ["a", "a"]`, "1:13: error[duplicate-name]"},
		{"artifact a b " + strings.Repeat("[", 3000) + strings.Repeat("]", 3000), "error[limit]: data may nest at most 2000 deep"},
		{in("%b = ad %a, 1"), "3:6: error[unknown-name]: unknown instruction 'ad'"},
		{in("%b = add %a 1"), "3:13: error[syntax]: expected the end of the line, found '1'"},
		{in("%b = add %a, #"), "3:14: error[syntax]"},
		{in("ret %b"), "3:5: error[unknown-name]: unknown value '%b'"},
		{in("%a = add %a, 1"), "3:1: error[duplicate-name]"},
		{in("%b = add 1, 2\nret %b"), "3:1: error[untyped]"},
		{in("store null, 2\nret 0"), "3:13: error[untyped]"},
		{in("ret 4294967296"), "3:5: error[literal]: '4294967296' is not a constant of type i32"},
		{in("ret -2147483649"), "3:5: error[literal]"},
		{in("ret 1.5"), "3:5: error[literal]"},
		{in("ret 1, 2"), "3:1: error[invalid-nir]: this `ret` needs 1 operands, not 2"},
		{in("ret 1 at 1:1:1"), "3:10: error[syntax]: a position needs a 'files' line"},
		{in("jump exit"), "3:6: error[unknown-name]: unknown label 'exit'"},
		{in("jump x(1)\nx:\nret 0"), "3:6: error[invalid-nir]: block x takes 0 arguments, not 1"},
		{in("%b = call @f(%a\nret %b"), "3:16: error[syntax]: expected ',' or ')', found the end of the line"},
		{in("%b, %c = call @f(%a)"), "3:1: error[invalid-nir]: this `call` has 1 results, not 2"},
		{in("ret 0\nopen:"), "4:1: error[invalid-nir]: block open does not end in a terminator"},
		{in("  %b = fadd %a, %a\nret %b"), "3:3: error[invalid-nir]: `%b = fadd` in block entry: it does not work on i32"},
	} {
		m, err := text.ParseString("t.nir", c.src)
		if m != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q\n got: %v\nwant: %s", c.src, err, c.want)
		}
	}
}

func TestEachBrokenFunctionIsReported(t *testing.T) {
	_, err := text.ParseString("t.nir", "func @f() {\nret %x\n}\nfunc @g() {\njump y\n}")
	if err == nil || strings.Count(err.Error(), "unknown-name") != 2 {
		t.Errorf("got %v", err)
	}
}

func TestBrokenCodePrints(t *testing.T) {
	f := parse(t, "func @f(%a: i8) -> i8 {\n%b = add %a, 1\nret %b\n}").Func("f")
	f.Entry().First().Remove()
	if got := text.FuncString(f); !strings.Contains(got, "ret %<lost>") {
		t.Errorf("got:\n%s", got)
	}
}

// Whatever parses must print as text that parses and prints the same.
func FuzzParse(f *testing.F) {
	f.Add(everything(f))
	for part := range strings.SplitSeq(everything(f), "\n\n") {
		f.Add(part)
	}
	f.Fuzz(func(t *testing.T, src string) {
		m, err := text.ParseString("t.nir", src)
		if err != nil {
			return
		}
		if err := nir.Verify(m); err != nil {
			t.Fatal(err)
		}
		printed := text.String(m)
		if diff := cmp.Diff(printed, text.String(parse(t, printed))); diff != "" {
			t.Fatal(diff)
		}
	})
}

// longFunction has that many instructions, in blocks of ten.
func longFunction(instrs int) string {
	var src strings.Builder
	src.WriteString("func @f(%v0: i64) -> i64 {\n")
	for i := range instrs {
		if i%10 == 9 {
			fmt.Fprintf(&src, "jump b%d(%%v%d)\nb%d(%%v%d: i64):\n", i, i, i, i+1)
		} else {
			fmt.Fprintf(&src, "%%v%d = add %%v%d, %d\n", i+1, i, i%100)
		}
	}
	fmt.Fprintf(&src, "ret %%v%d\n}\n", instrs)
	return src.String()
}

func BenchmarkText(b *testing.B) {
	for _, size := range []int{100_000, 1_000_000} {
		src := longFunction(size)
		b.Run(fmt.Sprint("parse/", size), func(b *testing.B) {
			for b.Loop() {
				parse(b, src)
			}
		})
		b.Run(fmt.Sprint("print/", size), func(b *testing.B) {
			m := parse(b, src)
			for b.Loop() {
				text.String(m)
			}
		})
	}
}

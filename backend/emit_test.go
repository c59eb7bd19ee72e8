package backend_test

import (
	"bytes"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/backend/cpp"
	"github.com/morphc/morphc/backend/llvm"
	"github.com/morphc/morphc/driver/toolchain"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/nir"
)

func emit(tb testing.TB, host backend.EmitFunc, m *nir.Module, options backend.Options) []byte {
	tb.Helper()
	code, err := host(m, options)
	if err != nil {
		tb.Fatal(err)
	}
	return code
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ src, target, want string }{
		{guarded, "", "test.nir:5:2: family geo.test was not routed"},
		{`import func @"a b"()`, "", `test.nir:1:13: "a b" cannot be the name of a C symbol`},
		{`import global @"\"" size 1 align 1`, "", "cannot be the name of a C symbol"},
		{"import func @llvm.trap()", "", "is reserved"},
		{"import func @morph_main()", "", "is reserved"},
		{"export func @main(%n: i32) {\nentry:\nret\n}", "", "@main must take nothing"},
		{"", "i686-linux-gnu", `target "i686-linux-gnu" is not supported`},
		{"", "x86_64-\"", "is not supported"},
	} {
		for _, host := range hosts {
			if _, err := host(parse(t, c.src), backend.Options{Target: c.target}); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		}
	}
}

func TestOutputIsTheSameForACopy(t *testing.T) {
	m := load(t, "behaviour.nir")
	for _, host := range hosts {
		options := backend.Options{Debug: true}
		if !bytes.Equal(emit(t, host, m, options), emit(t, host, load(t, "behaviour.nir"), options)) {
			t.Error("two runs printed different text")
		}
	}
}

func TestOnlyRecordsGoWithoutPadding(t *testing.T) {
	for alloc, want := range map[string]string{
		"32":                     "morph_alloc",
		"32 noscan":              "morph_alloc_noscan",
		"32 fixedoffsets":        "morph_alloc_record",
		"32 noscan fixedoffsets": "morph_alloc_record_noscan",
		"65 fixedoffsets":        "morph_alloc",
	} {
		m := parse(t, "export func @f() -> ptr {\nentry:\n%p = alloc "+alloc+"\nret %p\n}")
		if code := emit(t, llvm.Emit, m, backend.Options{}); !bytes.Contains(code, []byte("@"+want+"(i64")) {
			t.Errorf("alloc %s does not call %s:\n%s", alloc, want, code)
		}
	}
}

// fill reads the array's header each time round, as lowered code does.
const fill = `
import func @out_of_range() cold noreturn
export func @fill(%array: ptr, %n: i64, %d: i64) {
entry:
	jump loop(0)
loop(%i: i64):
	%more = slt %i, %n
	br %more, body, done
body:
	%data = load ptr %array class header
	%offset = mul %i, 8
	%at = ptradd %data, %offset
	%old = load i64 %at class element
	%new = add %old, %d
	store %at, %new class element
	%next = add %i, 1
	jump loop(%next)
done:
	%q = sdiv %n, %d nonzero nooverflow
	%fits = ult %q, 9
	br %fits, out, fail
fail:
	call @out_of_range()
	unreachable
out:
	ret
}`

func TestAliasClassesLetLoopsVectorize(t *testing.T) {
	t.Parallel()
	optimized := map[string]func(*nir.Module) string{
		"llvm": func(m *nir.Module) string { return opt(t, emit(t, llvm.Emit, m, backend.Options{}), "-O2", "-S") },
		"cpp": func(m *nir.Module) string {
			cmd := exec.CommandContext(t.Context(), testtool.Find(t, clang),
				"-xc++", "-", "-O2", "-fno-finite-loops", "-fno-strict-overflow", "-DNIR_FAST", "-S", "-emit-llvm", "-o-")
			cmd.Stdin = bytes.NewReader(emit(t, cpp.Emit, m, backend.Options{}))
			out, err := cmd.CombinedOutput()
			if err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			return string(out)
		},
	}
	classless := regexp.MustCompile(` class \w+`).ReplaceAllString(fill, "")
	for host, optimize := range optimized {
		if !strings.Contains(optimize(parse(t, fill)), " x i64>") {
			t.Errorf("%s: the loop is not vectorized", host)
		}
		if strings.Contains(optimize(parse(t, classless)), " x i64>") {
			t.Errorf("%s: the loop is vectorized though a store may change the header", host)
		}
	}
}

func TestHintsArePassedOn(t *testing.T) {
	m := parse(t, fill)
	for _, c := range []struct {
		host         backend.EmitFunc
		want, absent []string
	}{
		{llvm.Emit, []string{`"branch_weights", i32 2000, i32 1`, "@out_of_range() cold noreturn", "sdiv i64 %n."}, []string{"morph_trap", "select", "nounwind", "nsw", "inbounds"}},
		{cpp.Emit, []string{"if (NIR_UNLIKELY(q >= 9ull)) goto fail;", "[[noreturn, gnu::cold]] void out_of_range()", "  q = nir::sdiv(n, d);\n"}, []string{"nir::trap("}},
	} {
		code := string(emit(t, c.host, m, backend.Options{}))
		for _, part := range slices.Concat(c.want, c.absent) {
			if has := strings.Contains(code, part); has != slices.Contains(c.want, part) {
				t.Errorf("has %q: %v\n%s", part, has, code[max(0, len(code)-2000):])
			}
		}
	}
}

// A call in its place would make clang's time on a long sum of equal terms quadratic.
func TestAShiftByAConstantIsAnOperatorInCPP(t *testing.T) {
	m := parse(t, "export func @f(%x: i64) -> i64 {\n%twice = shl %x, 65\nret %twice\n}")
	if code := string(emit(t, cpp.Emit, m, backend.Options{})); !strings.Contains(code, "twice = x << 1;") {
		t.Errorf("got\n%s", code[max(0, len(code)-300):])
	}
}

func TestPromises(t *testing.T) {
	for declaration, want := range map[string]backend.Promises{
		"(f64) -> f64 effects()":          {NoUnwind: true, Returns: true, ReadOnly: true, ReadNone: true},
		"(ptr) -> i64 effects()":          {NoUnwind: true, Returns: true, ReadOnly: true},
		"(i64) -> i64 effects(reads)":     {NoUnwind: true, Returns: true, ReadOnly: true},
		"(ptr) -> ptr effects(reads)":     {NoUnwind: true, Returns: true},
		"(ptr) -> i64 effects(writes)":    {NoUnwind: true, Returns: true},
		"() -> i64 effects(diverges)":     {NoUnwind: true},
		"() -> i64 effects(reads, traps)": {NoUnwind: true},
		"() noreturn effects()":           {NoUnwind: true},
		"() -> i64 effects(unwinds)":      {},
		"() -> i64":                       {},
	} {
		if got := backend.PromisesOf(parse(t, "import func @f"+declaration).Func("f")); got != want {
			t.Errorf("%s: got %+v, want %+v", declaration, got, want)
		}
	}
}

func TestOtherTargets(t *testing.T) {
	t.Parallel()
	testtool.Find(t, "clang-19")
	const header = "\x7fELF"
	for target, c := range map[string]struct {
		machine    byte
		convention string
	}{
		"aarch64-linux-gnu": {183, "@sum_narrow(i1, i8, i16, i32)"},
		"riscv64-linux-gnu": {243, "@sum_narrow(i1 zeroext, i8 zeroext, i16 zeroext, i32 signext)"},
	} {
		for language, host := range hosts {
			code := emit(t, host, load(t, "behaviour.nir"), backend.Options{Target: target})
			if language == toolchain.LLVM && !bytes.Contains(code, []byte(c.convention)) {
				t.Errorf("%s: want %s", target, c.convention)
			}
			if object := compileObject(t, toolchain.Job{Language: language, Code: code, Target: target}); string(object[:4]) != header || object[18] != c.machine {
				t.Errorf("%s: the object starts %q", target, object[:20])
			}
		}
	}
}

const inlined = `
files ["prog.mx", "lib/other.mx"]
import func @show(i64)
func @a(%n: i64) noinline source "Shape.Area" at 1:10:1 {
entry:
	call @show(%n) at 1:11:5
	call @show(2) at 2:40:5
	call @show(3) at 1:12:5
	ret at 1:13:1
}
func @b(%n: i64) noinline source "Max<int>" at 1:20:1 {
entry:
	call @a(%n) at 1:21:5
	ret at 1:22:1
}
export func @main() source "Init" at 1:1:1 {
entry:
	call @b(1) at 1:2:5
	ret
}`

func TestDebugger(t *testing.T) {
	t.Parallel()
	gdb := testtool.Find(t, "gdb")
	var ways []native
	for _, level := range []int{0, 2} {
		ways = append(ways,
			native{name: fmt.Sprint("llvm-O", level), cxx: clang, level: level, debug: true},
			native{name: fmt.Sprint("clang-O", level), language: toolchain.CPP, cxx: clang, level: level, debug: true},
			native{name: fmt.Sprint("gcc-O", level), language: toolchain.CPP, cxx: gcc, level: level, debug: true})
	}
	want := regexp.MustCompile(`(?s)Breakpoint 1[.,][^\n]*Init \(.*Breakpoint 2, [^\n]*Max.*Breakpoint 3, Shape::Area \(` +
		`.*Breakpoint 4, Shape::Area \([^\n]*other.mx:40\n.*Breakpoint 5, Shape::Area \([^\n]*prog.mx:12\n` +
		`.*#0 [^\n]*Area [^\n]*prog.mx:12\n#1 [^\n]*Max[^\n]*prog.mx:2[12]\n#2 [^\n]*Init `)
	onEach(t, ways, func(t *testing.T, n native) {
		args := []string{"-batch", "-nx", "-iex", "set debuginfod enabled off", "-iex", "set width 0"}
		for _, command := range []string{"break Init", "break Max", "break Area", "break other.mx:40", "break prog.mx:12", "run", "c", "c", "c", "c", "bt"} {
			args = append(args, "-ex", command)
		}
		if output, _ := run(t, gdb, append(args, n.build(t, parse(t, inlined)))...); !want.MatchString(output) {
			t.Errorf("gdb said:\n%s", output)
		}
	})
}

// hugeModule has one function of about n instructions, in which all values and
// blocks have one name, and all checks and calls share one failure block.
func hugeModule(tb testing.TB, n int) *nir.Module {
	m := parse(tb, "import func @f(i64) -> i64")
	b := newMain(m)
	reached := b.Declare("x", nir.I64)
	b.Handler = b.NewBlock("block")
	for i := range n / 5 {
		b.Pos = m.Pos("huge.mx", i+1, 1)
		x := b.Binary(nir.OpSDiv, b.Int(nir.I64, int64(i)), b.Call(m.Func("f"), b.Get(reached)).Result())
		x.Name = "x"
		b.Set(reached, x)
		next := b.NewBlock("block")
		b.Branch(b.Binary(nir.OpULt, x, b.Int(nir.I64, 9)), next, b.Handler)
		b.SetBlock(next)
	}
	b.Return()
	b.SetBlock(b.Handler)
	b.Handler = nil
	b.Call(m.Func("f"), b.Get(reached))
	finish(tb, b)
	return m
}

func TestTextGrowsInProportion(t *testing.T) {
	small, large := hugeModule(t, 2_000), hugeModule(t, 20_000)
	for _, host := range hosts {
		if a, b := len(emit(t, host, small, backend.Options{})), len(emit(t, host, large, backend.Options{})); b > 12*a {
			t.Errorf("ten times the instructions took %d bytes, from %d", b, a)
		}
	}
}

func BenchmarkEmit(b *testing.B) {
	for _, n := range []int{10_000, 100_000, 1_000_000} {
		m := hugeModule(b, n)
		for language, name := range []string{toolchain.LLVM: "llvm", toolchain.CPP: "cpp"} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					emit(b, hosts[toolchain.Language(language)], m, backend.Options{})
				}
			})
		}
	}
}

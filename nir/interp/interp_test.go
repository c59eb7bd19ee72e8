package interp_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/nir/text"
)

func parse(tb testing.TB, src string) *nir.Module {
	tb.Helper()
	module, err := text.ParseString("t.nir", src)
	if err != nil {
		tb.Fatal(err)
	}
	return module
}

func load(tb testing.TB, src string, c interp.Config) *interp.Machine {
	tb.Helper()
	m, err := interp.New(parse(tb, src), c)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func call(m *interp.Machine, name string, args ...uint64) ([]uint64, error) {
	return m.Call(context.Background(), m.Module().Func(name), args...)
}

func wantResults(tb testing.TB, m *interp.Machine, name string, args []uint64, want ...uint64) {
	tb.Helper()
	if got, err := call(m, name, args...); err != nil || !slices.Equal(got, want) {
		tb.Errorf("@%s%v = %v, %v; want %v", name, args, got, err, want)
	}
}

func wantTrap(t *testing.T, err error, kind nir.TrapKind) {
	t.Helper()
	if trap, ok := errors.AsType[*interp.Trap](err); !ok || trap.Kind != kind {
		t.Errorf("got %v, want the trap %s", err, kind)
	}
}

func edgeValues(t nir.Type) (values []uint64) {
	for _, n := range []uint64{0, 1, 2, 7, 9, 33, 65, 1<<(t.Bits()-1) - 1, 1 << (t.Bits() - 1), 0x0123456789abcdef} {
		values = append(values, t.Wrap(n), t.Wrap(-n))
	}
	for _, x := range []float64{1, -2.5, 0.1, 3e9, math.Inf(1), math.NaN()} {
		values = append(values, t.Wrap(math.Float64bits(x)), t.Wrap(uint64(math.Float32bits(float32(x)))))
	}
	return values
}

func isNaN(t nir.Type, bits uint64) bool {
	return t.IsFloat() && nir.OpFNe.Evaluator()(t, nir.Bool, bits, bits) == 1
}

// The fast loop has its own arithmetic, which must be that of the op table.
func TestEveryOpAgreesWithItsEvaluator(t *testing.T) {
	for op := range nir.Ops() {
		for from := nir.Bool; from < nir.Ptr && op.Evaluator() != nil; from++ {
			if !op.Accepts(from) {
				continue
			}
			switch op.Form() {
			case nir.FormUnary:
				checkOp(t, op, from, from, "%r = "+op.String()+" %a")
			case nir.FormBinary:
				checkOp(t, op, from, from, "%r = "+op.String()+" %a, %b")
			case nir.FormCompare:
				checkOp(t, op, from, nir.Bool, "%r = "+op.String()+" %a, %b")
				checkOp(t, op, from, nir.Bool, "%c = "+op.String()+" %a, %b\nbr %c, j(true), j(false)\nj(%r: bool):")
			}
			for to := nir.Bool; to < nir.Ptr; to++ {
				if op.Converts(from, to) {
					checkOp(t, op, from, to, fmt.Sprintf("%%r = %s %%a to %s", op, to))
				}
			}
		}
	}
}

func checkOp(t *testing.T, op nir.Op, from, to nir.Type, body string) {
	m := load(t, fmt.Sprintf("func @f(%%a: %s, %%b: %[1]s) -> %s {\n%s\nret %%r\n}", from, to, body), interp.Config{})
	for _, a := range edgeValues(from) {
		for _, b := range edgeValues(from) {
			got, err := call(m, "f", a, b)
			if op.IsDivision() && b == 0 {
				wantTrap(t, err, nir.DivideByZero)
			} else if want := op.Evaluator()(from, to, a, b); err != nil || got[0] != want && (!isNaN(to, want) || !isNaN(to, got[0])) {
				t.Fatalf("%s on %s %#x, %#x = %#x, %v; want %#x", body, from, a, b, got, err, want)
			}
		}
	}
}

func TestEdgesMoveAllArgumentsAtOnce(t *testing.T) {
	m := load(t, `func @f(%n: i8) -> (i8, i8, i8, i8) {
		jump loop(%n, 1, 2, 3, 4)
	loop(%i: i8, %a: i8, %b: i8, %c: i8, %d: i8):
		%left = sub %i, 1
		%more = ne %i, 0
		br %more, loop(%left, %b, %c, %a, %a), done
	done:
		ret %a, %b, %c, %d
	}`, interp.Config{})
	wantResults(t, m, "f", []uint64{1}, 2, 3, 1, 1)
	wantResults(t, m, "f", []uint64{2}, 3, 1, 2, 2)
}

func TestSwitch(t *testing.T) {
	for _, last := range []uint64{6, 200} { // a table, and a search
		m := load(t, fmt.Sprintf(`func @f(%%x: i8) -> i8 {
			%%y = add %%x, 100
			switch %%x, done(%%y) [3: done(30), 2: two, %d: done(%%x)]
		two:
			switch %%x, done(20)
		done(%%r: i8):
			ret %%r
		}`, last), interp.Config{})
		for x, want := range map[uint64]uint64{0: 100, 2: 20, 3: 30, 4: 104, 7: 107, last: last} {
			wantResults(t, m, "f", []uint64{x}, want)
		}
	}
}

func TestAtomics(t *testing.T) {
	m := load(t, `func @f() -> (i8, i8, i8, i8, i16) {
		%p = slot 2
		atomic_store %p, 250:i8
		%a = atomic_add %p, 10:i8
		%b = atomic_cas %p, 3:i8, 9
		%c = atomic_cas %p, 4:i8, 7
		%d = atomic_swap %p, 1:i8
		%e = atomic_load i16 %p
		ret %a, %b, %c, %d, %e
	}`, interp.Config{})
	wantResults(t, m, "f", nil, 250, 4, 4, 7, 1)
}

const faultSetting = `
const global @fixed size 8
global @bytes size 16 align 1
global @g size 8
func @leak() -> ptr {
	%s = slot 8
	ret %s
}
func @reuse(%p: ptr) {
	%s = slot 8
	store %p, 1:i8
	ret
}
func @throw() effects() {
	unwind
}
func @read(%p: ptr) effects() {
	%v = load i8 %p
	ret
}
func @fresh() -> ptr effects() {
	%p = alloc 8
	ret %p
}
func @stop() effects() {
	trap abort
}
func @local() effects() {
	%s = slot 8
	store %s, 1:i8
	call @reuse(%s)
	%v = load i8 @fixed
	ret
}
`

func runBody(t *testing.T, body string, checkPromises bool) error {
	m := load(t, "func @f() {\n"+strings.ReplaceAll(body, "; ", "\n")+"\nret\n}"+faultSetting, interp.Config{CheckPromises: checkPromises})
	_, err := call(m, "f")
	return err
}

func wantFault(t *testing.T, body string, err error, want string) {
	t.Helper()
	if fault, ok := errors.AsType[*interp.Fault](err); !ok || !strings.Contains(fault.Error(), want) {
		t.Errorf("%s: got %v, want a fault with %q", body, err, want)
	}
}

func TestFaults(t *testing.T) {
	for body, want := range map[string]string{
		"%v = load i64 null+8":                          "t.nir:2: undefined behaviour in @f: access to 8 bytes through a null pointer",
		"%p = slot 8; %v = load i64 %p+1":               "at offset 1 of an object of 8 bytes",
		"%p = alloc 3; store %p, 1:i32":                 "at offset 0 of an object of 3 bytes",
		"%p = alloc 8; %v = load i8 %p-1":               "at offset -1",
		"%p = call @leak(); %v = load i8 %p":            "stack slot that has ended",
		"%p = call @leak(); call @reuse(%p)":            "in @reuse: access to 1 bytes of a stack slot that has ended",
		"%p = inttoptr 0x7700000000 to ptr; load i8 %p": "in no live object",
		"%v = load i8 @leak":                            "of a function",
		"store @fixed, 1:i64":                           "read-only",
		"memfill @fixed, 0, 1":                          "read-only",
		"memcopy @g, @bytes, 9":                         "access to 9 bytes",
		"memcopy @g, @g, -1":                            "access to -1 bytes",
		"store @g, 2:i8; %v = load bool @g":             "a bool in memory is 2",
		"%v = atomic_load i32 @g+2":                     "not aligned",
		"%v = atomic_add @bytes, 1:i32":                 "not aligned",
		"store @g, -1:i32; load i32 @g nonnegative":     "marked nonnegative reads -1",
		"%v = udiv 1:i8, 0 nonzero":                     "marked nonzero",
		"%v = srem -128:i8, -1 nooverflow":              "marked nooverflow",
		"%p = alloc 8 noscan; store %p, %p":             "noscan",
		"call_indirect @g()":                            "not a function",
		"call_indirect @leak()":                         "signature",
		"call_indirect @local() targets [@stop]":        "not among the targets",
		"call @throw()":                                 "@throw does not declare the effect `unwinds`",
		"unreachable; next:":                            "reached `unreachable`",

		"jump again(@g); again(%old: ptr):; %s = slot 8; store %old, 1:i8; jump again(%s); out:": "stack slot that has ended",
	} {
		wantFault(t, body, runBody(t, body, false), want)
		wantFault(t, body, runBody(t, body, true), want)
	}
}

func TestPromises(t *testing.T) {
	for body, want := range map[string]string{
		"store @g, 1:i64 class a; %v = load i8 @g+7 class b": "two alias classes",
		"%v = load i8 @g class b; store @g, 1:i64 class a":   "two alias classes",
		"call @read(@g)": "@read does not declare the effect `reads`",
		"call @fresh()":  "@fresh does not declare the effect `allocates`",
		"call @stop()":   "@stop does not declare the effect `traps`",
	} {
		wantFault(t, body, runBody(t, body, true), want)
	}
	for _, body := range []string{
		"store @g, 1:i32 class a; store @g+4, 1:i32 class b; %v = load i64 @g",
		"store @g, 1:i32 class a; memfill @g, 0, 8; store @g, 1:i32 class b",
		"call @local(); store @g, 1:i8; memcopy null, null, 0",
	} {
		if err := runBody(t, body, true); err != nil {
			t.Errorf("%s: %v", body, err)
		}
	}
}

func TestRun(t *testing.T) {
	exit := func(_ *interp.Machine, args []uint64) (uint64, error) { return 0, &interp.Exit{Status: int(args[0])} }
	for _, c := range []struct {
		body, stderr string
		status       int
	}{
		{"ret 259", "", 3},
		{"call @exit(7)\nret 0", "", 7},
		{"%x = udiv 1:i32, 0\nret %x", "t.nir:3: error: division by zero\n", 1},
		{"unwind", "error: uncaught error\n", 1},
		{"%x = call @main()\nret %x", "error: stack overflow\n", 1},
		{"%p = alloc -1\nret 0", "error: out of memory\n", 1},
	} {
		var stderr strings.Builder
		m := load(t, "import func @exit(i32)\nexport func @main() -> i32 {\n"+c.body+"\n}",
			interp.Config{Stderr: &stderr, MaxStack: 1 << 20, Host: map[string]interp.HostFunc{"exit": exit}})
		m.AtExit(func() error {
			_, err := stderr.WriteString("flushed\n")
			return err
		})
		if status, err := m.Run(t.Context()); err != nil || status != c.status || stderr.String() != "flushed\n"+c.stderr {
			t.Errorf("%s: status %d, %v, %q", c.body, status, err, stderr.String())
		}
	}
}

const recursion = `
func @depth(%n: i64) -> i64 {
	%s = slot 8
	store %s, %n
	%done = eq %n, 0
	br %done, out, deeper
deeper:
	%less = sub %n, 1
	%below = call @depth(%less)
	%mine = load i64 %s
	%sum = add %below, %mine
	ret %sum
out:
	ret 0
}
func @spin() {
	jump loop
loop:
	jump loop
}`

func TestDeepRecursion(t *testing.T) {
	wantResults(t, load(t, recursion, interp.Config{}), "depth", []uint64{1_000_000}, 500_000_500_000)

	small := load(t, recursion, interp.Config{MaxStack: 10_000})
	_, err := call(small, "depth", 1000)
	wantTrap(t, err, nir.StackOverflow)
	wantResults(t, small, "depth", []uint64{10}, 55)
}

func TestStepLimitAndCancellation(t *testing.T) {
	const steps = 9*3 + 5
	m := load(t, recursion, interp.Config{MaxSteps: steps})
	for range 2 { // the limit is for each call
		wantResults(t, m, "depth", []uint64{3}, 6)
	}
	if _, err := call(load(t, recursion, interp.Config{MaxSteps: steps - 1}), "depth", 3); !errors.Is(err, interp.ErrStepLimit) {
		t.Errorf("one step short: %v", err)
	}
	if _, err := call(m, "spin"); !errors.Is(err, interp.ErrStepLimit) {
		t.Errorf("an endless loop: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	m = load(t, recursion, interp.Config{})
	go cancel()
	if _, err := m.Call(ctx, m.Module().Func("spin")); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

// @churn keeps a list of every keep'th of n objects, and returns the sum of their numbers.
const garbage = `
global @list size 8
func @churn(%n: i64, %size: i64, %keep: i64) -> i64 {
	jump make(0)
make(%i: i64):
	%node = alloc %size
	store %node+8, %i
	%phase = urem %i, %keep
	%wanted = eq %phase, 0
	br %wanted, link, next
link:
	%head = load ptr @list
	store %node, %head
	%inner = ptradd %node, 8
	store @list, %inner
	jump next
next:
	%j = add %i, 1
	%more = ult %j, %n
	%first = load ptr @list
	br %more, make(%j), walk(%first, 0)
walk(%p: ptr, %sum: i64):
	%end = eq %p, null
	br %end, done, visit
visit:
	%number = load i64 %p
	%total = add %sum, %number
	%rest = load ptr %p-8
	jump walk(%rest, %total)
done:
	ret %sum
}`

func TestCollectorKeepsWhatIsReachable(t *testing.T) {
	limit := interp.Config{MaxMemory: 1 << 20}
	wantResults(t, load(t, garbage, limit), "churn", []uint64{200_000, 1000, 1000}, 1000*199*200/2)
	_, err := call(load(t, garbage, limit), "churn", 200_000, 1000, 1)
	wantTrap(t, err, nir.OutOfMemory)
}

func TestHostMemory(t *testing.T) {
	var pinned, loose uint64
	hold := func(m *interp.Machine, _ []uint64) (uint64, error) {
		pinned, _ = m.Alloc(3, nir.NoScan)
		loose, _ = m.Alloc(3, nir.NoScan)
		m.Pin(pinned)
		if _, err := call(m, "churn", 10_000, 1000, 10_000); err != nil {
			return 0, err
		}
		data, err := m.Bytes(loose, 3)
		copy(data, "abc")
		if _, unterminated := m.CString(loose); unterminated == nil {
			t.Error("a string without a zero was read")
		}
		return 0, err
	}
	m := load(t, garbage+"\nimport func @hold()\nfunc @f() {\ncall @hold()\nret\n}", interp.Config{Host: map[string]interp.HostFunc{"hold": hold}})
	wantResults(t, m, "f", nil)
	wantResults(t, m, "churn", []uint64{10_000, 1000, 10_000}, 0)
	if s, err := m.CString(pinned); err != nil || len(s) != 0 {
		t.Errorf("the pinned object: %q, %v", s, err)
	}
	if _, err := m.Bytes(loose, 1); err == nil {
		t.Error("an object that nothing holds was not collected")
	}
}

func TestUnwindingThroughAHost(t *testing.T) {
	apply := func(m *interp.Machine, args []uint64) (uint64, error) {
		results, err := m.CallAddress(args[0], args[1])
		if err != nil {
			return 0, err
		}
		return results[0] + 0x100, nil
	}
	m := load(t, `
	import func @apply(ptr, i8) -> i8
	func @half(%x: i8) -> i8 {
		switch %x, even [1: odd, 3: endless]
	even:
		%r = lshr %x, 1
		ret %r
	odd:
		unwind
	endless:
		%never = call @apply(@half, %x)
		ret %never
	}
	func @f(%x: i8) -> i8 {
		%r = call @apply(@half, %x) to ok unwind caught(99)
	ok:
		ret %r
	caught(%code: i8):
		ret %code
	}`, interp.Config{Host: map[string]interp.HostFunc{"apply": apply}})
	_, err := call(m, "f", 3)
	wantTrap(t, err, nir.StackOverflow)
	wantResults(t, m, "f", []uint64{8}, 4)
	wantResults(t, m, "f", []uint64{1}, 99)
	if _, err := call(m, "half", 1); !errors.Is(err, interp.ErrUnwind) {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsMissingIsRefusedByName(t *testing.T) {
	for src, want := range map[string]string{
		"import func @c()\nfunc @f() {\ncall @c()\nret\n}":   "t.nir:3: the interpreter has no implementation of the imported symbol @c",
		"import global @c size 8\nfunc @f() -> ptr {ret @c}": "t.nir:2: the interpreter has no implementation of the imported symbol @c",
		"import func @c()\nglobal @t size 8 relocs [0: @c]":  "@c, which @t points to",
		"func @f() {\nop geo.spin()\nret\n}":                 "t.nir:2: the interpreter has no implementation of the operation geo.spin",
		"global @huge size 0x7fffffffffffffff":               "global @huge does not fit",
	} {
		if _, err := interp.New(parse(t, src), interp.Config{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	load(t, "import func @unused()", interp.Config{})
}

func TestDomainHook(t *testing.T) {
	scale := func(_ *interp.Machine, in *nir.Instr, args []uint64) ([]uint64, error) {
		return []uint64{args[0] * uint64(in.Operation().Attrs.Get("by").(nir.Int)), 1}, nil
	}
	m := load(t, "func @f(%x: i8) -> (i8, bool) {\n%y, %ok = op geo.scale(%x) -> (i8, bool) attrs {by: 3}\nret %y, %ok\n}", interp.Config{Domain: scale})
	wantResults(t, m, "f", []uint64{100}, 44, 1)
}

func TestReload(t *testing.T) {
	version := func(step int) string {
		return fmt.Sprintf(`
		global @count size 8 data "\x%02d"
		const global @step size %[1]d data "\x%02[1]d"
		func @next() -> (i8, ptr) {
			%%n = load i8 @count
			%%d = load i8 @step
			%%sum = add %%n, %%d
			store @count, %%sum
			ret %%sum, @next
		}`, step)
	}
	m := load(t, version(1), interp.Config{})
	address := m.Address(m.Module().Func("next"))
	wantResults(t, m, "next", nil, 2, address)
	if err := m.Reload(parse(t, "global @new size 8\n"+version(5))); err != nil {
		t.Fatal(err)
	}
	wantResults(t, m, "next", nil, 7, address)
}

func BenchmarkRun(b *testing.B) {
	const src = garbage + `
	func @sieve(%n: i64) -> i64 {
		%flags = alloc %n noscan
		jump outer(2, 0)
	outer(%i: i64, %count: i64):
		%more = slt %i, %n
		br %more, test, done
	test:
		%p = ptradd %flags, %i
		%composite = load bool %p
		%next = add %i, 1
		%square = mul %i, %i
		%found = add %count, 1
		br %composite, outer(%next, %count), inner(%square)
	inner(%j: i64):
		%inside = slt %j, %n
		br %inside, strike, outer(%next, %found)
	strike:
		%q = ptradd %flags, %j
		store %q, true
		%k = add %j, %i
		jump inner(%k)
	done:
		ret %count
	}
	func @fib(%n: i32) -> i32 {
		%small = slt %n, 2
		br %small, base, split
	base:
		ret %n
	split:
		%a = sub %n, 1
		%b = sub %n, 2
		%x = call @fib(%a)
		%y = call @fib(%b)
		%sum = add %x, %y
		ret %sum
	}`
	for _, c := range []struct {
		name string
		args []uint64
	}{{"sieve", []uint64{1_000_000}}, {"fib", []uint64{27}}, {"churn", []uint64{1_000_000, 32, 1_000_000}}} {
		b.Run(c.name, func(b *testing.B) {
			m := load(b, src, interp.Config{})
			for b.Loop() {
				if _, err := call(m, c.name, c.args...); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(m.Steps())*float64(b.N)/b.Elapsed().Seconds()/1e6, "Minstr/s")
		})
	}
}

func BenchmarkNewAndCall(b *testing.B) {
	module := parse(b, "func @f() -> i32 {\n%r = mul 6:i32, 7\nret %r\n}")
	for b.Loop() {
		m, err := interp.New(module, interp.Config{})
		if err != nil {
			b.Fatal(err)
		}
		wantResults(b, m, "f", nil, 42)
	}
}

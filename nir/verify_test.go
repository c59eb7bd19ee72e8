package nir_test

import (
	"strings"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/text"
)

func parse(tb testing.TB, src string) *nir.Module {
	tb.Helper()
	m, err := text.ParseString("t.nir", src)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func TestRulesThatTextCanBreak(t *testing.T) {
	in := func(body string) string {
		return "import func @g(i8) -> i32\nfunc @f(%a: i32, %p: ptr, %c: bool) -> i32 {\nentry:\n" + strings.ReplaceAll(body, "; ", "\n") + "\n}"
	}
	for _, c := range []struct{ src, want string }{
		{"global @g size 8 align 0", "alignment 0 is not a power of two"},
		{`global @g size 1 data "ab"`, "2 bytes of data do not fit its size, 1"},
		{`import global @g size 1 data "a"`, "an imported global has no data"},
		{"global @g size 16 relocs [4: @g]", "offset 4 is out of order, misaligned or outside it"},
		{"global @g size 16 relocs [8: @g, 0: @g]", "offset 0 is out of order"},
		{"global @g size 12 relocs [8: @g]", "offset 8 is out of order"},
		{"global @g size 8 align 4 relocs [0: @g]", "offset 0 is out of order"},
		{"import func @f() -> (i8, i8)", "returns at most one value"},
		{"import func @f() { ret }", "an imported function has no body"},
		{"export func @f()", "it has no body"},
		{"func @f() noreturn { ret }", "the function is marked noreturn"},
		{in("jump entry(1, null, true)"), "is the entry, so no edge may lead to it"},
		{in("%b = add %a, 1"), "block entry does not end in a terminator"},
		{in("ret 1; ret 2"), "it is a terminator, but not last"},
		{in("ret %c"), "operand 1 is bool but must be i32"},
		{in("%b = add %c, %c; ret 0"), "it does not work on bool"},
		{in("%b = slt %p, %p; ret 0"), "it does not work on ptr"},
		{in("%b = add %a, %a, %a; ret 0"), "it has 3 operands but needs 2"},
		{in("%b: i8 = add %a, %a; ret 0"), "result 1 is i8 but must be i32"},
		{in("%b = select %a, %a, %a; ret 0"), "operand 1 is i32 but must be bool"},
		{in("%b = select %c, %a, %p; ret 0"), "operand 3 is ptr but must be i32"},
		{in("%b = ptradd %p, %a; ret 0"), "operand 2 is i32 but must be i64"},
		{in("%b = alloc %a; ret 0"), "operand 1 is i32 but must be i64"},
		{in("%b = load i8 %a; ret 0"), "operand 1 is i32 but must be ptr"},
		{in("memfill %p, %a, 1; ret 0"), "operand 2 is i32 but must be i8"},
		{in("memcopy %p, %p, %a; ret 0"), "operand 3 is i32 but must be i64"},
		{in("%b = atomic_load f64 %p; ret 0"), "it does not work on f64"},
		{in("%b = atomic_add %p, %p; ret 0"), "it does not work on ptr"},
		{in("%b = atomic_cas %p, %a; ret 0"), "it has 2 operands but needs 3"},
		{in("%b = trunc %a to i32; ret 0"), "it cannot make i32 from i32"},
		{in("%b = zext %a to i8; ret 0"), "it cannot make i8 from i32"},
		{in("%b = bitcast %a to f64; ret 0"), "it cannot make f64 from i32"},
		{in("%b = bitcast %p to i64; ret 0"), "it cannot make i64 from ptr"},
		{in("%b = slot -1; ret 0"), "size -1 is not between 0 and"},
		{in("%b = slot 0x40000001; ret 0"), "is not between 0 and"},
		{in("%b = add %a, 1 nonzero; ret 0"), "a flag that is for another kind of instruction"},
		{in("%b = load f32 %p nonnegative; ret 0"), "a flag that is for another kind of instruction"},
		{in("%b = call @g(%a); ret 0"), "operand 1 is i32 but must be i8"},
		{in("call_indirect %a(); ret 0"), "operand 1 is i32 but must be ptr"},
		{in("call_indirect %p() targets [@g]; ret 0"), "target @g has another signature"},
		{in("br %a, x, x; x:; ret 0"), "operand 1 is i32 but must be bool"},
		{in("switch %c, x; x:; ret 0"), "it does not work on bool"},
		{in("switch %a, x [-1: x, 0xffffffff: x]; x:; ret 0"), "case -1 is repeated"},
		{in("jump x(%p); x(%b: i32):; ret 0"), "argument 1 for block x is ptr but must be i32"},
		{in("%b = add %b, %a; ret 0"), "it uses %b, whose definition does not come first"},
		{in("br %c, x, y; x:; %0 = add %a, 1; jump y; y:; ret %0"), "it uses a value whose definition does not come first"},
		{in("jump y; dead:; %b = add %a, 1; jump y; y:; ret %b"), "does not come first"},
		{in("%b = call @g(1) to x unwind y; x:; ret 0; y:; ret %b"), "does not come first"},
		{in("%b = call @g(1) to x unwind y(%b); x:; ret 0; y(%d: i32):; ret 0"), "does not come first"},
		{in("call @g(1) to x unwind x; x:; ret 0"), "must have no parameters and no other way in"},
		{in("call @g(1) to x(1) unwind y; x(%b: i8):; ret 0; y:; ret 0"), "must have no parameters and no other way in"},
	} {
		if _, err := text.ParseString("t.nir", c.src); err == nil || !strings.Contains(err.Error(), "[invalid-nir]") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\n got: %v\nwant: %s", c.src, err, c.want)
		}
	}
}

func TestRulesThatOnlyGoCodeCanBreak(t *testing.T) {
	const src = `
	artifact a b [@named]
	global @data size 8
	global @pointer size 8 relocs [0: @pointee]
	import func @callee()
	import func @target()
	import func @named()
	import func @attribute()
	import func @pointee()
	func @other() { ret }
	func @f(%a: i8) -> i8 {
		%sum = add %a, 1
		store @data, %sum
		call @callee()
		call_indirect null() targets [@target]
		op x.y() attrs {f: @attribute}
		switch %a, stop [1: done(%sum)]
	done(%r: i8):
		ret %r
	stop:
		trap abort
	}`
	var m *nir.Module
	var f *nir.Func
	first := func(op nir.Op) *nir.Instr {
		for in := range f.Instrs() {
			if in.Op() == op {
				return in
			}
		}
		return nil
	}
	remove := func(name string) func() {
		return func() { m.RemoveSymbols(func(s nir.Symbol) bool { return s.Name() == name }) }
	}
	for _, c := range []struct {
		want   string
		damage func()
	}{
		{"@data is not in the module", remove("data")},
		{"@callee is not in the module", remove("callee")},
		{"@target is not in the module", remove("target")},
		{"@attribute is not in the module", remove("attribute")},
		{`artifact "b" names it`, remove("named")},
		{"is of nothing in the module", remove("pointee")},
		{"void is not the type of a value", func() { f.Sig.Results = []nir.Type{nir.Void} }},
		{"does not have the function's parameters", func() { f.Entry().AddParam(nir.I8) }},
		{"a value that was removed", func() { first(nir.OpAdd).Remove() }},
		{"a value that was removed", func() { first(nir.OpReturn).Block().RemoveParams(func(*nir.Value) bool { return true }) }},
		{"is from another function", func() { first(nir.OpAdd).SetArg(1, m.Func("other").Zero(nir.I8)) }},
		{"is from another function", func() { first(nir.OpStore).SetArg(0, m.Func("other").Addr(f)) }},
		{"the only pointer constant is null", func() { first(nir.OpStore).SetArg(0, f.Const(nir.Ptr, 8)) }},
		{"block stop is not in this function", func() { first(nir.OpTrap).Block().Remove() }},
		{"entered by an instruction that is not in this function", func() { f.NewInstr(nir.OpJump, nir.Pos{}, nil).AddEdge(first(nir.OpTrap).Block()) }},
		{"it cannot have 1 edges", func() { first(nir.OpReturn).AddEdge(first(nir.OpTrap).Block()) }},
		{"passes 2 arguments to block done, which takes 1", func() { first(nir.OpSwitch).Edge(1).AddArgs(f.Params()[0]) }},
		{"an argument is not a value", func() { first(nir.OpSwitch).Edge(1).SetArg(0, nil) }},
		{"does not fit i8", func() { first(nir.OpSwitch).Edge(1).Case = 256 }},
		{"there is no trap of kind 77", func() { first(nir.OpTrap).Imm = 77 }},
		{"it names no function", func() { first(nir.OpCall).SetCallee(nil) }},
		{"it has no op", func() { first(nir.OpAdd).Rewrite(nir.OpInvalid) }},
	} {
		m = parse(t, src)
		f = m.Func("f")
		c.damage()
		if err := nir.Verify(m); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
		text.String(m) // a dump of broken code is when one is most needed
	}
}

package analysis_test

import (
	"fmt"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
)

// In escapeProgram, a case is the body of a loop that makes %object, and %box to put it in.
const escapeProgram = `
	family test.use effects()
	global @g size 8 align 8
	import func @unknown(ptr)
	import func @measure(ptr) -> i64 effects(reads)
	func @look(%%p: ptr) {
	entry:
		%%inner = load ptr %%p
		%%x = load i64 %%inner class number
		store @g, %%x
		ret
	}
	func @keep(%%p: ptr) {
	entry:
		store @g, %%p
		ret
	}
	func @keepContents(%%p: ptr) {
	entry:
		%%inner = load ptr %%p
		call @keep(%%inner)
		ret
	}
	func @ping(%%a: ptr, %%b: ptr, %%c: ptr) {
	entry:
		call @pong(%%b, %%a, %%c)
		ret
	}
	func @pong(%%a: ptr, %%b: ptr, %%c: ptr) {
	entry:
		store @g, %%a
		call @ping(%%a, %%b, %%c)
		ret
	}
	func @f(%%p: ptr, %%c: bool) {
	entry:
		%%outer = slot 8
		jump loop(null)
	loop(%%carried: ptr):
		%%object = alloc 8
		%%box = alloc 8
		%s
		br %%c, loop(%s), done
	done:
		ret
	}`

func TestLifetimes(t *testing.T) {
	const turn, call, forever = "turn", "call", "forever"
	const boxed = "store %box, %object\n"
	for _, c := range []struct{ body, carry, want string }{
		{"%x = load i64 %object", "null", turn},
		{"store @g, %object", "null", forever},
		{"store %p, %object", "null", forever},
		{"%q = ptradd %object, 4\n%r = select %c, %q, %p\nstore @g, %r", "null", forever},
		{"%n = ptrtoint %object to i64", "null", forever},
		{"op test.use(%object)", "null", forever},
		{"atomic_store %outer, %object", "null", forever},
		{"call @unknown(%object)", "null", forever},
		{"%n = call @measure(%object)", "null", turn},
		{"call @keep(%object)", "null", forever},
		{"call @keepContents(%object)", "null", turn},
		{"call_indirect %p(%object)", "null", forever},
		{"call_indirect %p(%object) targets [@look, @keepContents]", "null", turn},
		{"call_indirect %p(%object) targets [@look, @keep]", "null", forever},
		{"call @ping(%object, null, null)", "null", forever},
		{"call @ping(null, null, %object)", "null", turn},
		{boxed + "call @look(%box)", "null", turn},
		{boxed + "call @keepContents(%box)", "null", forever},
		{boxed + "call @keep(%box)", "null", forever},
		{boxed + "memcopy @g, %box, 8", "null", forever},
		{boxed + "%bits = load i64 %box\nstore @g, %bits", "null", forever},
		{boxed + "%bits = load i64 %box\n%tagged = or %bits, 1\nstore @g, %tagged", "null", forever},
		{boxed + "%low = load i32 %box\n%high = load i32 %box+4\nstore @g, %low\nstore @g+4, %high", "null", forever},
		{boxed + "%bits = load i64 %box\n%zero = eq %bits, 0\nstore @g, %zero", "null", turn},
		{"store %outer, %object", "null", call},
		{boxed + "memcopy %outer, %box, 8", "null", call},
		{"", "%object", call},
		{boxed, "%box", call},
		{"store @g, %carried", "%object", forever},
	} {
		m := parseModule(t, fmt.Sprintf(escapeProgram, c.body, c.carry))
		f := m.Func("f")
		object := f.Entry().Succs()[0].To().First().Result()
		lifetimes, got := analysis.NewEscapes(analysis.NewCallGraph(m)).In(f), turn
		if lifetimes.Escapes(object) {
			got = forever
		} else if lifetimes.OutlivesTurn(object, analysis.NewLoops(f, nir.NewDomTree(f))) {
			got = call
		}
		if got != c.want {
			t.Errorf("%q, carrying %s: lifetime is %q, want %q", c.body, c.carry, got, c.want)
		}
	}
}

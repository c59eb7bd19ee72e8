package analysis_test

import (
	"strings"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
)

const effectsProgram = `
	const global @table size 8 align 8
	import func @print(i64) effects(io)
	func @square(%x: i64) -> i64 {
	entry:
		%y = mul %x, %x
		ret %y
	}
	func @divide(%x: i64) -> i64 {
	entry:
		%y = sdiv 1, %x
		ret %y
	}
	func @scratch(%x: i64) -> i64 {
	entry:
		%s = slot 8
		store %s, %x class a
		%y = load i64 %s class a
		%z = load i64 @table
		ret %y
	}
	func @make() -> ptr {
	entry:
		%p = alloc 8
		store %p, 1:i64 class a
		ret %p
	}
	func @copy(%p: ptr) {
	entry:
		%x = load i64 %p class a
		store %p+8, %x class b
		ret
	}
	func @fail(%p: ptr) {
	entry:
		store %p+16, 1:i64 class c
		unwind
	}
	func @checked(%p: ptr, %ok: bool) {
	entry:
		br %ok, good, bad
	good:
		call @copy(%p)
		ret
	bad:
		call @fail(%p)
		unreachable
	}
	func @catching(%p: ptr, %ok: bool) {
	entry:
		call @checked(%p, %ok) to fine unwind caught
	fine:
		ret
	caught:
		ret
	}
	func @catchingItself(%p: ptr, %ok: bool) {
	entry:
		br %ok, again, bad
	again:
		call @catchingItself(%p, false) to fine unwind caught
	fine:
		ret
	caught:
		ret
	bad:
		store %p+16, 1:i64 class c
		unwind
	}
	func @spin() {
	entry:
		jump again
	again:
		jump again
	}
	func @ping() {
	entry:
		call @pong()
		ret
	}
	func @pong() {
	entry:
		call @print(1)
		call @ping()
		ret
	}
	func @either(%code: ptr) {
	entry:
		%y = call_indirect %code(1:i64) -> i64 targets [@square, @divide]
		ret
	}
	func @anything(%code: ptr) {
	entry:
		call_indirect %code()
		ret
	}
	func @promised(%code: ptr) effects(io) {
	entry:
		call_indirect %code()
		ret
	}
	func @acquire(%p: ptr) {
	entry:
		%x = atomic_load i64 %p+24 class d
		ret
	}`

func TestEffects(t *testing.T) {
	m := parseModule(t, effectsProgram)
	effects := analysis.NewEffects(analysis.NewCallGraph(m))
	classes := func(set analysis.ClassSet) string {
		var names strings.Builder
		for _, name := range []string{"a", "b", "c"} {
			if set.MayAlias(m.Class(name)) {
				names.WriteString(name)
			}
		}
		return names.String()
	}
	type result struct{ effects, reads, writes, writesIfReturns string }
	for name, want := range map[string]result{
		"square":         {},
		"divide":         {effects: "traps"},
		"scratch":        {},
		"make":           {effects: "allocates"},
		"copy":           {"reads, writes", "a", "b", "b"},
		"checked":        {"reads, writes, unwinds", "a", "bc", "b"},
		"catching":       {"reads, writes", "a", "bc", "bc"},
		"catchingItself": {"writes, traps, unwinds, diverges", "", "c", "c"},
		"spin":           {effects: "diverges"},
		"ping":           {effects: "traps, diverges, io"},
		"either":         {effects: "traps"},
		"anything":       {nir.AllEffects.String(), "abc", "abc", "abc"},
		"promised":       {effects: "io"},
		"acquire":        {"reads, writes, syncs", "abc", "abc", "abc"},
	} {
		s := effects.OfFunc(m.Func(name))
		if got := (result{s.Effects.String(), classes(s.Reads), classes(s.Writes), classes(s.WritesIfReturns)}); got != want {
			t.Errorf("@%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestClassSetNeverLosesAClass(t *testing.T) {
	for c := nir.AliasClass(1); c < 1000; c++ {
		var set analysis.ClassSet
		if set.Add(c); !set.MayAlias(c) || !set.MayAlias(nir.AnyClass) || set.MayAlias(c+1) {
			t.Fatalf("the set of class %d is wrong", c)
		}
	}
}

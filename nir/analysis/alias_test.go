package analysis_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/morphc/morphc/nir/analysis"
)

// aliasProgram ends in the two instructions that a case compares.
const aliasProgram = `
	global @g size 16 align 8
	global @h size 16 align 8
	const global @fixed size 8 align 8
	import func @unknown(ptr)
	func @setA(%%p: ptr) {
	entry:
		store %%p, 1:i64 class a
		ret
	}
	func @f(%%p: ptr, %%q: ptr, %%i: i64, %%j: i64) {
	entry:
		%%private = slot 16
		%%passed = alloc 16
		call @unknown(%%passed)
		%%loaded = load ptr %%p
		%%next = add %%i, 1
		%%iBytes = mul %%i, 8
		%%nextBytes = shl %%next, 3
		%%atI = ptradd %%p, %%iBytes
		%%atNext = ptradd %%p, %%nextBytes
		%%atJ = ptradd %%p, %%j
		%%inPrivate = ptradd %%private, %%j
		%s
		%%x = %s
		ret
	}`

func TestMayWrite(t *testing.T) {
	deep := "%d0 = ptradd %private, %j\n"
	for i := range 20 {
		deep += fmt.Sprintf("%%d%d = ptradd %%d%d, %%j\n", i+1, i)
	}
	for _, c := range []struct {
		write, load string
		want        bool
	}{
		{"store %p, 1:i64", "load i64 %q", true},
		{"store %p, 1:i64", "load i64 %p+8", false},
		{"store %p+1, 1:i8", "load i32 %p", true},
		{"store %p+4, 1:i8", "load i32 %p", false},
		{"store %p, 1:i64 class a", "load i64 %q class b", false},
		{"store %p, 1:i64 class a", "load i64 %q", true},
		{"store %atI, 1:i64", "load i64 %atNext", false},
		{"store %atI+8, 1:i64", "load i64 %atNext", true},
		{"store %atI, 1:i64", "load i64 %atJ", true},
		{"store @g, 1:i64", "load i64 @h", false},
		{"store @g, 1:i64", "load i64 %p", true},
		{"store %p, 1:i64", "load i64 @fixed", false},
		{"store %p, 1:i64", "load i64 %passed", false},
		{"store %loaded, 1:i64", "load i64 %passed", true},
		{"store %loaded, 1:i64", "load i64 %private", false},
		{"store %inPrivate, 1:i8", "load i64 %private", true},
		{"store %inPrivate, 1:i8", "load i64 %loaded", false},
		{deep + "store %d20, 1:i8", "load i64 %private", true},
		{deep + "store %private, 1:i8", "load i64 %d20", true},
		{"memfill %p, 0, 8", "load i64 %p+8", false},
		{"memfill %p, 0, %i", "load i64 %p+8", true},
		{"memcopy %private, %p, 8", "load i64 %p", false},
		{"call @unknown(%p)", "load i64 %passed", true},
		{"call @unknown(%p)", "load i64 %private", false},
		{"call @setA(%p)", "load i64 %q class a", true},
		{"call @setA(%p)", "load i64 %q class b", false},
		{"%y = atomic_load i64 @g class a", "load i64 %q class b", true},
		{"%y = atomic_load i64 @g", "load i64 %private", false},
	} {
		m := parseModule(t, fmt.Sprintf(aliasProgram, c.write, c.load))
		f := m.Func("f")
		load := f.Entry().Terminator().Prev()
		alias, at := analysis.NewAlias(f, analysis.NewEffects(analysis.NewCallGraph(m))), analysis.LocationOf(load)
		write := c.write[strings.LastIndex(c.write, "\n")+1:]
		if got := alias.MayWrite(load.Prev(), &at); got != c.want {
			t.Errorf("may `%s` change `%s`? got %v", write, c.load, got)
		}
		var set analysis.WriteSet
		if set.Add(alias, load.Prev()); c.want && !set.MayWrite(alias, &at) {
			t.Errorf("the set of `%s` misses `%s`", write, c.load)
		}
	}
}

func TestWriteSetTellsApart(t *testing.T) {
	for write, load := range map[string]string{
		"store %p, 1:i64 class a": "load i64 %q class b",
		"store @g, 1:i64":         "load i64 @h",
		"store %private, 1:i64":   "load i64 %loaded",
		"call @unknown(%p)":       "load i64 %private",
	} {
		f := parseModule(t, fmt.Sprintf(aliasProgram, write, load)).Func("f")
		last := f.Entry().Terminator().Prev()
		alias, at := analysis.NewAlias(f, nil), analysis.LocationOf(last)
		var inner, outer analysis.WriteSet
		inner.Add(alias, last.Prev())
		if outer.Merge(&inner); outer != inner || outer.MayWrite(alias, &at) {
			t.Errorf("the set of `%s` claims `%s`", write, load)
		}
	}
}

func TestDereferenceable(t *testing.T) {
	for load, want := range map[string]bool{
		"load i64 @g+8": true, "load i64 @g+9": false, "load i8 @g-1": false, "load i64 %passed+8": true,
		"load i64 %private": true, "load i8 %inPrivate": false, "load i8 %p": false,
	} {
		f := parseModule(t, fmt.Sprintf(aliasProgram, "", load)).Func("f")
		if at := analysis.LocationOf(f.Entry().Terminator().Prev()); at.Dereferenceable() != want {
			t.Errorf("`%s`: got %v", load, !want)
		}
	}
}

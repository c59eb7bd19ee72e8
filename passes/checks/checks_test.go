package checks_test

import (
	"math"
	"strings"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes/checks"
	"github.com/morphc/morphc/passes/passtest"
)

// indexing wraps code that checks an index against %len, an i8 so that cases can reach the limits.
func indexing(body string) string {
	return `
		func @f(%size: i8, %n: i8) {
		entry:
			%p = slot 1
			%positive = and %size, 127
			store %p, %positive
			%len = load i8 %p nonnegative
		` + strings.ReplaceAll(body, "CHECK", "br %ok, passed, failed\npassed:") + `
		failed:
			trap abort
		done:
			ret
		}`
}

func edgeCases() (cases []passtest.Case) {
	for _, size := range []int{0, 1, 5, 127} {
		for _, n := range []int{-128, -1, 0, 1, 5, 6, 127} {
			cases = append(cases, passtest.Call(size, n))
		}
	}
	return cases
}

// countUp is a loop that tests at the top.
func countUp(start, test, index, step string) string {
	return `
		jump head(` + start + `)
	head(%i: i8):
		` + test + `
		br %more, body, done
	body:
		%at = ` + index + `
		%ok = ult %at, %len
		CHECK
		%next = add %i, ` + step + `
		jump head(%next)`
}

// rotated is a loop up to %limit that tests at the bottom.
func rotated(start, guard string) string {
	return `
		` + guard + `
		br %any, head(` + start + `), done
	head(%i: i8):
		%ok = ult %i, %len
		CHECK
		%next = add %i, 1
		%more = slt %next, %limit
		br %more, head(%next), done`
}

func TestProvesBoundsChecks(t *testing.T) {
	for name, body := range map[string]string{
		"up to the length":  countUp("0", "%more = slt %i, %len", "add %i, 0", "1"),
		"the next element":  countUp("0", "%last = add %len, -1\n%more = slt %i, %last", "add %i, 1", "1"),
		"the previous one":  countUp("1", "%more = slt %i, %len", "add %i, -1", "1"),
		"the parent":        countUp("0", "%more = slt %i, %len", "sdiv %i, 2", "1"),
		"the mirror image":  countUp("0", "%last = add %len, -1\n%more = slt %i, %len", "sub %last, %i", "1"),
		"down from the end": "%last = add %len, -1" + countUp("%last", "%more = slt -1, %i", "add %i, 0", "-1"),
		"a smaller limit":   "%fits = sle %n, %len\nbr %fits, go, done\ngo:" + countUp("0", "%more = slt %i, %n", "add %i, 0", "1"),
		"the lesser limit":  "%less = slt %n, %len\n%least = select %less, %n, %len" + countUp("0", "%more = slt %i, %least", "add %i, 0", "1"),
		"rotated":           strings.ReplaceAll(rotated("0", "%any = slt 0, %len"), "%limit", "%len"),
		"from both ends": `
			%last = add %len, -1
			jump head(0, %last)
		head(%i: i8, %j: i8):
			%more = slt %i, %j
			br %more, body, done
		body:
			%ok = ult %i, %len
			CHECK
			%up = add %i, 1
			%down = add %j, -1
			jump head(%up, %down)`,
		"a remainder": `
			%empty = eq %len, 0
			br %empty, done, go
		go:
			%at = urem %n, %len
			%ok = ult %at, %len
			CHECK
			ret`,
		"a mask": `
			%long = slt 7, %len
			br %long, go, done
		go:
			%at = and %n, 7
			%ok = ult %at, %len
			CHECK
			ret`,
	} {
		t.Run(name, func(t *testing.T) {
			got := passtest.Run(t, checks.Eliminate, indexing(body), edgeCases()...)
			got.Want("br true, passed, failed")
			got.WantRemark("proved that the bounds check cannot fail")
		})
	}
}

func TestKeepsBoundsChecksThatCanFail(t *testing.T) {
	const negative, tooLarge = "the index may be negative", "below the length"
	for name, c := range map[string]struct {
		body, why string
		size, n   int
	}{
		"one too far":       {countUp("0", "%more = sle %i, %len", "add %i, 0", "1"), "stays in the loop of line", 5, 0},
		"the next element":  {countUp("0", "%more = slt %i, %len", "add %i, 1", "1"), tooLarge, 5, 0},
		"the previous one":  {countUp("0", "%more = slt %i, %len", "add %i, -1", "1"), negative, 5, 0},
		"another limit":     {countUp("0", "%more = slt %i, %n", "add %i, 0", "1"), tooLarge, 5, 6},
		"any start":         {countUp("%n", "%more = slt %i, %len", "add %i, 0", "1"), negative, 5, -1},
		"a step that wraps": {countUp("0", "%more = slt %i, %len", "add %i, 0", "2"), negative, 127, 0},
		"no guard":          {strings.ReplaceAll(rotated("0", "%any = slt 0, %n"), "%limit", "%len"), tooLarge, 0, 1},
	} {
		t.Run(name, func(t *testing.T) {
			got := passtest.Run(t, checks.Eliminate, indexing(c.body), passtest.Call(c.size, c.n).Traps(nir.Abort))
			got.Want("br %ok")
			got.WantRemark(c.why)
		})
	}
}

func TestCounterThatWrapsNeverEnds(t *testing.T) {
	passtest.Run(t, checks.Eliminate, `
		func @f(%limit: i8) -> bool {
		entry:
			jump head(126)
		head(%i: i8):
			%next = add %i, 1
			%grew = slt %i, %next
			%negative = slt %i, 0
			%more = sle %i, %limit
			br %more, head(%next), done
		done:
			ret %grew
		}`, passtest.Call(127).Diverges(), passtest.Call(126).Returns(false)).WantUnchanged()
}

func TestProvesNullChecksAcrossJoins(t *testing.T) {
	const src = `
		func @f(%c: bool) {
		entry:
			%first = alloc 8
			jump head(%first)
		head(%p: ptr):
			%null = eq %p, null
			br %null, failed, body
		body:
			%next = load ptr %p
			%more = ne %next, null
			br COND, head(%next), done
		failed:
			trap abort
		done:
			ret
		}`
	got := passtest.Run(t, checks.Eliminate, strings.Replace(src, "COND", "%more", 1), passtest.Call(true).Returns())
	got.WantRemark("proved that the null check cannot fail")
	got = passtest.Run(t, checks.Eliminate, strings.Replace(src, "COND", "%c", 1), passtest.Call(true).Traps(nir.Abort))
	got.WantUnchanged()
	got.WantRemark("the reference may be null")
}

func TestDivisionsGetWhatIsProvedOfThem(t *testing.T) {
	got := passtest.Run(t, checks.Eliminate, `
		func @f(%x: i32, %d: i32) -> (i32, i32, i32, i32, i32) {
		entry:
			%zero = eq %d, 0
			br %zero, unchecked, checked
		checked:
			%any = sdiv %x, %d
			%low = and %d, 255
			%positive = add %low, 1
			%never = eq %positive, 0
			%safe = srem %x, %positive
			%natural = sdiv %low, %positive
			%half = sdiv %x, 2
			%same = and %low, 1023
			ret %any, %safe, %natural, %half, %same
		unchecked:
			%traps = udiv %x, %d
			ret 0, 0, 0, 0, 0
		}`, passtest.Call(math.MinInt32, -1).Returns(math.MinInt32, 0, 0, math.MinInt32/2, 255), passtest.Call(1, 0).Traps(nir.DivideByZero))
	got.Want("%any = sdiv %x, %d nonzero\n", "%safe = srem %x, %positive nonzero nooverflow", "%natural = udiv %low, %positive nonzero\n",
		"%half = sdiv %x, 2\n", "%traps = udiv %x, %d\n", "%half, %low")
	got.WantNo("%never")
}

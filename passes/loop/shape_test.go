package loop_test

import (
	"strings"
	"testing"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/loop"
	"github.com/morphc/morphc/passes/passtest"
	"github.com/morphc/morphc/passes/scalar"
)

// thenCleanup returns a pass that also clears up after run.
func thenCleanup(run ...passes.FuncRunner) passes.FuncRunner {
	return func(c *passes.Context, f *nir.Func) (change passes.Change) {
		for _, next := range run {
			change = max(change, c.Apply(f, next), c.Apply(f, scalar.Cleanup), c.Apply(f, scalar.Cleanup))
		}
		return change
	}
}

func TestRotationLetsADivisionLeaveTheLoop(t *testing.T) {
	got := passtest.Run(t, thenCleanup(loop.Rotate, loop.Hoist), while("%step = sdiv 9, %d"),
		passtest.Call(0, 0).Returns(0), passtest.Call(1, 0).Traps(nir.DivideByZero), passtest.Call(4, 3).Returns(12))
	got.WantIn("entry", "slt 0, %n")
	got.WantIn("body", "%step")
	got.WantIn("body.1", "slt %next, %n")
}

func TestRotationTakesAlongTheCheckThatTheTestNeeds(t *testing.T) {
	src := strings.Replace(while("%step = add %i, 1"), "%more = slt %i, %n", `
		%zero = eq %d, %i
		br %zero, failed, test
	failed:
		trap abort
	test:
		%more = slt %i, %n`, 1)
	got := passtest.Run(t, loop.Rotate, src, passtest.Call(3, 9).Returns(6), passtest.Call(0, 0).Traps(nir.Abort), passtest.Call(3, 3).Traps(nir.Abort))
	got.WantCount(2, "slt")
	got.WantCount(2, "= eq")
}

func TestRotationLeavesOtherShapes(t *testing.T) {
	passtest.Run(t, loop.Rotate, doWhile("%step = add %i, 1"), passtest.Call(3, 0).Returns(6)).WantUnchanged()
	passtest.Run(t, loop.Rotate, `
		func @f(%c: bool) -> i32 {
		entry:
			br %c, a(0), b(0)
		a(%i: i32):
			%next = add %i, 1
			jump b(%next)
		b(%j: i32):
			%more = slt %j, 3
			br %more, a(%j), exit
		exit:
			ret %j
		}`, passtest.Call(true).Returns(3)).WantUnchanged()
}

func TestUnrollComputesASmallLoop(t *testing.T) {
	for _, shape := range []func(string) string{while, doWhile} {
		got := passtest.Run(t, thenCleanup(loop.Unroll), strings.Replace(shape("%step = mul %i, %i"), ", %n", ", 4", 1), passtest.Call(0, 0).Returns(14))
		got.Want("ret 14")
		got.WantRemark("unrolled all")
	}
}

func TestUnrollKeepsEarlyExitsAndFollowsWrapping(t *testing.T) {
	got := passtest.Run(t, thenCleanup(loop.Unroll), declarations+`
		func @f(%stop: i8) -> i8 {
		entry:
			jump head(100)
		head(%i: i8):
			call @print(1)
			%found = eq %i, %stop
			br %found, done, latch
		latch:
			%next = add %i, 10
			%more = slt 0, %next
			br %more, head(%next), done
		done:
			ret %i
		}`, passtest.Call(110).Returns(110), passtest.Call(0).Returns(120))
	got.WantCount(3, "call @print")
}

func TestUnrollLeavesLongAndLargeLoops(t *testing.T) {
	passtest.Run(t, loop.Unroll, while("%step = mul %i, %i")).WantUnchanged()
	passtest.Run(t, loop.Unroll, strings.Replace(while("%step = mul %i, %i"), ", %n", ", 1000", 1)).WantUnchanged()
	got := passtest.Run(t, loop.Unroll, strings.Replace(while(strings.Repeat("call @print(%i)\n", 50)+"%step = mul %i, %i"), ", %n", ", 10", 1))
	got.WantUnchanged()
	got.WantRemark("not unrolled")
}

// counted is a guarded loop from %from up to %to, in which %at is the address of an i16.
func counted(body, result string) string {
	return `
		global @a size 16 align 8
		func @f(%from: i64, %to: i64) -> (i64, i64) {
		entry:
			%any = slt %from, %to
			br %any, pre, done(0)
		pre:
			jump head(%from)
		head(%i: i64):
			%offset = shl %i, 1
			%at = ptradd @a, %offset
			` + body + `
			%next = add %i, 1
			%more = slt %next, %to
			br %more, head(%next), done(` + result + `)
		done(%r: i64):
			%first = load i64 @a
			ret %first, %r
		}`
}

func TestFillLoopBecomesAFill(t *testing.T) {
	got := passtest.Run(t, loop.ReplaceIdioms, counted("store %at+2, 0x0101:i16", "%next"),
		passtest.Call(0, 2).Returns(0x010101010000, 2), passtest.Call(1, 2).Returns(0x010100000000, 2), passtest.Call(2, 1).Returns(0, 0))
	got.Want("memfill")
	got.WantNo("head")
}

func TestIdleLoopGoes(t *testing.T) {
	got := passtest.Run(t, loop.ReplaceIdioms, counted("", "%next"), passtest.Call(1, 9).Returns(0, 9))
	got.WantNo("head", "memfill")
	got.WantRemark("no effect")
}

func TestLoopsThatAreNoIdiomStay(t *testing.T) {
	for _, src := range []string{
		counted("store %at, 1:i16", "%next"),
		counted("store %at, 0:i8", "%next"),
		counted("store %at, 0:i16", "%offset"),
		counted("%q = sdiv 1, %i", "%next"),
		strings.NewReplacer("slt %from", "ne %from", "slt %next", "ne %next").Replace(counted("", "%next")),
	} {
		passtest.Run(t, loop.ReplaceIdioms, src, passtest.Call(0, 3)).WantUnchanged()
	}
}

package ipo_test

import (
	"testing"

	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/ipo"
	"github.com/morphc/morphc/passes/passtest"
	"github.com/morphc/morphc/passes/scalar"
)

func TestEffectInferenceCutsWhatCannotHappen(t *testing.T) {
	got := passtest.RunPass(t, ipo.EffectInference, sized("pure", "", 1)+`
		func @throws() {
		entry:
			unwind
		}
		func @alwaysThrows() -> i64 {
		entry:
			call @throws()
			ret 111
		}
		func @f(%x: i64) -> i64 {
		entry:
			%y = call @pure(%x) to fine unwind impossible
		impossible:
			ret 222
		fine:
			%z = call @alwaysThrows() to returned unwind caught
		returned:
			ret %z
		caught:
			ret %y
		}`, call(1).Returns(2))
	got.Want("@pure(%x0: i64) -> i64 effects()", "@alwaysThrows() -> i64 noreturn effects(unwinds)", "@f(%x: i64) -> i64 effects()")
	got.WantNo("111", "222", "ret %z")
}

func TestEffectInferenceLetsOnlyHarmlessCallsGo(t *testing.T) {
	dce := passes.ForEachFunc("dce", scalar.RemoveDeadCode)
	got := passtest.RunPipeline(t, passes.Sequence(dce, ipo.EffectInference, dce), `
		func @make() -> ptr {
		entry:
			%p = alloc 8
			store %p, 1:i64
			ret %p
		}
		func @spin() {
		entry:
			jump again
		again:
			br true, again, done
		done:
			ret
		}
		func @f() -> i64 {
		entry:
			%p = call @make()
			call @spin()
			ret 7
		}`, call().Diverges())
	got.WantNo("call @make")
	got.Want("call @spin")
}

func TestEffectInferenceKnowsNothingOfAnUnknownCall(t *testing.T) {
	passtest.RunPass(t, ipo.EffectInference, `
		func @f(%code: ptr) {
		entry:
			call_indirect %code()
			call_indirect %code() to fine unwind caught
		fine:
			ret
		caught:
			ret
		}`).WantUnchanged()
}

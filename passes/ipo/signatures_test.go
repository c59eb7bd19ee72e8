package ipo_test

import (
	"testing"

	"github.com/morphc/morphc/passes/ipo"
	"github.com/morphc/morphc/passes/passtest"
)

func TestDeadParameterElimination(t *testing.T) {
	got := passtest.RunPass(t, ipo.DeadParameterElimination, `
		func @leaf(%unused: i64, %x: i64, %step: i64) -> (i64, i64, bool) {
		entry:
			%y = sub %x, %step
			ret %x, %y, true
		}
		func @countDown(%passedOn: i64, %n: i64, %step: i64) -> (i64, i64) {
		entry:
			%ignored, %m, %ok = call @leaf(%passedOn, %n, %step)
			%positive = slt 0, %m
			%on = and %ok, %positive
			br %on, more, done
		more:
			%same, %rest = call @countDown(%passedOn, %m, %step)
			ret %same, %rest
		done:
			ret %n, %m
		}
		func @f(%n: i64) -> i64 {
		entry:
			%a, %b = call @countDown(%n, %n, 3) to fine unwind caught(%n)
		fine:
			ret %b
		caught(%r: i64):
			ret %r
		}`, call(10).Returns(-2))
	got.Want("@leaf(%x: i64) -> i64", "@countDown(%n: i64) -> i64", "sub %x, 3", "and true")
}

func TestDeadParameterEliminationLeavesFixedSignatures(t *testing.T) {
	const body = "(%unused: i64) -> i64 {\nentry:\nret 1\n}\n"
	passtest.RunPass(t, ipo.DeadParameterElimination, "export func @exported"+body+"func @addressed"+body+"func @inArtifact"+body+`
		artifact test one {code: @inArtifact}
		func @swaps(%a: f64, %b: f64) -> f64 {
		entry:
			%r = fdiv %a, %b
			ret %r
		}
		func @f() -> f64 {
		entry:
			%a = call @exported(1)
			%b = call @addressed(1)
			%c = call @inArtifact(1)
			%d = call_indirect @addressed(2:i64) -> i64
			%e = call @swaps(1.0, 0.0)
			%r = call @swaps(2.0, -0.0)
			ret %r
		}`, call()).WantUnchanged()
}

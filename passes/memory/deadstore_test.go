package memory_test

import (
	"testing"

	"github.com/morphc/morphc/passes/memory"
	"github.com/morphc/morphc/passes/passtest"
)

// In these cases the write in question is the one of 99.

func TestDeadStoreElimination(t *testing.T) {
	for name, body := range map[string]string{
		"overwritten":       "store %p, 99:i64\n%x = load i64 %p+8\nstore %p, %n\nret %x",
		"under a wider one": "store %p+2, 99:i8\nstore %p, %n\nret 0",
		"under a fill":      "memfill %p, 99, 8\nmemfill %p, 0, 16\nret 0",
		"past a pure call":  "store %p, 99:i64\n%x = call @seven()\nstore %p, %x\nret 0",
		"on both paths":     "store %p, 99:i64\nbr %c, yes, no\nyes:\nstore %p, 1:i64\nret 0\nno:\nstore %p, 2:i64\nret 0",
		"as a slot ends":    "%s = slot 8\nstore %q, %s\nstore %s, 99:i64\nret 0",
		"private, past a trap": `
			%s = slot 16
			%at = ptradd %s, %n
			store %at, 99:i64
			%x = sdiv 1, %n
			store %at, %x
			%r = load i64 %at
			ret %r`,
		"never read": `
			%s = alloc 8
			jump head(0)
		head(%i: i64):
			%at = ptradd %s, %i
			store %at, 99:i8
			%next = add %i, 1
			%on = slt %next, %n
			br %on, head(%next), done
		done:
			ret 0`,
	} {
		t.Run(name, func(t *testing.T) {
			passtest.RunPass(t, memory.DeadStoreElimination, withPointers(body), everyWay...).WantNo("99")
		})
	}
}

func TestDeadStoreEliminationLeavesWhatMayBeSeen(t *testing.T) {
	for name, body := range map[string]string{
		"by the caller":           "store %p, 99:i64\nret 0",
		"through another pointer": "store %p, 99:i64\n%x = load i64 %q\nstore %p, 1:i64\nret %x",
		"in part":                 "store %p, 99:i64\nstore %p, 1:i32\nret 0",
		"after a trap":            "store %p, 99:i64\n%x = sdiv 9, %n\nstore %p, 1:i64\nret %x",
		"after an unwind":         "store %p, 99:i64\ncall @throw()\nstore %p, 1:i64\nret 0",
		"by another thread":       "store %p, 99:i64\natomic_store %p+8, 1:i64\nstore %p, 1:i64\nret 0",
		"by the copy over it":     "store %p, 99:i64\nmemcopy %p, %q, 8\nret 0",
		"on one path":             "store %p, 99:i64\nbr %c, yes, no\nyes:\nstore %p, 1:i64\nret 0\nno:\nret 0",
		"by a handler": `
			%s = slot 8
			store %s, 99:i64
			call @throw() to fine unwind caught
		fine:
			ret 0
		caught:
			%r = load i64 %s
			ret %r`,
		"as the next turn stores elsewhere": `
			jump head(0)
		head(%i: i64):
			%at = ptradd %p, %i
			store %at, 1:i8
			%on = slt %i, %n
			br %on, body, done
		body:
			%x = load i8 %at
			store %at, 99:i8
			%next = add %i, 1
			jump head(%next)
		done:
			%r = load i64 %p
			ret %r`,
	} {
		t.Run(name, func(t *testing.T) {
			passtest.RunPass(t, memory.DeadStoreElimination, withPointers(body), everyWay...).WantUnchanged()
		})
	}
}

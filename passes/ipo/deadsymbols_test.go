package ipo_test

import (
	"testing"

	"github.com/morphc/morphc/passes/ipo"
	"github.com/morphc/morphc/passes/passtest"
)

func empty(names ...string) (source string) {
	for _, name := range names {
		source += "func @" + name + "() {\nentry:\nret\n}\n"
	}
	return source
}

func TestDeadSymbolElimination(t *testing.T) {
	got := passtest.RunPass(t, ipo.DeadSymbolElimination, empty("method", "called", "deadMethod")+`
		const global @descriptor size 8 align 8 relocs [0: @method]
		const global @deadDescriptor size 16 align 8 relocs [0: @deadMethod, 8: @deadCycle]
		import func @deadImport()
		func @deadCycle() {
		entry:
			%p = load ptr @deadDescriptor
			call @deadImport()
			call @deadCycle()
			ret
		}
		export func @f(%never: bool) -> i64 {
		entry:
			call @called()
			%code = load ptr @descriptor
			call_indirect %code() targets [@method, @called, @deadMethod]
			br %never, impossible, done
		impossible:
			call_indirect %code() targets [@deadMethod]
			call_indirect %code() targets [@deadMethod, @method]
			jump done
		done:
			ret 1
		}`, call(false).Returns(1))
	got.WantNo("@dead")
	got.Want("targets [@method]", "func @called")
	got.WantIn("impossible", "unreachable")
}

func TestDeadSymbolEliminationKeepsWhatOthersMayUse(t *testing.T) {
	passtest.RunPass(t, ipo.DeadSymbolElimination, empty("inArtifact", "inAttrs", "inTable")+`
		family test.run
		artifact test one {code: [@inArtifact]}
		export const global @table size 8 align 8 relocs [0: @inTable]
		import func @native()
		export func @run(%code: ptr) {
		entry:
			op test.run() attrs {code: @inAttrs}
			call_indirect %code() targets [@native, @inTable]
			ret
		}`).WantUnchanged()
}

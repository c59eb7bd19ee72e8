package analysis_test

import (
	"testing"

	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes/passtest"
)

func TestOutline(t *testing.T) {
	m := passtest.Parse(t, `
		global @g size 8
		import func @callee()
		func @spin(%code: ptr) {
		entry:
			call_indirect %code()
			jump again
		again:
			call @callee()
			jump again
		}
		func @address() -> ptr {
		entry:
			ret @g
		}`)
	spin, address := analysis.NewOutline(m.Func("spin")), analysis.NewOutline(m.Func("address"))
	if len(spin.Calls) != 2 || spin.Calls[0].Callee != nil || spin.Calls[1].Callee != m.Func("callee") {
		t.Errorf("the calls of @spin are %v", spin.Calls)
	}
	if !spin.HasCycle || spin.Returns || len(spin.Addressed) > 0 {
		t.Errorf("the outline of @spin is %+v", spin)
	}
	if address.HasCycle || !address.Returns || len(address.Calls) > 0 || len(address.Addressed) != 1 || address.Addressed[0] != m.Lookup("g") {
		t.Errorf("the outline of @address is %+v", address)
	}
}

package whole_test

import (
	"strings"
	"testing"

	"github.com/morphc/morphc/driver/drivertest"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/passes/passtest"
	"github.com/morphc/morphc/sdk/sdktest"

	"example.com/whole"
)

func TestDropsTheFloorOfAProductButNotOfAQuotient(t *testing.T) {
	got := passtest.Run(t, whole.DropRounding, `
		func @f(%n: i64) -> (f64, f64) {
		entry:
			%x = sitofp %n to f64
			%product = fmul %x, 3.0
			%quotient = fdiv %x, 2.0
			%same = ffloor %product
			%less = ffloor %quotient
			ret %same, %less
		}`,
		passtest.Call(7).Returns(21.0, 3.0),
		passtest.Call(-7).Returns(-21.0, -4.0),
	)
	got.WantNo("%same")
	got.Want("%less = ffloor")
}

func TestKeepsRoundingAfterAFraction(t *testing.T) {
	passtest.Run(t, whole.DropRounding, `
		func @f(%n: i64) -> f64 {
		entry:
			%x = sitofp %n to f64
			%half = fadd %x, 0.5
			%up = fceil %half
			ret %up
		}`,
		passtest.Call(1).Returns(2.0),
	).WantUnchanged()
}

func TestRunsInItsPipeline(t *testing.T) {
	sdktest.CheckPackage(t, whole.Package(), ".", morphs.Standard()...)
	wholec := drivertest.New(append(morphs.Standard(), whole.Package())...)
	wholec.WantOnEveryBackend(t, "testdata/area.mx", drivertest.Result{Stdout: "12.0\n"})
	if got := wholec.Command("", "compile", "--remarks", "testdata/area.mx"); !strings.Contains(got.Stderr, "remark[whole.rounding]") {
		t.Errorf("the pass made no remark:\n%s", got.Stderr)
	}
}

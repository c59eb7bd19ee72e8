package num_test

import (
	"strings"
	"testing"

	"github.com/morphc/morphc/driver/drivertest"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/sdk/sdktest"

	"example.com/num"
)

var numc = drivertest.New(append(morphs.Standard(), num.Package())...)

func TestTour(t *testing.T) {
	sdktest.CheckPackage(t, num.Package(), ".", morphs.Standard()...)
	numc.WantOnEveryBackend(t, "testdata/tour.mx", drivertest.Result{Stdout: "12\n162\n1\n2\nnegative exponent or modulus\n"})
}

func TestFoldLeavesOnlyThePowerThatThrows(t *testing.T) {
	got := numc.Command("", "compile", "--emit=nir", "testdata/tour.mx")
	if n := strings.Count(got.Stdout, "op num.power"); n != 1 {
		t.Errorf("%d powers are left\n%s", n, got.Stderr)
	}
}

func TestLinksRefuseInPlace(t *testing.T) {
	for trail, want := range map[string]string{
		"Num.Power(2, 3).Modulo(5).Times(2)":  "1:43: error[num-rule]: there can be one Times",
		"Num.Power(2, 3).Modulo(5).Modulo(2)": "1:43: error[num-rule]: there can be one Modulo",
		"Num.Power(2, 3).Modulo(-5)":          "1:40: error[num-rule]: a modulus cannot be negative",
	} {
		if got := numc.Command("Init method() { "+trail+"; }", "check", "--lang=morph", "-"); !strings.Contains(got.Stderr, want) {
			t.Errorf("%s: want %s, got %s", trail, want, got.Stderr)
		}
	}
}

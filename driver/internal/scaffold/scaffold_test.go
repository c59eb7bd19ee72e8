package scaffold_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/morphc/morphc/driver/internal/scaffold"
	"github.com/morphc/morphc/morphs"
)

// write makes a package as a morphc does that knows its checkout, and returns the commands that it suggests.
func write(t *testing.T, dir string) string {
	t.Helper()
	checkout, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	return writeFrom(t, dir, scaffold.Origin{Checkout: checkout})
}

func writeFrom(t *testing.T, dir string, origin scaffold.Origin) string {
	t.Helper()
	plan, err := scaffold.New(dir, origin, morphs.Standard())
	if err != nil {
		t.Fatal(err)
	}
	next, err := plan.Write()
	if err != nil {
		t.Fatal(err)
	}
	return next
}

func TestAPackageResolvesOfflineEvenUnderAStandardName(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my morphs", "image")
	if next := write(t, dir); !strings.HasPrefix(next, "  cd '"+dir+"'\n  go test") {
		t.Error(next)
	}
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-test", "./...")
	list.Dir, list.Env = dir, append(os.Environ(), "GOPROXY=off")
	if out, err := list.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestAModuleWithoutMorphcIsPointedAtTheCheckout(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/studio\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if next := write(t, filepath.Join(dir, "audio")); !strings.Contains(next, "go mod edit -replace ") {
		t.Error(next)
	}
}

func TestWithoutACheckoutOnlyATaggedVersionIsTakenToBePublished(t *testing.T) {
	for release, asks := range map[string]bool{"v1.2.0": false, "v1.2.0+dirty": true, "v0.0.0-20260102030405-0123456789ab": true, "(devel)": true} {
		next := writeFrom(t, filepath.Join(t.TempDir(), "audio"), scaffold.Origin{Release: release})
		if strings.Contains(next, "=PATH/TO/CHECKOUT") != asks || !strings.Contains(next, "go mod tidy") {
			t.Errorf("%s:\n%s", release, next)
		}
	}
}
